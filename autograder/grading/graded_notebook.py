"""The notebook that a marker reads and that feedback is made from.

It is built afresh from the released notebook and the student's text, so no metadata, HTML or
score that came with the submission survives in it.
"""

import json
from typing import Any

from autograder.assignment import GRADE_PREFIX, Assignment, Cell, grade_id
from autograder.grading import safe_content as safe
from autograder.intake.repair import Slot
from autograder.result import ExerciseResult, Result
from autograder.runner.wire import Output
from overfit_utils.checking import render

NOT_RERUN = "Saved by the student, not run again:\n"


def graded_notebook(
    assignment: Assignment, slots: list[Slot], outputs: dict[int, list[Output]], result: Result
) -> str:
    """The notebook's JSON, with each exercise's feedback and score in its grade cell."""
    graded = {GRADE_PREFIX + name: exercise for name, exercise in result.exercises.items()}
    cells = _notice(result)
    for index, slot in enumerate(slots):
        cell = _cell(slot, index)
        if exercise := graded.get(grade_id(cell)):
            cell["outputs"] = _feedback(exercise)
        elif cell["cell_type"] == "code" and slot.provided:
            saved = safe.safe_saved_outputs(slot.cell.outputs)
            cell["outputs"] = [safe.text_output(NOT_RERUN), *saved] if saved else []
        elif cell["cell_type"] == "code":
            cell["outputs"] = [shown for o in outputs.get(index, []) for shown in _output(o)]
        cells.append(cell)
    return json.dumps({**assignment.notebook, "cells": cells})


def _cell(slot: Slot, index: int) -> Cell:
    released, own = slot.released or {}, slot.cell
    kind = released.get("cell_type") or ("code" if own.kind == "code" else "markdown")
    cell = {
        "cell_type": kind,
        "id": released.get("id", f"student-cell-{index}"),
        "metadata": released.get("metadata", {}),
        "source": own.source,
    }
    if kind == "code":
        cell |= {"execution_count": None, "outputs": []}
    elif slot.provided:
        cell = released
    else:
        attachments = safe.safe_attachments(own.attachments)
        cell["source"] = safe.safe_markdown(own.source, attachments)
        cell |= {"attachments": attachments} if attachments else {}
    return cell


def _output(output: Output) -> list[dict[str, Any]]:
    if output.kind == "png":
        return safe.picture_output(output.content)
    text = output.content.decode(errors="replace")
    return [
        safe.text_output(text + "\n", "stderr")
        if output.kind == "error"
        else safe.text_output(text)
    ]


def _feedback(exercise: ExerciseResult) -> list[dict[str, Any]]:
    heading = f"{exercise.score:g} of {exercise.max_score:g} points"
    text, html = render.as_text(exercise.outcome), render.as_html(exercise.outcome, heading)
    return [
        safe.display_output({"text/plain": f"{heading}\n{text}", "text/html": html}),
        # nbgrader reads a grade cell's score from this, and would read its absence as full marks.
        {
            "output_type": "execute_result",
            "execution_count": None,
            "data": {"text/plain": repr(float(exercise.score))},
            "metadata": {},
        },
    ]


def _notice(result: Result) -> list[Cell]:
    """The repairs, and where points were lost: nbgrader's own summary names no exercise."""
    lines = [line for line in (result.error, *result.repairs) if line]
    for exercise in [] if result.refusal else result.exercises.values():
        if exercise.status != "passed":
            names = ", ".join(mistake.name for mistake in exercise.outcome.mistakes)
            cause = names or ("see below" if exercise.outcome.attempted else "not attempted")
            lines.append(
                f"{exercise.title}: {exercise.score:g} of {exercise.max_score:g} ({cause})"
            )
    if not lines:
        return []
    content = "".join(f"<div>{render.inline_html(line)}</div>" for line in lines)
    html = render.box(content, render.COLOURS["failed" if result.error else "skipped"])
    return [
        {
            "cell_type": "code",
            "id": "graders-notice",
            "metadata": {},
            "source": "# From the grader, about this submission",
            "execution_count": None,
            "outputs": [safe.display_output({"text/plain": "\n".join(lines), "text/html": html})],
        }
    ]
