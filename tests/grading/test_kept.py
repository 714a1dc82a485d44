"""What a second grading keeps from the first. Each case must also equal a fresh grading."""

import ast

import msgspec
import pytest

from autograder.grading.jobs import Regrade, Submission
from autograder.grading.ordinary_code import reaches_far
from tests.support.messes import write_files
from tests.support.revisions import NAME, doing, notebook_of, showing

A, B, C = THREE = "compute_mse", "compute_mae", "diagnose_fit"


@pytest.fixture
def regrade(grader, tmp_path, tmp_path_factory):
    """Grades answers and added cells, given as one dict, after what an `earlier` grading left."""
    exercises = grader.course.assignment(NAME).exercises

    def regrade(typed, earlier=None, changed=(), files=None, grader_print=""):
        after = {name.removeprefix("+"): text for name, text in typed.items() if name[0] == "+"}
        files = {f"{NAME}.ipynb": notebook_of(grader.course, typed, after)} | (files or {})
        folder = write_files(tmp_path_factory.mktemp("submission"), files)
        if earlier is not None:
            (tmp_path / "kept").write_bytes(earlier)
        checks = {name: "new" if name in changed else "old" for name in exercises}
        job = Submission("synthetic", folder, NAME, with_notebook=True)
        path = None if earlier is None else tmp_path / "kept"
        graded = grader.run_one(Regrade(job, path, grader_print, checks))
        graded.ran = set(exercises) - set(graded.kept)
        return graded

    return regrade


def plain(**more):
    return {name: showing(name, "1") for name in THREE} | more


HELPED = {A: showing(A, "helper()"), B: showing(B, "helper()"), f"+{A}": "def helper(): return 1"}
SHARING = {
    A: showing(A, "seen", "seen.append(1)"),
    C: showing(C, "seen"),
    f"+{A}": "seen = []",
}
DRAWING = {C: showing(C, "drawn"), f"+{C}": "drawn = np.random.rand()"}
ALL = "all"
# What was typed, what then changes, and what must run again.
CASES = {
    "an answer": ({}, {B: showing(B, "2")}, {B}),
    "its line numbers": ({}, {B: f"\n# moved\n{showing(B, '1')}"}, {B}),
    "a comment that feedback quotes": ({}, {B: showing(B, "1") + "  # why?"}, {B}),
    "a syntax error": ({B: f"def {B}(:"}, {B: f"def {B}(a:"}, {B}),
    "a new cell that only prints": ({}, {f"+{A}": "print(np.random.rand())"}, set()),
    "a repeated import": (
        {C: showing(C, "np.pi")},
        {A: f"import numpy as np\n{showing(A, '1')}"},
        {A},
    ),
    "an import that takes a name": ({C: showing(C, "np.e")}, {"+end": "import math as np"}, {C}),
    "a shared helper": (HELPED, {f"+{A}": "def helper(): return 2"}, {A, B}),
    "one user of a helper": (HELPED, {B: showing(B, "helper() + 1")}, {B}),
    "an answer that another calls": ({C: showing(C, f"{A}()")}, {A: doing(A, "return 2")}, {A, C}),
    "a built-in name": ({C: showing(C, "sum([1, 2])")}, {"+end": "sum = max"}, {C}),
    "an answer that shares a list": (SHARING, {A: showing(A, "1", "seen.append(2)")}, {A, C}),
    "an answer that stops sharing it": (SHARING, {A: showing(A, "1")}, {A, C}),
    "an answer beside those that share": (SHARING, {B: showing(B, "2")}, {B}),
    "a crash between those that share": (SHARING, {B: doing(B, "np.empty(2**45)")}, ALL),
    "an earlier draw": (DRAWING, {f"+{A}": "print(np.random.rand())"}, {C}),
    "which side of the check a helper is": (
        {A: showing(A, "K"), f"+{A}": "K = 1", "+end": "K = 2"},
        {f"+{A}": "", f"+check_{A}": "K = 1"},
        {A},
    ),
    "an answer that is no plain function": (
        {},
        {B: f"class {B}:\n    def __init__(self, *args):\n        1 / 0"},
        {B},
    ),
    "a patch of a library": ({C: showing(C, "np.pi")}, {A: showing(A, "1", "np.pi = 3")}, ALL),
    "the end of a patch": ({A: showing(A, "1", "np.pi = 3")}, {A: showing(A, "1")}, ALL),
    "a statement that must be skipped": ({}, {"+end": "np.empty(2**45)"}, ALL),
}


