import json
from datetime import datetime

import pytest

from autograder.course import Course
from autograder.errors import CourseError
from autograder.synthetic.notebooks import filled_in, reference_answers, saved
from tests.support.commands import run, set_option, without_landlock
from tests.support.messes import write_files


def test_help_loads_no_heavy_library():
    imported = run("overfit", "--help", PYTHONPROFILEIMPORTTIME="1").stderr
    names = {line.split("|")[-1].strip() for line in imported.splitlines()}
    assert "typer" in names
    assert not names & {"numpy", "sklearn", "pandas", "matplotlib", "nbgrader", "pytest", "IPython"}


def test_solutions_get_full_marks_and_blank_notebooks_none(course, tmp_path):
    for name in course.names:
        for kind, answers in {"blank": {}, "solved": reference_answers(course, name)}.items():
            (tmp_path / f"{kind}-{name[:2]}.ipynb").write_bytes(
                saved(filled_in(course, name, answers))
            )
    entries = json.loads(run("overfit", "grade", tmp_path, "--json", cwd=tmp_path).stdout)
    assert [entry["assignment"] for entry in entries] == course.names * 2
    for entry in entries:
        blank = "blank-" in entry["submission"]
        assert entry["score"] == (0 if blank else entry["max_score"])
        assert {e["status"] for e in entry["exercises"].values()} == {
            "not_attempted" if blank else "passed"
        }


def test_a_bad_file_does_not_stop_the_others(small_root, solved, tmp_path):
    write_files(tmp_path, {"good.ipynb": saved(solved()), "bad.ipynb": b""})
    paths = [tmp_path / name for name in ("bad.ipynb", "good.ipynb", "missing.ipynb")]
    done = run("overfit", "grade", *paths, "--json", cwd=small_root, status=1)
    bad, good, missing = json.loads(done.stdout)
    assert bad["error"].startswith("bad.ipynb is empty.")
    assert (good["error"], good["score"]) == (None, good["max_score"])
    assert missing["error"] == "missing.ipynb could not be read: No such file or directory."


def test_grading_again_with_nothing_changed_runs_no_code(root, solved, tmp_path):
    """With no way to confine it, any attempt to run code would be refused."""
    write_files(tmp_path, {"a.ipynb": saved(solved())})
    command = ["overfit", "grade", tmp_path / "a.ipynb", "--json"]
    first = run(*command, cwd=root).stdout
    assert run(*without_landlock(), *command, cwd=root).stdout == first
    with (root / "autograder/checks/degree_sweeps/pick_degree.py").open("a") as of_another:
        of_another.write("# changed\n")
    assert run(*without_landlock(), *command, cwd=root).stdout == first
    set_option(root, hidden_seed=1)
    run(*without_landlock(), *command, cwd=root, status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["grade", ".", "--assignment", "01_split"],
            "no assignment called '01_split'. Did you mean 01_splits?",
        ),
        (["report", "01_splits"], "There is no gradebook yet"),
        (
            ["report", "01_splits", "--from", "course.toml"],
            "not the output of `overfit grade --json`",
        ),
        (["report", "01_splits", "--from", "absent.json"], "absent.json: No such file"),
        (["collect", "01_splits", "course.toml"], "cannot be read as a zip"),
        (["init", "."], "not an empty folder"),
        (["verify", "--exercise", "nothing"], "no exercise called 'nothing'"),
    ],
)
def test_a_users_mistake_gets_a_sentence(root, arguments, message):
    done = run("overfit", *arguments, cwd=root, status=2)
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("option", "named"),
    [
        ({"call_seconds": -1}, "limits.call_seconds"),
        ({"hidden_checks": '"never"'}, "gradescope.hidden_checks"),
        ({"timezone": '"Paris"'}, "timezone 'Paris'"),
        ({"01_splits": '"01/02/2027"'}, "due.01_splits"),
        ({"01_splits": "2027-01-01\n1_splits = 2027-01-01"}, "no assignment called '1_splits'"),
        ({"grace_minutes": "1\ngrace = 2"}, "unknown field `grace`"),
        ({"name": "Unquoted"}, "line 3"),
    ],
)
def test_a_bad_setting_is_named(root, option, named):
    set_option(root, **option)
    with pytest.raises(CourseError, match=named):
        Course(root)


@pytest.mark.parametrize(
    "due", ["2027-07-01", '"2027-07-01"', '"2027-07-01 23:59:59"', "2027-07-01T21:59:59Z"]
)
def test_due_dates_in_each_form(root, due):
    set_option(root, **{"01_splits": due}, timezone='"Europe/Paris"')
    assert Course(root).settings.due_date("01_splits") == datetime(2027, 7, 1, 21, 59, 59)


def test_a_course_that_a_student_hands_in_is_not_used(root):
    settings = {"course.toml": (root / "course.toml").read_bytes()}
    folder = write_files(root / "submitted" / "synthetic" / "01_splits", settings)
    assert Course.around(folder).root == root
