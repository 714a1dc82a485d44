"""`overfit roster`, and the storing of who is who."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from autograder.course import Course
from autograder.lms.identity import Match, identify
from autograder.lms.sheets import read_sheet
from autograder.term.gradebook import Book, open_gradebook
from autograder.term.people import People
from autograder.term.places import STEPS
from autograder.term.standings import settle
from autograder.terminal import say
from autograder.wording import counted, listed


def roster(course: Course, path: Path, *, new: bool = False) -> None:
    sheet = read_sheet(path, course.settings)
    with open_gradebook(course) as book:
        people = People(book)
    matches = identify(people, [line.person for line in sheet.lines], new=new)
    hidden = [match for match in matches if match.id == match.person.stand_in]
    matches = [match for match in matches if match.id != match.person.stand_in]
    with open_gradebook(course, create=True) as book:
        notes = enrol(book, people, matches)
        settle(book, [])
    added = sum(match.is_new for match in matches)
    say(f"{path} lists {counted(len(matches), 'student')}, of whom {added} are new.")
    here = {name for match in matches for name in (match.id, *match.absorbs)}
    absent = [s.label for s in people.students.values() if s.id not in here and not s.is_anonymous]
    if hidden:
        notes.append(
            f"{len(hidden)} more are anonymous. `overfit collect` takes their work as it is."
        )
    elif absent and sheet.lms:
        notes.append(f"Not on this list, and kept with their grades: {listed(absent)}")
    say("\n".join([*notes, "Next: overfit collect ASSIGNMENT DOWNLOAD"]))


def enrol(book: Book, people: People, matches: Sequence[Match]) -> list[str]:
    """Store what was learnt of each student, and say whose ids or names have changed."""
    entered, notes = {row.id for row in book.select("student")}, []
    for match in matches:
        person, known = match.person, people.students.get(match.id)
        if match.id not in entered:
            book.insert("student", [{"id": match.id}])
        # A file's name has a squashed name, or a group's. Moodle does not say which part is which.
        renamed = known and known.name and person.name and known.name != person.name
        values = {"email": person.email, "lms_user_id": person.canvas}
        values = {column: value for column, value in values.items() if value}
        if person.name and (
            not (known and known.name) or (person.listed and (renamed or person.first_name))
        ):
            values |= {"last_name": person.last_name, "first_name": person.first_name or None}  # type: ignore[dict-item]
        if values:
            book.update("student", {"id": match.id}, **values)
        keys = person.keys if person.listed else set()
        for kind, value in (keys | {("id", name.casefold()) for name in match.absorbs}) - (
            known.keys if known else set()
        ):
            if kind not in ("email", "canvas"):
                book.replace(
                    "overfit_known_as", {"student_id": match.id, "kind": kind, "value": value}
                )
        if person.group is not None:
            book.replace(
                "overfit_known_as", {"student_id": match.id, "kind": "group"}, value=person.group
            )
        for other in match.absorbs:
            _absorb(book, people, other, match.id)
            notes.append(f"{other} is {match.id}, who now has that work and its marks.")
    book.commit()
    for match in matches:  # if this is cut short, the next run finds the same folders again
        for other in match.absorbs:
            _move_folders(book, other, match.id)
    return notes


def _absorb(book: Book, people: People, old: str, new: str) -> None:
    keeps_old = {
        row.id for row in book.select("assignment") if row.name in people.students[old].receipts
    }
    own = {row.assignment_id: row for row in book.select("submitted_assignment", student_id=new)}
    for row in book.select("submitted_assignment", student_id=old):
        if twin := own.get(row.assignment_id):  # the one whose folder was taken away goes
            _forget(book, twin.id if row.assignment_id in keeps_old else row.id)
        book.update("submitted_assignment", {"id": row.id}, student_id=new)
    for table, key in (
        ("overfit_known_as", ["kind", "value"]),
        ("overfit_extension", ["assignment", "source"]),
    ):
        for row in book.select(table, student_id=old):
            where = {column: getattr(row, column) for column in key}
            if not book.select(table, student_id=new, **where):
                book.update(table, where | {"student_id": old}, student_id=new)
        book.delete(table, student_id=old)
    book.delete("student", id=old)


def _forget(book: Book, submission: str) -> None:
    for notebook in book.select("submitted_notebook", assignment_id=submission):
        book.delete("grade", notebook_id=notebook.id)
        book.delete("comment", notebook_id=notebook.id)
    book.delete("submitted_notebook", assignment_id=submission)
    book.delete("submitted_assignment", id=submission)


def _move_folders(book: Book, old: str, new: str) -> None:
    for name in book.course.names:
        for step in reversed(STEPS):  # submitted/ goes last, since it shows what is left to move
            source, target = (book.places.folder(step, student, name) for student in (old, new))
            if source.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                aside = target.with_name(f".{target.name}.other-{old}")
                if not target.exists():
                    source.rename(target)
                elif book.places.folder("submitted", old, name).exists():  # whose work stands
                    target.rename(aside)
                    source.rename(target)
                else:
                    source.rename(aside)
                with contextlib.suppress(OSError):  # it may hold other work
                    source.parent.rmdir()
