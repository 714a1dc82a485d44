"""`nbgrader export`."""

from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from autograder.course import Course
from autograder.errors import CourseError
from autograder.term.advice import advice
from autograder.term.export import write_grades
from autograder.term.gradebook import open_gradebook
from autograder.term.standings import read_standings


class ExportByExercise(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        students, target = set(map(str, self.student)), Path(self.to or "grades.csv")
        try:
            course = Course(Path(self.config.CourseDirectory.root))
            names = course.select(map(str, self.assignment)) if self.assignment else None
            with open_gradebook(course, url=gradebook.engine.url) as book:
                rows = [
                    s
                    for s in read_standings(book, names)
                    if not students or s.student.id in students
                ]
                write_grades(rows, target)
                lines = advice(book, rows).lines()
                self.log.info("\n".join([f"Exported grades to {target}", *lines]))
        except CourseError as error:
            raise SystemExit(str(error)) from None
