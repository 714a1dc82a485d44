"""`rich` stands for any library that is installed here, but is not one of the course's."""

import io
import json
import zipfile

import pytest

from autograder.build.archives import autograder_zip
from autograder.course import Course
from autograder.synthetic.notebooks import saved
from tests.support.archives import student_zip
from tests.support.commands import run, set_option
from tests.support.gradebook import hand_in, scores_in

MSE = "def compute_mse(a, b):\n    LINE\n    return np.mean((np.ravel(a) - np.ravel(b)) ** 2)"
NEEDS_RICH = "from rich.text import Text\n" + MSE.replace("LINE", "Text()")


@pytest.mark.parametrize(
    "answer",
    [
        NEEDS_RICH,
        MSE.replace("LINE", "import rich"),
        "from rich import *\n" + MSE.replace("LINE", "get_console"),
        "import rich\nsize = len(rich.__name__)\n" + MSE.replace("LINE", "size"),
        "import rich\n@rich.repr.auto\n" + MSE.replace("LINE", "pass"),
    ],
)
def test_the_feedback_names_the_library(grade, solved, answer):
    result = grade(solved(compute_mse=answer))
    exercise = result.exercises["compute_mse"]
    assert "No module named 'rich'" in exercise.feedback
    assert (exercise.mistakes, exercise.missing_libraries) == (["missing-library"], ["rich"])
    assert "`rich`" in result.attention[0]


def test_a_library_that_no_answer_needs_troubles_nobody(grade, solved):
    result = grade(solved(compute_mse="import statsmodels\n" + MSE.replace("LINE", "pass")))
    assert (result.score, result.attention) == (result.max_score, [])


def test_the_instructor_is_told_who_and_one_setting_adds_it_everywhere(root, solved):
    hand_in(root, "synthetic-1", saved(solved(compute_mse=NEEDS_RICH)))
    hand_in(root, "synthetic-2", saved(solved(compute_mse=MSE.replace("LINE", "while 1: pass"))))
    log = run("nbgrader", "autograde", "01_splits", cwd=root).text
    run("overfit", "report", "01_splits", cwd=root)
    assert "`libraries` in course.toml, and grade again: synthetic-1\n" in log
    assert "Ran out of time in compute_mse: synthetic-2\n" in log
    page = (root / "reports/01_splits.html").read_text()
    assert "want of <code>rich</code>" in page
    assert "Ran out of time in compute_mse (1)" in page

    set_option(root, libraries='["rich>=13"]')
    log = run("nbgrader", "autograde", "01_splits", "--student", "synthetic-1", cwd=root).text
    assert "`rich`" not in log
    assert scores_in(root)["synthetic-1"]["compute_mse"] == 2
    course = Course(root)
    for_gradescope, for_students = (
        zipfile.ZipFile(io.BytesIO(archive))
        for archive in (autograder_zip(course, "01_splits"), student_zip(course, "01_splits", {}))
    )
    assert "\nrich==" in for_gradescope.read("requirements.txt").decode()
    assert "\nrich>=13\n" in for_students.read("overfit_utils/requirements.txt").decode()
    assert "rich" in json.loads(for_students.read("overfit_utils/terms/01_splits.json"))["modules"]


def test_grading_stops_while_a_listed_library_is_not_installed(root, solved):
    hand_in(root, "synthetic", saved(solved()))
    set_option(root, libraries='["a-library-of-this-test"]')
    log = run("nbgrader", "autograde", "01_splits", cwd=root, status=1).text
    assert "pip install a-library-of-this-test" in log
    assert not (root / "autograded").exists()
