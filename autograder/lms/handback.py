"""`overfit handback`."""

from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from autograder.course import Course
from autograder.errors import CourseError
from autograder.feedback.page import Pages
from autograder.lms.identity import Match, identify
from autograder.lms.sheets import Line, Sheet, read_sheet
from autograder.lms.uploads import GradeColumn, feedback_file, grade_column
from autograder.storage import write_all, zipped
from autograder.term.advice import Step, advice
from autograder.term.deadlines import lateness
from autograder.term.gradebook import open_gradebook
from autograder.term.people import People
from autograder.term.receipts import Receipt
from autograder.term.standings import Standing, read_standings
from autograder.terminal import say, track
from autograder.wording import counted, listed, near

_UPLOAD = {
    "Canvas": "In Canvas, upload grades.csv under Grades > Import, and feedback.zip under "
    "Re-Upload Submissions on the assignment's page.",
    "Moodle": "In Moodle's table of submissions, choose Upload grading worksheet for grades.csv, "
    "and then Upload multiple feedback files in a zip.",
    "": "feedback.zip has a folder for each student.",
}
_AGAIN = "Collect again, with this worksheet as --times"


@dataclass
class _Handback:
    cells: dict[int, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    held: dict[str, list[str]] = field(default_factory=dict)  # for each reason, the students
    remarks: dict[str, list[str]] = field(default_factory=dict)


def handback(course: Course, assignment: str, path: Path, title: str | None = None) -> bool:
    """Write the two files to upload, and return whether nobody was held back."""
    name, sheet = course.assignment(assignment).name, read_sheet(path, course.settings)
    column = grade_column(sheet, name, title)
    grades, feedback = (course.root / "handback" / name / f for f in ("grades.csv", "feedback.zip"))
    with open_gradebook(course) as book:
        if not book.cells(name):
            raise CourseError(f"Nothing is graded yet. Run `nbgrader autograde {name}`.")
        matches = identify(People(book), [line.person for line in sheet.lines], name, new=True)
        standings = {standing.student.id: standing for standing in read_standings(book, [name])}
        _require_same_assignment(sheet, matches, standings)
        done = _fill_in(course, name, sheet, column, matches, standings)
        filled_in = sheet.table.filled_in(column.index, done.cells)
        write_all({grades: filled_in, feedback: zipped(done.files)})
        heading = sheet.table.header[column.index]
        say(f'{near(grades)} has {counted(len(done.cells), "grade")} under "{heading}".')
        say(f"{near(feedback)} has {counted(len(done.files), 'file')}.")
        points = next(iter(standings.values())).max_score
        if column.maximum not in (None, points):
            say(f"The grades are scaled from {points:g} points to the sheet's {column.maximum:g}.")
        for reason, students in done.remarks.items():
            say(f"{reason}: {listed(students)}")
        for reason, students in done.held.items():
            say(f"Held back. {reason}: {', '.join(students)}", error=True)
        steps = advice(book, list(standings.values())).next(Step.HAND_BACK)
        say("\n".join([_UPLOAD[sheet.lms], *steps]))
    return not done.held


def _require_same_assignment(
    sheet: Sheet, matches: list[Match], standings: dict[str, Standing]
) -> None:
    """Moodle's worksheet does not name its assignment, but its numbers are that assignment's."""
    for match in matches if sheet.lms == "Moodle" else []:
        standing = standings.get(match.id)
        receipt = standing.student.receipts.get(standing.assignment) if standing else None
        if standing and receipt and receipt.number not in ("", match.person.participant):
            raise CourseError(
                f"{match.person.where} has another number for {standing.student.label} than the "
                f"download had. Is it the worksheet of {standing.assignment}? Nothing was written."
            )


def _fill_in(
    course: Course,
    name: str,
    sheet: Sheet,
    column: GradeColumn,
    matches: list[Match],
    standings: dict[str, Standing],
) -> _Handback:
    done, pages = _Handback(), Pages(course, name)
    teams: dict[str | None, list[Standing]] = {}
    for each in standings.values():
        teams.setdefault(each.student.receipts.get(name, Receipt()).group, []).append(each)
    for line, match in track(zip(sheet.lines, matches, strict=True), len(matches), "Writing"):
        standing = None if match.absorbs else standings.get(match.id)
        who = standing.student.label if standing else line.person.name or line.row.where
        if not standing and line.submitted is False:
            continue
        if not standing:
            reason = "Not matched to a student here, so give this sheet to `overfit roster`"
        else:
            reason = _reason_to_hold(course, sheet, line, standing, line.row[column.index])
        if reason or not standing:
            done.held.setdefault(reason, []).append(who)
            continue
        value, remark = _grade(sheet, column, standing)
        done.cells |= {line.row.index: value} if value else {}
        remarks = [remark, *standing.doubts]
        if standing.penalty:
            remarks.append("The late penalty is taken off here, so the LMS must take none")
        if standing.status == "graded":
            remarks.append(_add_feedback(done, sheet, line, standing, pages, teams))
        for remark in filter(None, remarks):
            done.remarks.setdefault(remark, []).append(who)
    listed_ids = {name for match in matches for name in (match.id, *match.absorbs)}
    for student, standing in standings.items():
        if student not in listed_ids and standing.parts:
            done.held.setdefault("Not on the sheet", []).append(standing.student.label)
    return done


def _reason_to_hold(course: Course, sheet: Sheet, line: Line, standing: Standing, cell: str) -> str:
    if standing.is_still_open:
        return "Nothing handed in, and still has time to"
    if not standing.is_final:
        return standing.status.capitalize()
    if line.locked:
        return "The grade is locked in Moodle"
    if standing.status == "excused":
        return ""
    if cell.casefold() == "ex":
        return "Excused in the LMS, but not under [excused] in course.toml"
    if standing.status == "not submitted":
        if line.submitted:
            return f"Submitted in Moodle, but not collected. {_AGAIN}"
        return "Nothing handed in, but has a grade in the LMS" * bool(cell.strip("0.,-"))
    if line.extension and standing.duedate and line.extension > standing.duedate:
        return f"Has an extension in Moodle that is not known here. {_AGAIN}"
    if sheet.lms == "Moodle" and line.time:
        if standing.timestamp and line.time > standing.timestamp + timedelta(minutes=1):
            return f"Changed in Moodle since it was collected. {_AGAIN}"
        late = lateness(course.settings, standing.duedate, line.time, Receipt()).days
        if not standing.timestamp and (
            (late and course.settings.late.percent_per_day) or line.draft
        ):
            return f"Late or a draft in Moodle, which is not known here. {_AGAIN}"
    return ""


def _grade(sheet: Sheet, column: GradeColumn, standing: Standing) -> tuple[str, str]:
    """The cell's text, and any remark on it."""
    if standing.status == "excused":
        moodle = "Excused, so exclude the assignment for them in Moodle's gradebook"
        return ("", moodle) if sheet.lms == "Moodle" else ("EX", "")
    score = standing.score or 0.0
    if column.maximum and standing.max_score:
        score *= column.maximum / standing.max_score
    if sheet.lms == "Moodle" and column.maximum and round(score, 2) > column.maximum:
        return column.written(
            column.maximum
        ), "Moodle takes no more than full marks, so extra credit is lost"
    return column.written(score), "Nothing handed in, which gives 0" * (not standing.parts)


def _add_feedback(
    done: _Handback,
    sheet: Sheet,
    line: Line,
    standing: Standing,
    pages: Pages,
    teams: dict[str | None, list[Standing]],
) -> str:
    """Returns a remark if it cannot go in the zip."""
    by_hand = "so send the page from `nbgrader generate_feedback` yourself"
    receipt = standing.student.receipts.get(standing.assignment, Receipt())
    if sheet.lms == "Canvas" and receipt.group:  # Canvas shows one member's file to the group
        own = {(s.status, s.penalty_reason, repr(s.parts)) for s in teams[receipt.group]}
        if len(own) > 1:
            return f"The group would see one member's feedback, and theirs differ, {by_hand}"
        if receipt.filed_under:
            return ""
    file = feedback_file(sheet, line, standing, pages.of(standing))
    done.files |= file
    return "" if file else f"No file of theirs in Canvas is known to attach feedback to, {by_hand}"
