"""The real zips, through `run_autograder`, Otter, nbgrader and `overfit grade`."""

import json
import shutil
import zipfile

import pytest

from autograder.assignment import is_exercise
from autograder.build.one_file import one_file
from autograder.build.package import files_for_students
from autograder.course import Course
from autograder.synthetic.notebooks import filled_in, saved
from tests.support.archives import student_zip
from tests.support.commands import run
from tests.support.gradebook import hand_in, scores_in
from tests.support.gradescope import on_gradescope
from tests.support.messes import code

NAME = "01_splits"


@pytest.fixture(scope="module")
def mixed(solved, bank_answer):
    return solved(
        split_train_test=bank_answer("split_train_test", "rows-not-shuffled"),
        scale_train_test=bank_answer("scale_train_test", "scaler-saw-test-rows"),
        compute_mse="def compute_mse(a, b):\n    raise ValueError('<script>x</script>')",
    )


def test_every_platform_gives_each_exercise_the_same_score(
    archive, root, course, solved, mixed, tmp_path
):
    notebooks = {"perfect": solved(), "blank": filled_in(course, NAME, {}), "mixed": mixed}
    handed_in = {student: saved(notebook) for student, notebook in notebooks.items()}
    beside = files_for_students(course, NAME, {}, [])
    handed_in["perfect"] = one_file(NAME, beside | {f"{NAME}.ipynb": handed_in["perfect"]})
    for student, content in handed_in.items():
        hand_in(root, student, content)
    run("nbgrader", "autograde", NAME, cwd=root)
    in_gradebook = scores_in(root)
    points = {name: task.points for name, task in course.assignment(NAME).exercises.items()}
    assert in_gradebook["perfect"] == points
    assert set(in_gradebook["blank"].values()) == {0}
    assert 0 < in_gradebook["mixed"]["split_train_test"] < points["split_train_test"]

    for student, expected in in_gradebook.items():
        path = root / "submitted" / student / NAME / f"{NAME}.ipynb"
        (entry,) = json.loads(run("overfit", "grade", path, "--json", cwd=root).stdout)
        assert {name: e["score"] for name, e in entry["exercises"].items()} == expected

        tests = on_gradescope(archive, tmp_path / student, {path.name: path.read_bytes()})["tests"]
        assert {t["extra_data"]["exercise"]: t["score"] for t in tests if "score" in t} == expected

        run("otter", "run", path, "-a", archive, "-o", tmp_path, "--no-logo", cwd=tmp_path)
        tests = json.loads((tmp_path / "results.json").read_text())["tests"]
        assert {test["name"]: test["score"] for test in tests if "score" in test} == expected


def test_gradescope_is_told_what_to_upload(archive, tmp_path):
    results = on_gradescope(archive, tmp_path, {"report.pdf": b"%PDF-1.7"})
    assert results["score"] == 0
    assert results["output"] == "report.pdf is a PDF, whose code cannot be run. " + (
        "Hand in your saved notebook, 01_splits.ipynb."
    )
    assert results["tests"][0]["visibility"] == "visible"


def test_gradescope_gets_a_result_even_if_the_grader_cannot_start(archive, tmp_path):
    zipfile.ZipFile(archive).extractall(tmp_path / "source")
    (tmp_path / "submission").mkdir()
    run("bash", tmp_path / "source" / "run_autograder", OVERFIT_PYTHON="false")
    assert "not your grade" in json.loads((tmp_path / "results/results.json").read_text())["output"]


def test_a_student_can_check_and_export_with_otter(small_root, archive, mixed, course, tmp_path):
    (tmp_path / "student.zip").write_bytes(student_zip(Course(small_root), NAME))
    shutil.unpack_archive(tmp_path / "student.zip", tmp_path)
    cells = filter(is_exercise, mixed["cells"])
    imports = next(c for c in mixed["cells"] if "overfit_utils.notebook" in c["source"])
    answers = "\n".join(cell["source"] for cell in [imports, *cells])
    (tmp_path / "answers.py").write_text(answers)
    checked = run("otter", "check", "answers.py", cwd=tmp_path, PYTHONPATH=str(tmp_path)).stdout
    assert "rows-not-shuffled" in checked

    (tmp_path / f"{NAME}.ipynb").write_bytes(
        saved(
            mixed
            | {"cells": [*mixed["cells"], code("import otter") | {"id": "o", "execution_count": 1}]}
        )
    )
    session = f"""
import otter
grader = otter.Notebook("{NAME}.ipynb")
print(grader.check("compute_mae").passed_all, grader.check("split_train_test").passed_all)
grader.export(export_path="export.zip", pdf=False, run_tests=False)
"""
    (tmp_path / "session.py").write_text(answers + session)
    assert "True False" in run("ipython", "session.py", cwd=tmp_path).stdout
    run("otter", "run", "export.zip", "-a", archive, "--no-logo", cwd=tmp_path)
    tests = json.loads((tmp_path / "results.json").read_text())["tests"]
    (mae,) = [test for test in tests if test["name"] == "compute_mae"]
    assert mae["score"] == mae["max_score"]
