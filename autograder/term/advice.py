"""What needs the instructor, and what to run next. Commands end with it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from autograder.term.deadlines import Deadlines
from autograder.term.gradebook import Book
from autograder.term.standings import Standing, Status
from autograder.wording import listed

_NEEDS = {
    "not graded yet": "Handed in, but not graded yet",
    "out of date": "Graded before the checks or the points changed",
    "unreadable": "Unreadable, so ask for another file, or give 0 with `overfit zero`",
    "needs marking": "Answers to mark",
    "anonymous": "Not known until the LMS shows the names, and you collect again",
}


class Step(Enum):
    GRADE = "nbgrader autograde {}"
    MARK = "overfit mark {}"
    HAND_BACK = "overfit handback {} SHEET"
    RELEASE = "nbgrader release_feedback {}"

    def line(self, assignment: str) -> str:
        return f"Next: {self.value.format(assignment)}"


@dataclass
class Advice:
    needs: list[str]
    step: Step | None = None
    assignment: str = ""  # which the step is for

    def next(self, *unless: Step) -> list[str]:
        """The line that names the step, if there is one and it is not among `unless`."""
        return [self.step.line(self.assignment)] if self.step and self.step not in unless else []

    def lines(self, *unless: Step) -> list[str]:
        return self.needs + self.next(*unless)

    def log(self, log: logging.Logger, *unless: Step) -> None:
        for line in self.needs:
            log.warning("%s", line)
        for line in self.next(*unless):
            log.info("%s", line)


def needs(
    standings: Iterable[Standing], expected: Status | None = None
) -> dict[str, list[Standing]]:
    """For each thing that the instructor should see to in one assignment, whom it concerns."""
    found: dict[str, list[Standing]] = {}
    for standing in standings:
        status = standing.status
        reasons = [_NEEDS[status]] if status in _NEEDS and status != expected else []
        if any(part.to_mark and part.by_hand is not None for part in standing.parts.values()):
            reasons.append("A hand mark needs another look in the formgrader")
        for reason in reasons + standing.doubts:
            found.setdefault(reason, []).append(standing)
    return found


def advice(book: Book, standings: Sequence[Standing], expected: Status | None = None) -> Advice:
    """The `needs` of each assignment, and the first step. An `expected` status goes unsaid."""
    names = list(dict.fromkeys(standing.assignment for standing in standings))
    settings, deadlines = book.course.settings, Deadlines(book)
    found = Advice([])
    for name in names:
        own = [standing for standing in standings if standing.assignment == name]
        prefix = f"{name}: " * (len(names) > 1)
        if (written := settings.due_date(name)) and (due := deadlines.of_class(name)) != written:
            found.needs.append(
                f"{prefix}The formgrader's due date ({settings.shown(due) if due else 'none'}) "
                "counts, since it was set after the one in course.toml."
            )
        for reason, whom in needs(own, expected).items():
            found.needs.append(f"{prefix}{reason}: {listed([each.student.label for each in whom])}")
        if not found.step:
            found.step, found.assignment = _step(name, own, alone=len(names) == 1), name
    if any(standing.doubts for standing in standings):
        found.needs.append("`overfit collect --times FILE` gives exact times.")
    return found


def _step(name: str, standings: Sequence[Standing], *, alone: bool) -> Step | None:
    statuses = {standing.status for standing in standings}
    if statuses & {"not graded yet", "out of date"}:
        return Step.GRADE
    if any(part.is_written and part.to_mark for s in standings for part in s.parts.values()):
        return Step.MARK
    if "graded" not in statuses or not alone:
        return None
    from_lms = any(getattr(s.student.receipts.get(name), "number", "") for s in standings)
    return Step.HAND_BACK if from_lms else Step.RELEASE
