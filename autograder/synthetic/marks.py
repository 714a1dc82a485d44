"""The file of marks that a marker would save for a synthetic class."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from autograder.course import Course
from autograder.marking.edits import Mark
from autograder.marking.gradebook import open_marks
from autograder.marking.returned import Saved
from autograder.marking.store import FORMAT, Store, folder_of, new_id
from autograder.storage import write_whole

Earned = Mapping[str, Sequence[int]]  # for each question, its rubric's items, numbered from 1


def save_marks(course: Course, name: str, earned: Mapping[str, Earned]) -> Path:
    """For these students, once `overfit mark` has made its page. Its next run merges them."""
    store, marks = Store.read(folder := folder_of(course.root, name)), {}
    with open_marks(course, name) as book:
        scripts = [script for script in book.scripts if script.student in earned]
    for script in scripts:
        for question, numbers in earned[script.student].items():
            answer, rubric = script.entries[question].answer, store.rubric(question)
            marks[question, answer] = Mark(
                id=new_id(),
                question=question,
                by="a synthetic marker",
                answer=answer,
                kind="rubric",
                items=[item for number, item in enumerate(rubric, 1) if number in numbers],
            )
    saved = Saved(FORMAT, store.id, name, [], list(marks.values()))
    write_whole(path := folder / f"{name}-marks-synthetic.json", msgspec.json.encode(saved))
    return path
