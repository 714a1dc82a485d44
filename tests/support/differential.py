"""Runs one notebook in a real kernel and in the grader, and sets their verdicts side by side."""

import contextlib
import io
import re
import zipfile
from dataclasses import dataclass

from autograder.assignment import grade_id
from autograder.grading.jobs import Submission
from autograder.grading.pool import Grader
from autograder.result import ExerciseResult
from autograder.synthetic.notebooks import filled_in, saved
from tests.support.archives import student_zip
from tests.support.kernels import kernels
from tests.support.messes import code, write_files


@dataclass
class Verdicts:
    shown: str  # by the check cell
    graded: ExerciseResult

    @property
    def green(self):
        return re.search(r": (\d+) of \1 public checks pass", self.shown) is not None

    @property
    def warned(self):
        """A reminder to hand a file in is no excuse, since the file was handed in."""
        return any("Hand it in" not in line for line in re.findall("⚠.*", self.shown))

    @property
    def betrayed(self):
        kept = self.graded.public.passed and self.graded.status == "passed"
        return self.green and not self.warned and not kept


@contextlib.contextmanager
def side_by_side(course, name, scratch):
    """Gives a function from each exercise's `Work` to its `Verdicts`."""
    package = zipfile.ZipFile(io.BytesIO(student_zip(course, name)))
    with Grader(course, 1) as grader, kernels() as run:

        def compare(*works):
            top = scratch / str(len(list(scratch.iterdir())))
            package.extractall(top / "student")
            notebook = _written(course, name, works)
            files = {path: text.encode() for work in works for path, text in work.files.items()}
            write_files(top / "student", files)
            write_files(top / "handed in", files | {f"{name}.ipynb": saved(notebook)})
            cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
            shown = run(top / "student", [cell["source"] for cell in cells])
            by_id = {grade_id(cell): text for cell, text in zip(cells, shown, strict=True)}
            job = Submission("synthetic", top / "handed in", name, with_public=True)
            graded = grader.run_one(job).exercises
            return [Verdicts(by_id[f"check_{w.exercise}"], graded[w.exercise]) for w in works]

        yield compare


def _written(course, name, works):
    """The student has deleted the provided cells that draw, which keeps the kernel quick."""
    notebook = filled_in(course, name, {work.exercise: work.answer for work in works})
    before = {work.exercise: work.before for work in works}
    after = {f"check_{work.exercise}": work.after for work in works}
    cells = []
    for cell in notebook["cells"]:
        is_quick = not re.search(r"\bplots?[._]\w+\(|ready\(|progress\(|\.fit\(", cell["source"])
        if grade_id(cell) in before | after or (is_quick and not grade_id(cell)):
            cells += map(code, before.get(grade_id(cell), []))
            cells += [cell, *map(code, after.get(grade_id(cell), []))]
    return notebook | {"cells": cells + [code(text) for work in works for text in work.end]}
