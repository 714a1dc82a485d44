"""Every route to the students is checked for leaks, and a refusal changes nothing."""

import io
import json
import zipfile

import pytest

from autograder.course import Course
from autograder.errors import CourseError
from autograder.grading.jobs import Submission
from autograder.grading.pool import Grader
from autograder.synthetic.notebooks import saved
from tests.support.archives import student_zip
from tests.support.commands import run
from tests.support.messes import write_files
from tests.support.sources import edit_cell, snapshot

NAME, QUESTION = "01_splits", "choosing_an_error_measure"
SECRET = "U0VDUkVU"


def for_students(root):
    archive = zipfile.ZipFile(io.BytesIO(student_zip(Course(root), NAME, {})))
    return {name: archive.read(name) for name in archive.namelist()}


def test_a_model_answers_pictures_and_the_instructors_files_stay_behind(root):
    pictures = "\n![](attachment:a.png) ![](sketch.png)"
    attachments = {"a.png": {"image/png": SECRET}}
    edit_cell(root, QUESTION, lambda text: text + pictures, attachments=attachments)
    edit_cell(root, "setup", lambda text: text + "\n# The data are in rents.csv.")
    private = ["sketch.png", "answers.txt", "hidden_rents.csv", "more/rents.csv"]
    private = [f"source/{NAME}/{name}" for name in private]
    private += ["overfit_utils/notes.py", "overfit_utils/exam.txt", "overfit_utils/plots/mine.py"]
    write_files(root, dict.fromkeys(private, SECRET.encode()) | {f"source/{NAME}/rents.csv": b"1"})
    run("nbgrader", "generate_assignment", NAME, cwd=root)
    run("nbgrader", "release_assignment", NAME, cwd=root)
    released = [snapshot(root / "release" / NAME), for_students(root)]
    released.append(snapshot(root / "exchange/overfitting/outbound" / NAME))
    for files in released:
        assert files["rents.csv"] == b"1"
        assert [name for name, content in files.items() if SECRET.encode() in content] == []
        assert not any("degree_sweeps/" in name for name in files)


def test_a_model_answer_that_is_repeated_in_the_lesson_is_refused(root):
    answer = Course(root).source(NAME).questions[QUESTION].source.partition("\n\n")[0]
    edit_cell(root, QUESTION, lambda _: answer)
    edit_cell(root, Course(root).source(NAME).cells[0]["id"], lambda text: f"{text}\n{answer}")
    with pytest.raises(CourseError, match=f"repeats the solution of {QUESTION}"):
        for_students(root)


def test_a_refusal_leaves_everything_as_it_was(root):
    for command in ("generate_assignment", "release_assignment"):
        run("nbgrader", command, NAME, cwd=root)
    edit_cell(root, "compute_mse", lambda text: text.replace("BEGIN SOLUTION", "BEGIN SOLUTON"))
    before = snapshot(root)
    for command in ("generate_assignment", "generate_solution", "release_assignment"):
        refused = run("nbgrader", command, NAME, "--force", cwd=root, status=1).text
        assert "misspelt marker" in refused
        assert "Traceback" not in refused
    assert snapshot(root) == before


def test_a_copy_that_we_did_not_generate_is_not_released(root):
    Course(root).notebook("release", NAME).write_bytes(saved(Course(root).source(NAME).notebook))
    refused = run("nbgrader", "release_assignment", NAME, cwd=root, status=1).text
    assert "is not what its source gives" in refused
    assert snapshot(root / "exchange") == {}


def test_a_missing_release_is_not_blamed_on_the_student(root, solved, tmp_path):
    (root / "release" / NAME / f"{NAME}.ipynb").unlink()
    (tmp_path / "hw.ipynb").write_bytes(saved(solved()))
    refused = run("overfit", "grade", tmp_path / "hw.ipynb", cwd=root, status=2).stderr
    assert f"{NAME} has no released notebook. Run `overfit build {NAME}`" in refused


def test_the_instructors_later_edits_are_not_taken_for_the_students(root, solved, tmp_path):
    """The student holds the first release, whose imports their answer relies on."""
    cells = Course(root).source(NAME).cells
    at = [cell["id"] for cell in cells].index(QUESTION)
    held = solved(compute_mse="def compute_mse(a, b):\n    ShuffleSplit\n    return MSE")
    held = json.loads(saved(held).replace(b'MSE"', b'np.mean((np.ravel(a) - np.ravel(b))**2)"'))
    sentence = " Three or four sentences are enough."
    edit_cell(root, cells[at - 1]["id"], lambda text: text.replace(sentence, ""))
    edit_cell(root, cells[2]["id"], lambda text: text.replace("ShuffleSplit, ", ""))
    check = next(cell for cell in cells if cell["id"] == "check_compute_mae")
    check["metadata"]["nbgrader"]["points"] = 5
    edit_cell(root, check["id"], str, metadata=check["metadata"])
    run("nbgrader", "generate_assignment", NAME, cwd=root)
    (tmp_path / f"{NAME}.ipynb").write_bytes(saved(held))
    with Grader(Course(root), 1) as grader:
        result = grader.run_one(Submission("s", tmp_path / f"{NAME}.ipynb", with_notebook=True))
    assert result.repairs == []
    assert result.written[QUESTION].text == ""
    assert result.score == result.max_score == 28
    assert sentence not in result.notebook
