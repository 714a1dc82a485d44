import subprocess
import sys

import pytest

from autograder.runner.plan import plan
from autograder.runner.wire import Program, ProgramCell


def provided_cells_run(provided, own):
    cells = [ProgramCell(source, provided=True) for source in provided] + [ProgramCell(own)]
    statements = [s for unit in plan(Program(cells, ["f"])) for s in unit.statements]
    return sorted({s.cell for s in statements} - {len(provided)})


PROVIDED = [
    "import numpy as np",
    "X = np.ones(3)",
    "np.show(X)",
    "model = make(X)",
    "model.fit(X)",
    "fig, ax = draw(model)",
]


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ("def f(X):\n    return np.mean(X)", [0]),
        ("def f(a):\n    return X", [0, 1]),
        ("def f(X=X):\n    return X", [0, 1]),
        ("print([x for x in X])", [0, 1]),
        ("model.predict(1)", [0, 1, 3, 4]),
        ("fig, ax = mine()\nax.plot(1)", [0]),
        ("for ax in mine():\n    ax.plot(1)", [0]),
        ("X += 1", [0, 1]),
        ("if mine:\n    model = mine\n    model.predict(1)", [0]),
        ("if mine:\n    model = mine\nelse:\n    model.predict(1)", [0, 1, 3, 4]),
        ("if mine:\n    X = 1\nprint(X)", [0, 1]),
        ("def f():\n    def model(): ...\n    return model()", [0]),
    ],
)
def test_a_provided_cell_runs_only_if_the_student_uses_it(own, expected):
    assert provided_cells_run(PROVIDED, own) == expected


def test_a_slow_cell_never_runs():
    cells = [ProgramCell("best = search()", provided=True, slow=True), ProgramCell("best")]
    assert [s.cell for unit in plan(Program(cells, [])) for s in unit.statements] == [1]


def test_a_later_provided_cell_does_not_replace_a_students_helper():
    own = ProgramCell("alphas = [1, 2]\ndef f():\n    return alphas")
    units = plan(Program([own, ProgramCell("alphas = None", provided=True)], ["f"]))
    assert {s.cell for unit in units for s in unit.statements} == {0}


READINGS = """
import sys
from autograder.runner.notebook_run import NotebookRun
from autograder.runner.wire import Program, ProgramCell
cells = ["from math import floor\\ndef f(x):\\n    return floor(x)", sys.argv[1]]
run = NotebookRun(Program([*map(ProgramCell, cells)], ["f"]), lambda event: None)
print(run.run(None)["f"], file=sys.__stdout__)
"""


@pytest.mark.parametrize(
    ("later", "places"),
    [("from math import floor", "[]"), ("from math import ceil as floor", "[(0, 2)]")],
)
def test_an_answer_is_read_again_only_if_a_name_that_it_uses_really_changed(later, places):
    command = [sys.executable, "-c", READINGS, later]  # a run replaces parts of its process
    assert subprocess.check_output(command, text=True).strip() == places
