"""The assignment as an instructor would set it up for stock nbgrader and for stock Otter.

The kernel runs each cell and the same public and hidden checks, once. To be fair to the stock
tools it skips the slow grid, the explorers, and the notebook's own calls to the public checks.
"""

import copy
import zipfile
from pathlib import Path

from autograder.assignment import GRADE_PREFIX, SLOW_TAG, grade_id
from autograder.course import Course
from autograder.synthetic.notebooks import Notebook, saved
from overfit_utils.environment import GRADING_FLAG

VARIABLES = {GRADING_FLAG: "1", "PYTHONPATH": str(Path(__file__).parents[1])}
_OTTER_TEST = """
from otter.test_files import test_case
OK_FORMAT = False
name = "{name}"

@test_case(points={points}, hidden=True)
def test_checks(env):
    from benchmarks.in_process import share
    assert share("{name}", env, {seed}) == 1
"""


def without_slow_cells(notebook: Notebook) -> Notebook:
    cells = [cell for cell in notebook["cells"] if SLOW_TAG not in cell["metadata"].get("tags", [])]
    return notebook | {"cells": cells}


def write_nbgrader_course(course: Course, name: str, root: Path) -> None:
    source = course.source(name)
    notebook = without_slow_cells(copy.deepcopy(source.notebook))
    for cell in notebook["cells"]:
        exercise = grade_id(cell).removeprefix(GRADE_PREFIX)
        if exercise != grade_id(cell):
            points, seed = source.exercises[exercise].points, course.settings.hidden_seed
            cell["source"] = (
                "### BEGIN HIDDEN TESTS\nfrom benchmarks.in_process import share\n"
                f"round({points} * share({exercise!r}, globals(), {seed}), 2)\n### END HIDDEN TESTS"
            )
    (root / "source" / name).mkdir(parents=True)
    (root / "source" / name / f"{name}.ipynb").write_bytes(saved(notebook))
    (root / "nbgrader_config.py").write_text("c = get_config()\nc.Execute.timeout = 120\n")


def write_otter_zip(course: Course, name: str, path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("otter_config.json", "{}")
        for task in course.source(name).exercises.values():
            test = _OTTER_TEST.format(
                name=task.name, points=task.points, seed=course.settings.hidden_seed
            )
            archive.writestr(f"tests/{task.name}.py", test)
