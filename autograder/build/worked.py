"""What makes a worked notebook the same each time, and tells when it must be run again."""

import re
from typing import Any

from autograder.assignment import Cell
from autograder.course import Course, files_under
from autograder.grading.fingerprint import digest

SOLUTION_KEY = "overfit_built_from"
_WIDGET = "application/vnd.jupyter.widget-view+json"


def solution_fingerprint(course: Course, name: str, worked: list[Cell]) -> str:
    """Covers the source's and the `worked` cells, the library, and the assignment's public checks.

    Pixels differ between machines, so this, and not the bytes, says whether a solution is stale.
    """
    source, checks = course.source(name), course.library / "checks"
    own = {path.parent for exercise in source.exercises for path in checks.glob(f"*/{exercise}.py")}
    files = [f for f in files_under(course.library) if f.parent.parent != checks or f.parent in own]
    cells = [course.settings.limits.quoted_in("".join(c["source"])) for c in source.cells + worked]
    points = [str(task.points) for task in (source.exercises | source.questions).values()]
    contents = sorted(file.read_bytes().replace(b"\r\n", b"\n") for file in files)
    return digest([*cells, *points, *contents])[:16]


def tidy_outputs(cell: Any) -> str | None:
    """Drop the outputs that change from run to run, and say what went wrong, if anything did."""
    for output in list(cell.get("outputs", [])):
        if output.output_type == "error":
            return f"the solution raised {output.ename}: {output.evalue}"
        if output.get("name") == "stderr":
            return f"the solution warned: {re.sub(r'^.*[/]', '', output.text.strip())[:400]}"
        # A widget's id is random. An explorer leaves its picture, and a progress bar nothing.
        if output.get("data", {}).pop(_WIDGET, None) and "image/png" not in output.data:
            cell.outputs.remove(output)
    return None
