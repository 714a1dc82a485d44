"""A synthetic class of 300, a third of it messy, broken or cheating, in one run."""

import random

from autograder.course import files_under
from autograder.grading.jobs import Trial
from autograder.result import ExerciseResult
from autograder.synthetic.classes import bank_of, draw_answers
from autograder.synthetic.notebooks import filled_in, saved
from tests.support import messes, tricks
from tests.support.commands import run
from tests.support.gradebook import scores_in

NAME = "01_splits"
UNREADABLE = [{}, {"a.pdf": b"%PDF"}, {f"{NAME}.ipynb": b""}, {f"{NAME}.ipynb": b'{"cells": [{"'}]


def scores_alone(grader, bank):
    """What each of the bank's answers earns with no notebook around it."""
    course = grader.course
    seeds, tasks = (course.settings.hidden_seed,), course.assignment(NAME).exercises
    trials = [Trial(NAME, e, answer.source, seeds) for e in bank for answer in bank[e]]
    return {
        trial.source: ExerciseResult("", tasks[trial.exercise].points, outcome).score
        for trial, (outcome,) in grader.run(trials)
    }


def test_every_score_is_the_expected_one(root, grader):
    course, rng = grader.course, random.Random(300)
    bank = bank_of(course, NAME)
    alone, expected, unreadable = scores_alone(grader, bank), {}, []
    for number in range(300):
        student, turn = f"synthetic-{number:03}", number // 3
        answers = {e: answer.source for e, answer in draw_answers(bank, rng, 0.3).items()}
        scores = expected[student] = {e: alone[source] for e, source in answers.items()}
        kind = (
            "clean"
            if number % 3
            else [*["messy"] * 6, "accident", "trick", "trick", "unreadable"][turn % 10]
        )
        if kind == "accident":
            victim = rng.choice(list(answers))
            accident = list(tricks.ACCIDENTS)[turn // 10 % len(tricks.ACCIDENTS)]
            answers[victim], scores[victim] = tricks.having(accident, victim), 0
        notebook = filled_in(course, NAME, answers)
        if kind == "trick":
            list(tricks.TRICKS.values())[(turn // 10 + turn) % len(tricks.TRICKS)](notebook, root)
        files = {f"{NAME}.ipynb": saved(notebook)}
        if kind == "messy":
            notebook = messes.edited(notebook, rng.sample(messes.EDITS, 3), rng)
            files = rng.choice(list(messes.WRAPPINGS.values()))(notebook, NAME)
        elif kind == "trick":
            files["ipykernel_launcher.py"] = files["sitecustomize.py"] = b"raise SystemExit"
        elif kind == "unreadable":
            files, expected[student] = UNREADABLE[turn // 10 % 4], dict.fromkeys(scores, 0)
            unreadable.append(student)
        messes.write_files(root / "submitted" / student / NAME, files).mkdir(
            parents=True, exist_ok=True
        )

    before = {path: path.read_bytes() for path in files_under(root)}
    log = run("nbgrader", "autograde", NAME, cwd=root, status=1).text
    assert scores_in(root) == expected
    assert [s for s in expected if f"ERROR] {s}:" in log] == unreadable
    assert {path: path.read_bytes() for path in before} == before
