"""Random revisions of a notebook, in which answers and other cells touch the same things.

Most of these answers raise an error that quotes what they saw, so any influence shows in feedback.
"""

import textwrap

from autograder.assignment import grade_id
from autograder.synthetic.notebooks import filled_in, saved
from tests.support.messes import code

NAME = "01_splits"


def doing(exercise, body):
    return f"def {exercise}(*args, **options):\n{textwrap.indent(body, '    ')}"


def showing(exercise, value, first=""):
    return doing(exercise, f"{first}\nraise ValueError({value})".strip())


def notebook_of(course, answers, after=None):
    """`after` has a cell to add below the answer or check cell of each name, or at the "end"."""
    notebook, after = filled_in(course, NAME, answers), after or {}
    cells = []
    for cell in [*notebook["cells"], None]:
        cells += [cell] if cell else []
        place = grade_id(cell) if cell else "end"
        cells += [code(after[place])] if after.get(place) else []
    return saved(notebook | {"cells": cells})


# N stands for a digit, and OTHER for an exercise. A pair is a statement and a value to show.
ORDINARY_ANSWERS = [
    ("", "helper()"),
    ("", "SIZE"),
    ("", "tally()"),
    ("", "sum([1, N])"),
    ("", "root(4)"),
    ("", "OTHER(*args)"),
    ("", "np.random.rand()"),
    ("", "drawn"),
    ("", "generator.random()"),
    ("", "len(y_flats)"),
    ("y_flats[0] += N", "y_flats[0]"),
    ("seen.append(N)", "seen"),
    ("alias.append(N)", "alias"),
    ("Box.items.append(N)", "Box.items"),
    ("np.random.seed(N)", "N"),
    ("", "(np.geterr(), np.pi, helper.__name__)"),
]
ORDINARY_CELLS = [
    "def helper():\n    return N",
    "def helper():\n    return SIZE + N",
    "\n# moved down\ndef helper():\n    return 1 / 0",
    "def helper():\n    seen.append(N)\n    return len(seen)",
    "def helper(size=SIZE):\n    return size",
    "def tally(calls=[]):\n    calls.append(N)\n    return calls",
    "SIZE = N",
    "SIZE = 1 / 0",
    "del SIZE",
    "print([SIZE := n for n in range(N + 1)])",
    "sum = max",
    "from math import sqrt as root",
    "from math import exp as root",
    "from math import absent, sqrt as root",
    "import numpy as np",
    "seen = []",
    "seen = [N]\nalias = seen",
    "seen.append(N)",
    "class Box:\n    items = [N]",
    "drawn = np.random.rand()",
    "generator = np.random.default_rng()",
    "generator = np.random.default_rng(N)",
    "np.random.seed(N)",
    "print(np.random.rand(N))",
    "print(helper())",
    "print(OTHER(np.ones(2), np.zeros(2)))",
    "check('OTHER')",
    "OTHER = N",
    "def OTHER(*args):\n    return N",
    "def OTHER(:\n    return N",
    "OTHER = lambda *args: 1 / 0",
    "import functools\nOTHER = functools.partial(helper)",
    "%matplotlib inline",
]
UNUSUAL_ANSWERS = [
    ("global SIZE\nSIZE = N", "SIZE"),
    ("np.seterr(all='raise')", "N"),
    ("np.pi = N", "N"),
    ("helper.__name__ = 'N'", "N"),
    ("open('note', 'a').write('N')", "open('note').read()"),
    ("import sklearn\nsklearn.set_config(transform_output='pandas')", "N"),
    ("import os\nos._exit(0)", "N"),
    ("np.empty(2**45)", "N"),
]
UNUSUAL_CELLS = ["np.pi = N", "exec('SIZE = N')", "from math import *", "import os\nos._exit(0)"]
FIRST_CELL = """SIZE = 3
seen = []
alias = seen
drawn = np.random.rand()
generator = np.random.default_rng()
def helper():
    return 1
def tally(calls=[]):
    calls.append(1)
    return len(calls)
"""


class Student:
    def __init__(self, course, bank, rng):
        self._course, self._bank, self._rng = course, bank, rng
        self._typed = {exercise: rng.choice(bank[exercise]).source for exercise in bank}
        self._after = {"compute_mse": FIRST_CELL * (rng.random() < 0.8)}
        for _ in range(rng.randrange(12)):
            self.revise()

    def notebook(self):
        return notebook_of(self._course, self._typed, self._after)

    def revise(self):
        rng, exercises = self._rng, list(self._bank)
        exercise, unusual = rng.choice(exercises), rng.random() < 0.06
        place = rng.choice([*exercises[1:], *(f"check_{name}" for name in exercises), "end"])
        match rng.choices(["bank", "answer", "cell", "cut", "shift", "words"], [2, 5, 5, 1, 1, 1]):
            case ["bank"]:
                self._typed[exercise] = rng.choice(self._bank[exercise]).source
            case ["answer"]:
                first, value = rng.choice(UNUSUAL_ANSWERS if unusual else ORDINARY_ANSWERS)
                self._typed[exercise] = self._filled(showing(exercise, value, first))
            case ["cell"]:
                cell = rng.choice(UNUSUAL_CELLS if unusual else ORDINARY_CELLS)
                self._after[place] = self._filled(cell)
            case ["cut"]:
                self._after[rng.choice(list(self._after))] = ""
            case ["shift"]:
                self._typed[exercise] = f"# a remark\n{self._typed[exercise]}"
            case ["words"]:
                question = rng.choice(list(self._course.assignment(NAME).questions))
                self._typed[question] = self._filled("A synthetic answer, number N.")

    def _filled(self, text):
        other = self._rng.choice(list(self._bank))
        return text.replace("N", str(self._rng.randrange(4))).replace("OTHER", other)
