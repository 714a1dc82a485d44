"""`overfit collect`."""

import tempfile
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from autograder.course import Course
from autograder.errors import CourseError, Ungradable
from autograder.intake.choose import choose_document
from autograder.lms.arrivals import Arrival, Sorted, sort_out
from autograder.lms.download import Entry, open_download, sort_by_owner
from autograder.lms.folders import OLDER, place, unpack
from autograder.lms.roster import enrol
from autograder.lms.sheets import read_sheet
from autograder.term.advice import advice
from autograder.term.deadlines import Deadlines, lateness
from autograder.term.gradebook import Book, open_gradebook
from autograder.term.people import People
from autograder.term.receipts import Receipt
from autograder.term.standings import Standing, settle
from autograder.terminal import say, show_table, track
from autograder.wording import listed

SAMPLE = 7  # notebooks, to tell which assignment a download is for
MOST_SHOWN = 30


def collect(
    course: Course,
    assignment: str,
    download: Path,
    times: Path | None = None,
    *,
    new: bool = False,
    drafts: bool = False,
    replace: bool = False,
) -> bool:
    """Copy each student's files to `submitted/`, and return whether every file found its place."""
    name = course.assignment(assignment).name
    sheet = read_sheet(times, course.settings) if times else None
    with open_gradebook(course) as book:
        people = People(book)
        users = {n for student in people.students.values() for n in student.known_as("canvas")}
    with open_download(download) as members:
        entries, unassigned = sort_by_owner(members, users)
        problems = [f"Could not tell whose this is: {member.path}" for member in unassigned]
        if not entries:
            nobody = f"No file in {download} is named as Canvas or Moodle names them."
            raise CourseError("\n".join([nobody, *problems[:5]]))
        if not replace:
            _require_work_on(course, name, entries)
        found = sort_out(people, entries, sheet, name, new=new)
        found.problems[:0] = problems
        downloaded = max(filter(None, (member.modified for member in members)), default=None)
        with open_gradebook(course, create=True) as book:
            outcomes = _store(book, people, name, found, downloaded, drafts=drafts, replace=replace)
            standings = settle(book, [name])
            _show(book, standings, outcomes)
            say("\n".join([*found.notes, *_disagreements(book, standings, found.arrivals)]))
            for problem in found.problems:
                say(problem, error=True)
            say("\n".join(advice(book, standings, expected="not graded yet").lines()))
    return not found.problems


def _require_work_on(course: Course, name: str, entries: Sequence[Entry]) -> None:
    answered: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for entry in entries[:: max(1, len(entries) // SAMPLE)]:
            unpack(entry, folder := Path(scratch, "work"))
            for expected in (name, None):
                try:
                    answered[choose_document(folder, course.recognisable, expected)[1].name] += 1
                    break
                except Ungradable:
                    continue
    for other, count in answered.most_common(1):
        if count > answered[name] and (count > 1 or len(entries) == 1):
            raise CourseError(
                f"These notebooks answer {other}, not {name}. Nothing was changed. If that really "
                f"is what was handed in for {name}, add --replace."
            )


def _store(
    book: Book,
    people: People,
    name: str,
    found: Sorted,
    downloaded: datetime | None,
    *,
    drafts: bool,
    replace: bool,
) -> dict[str, str]:
    """Returns what became of each student's work."""
    unfinished = [a.student for a in found.arrivals if a.line and a.line.draft and not drafts]
    if unfinished:
        found.notes.append(f"Left out as drafts, which --drafts would take: {listed(unfinished)}")
    found.arrivals = [arrival for arrival in found.arrivals if arrival.student not in unfinished]
    here = {arrival.student for arrival in found.arrivals}
    found.notes += enrol(
        book, people, [m for m in found.matches if m.id in here or m.id != m.person.stand_in]
    )
    due, outcomes = Deadlines(book).of_class(name), {}
    for arrival in track(found.arrivals, len(found.arrivals), "Collecting"):
        entry = arrival.entry
        receipt = Receipt(arrival.number, lms=entry.lms, group=arrival.group, downloaded=downloaded)
        receipt.attachments = entry.attachments
        receipt.late, receipt.late_for = entry.late, due if entry.late else None
        receipt.filed_under = entry.number if entry.number != arrival.number else ""
        target = book.places.folder("submitted", arrival.student, name)
        outcomes[arrival.student], problems = place(
            entry, target, receipt, arrival.time, book.course.settings.timezone, replace
        )
        found.problems += problems
    if older := [student for student, outcome in outcomes.items() if outcome == OLDER]:
        found.problems.append(
            f"The download is older than what was collected for {listed(older)}, whose work was "
            "kept. --replace takes it all the same."
        )
    for student, line in found.lines.items():
        where = {"student_id": student, "assignment": name, "source": "Moodle"}
        # An old worksheet must not take an extension away, so only `overfit extend` does.
        stored = [row.until for row in book.select("overfit_extension", **where)]
        if line.extension and stored != [line.extension] and not (older and stored):
            book.replace("overfit_extension", where, until=line.extension)
    return outcomes


def _show(book: Book, standings: Sequence[Standing], outcomes: dict[str, str]) -> None:
    """A large class's table has only those of whom there is something to say."""
    shown, usual = book.course.settings.shown, ("new", "unchanged")
    rows = []
    for standing in (each for each in standings if each.student.id in outcomes):
        student, time = standing.student, standing.timestamp
        when = shown(time) if time else "late" * student.receipts[standing.assignment].late
        if len(outcomes) <= MOST_SHOWN or outcomes[student.id] not in usual:
            rows.append([student.id, student.name, when, outcomes[student.id]])
    if rows:
        show_table(["Student", "Name", "Handed in", "Collected"], rows)
    counts = Counter(outcome.split(";")[0].split(",")[0] for outcome in outcomes.values())
    absent = sum(standing.status == "not submitted" for standing in standings)
    counts += Counter({"with nothing handed in": absent})
    say("Students: " + ", ".join(f"{count} {what}" for what, count in counts.items()) + ".")


def _disagreements(
    book: Book, standings: Sequence[Standing], arrivals: Sequence[Arrival]
) -> list[str]:
    """Where the LMS says on time and we do not, a date or the time zone is likely to be wrong."""
    on_time = {
        arrival.student
        for arrival in arrivals
        if (arrival.line and arrival.line.late is False)
        or (arrival.entry.lms == "Canvas" and not arrival.entry.late)
    }
    settings = book.course.settings
    late = [
        standing.student.label
        for standing in standings
        if standing.student.id in on_time
        and lateness(settings, standing.duedate, standing.timestamp, Receipt()).days
    ]
    advice = "Check the due date and the time zone there, or give an extension."
    return [f"On time in the LMS, but late by course.toml: {listed(late)}. {advice}"] * bool(late)
