"""A checker: holds the hidden checks and the seed, and never runs a student's code."""

import contextlib
import signal
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from types import ModuleType

import pytest

from autograder import mount
from autograder.assignment import is_slow
from autograder.course import Course
from autograder.errors import CourseError
from autograder.intake.slots import Slot, as_released
from autograder.runner.client import RemoteNotebook
from autograder.runner.launchers import Launcher
from autograder.runner.wire import Program, ProgramCell
from overfit_utils.checking.catalogue import HIDDEN, PUBLIC, call_seconds, load_checks
from overfit_utils.checking.outcomes import CheckOutcome, ExerciseOutcome
from overfit_utils.checking.session import (
    COULD_NOT_FINISH,
    Checker,
    Figures,
    blank_outcome,
    trace_of,
    waiver_names,
)

BOTH = (PUBLIC, HIDDEN)


class Worker:
    def __init__(self, course: Course, launcher: Launcher, checker: Checker) -> None:
        self.course, self.launcher, self.checker = course, launcher, checker
        self.source = cache(course.source)
        self._data = cache(course.released_data)
        self._prepare = cache(self._prepare_runners)
        mount(HIDDEN, course.hidden_checks)

    def program(self, assignment: str, slots: list[Slot], exercises: Iterable[str]) -> Program:
        """A cell for every slot, so that outputs come back under the slot's index."""
        self.checker.data_folder = self.course.root / "source" / assignment
        slow = {s.cell.source.strip() for s in slots if is_slow(s.released or {})}
        cells = [
            ProgramCell(
                slot.cell.source if slot.cell.kind == "code" else "",
                slot.provided,
                slot.provided and slot.cell.source.strip() in slow,
            )
            for slot in slots
        ]
        files = dict(self._data(assignment))
        self._prepare(assignment)
        return Program(cells, list(exercises), files=files, modules=self.course.modules)

    def _prepare_runners(self, name: str) -> None:
        if released := self.course.released.get(name):
            slots = map(as_released, released.cells)
            self.launcher.prepare(
                [slot.cell.source for slot in slots if slot.provided and slot.cell.kind == "code"]
            )

    def check(
        self,
        remote: RemoteNotebook,
        exercise: str,
        packages: Sequence[str],
        figures: Figures,
        waive: Collection[str] = (),
        explain: bool = False,
    ) -> ExerciseOutcome:
        """Whatever goes wrong in the checks themselves leaves this one score open."""
        try:
            modules = [] if exercise in waive else [checks_of(exercise, p) for p in packages]
            remote.call_seconds = call_seconds(modules[0]) if modules else None
            items = self.checker.collect(modules)
            for item in items:
                blank_outcome(item)  # which reads its marks
        except (Exception, SystemExit, pytest.fail.Exception) as error:
            return faulted(error)
        require_known(waive, exercise, items if HIDDEN in packages else [])
        with _own_time_limit(remote, 3 * self.course.settings.limits.exercise_seconds + 5):
            return self.checker.run(exercise, remote, modules, remote.seed, figures, waive, explain)


def faulted(error: BaseException) -> ExerciseOutcome:
    trace = f"{error}\n" if isinstance(error, CourseError) else trace_of(error)
    check = CheckOutcome("", "The checks", 0, True, "fault", COULD_NOT_FINISH, trace=trace)
    return ExerciseOutcome(checks=[check])


@cache
def checks_of(exercise: str, package: str) -> ModuleType:
    folder = "overfit_utils/checks" if package == PUBLIC else "autograder/checks"
    try:
        module = load_checks(exercise, package)
    except (Exception, SystemExit) as error:
        raise CourseError(
            f"The checks of {exercise} in {folder} do not load: {type(error).__name__}: {error}."
        ) from None
    if module is None:
        raise CourseError(f"{exercise} has no checks. Write {folder}/<folder>/{exercise}.py.")
    return module


def require_known(waive: Collection[str], exercise: str, items: list[object]) -> None:
    known = {name for item in items for name in waiver_names(exercise, item)}
    for name in waive if items else []:
        if name.startswith(f"{exercise}::") and name not in known:
            raise CourseError(
                f"course.toml, waive: there is no check called {name!r}. "
                f"`overfit list {exercise}` shows their names."
            )


@contextlib.contextmanager
def _own_time_limit(remote: RemoteNotebook, seconds: float) -> Iterator[None]:
    """Stop a check that loops. Waiting for the student's code takes none of this time."""

    def stop(*signalled: object) -> None:
        remote.forget()  # it may be in the middle of a message
        raise TimeoutError(f"the check's own code ran for over {seconds:g} seconds")

    if not hasattr(signal, "setitimer"):  # Windows
        yield
        return
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
