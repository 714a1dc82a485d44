"""`overfit zero`."""

from collections.abc import Sequence

from autograder.course import Course
from autograder.errors import CourseError
from autograder.term.advice import advice
from autograder.term.gradebook import open_gradebook
from autograder.term.people import People
from autograder.term.records import Record
from autograder.term.standings import read_standings, settle
from autograder.term.zeros import give_zero
from autograder.terminal import say


def zero(course: Course, assignment: str, typed: Sequence[str]) -> None:
    """Make 0 the final grade of these students' unreadable work."""
    name = course.assignment(assignment).name
    with open_gradebook(course) as book:
        students = [*map(People(book).find, typed)]
        statuses = {each.student.id: each.status for each in read_standings(book, [name])}
        for student in students:
            if (status := statuses.get(student.id, "not submitted")) != "unreadable":
                raise CourseError(
                    f"Nothing was changed: the status of {student.label} in {name} is "
                    f'"{status}", and this command is only for unreadable work.'
                )
        for student in students:
            graded = book.places.folder("autograded", student.id, name)
            record = Record.read(graded)
            assert record
            give_zero(graded, record)
            say(f"{student.label} has 0 in {name}, unless they hand in new work.")
        for line in advice(book, settle(book, [name])).lines():
            say(line)
