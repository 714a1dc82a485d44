"""When work was due for each student, and what its lateness costs."""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from autograder.settings import Settings
from autograder.term.gradebook import Book
from autograder.term.receipts import Receipt
from autograder.wording import counted

DAY = timedelta(days=1)
EVERY_ASSIGNMENT = "*"


class Deadlines:
    def __init__(self, book: Book) -> None:
        self._settings = book.course.settings
        self._entered = {row.name: row.duedate for row in book.select("assignment")}
        self._copied = {row.assignment: row.copied for row in book.select("overfit_due_date")}
        self._extensions: dict[tuple[str, str], list[Any]] = {}
        for row in book.select("overfit_extension"):
            self._extensions.setdefault((row.student_id, row.assignment), []).append(row)

    def of_class(self, assignment: str) -> datetime | None:
        """The date in course.toml or in the formgrader, whichever was changed last."""
        written = self._settings.due_date(assignment)
        if assignment in self._entered and self._copied.get(assignment) == written:
            return self._entered[assignment]
        return written

    def of_student(
        self, assignment: str, student: str, granted: timedelta | None = None
    ) -> datetime | None:
        """The latest that any of their extensions gives. `granted` is one from nbgrader's API."""
        if (due := self.of_class(assignment)) is None:
            return None
        own = [
            extension.until or due + extension.days * DAY
            for name in (assignment, EVERY_ASSIGNMENT)
            for extension in self._extensions.get((student, name), [])
        ]
        return max([due + (granted or timedelta()), *own])

    def store(self, book: Book) -> None:
        """Copy the dates that have changed in course.toml to the gradebook."""
        for name in self._entered:
            if self._copied.get(name) != (written := self._settings.due_date(name)):
                book.update("assignment", {"name": name}, duedate=written)
                book.replace("overfit_due_date", {"assignment": name}, copied=written)


@dataclass
class Lateness:
    days: int = 0
    slip_days: int = 0  # of those days, the ones that cost nothing
    reason: str = ""  # for the student
    doubts: list[str] = field(default_factory=list)  # for the instructor; classmates' are equal

    def use_slip_days(self, left: int) -> None:
        self.slip_days = min(left, self.days)
        if self.slip_days:
            used = counted(self.slip_days, "slip day")
            self.reason += f" That used {used}, which leaves you {left - self.slip_days}."

    def penalty(self, settings: Settings, points: float, earned: float) -> tuple[float, str]:
        """A share of the assignment's points for each day, and never more than was earned."""
        days, rate = self.days - self.slip_days, settings.late.percent_per_day
        if not (full := round(days * rate / 100 * points, 2)):
            return 0.0, self.reason if self.slip_days or not self.days else ""
        cost = f" At {rate:g}% of the {points:g} points a day, {counted(days, 'day')} "
        cost += f"cost{'s' * (days == 1)} {full:g}"
        cost += ", but never more than you earned." if full > earned else "."
        return max(0.0, min(full, earned)), self.reason + cost


def lateness(
    settings: Settings, due: datetime | None, time: datetime | None, receipt: Receipt
) -> Lateness:
    """From what is known: an exact time, the time of earlier work, only "late", or nothing."""
    matters = bool(settings.late.percent_per_day)
    if due is None:
        return Lateness(doubts=["Canvas says late, but there is no due date"] * receipt.late)
    deadline = f"your deadline of {settings.shown(due)}"
    if time:
        if days := _days(settings, due, time):
            late = f"You handed this in on {settings.shown(time)}, after {deadline}."
            return Lateness(days, reason=f"{late} That counts as {counted(days, 'day')} late.")
        return Lateness()
    if receipt.not_before and (days := _days(settings, due, receipt.not_before)):
        reason = (
            f"This replaced work that you handed in on {settings.shown(receipt.not_before)}, after "
            f"{deadline}. That counts as {counted(days, 'day')} late."
        )
        doubt = "Resubmitted at an unknown time, so the earlier work's penalty stays"
        return Lateness(days, reason=reason, doubts=[doubt] * matters)
    if receipt.late and receipt.late_for and due > receipt.late_for:
        doubt = "Canvas said late, but the deadline has moved since, so there is no penalty"
        return Lateness(doubts=[doubt] * matters)
    if receipt.late:
        reason = "Canvas marked this as late, without saying by how much, so it counts as 1 day."
        doubt = "Canvas says late but not by how much, which counts as one day"
        return Lateness(1, reason=reason, doubts=[doubt] * matters)
    unknown = matters and receipt.lms != "Canvas"
    return Lateness(doubts=["No time of handing in is known, so there is no penalty"] * unknown)


def _days(settings: Settings, due: datetime, time: datetime) -> int:
    return max(0, math.ceil((time - due - timedelta(minutes=settings.late.grace_minutes)) / DAY))
