"""All of marking's access to the gradebook."""

import contextlib
from collections.abc import Iterator

from autograder.course import Course
from autograder.errors import CourseError
from autograder.marking.entries import Entry, Script
from autograder.marking.given import ItemsGiven, items_given
from autograder.marking.store import Store, folder_of
from autograder.term.gradebook import Book, open_gradebook
from autograder.term.records import Record


class GradebookMarks:
    """One assignment's marks for written answers, in the columns that the formgrader uses."""

    def __init__(self, book: Book, name: str) -> None:
        if not (cells := book.cells(name)):
            raise CourseError(f"Nothing is graded yet. Run `nbgrader autograde {name}`.")
        self._book, self._rows = book, book.submissions(cells)
        self.scripts: list[Script] = []
        self.not_graded: list[str] = []  # in the gradebook, but their graded files are missing
        names = {row.id: (row.first_name, row.last_name) for row in book.select("student")}
        for student, rows in sorted(self._rows.items()):
            folder = book.places.folder("autograded", student, name)
            notebook = folder / f"{name}.ipynb"
            if not (record := Record.read(folder)) or not notebook.is_file():
                self.not_graded.append(student)
                continue
            entries = {
                question: Entry(
                    rows.grades[question].id,
                    answer,
                    cells.points[question],
                    rows.grades[question].manual_score,
                    rows.comments[question].manual_comment or "",
                    bool(rows.grades[question].needs_manual_grade),
                )
                for question, answer in record.written.items()
                if question in rows.grades
            }
            called = " ".join(filter(None, names.get(student, ())))
            shown = f"{called} ({student})" if called else student
            self.scripts.append(Script(student, shown, notebook, entries))

    def enter(self, student: str, question: str, entry: Entry) -> None:
        comment = self._rows[student].comments[question]
        self._book.update(
            "grade", {"id": entry.row}, manual_score=entry.score, needs_manual_grade=entry.waiting
        )
        self._book.update("comment", {"id": comment.id}, manual_comment=entry.comment or None)

    def commit(self) -> None:
        self._book.commit()


@contextlib.contextmanager
def open_marks(course: Course, name: str) -> Iterator[GradebookMarks]:
    with open_gradebook(course) as book:
        yield GradebookMarks(book, name)


def rubric_items(course: Course, name: str) -> ItemsGiven:
    """For each student and question, the rubric's items, with their points and whether given.

    An answer is left out unless its mark in the gradebook comes from the rubric. This reads the
    whole class, so call it once. It writes nothing.
    """
    store = Store.read(folder_of(course.root, name))
    if not store.marks:
        return {}
    with open_marks(course, name) as marks:
        return items_given(store, marks.scripts)
