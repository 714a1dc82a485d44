"""Finds the one notebook to grade in a submission, and the assignment that it answers."""

import re
from collections.abc import Mapping
from pathlib import Path

from autograder.assignment import Assignment, definition_of
from autograder.errors import Ungradable
from autograder.intake.documents import Document, read_document
from autograder.intake.files import files_in


def choose_document(
    path: Path, assignments: Mapping[str, Assignment], expected: str | None
) -> tuple[Document, Assignment]:
    """The student's work in `path`. Raises `Ungradable` for none, or for more than one."""
    found: list[tuple[Document, Assignment]] = []
    problems: list[str] = []
    damaged = False
    for file in files_in(path):
        try:
            document = read_document(file)
        except Ungradable as problem:
            problems.append(str(problem))
            damaged |= re.search(r"\.(ipynb|zip$)", file.name.lower()) is not None
            continue
        assignment = _recognise(document, assignments, expected)
        if assignment is None:
            problems.append(
                f"{file.name} has none of the exercises of {expected or 'this course'}."
            )
        elif expected not in (None, assignment.name):
            problems.append(f"{file.name} answers {assignment.name}, not {expected}.")
        else:
            found.append((document, assignment))

    answered = [pair for pair in found if _has_an_answer(*pair)]
    worked_on = [pair for pair in found if _work_in(*pair)]
    # A blank copy must not hide that the notebook beside it could not be read.
    found = answered or ([] if damaged else worked_on or found[:1])
    found = [pair for pair in found if not pair[0].is_script] or found
    distinct = list({_work_in(*pair): pair for pair in reversed(found)}.values())
    if len(distinct) == 1:
        return distinct[0]
    if distinct:
        names = ", ".join(sorted(document.name for document, _ in distinct)[:10])
        raise Ungradable(
            f"There are {len(distinct)} different notebooks: {names}. "
            "Hand in only the one that should be graded."
        )
    reasons = " ".join(problems[:4]) or "No notebook was found."
    wanted = f"{expected}.ipynb" if expected else "a .ipynb file"
    raise Ungradable(f"{reasons} Hand in your saved notebook, {wanted}.")


def _recognise(
    document: Document, assignments: Mapping[str, Assignment], expected: str | None
) -> Assignment | None:
    """The assignment with the most exercises in `document`, and of equals the expected one."""
    text = "\n".join(cell.source for cell in document.cells)
    ids = {name for cell in document.cells for name in (cell.id, cell.grade_id)}
    counts = {
        assignment.name: sum(
            name in ids or (name in text and definition_of(name).search(text) is not None)
            for name in assignment.exercises
        )
        for assignment in assignments.values()
    }
    best = max(counts, key=lambda name: (counts[name], name == expected), default=None)
    return assignments[best] if best and counts[best] else None


def _has_an_answer(document: Document, assignment: Assignment) -> bool:
    text = "\n".join(cell.source for cell in document.cells)
    definitions = len(definition_of(f"(?:{'|'.join(assignment.exercises)})").findall(text))
    return definitions > len(re.findall(r"# YOUR CODE HERE\s+raise NotImplementedError", text))


def _work_in(document: Document, assignment: Assignment) -> tuple[str, ...]:
    released = {cell["source"].strip() for cell in assignment.cells} | {""}
    return tuple(text for cell in document.cells if (text := cell.source.strip()) not in released)
