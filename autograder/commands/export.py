"""`overfit export`."""

from collections.abc import Sequence
from pathlib import Path

from autograder.course import Course
from autograder.quiz.marks import read_marks
from autograder.term.advice import Step, advice
from autograder.term.export import write_grades, write_totals
from autograder.term.gradebook import open_gradebook
from autograder.term.standings import read_standings
from autograder.term.totals import term_totals
from autograder.terminal import say
from autograder.wording import listed


def export(
    course: Course, names: Sequence[str], target: Path | None, *, totals: bool = False
) -> None:
    target = target or Path("totals.csv" if totals else "grades.csv")
    with open_gradebook(course) as book:
        book.require()
        standings = read_standings(book, names and course.select(names))
        lines = advice(book, standings).lines(Step.HAND_BACK, Step.RELEASE)
    if totals:
        quizzes = {name: read_marks(course, name) for name in course.names}
        rows = term_totals(course.settings, standings, quizzes)
        write_totals(rows, target)
        if waiting := [row.student.label for row in rows if row.waiting_for]:
            lines.insert(0, f"No total yet, for the reason in `waiting_for`: {listed(waiting)}")
    else:
        write_grades(standings, target)
    say("\n".join([f"The {'totals' if totals else 'grades'} are in {target}", *lines]))
