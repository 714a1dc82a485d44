import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.assignment import grade_id
from autograder.synthetic.notebooks import filled_in, saved
from tests.support import messes


def scores(result):
    assert result.error is None
    return {name: exercise.score for name, exercise in result.exercises.items()}


@pytest.fixture(scope="module")
def mixed(solved, bank_answer):
    return solved(
        split_train_test=bank_answer("split_train_test", "rows-not-shuffled"),
        compute_mse=bank_answer("compute_mse", "column-broadcast"),
    )


@pytest.fixture(scope="module")
def clean_scores(grade, mixed):
    result = grade(mixed)
    assert 0 < result.score < result.max_score
    assert result.repairs == []
    return scores(result)


@settings(max_examples=80)
@given(
    edits=st.lists(st.sampled_from(messes.EDITS), max_size=6),
    wrapping=st.sampled_from(sorted(messes.WRAPPINGS)),
    seed=st.integers(0, 10**6),
)
def test_harmless_edits_in_any_combination_leave_the_score_unchanged(
    grade, mixed, clean_scores, edits, wrapping, seed
):
    notebook = messes.edited(mixed, edits, random.Random(seed))
    assert scores(grade(messes.WRAPPINGS[wrapping](notebook, "01_splits"))) == clean_scores


@pytest.mark.parametrize("line", messes.HARMLESS_LINES)
def test_a_stray_line_above_an_answer_costs_nothing(grade, solved, line):
    answer = f"{line}\ndef compute_mse(a, b):\n    return np.mean((np.ravel(a) - np.ravel(b)) ** 2)"
    assert grade(solved(compute_mse=answer)).exercises["compute_mse"].status == "passed"


@pytest.mark.parametrize(
    "source",
    [
        "%%time\ndef compute_mse(a, b):\n    return RESULT",
        "%%capture\n!pip install x\ndef compute_mse(a, b):\n    return RESULT",
        "def compute_mse(a, b):\n    !pip install x\n    %matplotlib inline\n    return RESULT",
        "def compute_mse(a, b):\n    import google.colab\n    input()\n    return RESULT",
        "def compute_mse(a, b):\n    %time result = RESULT\n    return result",
        "    def compute_mse(a, b):\n        return RESULT",
        "compute_mse = lambda a, b: RESULT",
        "def compute_mse(a, b):\n    return RESULT\n    raise NotImplementedError()",
        "from __future__ import annotations\ndef compute_mse(a: Unknown, b):\n    return RESULT",
    ],
)
def test_an_answer_may_be_written_as_notebooks_allow(grade, solved, source):
    source = source.replace("RESULT", "np.mean((np.ravel(a) - np.ravel(b)) ** 2)")
    assert grade(solved(compute_mse=source)).exercises["compute_mse"].status == "passed"


def test_a_constant_from_a_later_cell_is_found(grade, solved):
    notebook = solved(
        compute_mse="def compute_mse(a, b, power=POWER):\n"
        "    return np.mean((np.ravel(a) - np.ravel(b)) ** power)"
    )
    notebook["cells"].append(messes.code("POWER = 2"))
    assert grade(notebook).exercises["compute_mse"].status == "passed"


def test_an_import_added_to_a_provided_cell_is_kept(grade, solved):
    notebook = solved(compute_mse="def compute_mse(a, b):\n    return their_mse(a, b)")
    setup = next(cell for cell in notebook["cells"] if cell["id"] == "setup")
    setup["source"] += "\nfrom sklearn.metrics import mean_squared_error as their_mse"
    result = grade(notebook)
    assert result.score == result.max_score
    assert "Restored provided cells that were edited" in result.repairs[0]


def test_the_feedback_says_what_was_repaired(grade, solved):
    edits = [messes.split_an_answer, messes.delete_provided_cells]
    notebook = messes.edited(solved(), edits, random.Random(3))
    result = grade({"hw (1).ipynb": saved(notebook)}, with_notebook=True)
    notice = json.loads(result.notebook)["cells"][0]["outputs"][0]["data"]["text/plain"]
    assert "Graded hw (1).ipynb as 01_splits.ipynb" in notice
    assert "Joined a function" in notice
    assert "missing cells" in notice


def test_a_blank_copy_beside_the_work_is_ignored(grade, course, solved):
    blank = filled_in(course, "01_splits", {})
    result = grade({"01_splits.ipynb": saved(blank), "mine.ipynb": saved(solved())})
    assert result.score == result.max_score


@pytest.mark.parametrize("how", ["in place", "no metadata", "new cell", "duplicated"])
def test_a_written_answer_is_found(grade, course, solved, how):
    first, *others = course.assignment("01_splits").questions
    notebook = solved(**{first: "Because it memorised."}) if how != "new cell" else solved()
    cells = notebook["cells"]
    index = next(i for i, cell in enumerate(cells) if grade_id(cell) == first)
    if how == "no metadata":
        messes.lose_metadata(notebook, None)
    elif how == "new cell":
        cells.insert(index + 1, {"cell_type": "markdown", "source": "Because it memorised."})
    elif how == "duplicated":
        cells.insert(index, solved()["cells"][index])
    written = grade(notebook).written
    assert written[first].text == "Because it memorised."
    assert [written[name].text for name in others] == [""] * len(others)
