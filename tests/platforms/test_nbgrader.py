import csv
import json
import os
import re
import signal
import subprocess
from datetime import datetime

import pytest
from nbgrader.api import Gradebook

from autograder.synthetic.classes import demo_class
from autograder.synthetic.notebooks import saved
from tests.support.commands import environment, run, set_option
from tests.support.gradebook import hand_in, scores_in

NAME = "01_splits"


def book_of(root):
    return Gradebook(f"sqlite:///{root}/gradebook.db", "overfitting")


def nbgrader(root, *arguments, **options):
    return run("nbgrader", *arguments, cwd=root, **options)


def test_the_stock_commands_work_from_a_fresh_course(root, solved, bank_answer):
    released = (root / "release" / NAME / f"{NAME}.ipynb").read_bytes()
    for command in ("generate_assignment", "release_assignment", "fetch_assignment"):
        nbgrader(root, command, NAME)
    fetched = root / NAME / f"{NAME}.ipynb"
    assert fetched.read_bytes() == released
    assert (root / NAME / "overfit_utils" / "notebook.py").is_file()

    leaky = bank_answer("scale_train_test", "scaler-saw-test-rows")
    fetched.write_bytes(saved(solved(scale_train_test=leaky)))
    assert "scaler-saw-test-rows" in nbgrader(root, "validate", fetched).text
    fetched.rename(fetched.with_name("renamed.ipynb"))
    for command in (
        "submit",
        "collect",
        "autograde",
        "generate_feedback",
        "release_feedback",
        "fetch_feedback",
    ):
        nbgrader(root, command, NAME)
    (page,) = (root / NAME / "feedback").rglob("*.html")
    assert "scaler-saw-test-rows" in page.read_text()
    assert "def test_" not in page.read_text()

    nbgrader(root, "generate_solution", NAME, "--force")
    worked = (root / "solutions" / NAME / f"{NAME}.ipynb").read_text()
    assert "image/png" in worked
    assert "BEGIN SOLUTION" not in worked
    nbgrader(root, "export")
    (row,) = csv.DictReader((root / "grades.csv").open(encoding="utf-8-sig"))
    assert 0 < float(row["score"]) < float(row["max_score"])


def test_a_link_in_the_exchange_is_not_collected(root):
    inbound = root / "exchange/overfitting/inbound" / f"synthetic+{NAME}+2027-01-01 10:00:00 UTC+x"
    inbound.mkdir(parents=True)
    (inbound / f"{NAME}.ipynb").symlink_to(root / "source" / NAME / f"{NAME}.ipynb")
    nbgrader(root, "collect", NAME)
    assert list((root / "submitted" / "synthetic" / NAME).iterdir()) == []


def test_the_gradebook_agrees_with_overfit_grade_even_after_a_kill(root, course):
    for student, notebook in demo_class(course, NAME).items():
        hand_in(root, student, notebook)
    entries = json.loads(run("overfit", "grade", "submitted", "--json", cwd=root).stdout)
    expected = {
        entry["submission"].split(os.sep)[1]: {n: e["score"] for n, e in entry["exercises"].items()}
        for entry in entries
    }
    assert len(expected) >= 12
    for lines_before_the_kill in (1, 3, 2):
        command = ["nbgrader", "autograde", NAME]
        with subprocess.Popen(
            command, cwd=root, env=environment(), stderr=subprocess.PIPE
        ) as killed:
            for _ in range(lines_before_the_kill):
                killed.stderr.readline()
            killed.send_signal(signal.SIGKILL)
    finished = nbgrader(root, "autograde", NAME).text
    assert 0 < int(re.search(r"Graded (\d+)", finished)[1]) < len(expected)
    assert scores_in(root) == expected

    (root / "gradebook.db").unlink()
    assert f"Graded 0; {len(expected)} unchanged" in nbgrader(root, "autograde", NAME).text
    assert scores_in(root) == expected


