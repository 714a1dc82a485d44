"""`nbgrader autograde` after a change: it runs little, and leaves what `--force` would.

OVERFIT_REGRADES=seed,students,rounds tries more than the few random changes that run by default.
"""

import os
import random
import re
import shutil

from autograder.course import Course
from autograder.synthetic.classes import bank_of
from autograder.synthetic.notebooks import filled_in, reference_answers, saved
from autograder.term.records import KEPT_FILE
from tests.support.commands import set_option
from tests.support.gradebook import hand_in, scores_in
from tests.support.messes import write_files
from tests.support.revisions import NAME, Student
from tests.support.sources import append_to, snapshot
from tests.support.terms import Term

SEED, STUDENTS, ROUNDS = map(int, os.environ.get("OVERFIT_REGRADES", "0,5,1").split(","))
CHECKS, OTHER = "autograder/checks/splits", "02_degree_sweeps"


def outcome_of(root):
    """All that a student or an instructor can see."""
    Term(root).feedback()
    files = {
        f"{folder}/{name}": content
        for folder in ("autograded", "feedback")
        for name, content in snapshot(root / folder).items()
        if name.endswith((".ipynb", ".json", ".html"))
    }
    return files | scores_in(root)


def change_the_course(root, exercises, rng, turn):
    exercise = rng.choice(exercises)
    match rng.choice(["check", "check", "waiver", "waiver of a check", "none"]):
        case "check":
            append_to(
                root / CHECKS / f"{exercise}.py",
                f"\n@pytest.mark.points(1)\ndef test_new_{turn}(rng):\n"
                "    assert rng.random() < 0.5\n",
            )
        case "waiver":
            set_option(root, waive=[exercise])
        case "waiver of a check":
            names = re.findall(
                r"(?m)^(?:def )?(test_\w+)", (root / CHECKS / f"{exercise}.py").read_text()
            )
            set_option(root, waive=[f"{exercise}::{rng.choice(names)}"])


def test_random_changes_leave_what_force_would(root, tmp_path):
    course, rng = Course(root), random.Random(SEED)
    bank = bank_of(course, NAME)
    students = {f"synthetic-{n}": Student(course, bank, rng) for n in range(STUDENTS)}
    kept = in_all = 0
    for turn in range(ROUNDS + 1):
        for name, student in students.items():
            for _ in range(rng.choice([0, 1, 1, 1, 2])):
                student.revise()
            hand_in(root, name, student.notebook())
        if not turn:
            Term(root).really_autograde()
            continue
        change_the_course(root, list(bank), rng, turn)
        forced = shutil.copytree(root, tmp_path / "forced")
        log = Term(root).really_autograde()
        assert "kept" not in Term(forced).really_autograde(force=True).lower()
        partial, fresh = outcome_of(root), outcome_of(forced)
        assert len(fresh) == 4 * STUDENTS
        assert [name for name in fresh if partial[name] != fresh[name]] == [], (turn, log)
        for some, of in re.findall(r"Kept (\d+) of (\d+)", log):
            kept, in_all = kept + int(some), in_all + int(of)
        shutil.rmtree(forced)
    print(f"Kept {kept} of {in_all} exercise results.")
    assert kept > in_all / 3


def test_only_the_changed_check_and_the_changed_answer_run(root, solved, tmp_path):
    diary, term = tmp_path / "diary", Term(root)
    for path in root.glob("autograder/checks/*/[!_]*.py"):
        append_to(
            path,
            "\nimport pytest\n@pytest.mark.points(0)\ndef test_notes_that_it_ran():\n"
            f"    with open({str(diary)!r}, 'a') as file:\n"
            f"        print({path.stem!r}, file=file)\n",
        )
    one = dict([next(iter(reference_answers(term.course, OTHER).items()))])
    other = {f"{OTHER}.ipynb": saved(filled_in(term.course, OTHER, one))}
    write_files(root / "submitted" / "synthetic-1" / OTHER, other)
    for student in ("synthetic-1", "synthetic-2"):
        hand_in(root, student, saved(solved()))
    term.really_autograde("*")
    assert len(diary.read_text().split()) == 2 * 9 + 1

    diary.unlink()
    append_to(root / CHECKS / "compute_mae.py", "# reworded\n")
    right = "# again\n" + reference_answers(term.course, NAME)["diagnose_fit"]
    hand_in(root, "synthetic-2", saved(solved(diagnose_fit=right)))
    # A student who hands in a classmate's results with a blank notebook gets none of them.
    hand_in(root, "synthetic-3", saved(filled_in(term.course, NAME, {})))
    theirs = root / "autograded" / "synthetic-1" / NAME / KEPT_FILE
    shutil.copy(theirs, root / "submitted" / "synthetic-3" / NAME)
    log = term.really_autograde("*")
    assert sorted(diary.read_text().split()) == ["compute_mae", "compute_mae", "diagnose_fit"]
    assert "synthetic-1: 25 of 25 (ran compute_mae; kept the rest)" in log
    assert "synthetic-3: 0 of 25\n" in log
    assert "Graded 3; 1 unchanged. Kept 15 of 27 exercise results." in log
    term.feedback()
    assert not list((root / "feedback").rglob(KEPT_FILE))
