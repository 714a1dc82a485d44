"""What a feedback page says of each exercise and question."""

from dataclasses import dataclass

from autograder.feedback.verdicts import Verdict
from autograder.marking.given import RubricItem
from autograder.term.standings import Part
from autograder.wording import counted
from overfit_utils.checking.render import inline_html


@dataclass
class Row:
    name: str
    part: Part
    statement: str  # safe HTML, like the answer and the words of the rubric's items
    answer: str
    verdict: Verdict
    rubric: list[RubricItem]
    attempted: bool
    waived: bool
    unreadable: bool

    @property
    def state(self) -> str:
        if (score := self.part.score) is None:
            return "open"
        return "full" if score >= self.part.max_score else "some" if score > 0 else "none"

    @property
    def overridden(self) -> bool:
        part = self.part
        return not part.is_written and part.by_hand not in (None, part.automatic)

    @property
    def adjustments(self) -> list[str]:
        """Whatever sets the score apart from what the checks or the rubric gave."""
        part, said = self.part, []
        if self.overridden:
            instead = (
                "" if part.automatic is None else f", where the checks gave {part.automatic:g}"
            )
            said.append(f"A marker gave this {round(part.by_hand or 0, 2):g}{instead}.")
        if part.extra_credit and part.score is not None:
            said.append(f"This includes {counted(part.extra_credit, 'point')} of extra credit.")
        if part.to_mark and part.by_hand is not None:
            said.append("A marker will look at this mark again.")
        return said

    @property
    def gist(self) -> str:
        """For the table at the top, as HTML."""
        return " ".join(filter(None, [self._why(), *map(inline_html, self.adjustments)]))

    @property
    def has_section(self) -> bool:
        """Whether there is more to show than the table says."""
        marked = self.rubric or self.part.comment
        is_blank = self.part.is_written and not self.attempted
        return bool(marked or self.verdict.checks or (self.answer and not is_blank))

    def _why(self) -> str:
        part = self.part
        if part.score is None and not self.unreadable:
            return "" if part.is_written else "A check could not finish. The fault is not yours."
        if self.unreadable or self.overridden:
            return "See the marker's comment." * bool(part.comment)
        if self.waived:
            return "Waived, so everybody gets its points."
        if not self.attempted and part.by_hand is None:
            return inline_html(self.verdict.summary) or "No answer was found."
        said = []
        if self.state != "full":
            said.append(self._missed() if part.is_written else inline_html(self.verdict.gist))
        if waived := sum(check.state == "waived" for check in self.verdict.checks):
            said.append(f"Your instructor waived {counted(waived, 'check')}.")
        if part.comment:
            said.append("See the marker's comment.")
        by_hand = "The marker gave part of the points." if part.score else "It earned no points."
        return " ".join(filter(None, said)) or by_hand * (self.state != "full")

    def _missed(self) -> str:
        lost = [item for item in self.rubric if item.loses_points]
        if not lost:
            return ""
        first = max(lost, key=lambda item: abs(item.points))
        more = f" (and {len(lost) - 1} more)" * (len(lost) > 1)
        return f"{'Taken off' if first.given else 'Missing'}: {first.words}{more}"
