"""Synthetic classes: some students perfect, some blank, and most with a mistake or two."""

import random
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from autograder.course import Course
from autograder.marking.scheme import read_questions
from autograder.synthetic.notebooks import filled_in, reference_answers, saved
from autograder.verify.bank_files import BankAnswer, read_bank

DEMO_SIZE = 14
WRITTEN = "A synthetic answer, for you to mark."


@cache
def demo_plan() -> dict[str, Any]:
    """The assignments that the demo shows, its class's favourite mistakes, and what they wrote."""
    return tomllib.loads((Course.bundled().bank / "demo.toml").read_text(encoding="utf-8"))


def bank_of(course: Course, name: str) -> dict[str, list[BankAnswer]]:
    return {e: read_bank(course, e).answers for e in course.assignment(name).exercises}


def draw_answers(
    bank: Mapping[str, list[BankAnswer]], rng: random.Random, wrong_share: float
) -> dict[str, BankAnswer]:
    """One student's answers, each wrong with the given probability."""
    answers = {}
    for exercise, options in bank.items():
        wrong = rng.random() < wrong_share
        answers[exercise] = rng.choice([a for a in options if bool(a.mistake) == wrong] or options)
    return answers


def demo_class(course: Course, name: str) -> dict[str, bytes]:
    """Each student's id and saved notebook."""
    bank, rng = bank_of(course, name), random.Random(name)
    favourites = [
        next(answer for answer in options if answer.mistake == mistake)
        for options in bank.values()
        for mistake in demo_plan()["favourite_mistakes"]
        if any(answer.mistake == mistake for answer in options)
    ]
    students = {}
    for number in range(1, DEMO_SIZE - 1):
        answers = draw_answers(bank, rng, wrong_share=0.18)
        for turn, favourite in enumerate(favourites):
            if number % (turn + 3) == turn:
                answers[favourite.exercise] = favourite
        if number % 6 == 0:  # ran out of time
            answers.popitem()
        students[f"synthetic-{number:02}"] = {e: a.source for e, a in answers.items()}
    students |= {"synthetic-perfect": reference_answers(course, name), "synthetic-blank": {}}
    for student, written in _written(course, name).items():
        students[student] |= {question: text for question, (_, text) in written.items()}
    return {student: saved(filled_in(course, name, typed)) for student, typed in students.items()}


def demo_marks(course: Course, name: str) -> dict[str, dict[str, list[int]]]:
    """For each student and question, the items of the mark scheme that they earn, from 1."""
    return {
        student: {question: items for question, (items, _) in written.items()}
        for student, written in _written(course, name).items()
    }


def _written(course: Course, name: str) -> dict[str, dict[str, tuple[list[int], str]]]:
    """The last of the numbered students has copied the first."""
    questions = read_questions(course.source(name)).values()
    students: dict[str, dict[str, tuple[list[int], str]]] = {"synthetic-blank": {}}
    students["synthetic-perfect"] = {
        q.name: ([n for n, item in enumerate(q.items, 1) if item.points > 0], q.model_answer)
        for q in questions
    }
    for number in range(1, DEMO_SIZE - 1):
        turn = (number - 1) % (DEMO_SIZE - 3)
        own = students[f"synthetic-{number:02}"] = {}
        for question in questions:
            prepared = demo_plan()["written"].get(question.name)
            own[question.name] = prepared[turn] if prepared else ([1], f"{WRITTEN} ({turn + 1})")
    return students
