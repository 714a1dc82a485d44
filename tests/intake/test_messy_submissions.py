import json
import random
import textwrap

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert import PythonExporter, ScriptExporter

from autograder.assignment import grade_id
from autograder.synthetic.notebooks import filled_in, saved
from tests.support import messes

IN_ITS_CELL = ["in place", "no metadata", "duplicated"]
MSE = "np.mean((np.ravel(a) - np.ravel(b)) ** 2)"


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
        "def compute_mse(a, b):\n    import seaborn\n    seaborn.histplot(a)\n    return RESULT",
        "import absent, math\ndef compute_mse(a, b):\n    return math.fsum([RESULT])",
        "compute_mse = lambda a, b: RESULT",
        "def compute_mse(a, b):\n    return RESULT\n    raise NotImplementedError()",
        "from __future__ import annotations\ndef compute_mse(a: Unknown, b):\n    return RESULT",
    ],
)
def test_an_answer_may_be_written_as_notebooks_allow(grade, solved, source):
    source = source.replace("RESULT", MSE)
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


@pytest.mark.parametrize(
    "how", ["in place", "no metadata", "duplicated", "new cell", "comment", "next cell", "reworded"]
)
def test_a_written_answer_is_found(grade, course, solved, how):
    first, *others = course.assignment("01_splits").questions
    notebook = solved(**{first: "Because it memorised."}) if how in IN_ITS_CELL else solved()
    cells = notebook["cells"]
    index = next(i for i, cell in enumerate(cells) if grade_id(cell) == first)
    if how == "no metadata":
        messes.lose_metadata(notebook, None)
    elif how in ("new cell", "reworded"):
        cells[index]["source"] += "\n"
        cells[index - 1]["source"] = (
            "The question as first released." if how == "reworded" else cells[index - 1]["source"]
        )
        cells.insert(index + 1, {"cell_type": "markdown", "source": "Because it memorised."})
    elif how == "comment":
        cells.insert(index + 1, messes.code("# Because it memorised."))
    elif how == "next cell":
        cells[index + 1]["source"] = "Because it memorised.\n" + cells[index + 1]["source"]
    elif how == "duplicated":
        cells.insert(index, solved()["cells"][index])
    written = grade(notebook).written
    assert written[first].text.removeprefix("# ") == "Because it memorised."
    assert [written[name].text for name in others] == [""] * len(others)


@pytest.mark.parametrize(
    "later",
    [
        "for round in range(3):\n    pass",
        "np = 3",
        "del np",
        "def compute_mse(a, b):\n    pass",
        "rows = 5",
        "X_voice.shape",  # needs a provided cell that also sets `rows`
        "[LightGBM] [Warning] No further splits with positive gain, best gain: -inf\n" * 9000,
        "import functools\ndef timed(f):\n    return functools.wraps(f)(lambda *a: f(*a))\n"
        "@timed\ndef compute_mse(a, b):\n    raise NotImplementedError()",
    ],
    ids=lambda source: source[:20],
)
def test_a_later_cell_does_not_break_an_answer(grade, solved, later):
    notebook = solved(
        compute_mse=f"def rows(a, b):\n    return {MSE}\n"
        "def compute_mse(a, b):\n    return round(rows(a, b), 15)"
    )
    notebook["cells"].append(messes.code(later))
    result = grade(notebook)
    assert result.score == result.max_score


def test_two_answers_may_each_have_a_helper_of_one_name(grade, solved):
    answer = """def size(e):
    return {}
def {}(a, b):
    return np.mean(size(np.ravel(a) - np.ravel(b)))"""
    sizes = {"compute_mse": "e**2", "compute_mae": "abs(e)"}
    result = grade(solved(**{name: answer.format(size, name) for name, size in sizes.items()}))
    assert result.score == result.max_score


def test_a_helper_that_is_mended_in_a_later_cell_counts(grade, solved):
    notebook = solved(
        compute_mse="def mse(a, b):\n    pass\ndef compute_mse(a, b):\n    return mse(a, b)"
    )
    notebook["cells"].append(messes.code(f"def mse(a, b):\n    return {MSE}"))
    assert grade(notebook).exercises["compute_mse"].status == "passed"


@pytest.mark.parametrize("where", ["indented in a new cell", "in a written answer"])
def test_an_answer_beside_its_placeholder_is_found(grade, course, where):
    answer = f"def compute_mse(a, b):\n    return {MSE}"
    question = next(iter(course.assignment("01_splits").questions))
    notebook = filled_in(course, "01_splits", {question: answer} if "written" in where else {})
    if "indented" in where:
        index = [cell["id"] for cell in notebook["cells"]].index("compute_mse")
        notebook["cells"].insert(index + 1, messes.code(textwrap.indent(answer, "    ")))
    assert grade(notebook).exercises["compute_mse"].status == "passed"


@pytest.mark.parametrize("exporter", ["nbconvert", "Colab"])
def test_a_timed_answer_survives_an_export_to_a_script(grade, exporter):
    cell = f"%%time\ndef compute_mse(a, b):\n    return {MSE}"
    if exporter == "nbconvert":
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
        script = PythonExporter().from_notebook_node(notebook)[0] + "def compute_mae(): pass"
    else:
        script = "# Commented out IPython magic to ensure Python compatibility.\n"
        script += textwrap.indent(cell, "# ") + "\n"
    assert grade({"a.py": script.encode()}).exercises["compute_mse"].status == "passed"


def test_side_files_do_not_veto_the_work(grade, course, solved):
    unsolved = filled_in(course, "01_splits", {})
    unsolved["cells"].append(messes.code("print(1)"))
    files = messes.WRAPPINGS["jupyter script"](solved(), "mine") | {
        "01_splits.ipynb": saved(unsolved)
    }
    result = grade(files | {"data.csv": b"PK,area", "old.zip": b"PK\3\4 and no more"})
    assert result.score == result.max_score


@pytest.mark.parametrize("exporter", [ScriptExporter, PythonExporter])
def test_a_script_that_jupyter_exported_is_graded(grade, solved, exporter):
    script, resources = exporter().from_notebook_node(nbformat.reads(saved(solved()), 4))
    result = grade({"01_splits" + resources["output_extension"]: script.encode()})
    assert result.score == result.max_score


def test_notes_beside_the_notebook_are_not_taken_for_the_work(grade, solved):
    notes = b"My first try was\ndef compute_mse(a, b): return 0"
    result = grade({"01_splits.ipynb": saved(solved()), "notes.txt": notes})
    assert result.score == result.max_score
