"""Pairs the work in a download with the students whose it is, and with what a sheet says of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from autograder.errors import CourseError
from autograder.lms.download import Entry
from autograder.lms.identity import Match, identify
from autograder.lms.sheets import Line, Sheet
from autograder.term.people import People, squashed
from autograder.wording import listed


@dataclass
class Arrival:
    student: str
    entry: Entry
    number: str  # their own, where the entry has a team's
    group: str | None = None
    time: datetime | None = None
    line: Line | None = None  # in Moodle's worksheet


@dataclass
class Sorted:
    matches: list[Match]
    arrivals: list[Arrival] = field(default_factory=list)
    lines: dict[str, Line] = field(default_factory=dict)  # Moodle's, by student
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def sort_out(
    people: People, entries: Sequence[Entry], sheet: Sheet | None, assignment: str, *, new: bool
) -> Sorted:
    if sheet and sheet.lms == "Moodle":
        return _by_worksheet(people, entries, sheet, assignment, new)
    if teams := [entry.name for entry in entries if not entry.number]:
        raise CourseError(
            f"{teams[0]} is one of Moodle's teams. Nothing was changed. Give the assignment's "
            "grading worksheet with --times, since it says who is in which."
        )
    found = Sorted(identify(people, [entry.person for entry in entries], assignment, new=new))
    for entry, match in zip(entries, found.matches, strict=True):
        found.arrivals.append(Arrival(match.id, entry, entry.number))
    _add_team_mates(people, found)
    if sheet:
        _add_times(people, found, sheet)
    elif entries[0].lms == "Moodle":
        found.notes.append(
            "Moodle's download shows no times, extensions, drafts or teams. Its grading worksheet "
            "does, so give that with --times."
        )
    return found


def _by_worksheet(
    people: People, entries: Sequence[Entry], sheet: Sheet, assignment: str, new: bool
) -> Sorted:
    numbered = {line.person.participant: [line] for line in sheet.lines}
    teams: dict[str, list[Line]] = {}
    for line in sheet.lines if sheet.has_teams else []:
        teams.setdefault(squashed(line.person.group or ""), []).append(line)
    owners = []
    for entry in entries:
        lines = numbered.get(entry.number, []) if entry.lms == "Moodle" else []
        if sheet.has_teams:  # before Moodle 4.1, each member had a folder called Group-Name
            team = squashed(lines[0].person.group or "") if lines else ""
            own = lines if team and squashed(entry.name).startswith(team) else []
            lines = teams.get(squashed(entry.name), own)
            if len({line.person.group for line in lines}) > 1:
                raise CourseError(
                    f"Several groups have a name like {entry.name}. Rename one in Moodle."
                )
        owners.append(lines)
    if sum(map(bool, owners)) * 2 < len(entries):
        raise CourseError(
            f"{sheet.table.path} does not list most of those in the download, so they are not for "
            "the same assignment. Nothing was changed."
        )
    found = Sorted(identify(people, [line.person for line in sheet.lines], assignment, new=new))
    found.lines = {match.id: line for match, line in zip(found.matches, sheet.lines, strict=True)}
    ids = {line.person.participant: student for student, line in found.lines.items()}
    for entry, lines in zip(entries, owners, strict=True):
        if not lines:
            found.problems.append(
                f"Not collected, since the worksheet lacks them: {entry.person.where}"
            )
        for line in lines:
            number = line.person.participant
            found.arrivals.append(
                Arrival(ids[number], entry, number, line.person.group, line.time, line)
            )
    here = {arrival.student for arrival in found.arrivals}
    if lost := [name for name, line in found.lines.items() if line.submitted and name not in here]:
        found.problems.append(
            f"The worksheet says submitted, but the download has nothing: {listed(lost)}"
        )
    return found


def _add_team_mates(people: People, found: Sorted) -> None:
    """Canvas gives a group's work once, under the group's name and one member's number."""
    members: dict[str, list[str]] = {}
    for member in people.students.values():
        for group in member.known_as("group"):
            members.setdefault(group, []).append(member.id)
    here, strangers = {arrival.student for arrival in found.arrivals}, []
    for arrival in list(found.arrivals):
        student, name = people.students.get(arrival.student), squashed(arrival.entry.name)
        if not student or arrival.entry.lms != "Canvas" or not name:
            continue
        arrival.group = next((g for g in student.known_as("group") if squashed(g) == name), None)
        for other in sorted(set(members.get(arrival.group or "", [])) - here):
            number = min(people.students[other].known_as("canvas"), default="")
            found.arrivals.append(Arrival(other, arrival.entry, number, arrival.group))
        if not arrival.group and name != squashed(f"{student.last_name}{student.first_name or ''}"):
            strangers.append(f"{student.label} as {arrival.entry.name}")
    if strangers:
        found.notes.append(
            f"The download has another name for {listed(strangers)}. If that is a group's, give "
            "Canvas's group roster to `overfit roster` and collect again, or its other members "
            "get no grade."
        )


def _add_times(people: People, found: Sorted, sheet: Sheet) -> None:
    if not any(line.time for line in sheet.lines):
        raise CourseError(
            f"{sheet.table.path} has no times. It needs the columns student and timestamp, or to "
            "be Moodle's grading worksheet."
        )
    named = {
        name.casefold(): arrival
        for arrival in found.arrivals
        for name in (arrival.number, arrival.student)
    }
    given: dict[int, Line] = {}  # by entry, since a team has one time
    for line in (line for line in sheet.lines if line.time):
        typed = line.person.id or line.person.email or line.person.canvas
        known = [student.id for student in people.matching(typed)]
        names = [typed, *known * (len(known) == 1)]
        if not (
            arrival := next((named[n.casefold()] for n in names if n.casefold() in named), None)
        ):
            if len(known) != 1:
                found.problems.append(f"{line.row.where}: nobody in the download is {typed!r}.")
        elif (other := given.setdefault(id(arrival.entry), line)).time != line.time:
            raise CourseError(
                f"{other.row.where} and {line.row.where} give different times for the work of "
                f"{arrival.student}. Nothing was changed. Keep the right one."
            )
    for arrival in found.arrivals:
        arrival.time = given[id(arrival.entry)].time if id(arrival.entry) in given else None
