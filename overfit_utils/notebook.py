"""What students call in a notebook: `check`, `hint`, `ready` and `progress`."""

import difflib
import os
import sys
import textwrap
from collections import Counter
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from IPython.display import display
from IPython.utils.capture import capture_output

from overfit_utils.checking import render
from overfit_utils.checking.answer import Answer, LocalTransport
from overfit_utils.checking.catalogue import check_files, load_checks
from overfit_utils.checking.host import is_stub
from overfit_utils.checking.outcomes import ExerciseOutcome
from overfit_utils.checking.session import PUBLIC_SEED, Figures, with_checker
from overfit_utils.environment import being_graded

OTHER_DATA = "Your grade comes from these checks and from hidden ones, run on other data."

_hints_opened: Counter[str] = Counter()
_known_good: dict[str, Any] = {}


def check(exercise: str) -> None:
    """Run the public checks on your function of that name, and show what they found."""
    if being_graded():
        return
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        # Stock nbgrader would give full marks for any cell that ends quietly.
        raise RuntimeError("Run nbgrader in the course folder, beside its nbgrader_config.py.")
    outcome = run_public_checks(exercise, sys._getframe(1).f_globals)
    heading = f"`{exercise}`: {_standing(outcome)}"
    if not outcome.attempted:
        outcome.summary = f'Write it above and run that cell. Stuck? Try `hint("{exercise}")`.'
    text = f"{heading}\n{render.as_text(outcome)}"
    if not outcome.passed and os.environ.get("NBGRADER_VALIDATING"):
        lines = (
            textwrap.fill(line, 80, subsequent_indent="  ", break_on_hyphens=False)
            for line in text.split("\n")
        )
        raise AssertionError("\n" + "\n".join(lines))  # nbgrader cuts long lines short
    _show(text, render.as_html(outcome, heading, OTHER_DATA if outcome.attempted else ""))


def hint(exercise: str) -> None:
    """Open the next hint for an exercise. Hints cost no points."""
    hints = getattr(_public_checks(exercise), "HINTS", [])
    _hints_opened[exercise] += 1
    opened = hints[: _hints_opened[exercise]]
    lines = [f"Hint {number} of {len(hints)}: {text}" for number, text in enumerate(opened, 1)]
    more = len(opened) < len(hints)
    _show_lines([*lines, "Run this again for the next." if more else "There are no more hints."])


def ready(*exercises: str) -> bool:
    """Whether your functions pass their public checks, so that a cell can go on to use them."""
    namespace = sys._getframe(1).f_globals
    waiting = [name for name in exercises if not _works(name, namespace)]
    if waiting:
        names = " and ".join(f"`{name}`" for name in waiting)
        _show_lines([f"This cell uses your {names}. Run it again once the checks pass."])
    return not waiting


def progress() -> None:
    """Run the public checks of every exercise in this notebook, and list how each stands."""
    if being_graded():
        return
    namespace, files = sys._getframe(1).f_globals, check_files()
    written = [name for name in namespace if name in files and callable(namespace[name])]
    folder = Counter(files[name].parent for name in written).most_common(1)
    siblings = [name for name, path in files.items() if folder and path.parent == folder[0][0]]
    outcomes = {
        name: run_public_checks(name, namespace, "none")
        for name in dict.fromkeys(written + siblings)
        if name in siblings
    }
    done = sum(outcome.passed for outcome in outcomes.values())
    lines = [f"{done} of {len(outcomes)} exercises pass their public checks."]
    for name, outcome in outcomes.items():
        mark = "✓" if outcome.passed else "✗" if outcome.attempted else "○"
        lines.append(f"{mark} `{name}`: {_standing(outcome)}")
    _show_lines([*lines, f"{OTHER_DATA} Written answers are marked by your instructor."])


def run_public_checks(
    exercise: str, namespace: Mapping[str, Any], figures: Figures = "all"
) -> ExerciseOutcome:
    """The outcome of the public checks on the function `exercise` in `namespace`."""
    module, answer = _public_checks(exercise), Answer(exercise, LocalTransport(namespace))
    with capture_output(stdout=False, stderr=False):  # an answer that plots would plot per call
        outcome = with_checker(lambda checker: checker.run(answer, [module], PUBLIC_SEED, figures))
    _known_good[exercise] = namespace[exercise] if outcome.passed else None
    return outcome


def _works(exercise: str, namespace: Mapping[str, Any]) -> bool:
    function = namespace.get(exercise)
    if being_graded() or not callable(function):
        return callable(function) and not is_stub(function)
    return (
        _known_good.get(exercise) is function
        or run_public_checks(exercise, namespace, "none").passed
    )


def _public_checks(exercise: str) -> ModuleType:
    if not isinstance(exercise, str):
        raise TypeError('Give the name in quotes, as in check("compute_mse").')
    if module := load_checks(exercise):
        return module
    near = difflib.get_close_matches(exercise, check_files(), n=1)
    suggestion = f" Did you mean {near[0]!r}?" if near else ""
    raise ValueError(f"There is no exercise called {exercise!r}.{suggestion}")


def _standing(outcome: ExerciseOutcome) -> str:
    if not outcome.attempted:
        return "not attempted yet"
    passed = sum(check.state == "passed" for check in outcome.checks)
    return f"{passed} of {len(outcome.checks)} public checks pass"


def _show_lines(lines: list[str]) -> None:
    content = "".join(f"<div>{render.inline_html(line)}</div>" for line in lines)
    _show("\n".join(lines), render.box(content, render.COLOURS["skipped"]))


def _show(text: str, html: str) -> None:
    display({"text/plain": text, "text/html": html}, raw=True)
