"""The answers as markers meet them: one card for all who wrote the same, each with its marker."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from autograder.assignment import Assignment, Cell, grade_id
from autograder.grading.formulas import with_mathml
from autograder.grading.safe_content import Renderer
from autograder.intake.documents import SubmittedCell
from autograder.marking.entries import Script
from autograder.marking.merge import Outcome
from autograder.marking.order import similar_together
from autograder.marking.store import Store
from autograder.terminal import track


@dataclass
class Card:
    answer: str
    only: str
    html: str
    marker: str
    names: list[str] = field(default_factory=list)


def cards_for(
    store: Store, questions: list[str], scripts: list[Script], outcomes: list[Outcome]
) -> dict[str, list[Card]]:
    """By question. A blank answer has no card, unless somebody has marked it."""
    by_student = {script.student: script for script in scripts}
    turns = {student: turn for turn, student in enumerate(store.seen)}
    found: dict[str, dict[tuple[str, str], Card]] = {question: {} for question in questions}
    cells: dict[str, dict[str, Cell]] = {}
    in_turn = sorted(outcomes, key=lambda outcome: turns[outcome.student])
    for outcome in track(in_turn, len(in_turn), "Reading the answers"):
        student, question, answer = outcome.student, outcome.question, outcome.after.answer
        if outcome.state == "blank":
            continue
        key = (answer, store.alias(student) if outcome.is_own else "")
        if key not in found[question]:
            if student not in cells:  # one notebook at a time: they can be large
                notebook = Assignment.read(by_student[student].notebook)
                cells = {student: {grade_id(cell): cell for cell in notebook.cells}}
            html = _answer_in(cells[student][question]) if answer else ""
            team = _team(store, questions.index(question), len(questions))
            found[question][key] = Card(*key, html, team[turns[student] % len(team)])
        found[question][key].names.append(by_student[student].name)
    ordered = {}
    for question, cards in track(found.items(), len(found), "Putting like with like"):
        unnamed = [cards[key] for key in sorted(cards)]  # so that no order betrays a name
        ordered[question] = [unnamed[i] for i in similar_together([c.html for c in unnamed])]
    return ordered


def as_html(markdown: str, attachments: dict[str, Any] | None = None) -> str:
    return with_mathml(Renderer({}, PurePosixPath()).markdown(markdown, attachments or {}))


@lru_cache(1024)
def as_inline_html(markdown: str) -> str:
    """For a rubric item's words, within a line."""
    return re.sub(r"</?p>", " ", as_html(markdown)).strip()


def _answer_in(cell: Cell) -> str:
    """Sanitised again, since the graded notebook is a file that anything may have changed."""
    own = SubmittedCell(cell["cell_type"], cell["source"])
    return with_mathml(Renderer({}, PurePosixPath()).cell(own, cell.get("outputs", [])))


def _team(store: Store, number: int, questions: int) -> list[str]:
    """The markers who share the question with this number."""
    markers = store.markers or [""]
    if store.shared_by == "student":
        return markers
    return (
        markers[number::questions] if len(markers) > questions else [markers[number % len(markers)]]
    )
