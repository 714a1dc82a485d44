"""A released notebook, filled in."""

import copy
import json
from collections.abc import Mapping
from typing import Any

from autograder.assignment import grade_id, without_markers
from autograder.course import Course

Notebook = dict[str, Any]


def filled_in(course: Course, name: str, answers: Mapping[str, str]) -> Notebook:
    """The released notebook, with `answers` typed into the cells of those names."""
    notebook = copy.deepcopy(course.assignment(name).notebook)
    for cell in notebook["cells"]:
        cell["source"] = answers.get(grade_id(cell), cell["source"])
    return notebook


def reference_answers(course: Course, name: str) -> dict[str, str]:
    """The instructor's solution to each exercise, without its markers."""
    return {
        exercise: without_markers(task.source)
        for exercise, task in course.source(name).exercises.items()
    }


def saved(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