def test_a_regrade_keeps_manual_marks_and_shows_whose_scores_changed(root, course, solved):
    question = next(iter(course.assignment(NAME).questions))
    hand_in(root, "synthetic", saved(solved(**{question: "My answer."})))
    nbgrader(root, "autograde", NAME)
    with book_of(root) as book:
        grade = book.find_grade(question, NAME, NAME, "synthetic")
        assert (grade.auto_score, grade.needs_manual_grade) == (None, True)
        grade.manual_score, grade.needs_manual_grade = 1.5, False
        book.find_comment(question, NAME, NAME, "synthetic").manual_comment = "Good."
        book.db.commit()

    checks = root / "autograder/checks/splits/compute_mse.py"
    checks.write_text(
        checks.read_text() + "\n@pytest.mark.gate\ndef test_new():\n    assert False\n"
    )
    changed = nbgrader(root, "autograde", NAME).text
    assert re.search(r"Score changed: synthetic \S+ -> \S+ \(compute_mse \S+ -> 0\)", changed)
    with book_of(root) as book:
        grade = book.find_grade(question, NAME, NAME, "synthetic")
        assert (grade.manual_score, grade.needs_manual_grade) == (1.5, False)
        assert book.find_comment(question, NAME, NAME, "synthetic").comment == "Good."

    nbgrader(root, "generate_feedback", NAME)
    hand_in(root, "synthetic", saved(solved())[:500])
    run("overfit", "export", cwd=root)
    assert ",,0.0,,32.0,not graded yet" in (root / "grades.csv").read_text()
    assert "cut short" in nbgrader(root, "autograde", NAME, status=1).text
    assert set(scores_in(root)["synthetic"].values()) == {0}
    assert not (root / "feedback" / "synthetic" / NAME).exists()
    with book_of(root) as book:
        grade = book.find_grade(question, NAME, NAME, "synthetic")
        assert (grade.manual_score, grade.needs_manual_grade) == (1.5, True)


def test_a_fault_in_a_check_is_not_the_students_zero(root, solved):
    checks = root / "autograder/checks/splits/compute_mse.py"
    checks.write_text(checks.read_text() + "\n@pytest.mark.points(1)\ndef test_new():\n    1 / 0\n")
    hand_in(root, "synthetic", saved(solved()))
    log = nbgrader(root, "autograde", NAME, status=1).text
    assert "The fault is in the course" in log
    assert "ZeroDivisionError" in log
    assert scores_in(root)["synthetic"]["compute_mse"] is None
    assert "1 / 0" not in (root / "autograded/synthetic" / NAME / f"{NAME}.ipynb").read_text()


def test_no_execute_gives_no_marks(root, solved):
    hand_in(root, "synthetic", saved(solved()))
    assert "Nothing was graded" in nbgrader(root, "autograde", NAME, "--no-execute", status=1).text
    assert not (root / "autograded").exists()


def test_a_bad_setting_stops_nbgrader(root):
    set_option(root, percent_per_day=150)
    assert "late.percent_per_day" in nbgrader(root, "autograde", NAME, status=1).text


def test_the_export_has_penalties_manual_marks_and_harmless_names(root, course, solved):
    assignment = course.assignment(NAME)
    question = next(iter(assignment.questions))
    set_option(root, **{NAME: "2027-02-01T12:00:00"}, timezone='"Europe/Paris"')
    times = {"in-grace": "2027-02-01 11:09:00 UTC", "two-days": "2027-02-02 11:11:00 UTC"}
    for student, time in times.items():
        hand_in(root, student, saved(solved(**{question: "My answer."})), time)
    nbgrader(root, "autograde", NAME)
    with book_of(root) as book:
        assert book.find_assignment(NAME).duedate == datetime(2027, 2, 1, 11)
        book.update_or_create_student("two-days", last_name='=SUM(A1), "Jr"', first_name="Zoë")
        book.add_student("absent")
        grade = book.find_grade(question, NAME, NAME, "two-days")
        grade.manual_score, grade.needs_manual_grade = 1, False
        book.db.commit()
    run("overfit", "export", cwd=root)
    assert (root / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    absent, in_grace, late = csv.DictReader((root / "grades.csv").open(encoding="utf-8-sig"))
    automatic = sum(task.points for task in assignment.exercises.values())
    assert (absent["status"], absent["score"]) == ("not submitted", "0.0")
    assert (in_grace["status"], in_grace[question]) == ("needs marking", "")
    assert float(in_grace["score"]) == automatic
    assert (late["last_name"], late["first_name"]) == ('\'=SUM(A1), "Jr"', "Zoë")
    assert float(late["score"]) == pytest.approx(automatic + 1 - 0.2 * float(late["max_score"]))
    assert float(late["compute_mse"]) == assignment.exercises["compute_mse"].points
