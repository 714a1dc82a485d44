"""Makes each student's quiz."""

from collections.abc import Collection
from random import Random

import msgspec

from autograder.course import Course
from autograder.errors import CourseError
from autograder.grading.pool import Grader
from autograder.quiz.asking import Question
from autograder.quiz.layout import room_beside
from autograder.quiz.own_code import AskAboutCode, OwnCode
from autograder.quiz.record import Paper
from autograder.quiz.students import Student
from autograder.quiz.templates import FOLDER, MOST_DRAWS, Blueprint, draw, seeded
from autograder.terminal import track

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no word, date or number can be spelt with these
CODE_LENGTH = 6


def make_papers(
    course: Course,
    assignment: str,
    plan: Blueprint,
    students: list[Student],
    codes_in_use: Collection[str],
    grader: Grader,
) -> dict[str, Paper]:
    """A student's quiz depends on the seed, their id and their work, and on nobody else."""
    drawn, waiting = {}, []
    for student in track(students, len(students), "Drawing the questions"):
        rng = seeded(course, assignment, student.id)
        general = [draw(template, rng) for template in plan.general]
        drawn[student.id] = [_stand_in(plan, general, rng)] * bool(plan.probes) + general
        if room_beside(drawn[student.id]) < 0:
            names = "; ".join(t.name for t in [plan.stand_in, *plan.general])
            raise CourseError(f"These do not fit on one page. Shorten one in {FOLDER}/: {names}.")
        if student.work and plan.probes:
            probes = [(t.exercises[0], draw(t, rng)) for t in plan.probes]
            room, seed = room_beside(general), rng.getrandbits(32)
            waiting.append(AskAboutCode(student.id, student.work, assignment, probes, room, seed))
    done = track(grader.run(waiting), len(waiting), "Running students' code")
    found = {job.student: result for job, result in done}
    papers, codes = {}, set(codes_in_use)
    for student in students:
        paper = papers[student.id] = Paper("", student.name, drawn[student.id])
        if isinstance(own := found.get(student.id, "Nothing was handed in."), OwnCode):
            paper.listing, paper.questions[0] = own.listing, own.question
        elif plan.probes:
            paper.why_general = own
        for number, question in enumerate(paper.questions):
            seeded(course, assignment, student.id, str(number)).shuffle(question.options)
        # A quiz that differs gets another code, so a stale printout cannot meet a new key.
        rng = seeded(course, assignment, student.id, msgspec.json.encode(paper.questions).decode())
        while not paper.code or paper.code in codes:
            paper.code = "".join(rng.choices(CODE_LETTERS, k=CODE_LENGTH))
        codes.add(paper.code)
    return papers


def _stand_in(plan: Blueprint, general: list[Question], rng: Random) -> Question:
    """With too few templates it is a second version of one, with another answer if there is one."""
    for _ in range(MOST_DRAWS):
        question = draw(plan.stand_in, rng)
        if plan.stand_in not in plan.general or question.right != general[0].right:
            break
    return question
