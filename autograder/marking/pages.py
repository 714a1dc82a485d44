"""Makes the marking pages: each is one file, with its script, its answers and the marks so far."""

import base64
import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from autograder.marking.cards import Card, as_html
from autograder.marking.scheme import Question
from autograder.marking.store import FORMAT, Store
from autograder.templating import load_template

_PARTS = Path(__file__).with_name("page")
_SCRIPTS = ["edits.js", "keeping.js", "view.js", "actions.js"]


@dataclass
class Pages:
    assignment: str
    store: Store
    questions: dict[str, Question]
    points: dict[str, float]
    cards: dict[str, list[Card]]
    with_names: bool

    def file_name(self, marker: str = "") -> str:
        return f"{self.assignment}{'-' * bool(marker)}{marker}.html"

    def render(self, marker: str = "") -> str:
        """A marker's page. The instructor's, with no `marker`, has every answer."""
        questions = [self._question(name, marker) for name in self.questions]
        questions = [question for question in questions if question["cards"]]
        shown = {(q["name"], card["answer"]) for q in questions for card in q["cards"]}
        data = {
            "format": FORMAT,
            "store": self.store.id,
            "assignment": self.assignment,
            "marker": marker,
            "questions": questions,
            "items": self.store.items,
            "html": {text: as_html(text) for i in self.store.items for text in (i.words, i.note)},
            "marks": [mark for mark in self.store.marks if (mark.question, mark.answer) in shown],
            "merged": [edit.id for edit in [*self.store.items, *self.store.marks]],
        }
        script = "\n".join(map(_part, _SCRIPTS))
        return load_template(_PARTS / "page.html").render(
            assignment=self.assignment,
            marker=marker,
            data=msgspec.to_builtins(data),
            style=_part("page.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )

    def _question(self, name: str, marker: str) -> dict[str, Any]:
        question = self.questions[name]
        return {
            "name": name,
            "title": question.title,
            "points": self.points[name],
            "statement": as_html(question.statement, question.attachments),
            "model": as_html(question.model_answer, question.attachments),
            "guidance": as_html(question.guidance, question.attachments),
            "cards": [
                {"answer": c.answer, "only": c.only, "html": c.html, "students": len(c.names)}
                | {"names": ", ".join(c.names) if self.with_names else ""}
                for c in self.cards[name]
                if marker in ("", c.marker)
            ],
        }


def _part(name: str) -> str:
    return (_PARTS / name).read_text(encoding="utf-8")
