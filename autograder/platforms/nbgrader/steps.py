"""The preprocessors that this course adds to nbgrader's converters."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Unicode

from autograder.assignment import (
    GRADE_PREFIX,
    HEADING,
    grade_id,
    is_answer,
    is_graded,
    without_markers,
)
from autograder.build.lint import cell_name, require_releasable
from autograder.build.worked import SOLUTION_KEY, solution_fingerprint, tidy_outputs
from autograder.course import Course
from autograder.errors import CourseError
from autograder.platforms.nbgrader.register import register
from autograder.platforms.nbgrader.scoresheet import ScoreSheet
from autograder.runner.warm import ONE_THREAD

Converted = tuple[Any, Any]  # the notebook and nbconvert's resources


class CourseStep(NbGraderPreprocessor):
    course_root = Unicode(help="The folder that holds course.toml.").tag(config=True)

    @cached_property
    def course(self) -> Course:
        return Course(Path(self.course_root))


class RefuseLeaks(CourseStep):
    """Stops at a source notebook that would be released wrongly."""

    def preprocess(self, nb: Any, resources: Any) -> Converted:
        require_releasable(self.course, resources["nbgrader"]["assignment"])
        return nb, resources


class ShowPoints(CourseStep):
    """Adds the points, which stand only in the grade cell, to each exercise's heading."""

    def preprocess(self, nb: Any, resources: Any) -> Converted:
        statement = None
        for cell in nb.cells:
            if is_graded(cell) and statement:
                points = cell.metadata.nbgrader.points
                *_, heading = HEADING.finditer(statement.source)
                before, after = (
                    statement.source[: heading.end(1)],
                    statement.source[heading.end() :],
                )
                statement.source = f"{before} ({points:g} point{'s' * (points != 1)}){after}"
                statement = None
            elif cell.cell_type == "markdown" and HEADING.search(cell.source):
                statement = cell
        return nb, resources


class ShowLimits(CourseStep):
    """Puts the limits of course.toml into the statements that quote them."""

    def preprocess(self, nb: Any, resources: Any) -> Converted:
        for cell in nb.cells:
            if cell.cell_type == "markdown":
                cell.source = self.course.settings.limits.quoted_in(cell.source)
        return nb, resources


class DropEditorMetadata(CourseStep):
    """Keeps out whatever depends on the editor that the source was last saved with."""

    def preprocess(self, nb: Any, resources: Any) -> Converted:
        nb.metadata = {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python", "pygments_lexer": "ipython3"},
            **{key: value for key, value in nb.metadata.items() if key == SOLUTION_KEY},
        }
        for cell in nb.cells:
            for key in set(cell.metadata) - {"nbgrader", "tags", "deletable", "editable"}:
                del cell.metadata[key]
        return nb, resources


class Register(CourseStep):
    """Enters the assignment's cells and its due date in the gradebook."""

    def preprocess(self, nb: Any, resources: Any) -> Converted:
        names = resources["nbgrader"]
        if not self.config.GenerateAssignment.get("no_database"):
            with Gradebook(names["db_url"], self.course.settings.id) as book:
                register(book, self.course.settings, names["assignment"], nb)
        return nb, resources


class RunSolution(CourseStep):
    """Runs the worked notebook, and stops at any error, warning or failed check."""

    def preprocess(self, nb: Any, resources: Any) -> Converted:
        name = resources["nbgrader"]["assignment"]
        for cell in nb.cells:
            cell.source = without_markers(cell.source).rstrip("\n")
        folder = self.course.notebook("source", name).parent
        client = NotebookClient(
            nb,
            kernel_name="python3",
            allow_errors=True,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=["--IPKernelApp.log_level=ERROR"],
            resources={"metadata": {"path": str(folder)}},
        )
        # One thread gives the same sums every time; `check` raises while validating.
        steady = ONE_THREAD | {"PYTHONHASHSEED": "0"}
        steady["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
        client.execute(env={**os.environ, **steady, "NBGRADER_VALIDATING": "1"})
        for number, cell in enumerate(nb.cells, 1):
            if problem := tidy_outputs(cell):
                raise CourseError(f"{name}, {cell_name(number, cell)}: {problem}")
        nb.metadata[SOLUTION_KEY] = solution_fingerprint(self.course, name, nb.cells)
        return nb, resources


class SpaceTables(NbGraderPreprocessor):
    """nbgrader's feedback page runs the columns of a Markdown table together."""

    def preprocess(self, nb: Any, resources: Any) -> Converted:
        spacing = "table { margin-bottom: 1em } th, td { padding: 0.2em 1.5em 0.2em 0 }"
        resources["inlining"]["css"].append(spacing)
        return nb, resources


class ShowGrades(CourseStep):
    """Puts scores and comments into the cells, as nbgrader's GetGrades does, in a few queries.

    The late penalty is first brought up to date with marks and extensions given since grading.
    """

    def preprocess(self, nb: Any, resources: Any) -> Converted:
        names = resources["nbgrader"]
        with Gradebook(names["db_url"], self.course.settings.id) as book:
            sheet = ScoreSheet(book, self.course.settings, names["assignment"])
            if (rows := sheet.find(names["student"])) is None:
                raise CourseError(f"Run `nbgrader autograde {names['assignment']}` first.")
            penalty = sheet.set_late_penalty(rows)
            names.update(
                score=rows.total - penalty, max_score=sheet.max_score, late_penalty=penalty
            )
            for cell in nb.cells:
                part = grade_id(cell).removeprefix(GRADE_PREFIX)
                if is_graded(cell):
                    cell.metadata.nbgrader.score = rows.score(part) or 0.0
                if is_answer(cell):
                    comment = rows.comments[part]
                    cell.metadata.nbgrader.comment = comment.manual_comment or comment.auto_comment
            book.db.commit()
        return nb, resources
