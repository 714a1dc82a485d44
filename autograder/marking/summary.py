"""Tells the instructor where marking stands, what needs them, and what to do next."""

from collections import Counter
from collections.abc import Iterable

from autograder.marking.edits import Mark, in_points, score_of
from autograder.marking.merge import Outcome
from autograder.marking.store import Store
from autograder.terminal import show_table

MOST_LISTED = 20


def show_progress(questions: Iterable[str], outcomes: list[Outcome]) -> None:
    counts = Counter((outcome.question, outcome.state) for outcome in outcomes)
    show_table(
        ["Question", "Marked", "Blank", "To mark", "To settle"],
        [
            [name, *(counts[name, s] for s in ("marked", "blank", "to mark", "to settle"))]
            for name in questions
        ],
    )


def what_to_settle(store: Store, questions: Iterable[str], outcomes: list[Outcome]) -> list[str]:
    lines = []
    rubrics = {name: store.rubric(name) for name in questions}
    for name, rubric in rubrics.items():
        points = next(o.after.points for o in outcomes if o.question == name)
        for versions in rubric.values():
            if len(versions) > 1:
                said = (
                    f"{v.by} removed it"
                    if v.removed
                    else f'{v.by} has "{v.words}" for {in_points(v.share, points):g}'
                    for v in versions
                )
                lines.append(f"{name}: an item was changed twice: {'; '.join(said)}.")

    def described(mark: Mark, outcome: Outcome) -> str:
        score = score_of(mark, rubrics[outcome.question], outcome.after.points)
        return f"{'a comment' if score is None else f'{score:g}'} from {mark.by}"

    for outcome in outcomes:
        where = f"{outcome.student}, {outcome.question}"
        if earlier := [mark for mark in outcome.marks if mark.kind == "earlier"]:
            score = in_points(earlier[-1].share, outcome.after.points)
            lines.append(f"{where}: the mark of {score:g} is for work that has been replaced.")
        elif len(outcome.marks) > 1:
            marks = " and ".join(described(mark, outcome) for mark in outcome.marks)
            lines.append(f"{where}: the marks differ: {marks}.")
        elif unused := outcome.on_earlier_work:
            mark = described(unused[-1], outcome)
            lines.append(f"{where}: {mark} is for work that has been replaced, and is not used.")
    return lines


def shortened(lines: list[str]) -> list[str]:
    left_out = len(lines) - MOST_LISTED
    return lines[:MOST_LISTED] + [f"... and {left_out} more."] * (left_out > 0)
