"""A course that the real release 1.2.0 made and graded, upgraded in mid-term."""

import os
import shutil

from autograder.content import VERSION
from autograder.course import Course
from autograder.synthetic.notebooks import filled_in, reference_answers, saved
from autograder.upgrade.command import undo, upgrade
from tests.support.commands import run
from tests.support.gradebook import hand_in
from tests.support.releases import unpack_release
from tests.support.sources import append_to, snapshot
from tests.support.terms import NAME, Term

RELEASE = "7e2c286"


def test_grades_stand_until_the_instructor_changes_a_check(tmp_path, bank_answer):
    package, root = unpack_release(RELEASE, tmp_path / "release"), tmp_path / "course"
    old = {"PYTHONPATH": os.pathsep.join([str(package), os.environ["PYTHONPATH"]])}
    run("overfit", "init", root, cwd=package, **old)
    (root / VERSION).write_text("1.2.0\n")  # it took the number of what is installed
    for folder in root.glob("*/0[2-9]_*"):
        shutil.rmtree(folder)
    typed = reference_answers(Course(root), NAME)
    typed["scale_train_test"] = bank_answer("scale_train_test", "scaler-saw-test-rows")
    hand_in(root, "synthetic-1", saved(filled_in(Course(root), NAME, typed)))
    run("nbgrader", "autograde", NAME, cwd=root, **old)
    term = Term(root)
    (row,) = term.exported()
    assert (row["status"], row["scale_train_test"]) == ("graded", "0.75")

    before = snapshot(root)
    assert upgrade(term.course, preview=False, graded=[])
    assert snapshot(root) != before and term.exported() == [row]
    undo(term.course)
    assert snapshot(root) == before

    upgrade(term.course, preview=False, graded=[])
    append_to(root / "autograder/checks/splits/scale_train_test.py", "# changed\n")
    assert term.exported()[0]["status"] == "out of date"
    assert "Score changed" not in term.autograde()
    assert term.exported() == [row]