@pytest.mark.parametrize("case", CASES)
def test_a_change_runs_what_it_can_affect_and_no_more(regrade, case):
    before, change, expected = CASES[case]
    first = regrade(plain(**before))
    second, fresh = (regrade(plain(**before | change), old) for old in (first.to_keep, None))
    assert second.ran == (fresh.ran if expected == ALL else expected)
    assert second.result == fresh.result


def test_a_changed_check_runs_with_the_answers_that_share_state(regrade):
    first = regrade(typed := plain(**SHARING))
    assert regrade(typed, first.to_keep, changed=[B]).ran == {B}
    again = regrade(typed, first.to_keep, changed=[C])
    assert (again.ran, again.result) == ({A, C}, first.result)


def test_reading_other_answers_again_does_not_shift_random_data(regrade):
    typed = plain(**DRAWING | {f"+check_{A}": "np.random.rand()"})
    at_the_end = regrade(typed).result.exercises[C]
    at_its_check = regrade(typed | {"+end": "drawn = float(0)"}).result.exercises[C]
    assert at_its_check.feedback == at_the_end.feedback


def test_the_notebook_is_not_run_for_a_written_answer(regrade, course):
    question = next(iter(course.assignment(NAME).questions))
    typed = plain(**{"+end": "import time\nprint(time.time_ns())"})
    first = regrade(typed | {question: "One thought."})
    second = regrade(typed | {question: "Another thought."}, first.to_keep)
    assert second.ran == set()
    assert second.result.notebook == first.result.notebook.replace("One tho", "Another tho")


def test_an_answer_that_was_stopped_is_never_kept(regrade):
    typed = plain(**{B: doing(B, "np.empty(2**45)")})
    assert regrade(typed, regrade(typed).to_keep).ran == {B}


def test_nothing_is_kept_from_other_files_another_grader_or_damage(regrade):
    kept = regrade(plain()).to_keep
    assert regrade(plain(), kept).kept
    assert not regrade(plain(), kept, files={"data.csv": b"1"}).kept
    assert not regrade(plain(), kept, grader_print="newer").kept
    for damaged in (b"", kept[:-9], msgspec.msgpack.encode({"ground": 1})):
        assert not regrade(plain(), damaged).kept


FAR = """np.pi = 3; del np.pi; setattr(np, 'pi', 3); globals()['a'] = 1; exec(text); open('a', 'w')
    np.save('a', a); table.to_csv('a'); sklearn.set_config(); np.seterr(); pd.options.mode
    plt.rcParams['a'] = 1; f.__globals__; np.random.mtrand._rand; os.chdir('a'); import helpers
    from math import *; from . import a; from sklearn import set_config as tidy; global a
    from sklearn.experimental import enable_halving_search_cv; get_ipython().run_cell(text)
    from overfit_utils.datasets.business import SERVICES; boosting.SHARED; ready('a')
    make_pipeline(a, memory='a'); plt.imsave('a', a); sklearn.utils.parallel_backend('a')
    joblib.Memory('a'); joblib.load('a'); pd.read_pickle('a')"""
ORDINARY = """model.set_params(a=1).fit(X); self.mean_ = 1; table.columns = names; Z[0] = 1
    from sklearn.feature_selection import RFE, f_classif; np.random.seed(0); table.to_numpy().T
    warnings.filterwarnings('ignore'); ax.set_xlabel('a'); table.reset_index().to_frame()
    get_ipython().run_line_magic('matplotlib', 'inline')"""


@pytest.mark.parametrize(("lines", "far"), [(FAR, True), (ORDINARY, False)], ids=["far", "near"])
def test_code_that_can_act_unseen_is_told_from_ordinary_code(lines, far):
    provided = ast.parse("import os, numpy as np\nfrom overfit_utils.notebook import ready").body
    for statement in ast.parse(lines.replace("\n    ", "\n")).body:
        assert reaches_far([statement], provided) == far, ast.unparse(statement)
