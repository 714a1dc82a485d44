"""Runs an exercise's checks with pytest, as often as needed within one session."""

import hashlib
import os
import traceback
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, TypeVar

import numpy as np
import pytest

from overfit_utils.checking.answer import Answer, AnswerStopped
from overfit_utils.checking.feedback import Feedback
from overfit_utils.checking.host import Definition
from overfit_utils.checking.mistakes import USES_GLOBALS
from overfit_utils.checking.outcomes import CheckOutcome, ExerciseOutcome

T = TypeVar("T")
Figures = Literal["all", "failed", "none"]
PUBLIC_SEED = 0

# Nothing on the machine or in the folder may change what a check does.
_UNUSED_PLUGINS = ["cacheprovider", "faulthandler", "logging", "warnings", "debugging", "doctest"]
_UNUSED_PLUGINS += ["unraisableexception", "threadexception", "terminal", "terminalprogress"]
_OPTIONS = ["--noconftest", "--assert=plain", "--capture=no", "-c", os.devnull]
_OPTIONS += ["--rootdir", str(Path(__file__).parent), *(f"-pno:{p}" for p in _UNUSED_PLUGINS)]


def with_checker(work: Callable[["Checker"], T]) -> T:
    """Open a pytest session, and return what `work` makes of it."""
    checker = Checker(work)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        patch.delenv("PYTEST_ADDOPTS", raising=False)
        patch.delenv("PYTEST_PLUGINS", raising=False)
        status = pytest.main(_OPTIONS, plugins=[checker])
    if checker.error is not None:
        raise checker.error
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        raise RuntimeError(f"pytest could not start ({status!r}).")
    return checker.result


def derive_seed(*parts: object) -> int:
    """A 128-bit seed that depends on all the `parts` and reveals none of them."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:16])


class Checker:
    """The pytest plugin that hands answers to checks and keeps their verdicts."""

    def __init__(self, work: Callable[["Checker"], Any]) -> None:
        self._work = work
        self._items: dict[ModuleType, list[Any]] = {}
        self.result: Any = None
        self.error: BaseException | None = None

    def collect(self, modules: Sequence[ModuleType]) -> list[Any]:
        """The pytest items in `modules`, each collected once."""
        for module in modules:
            if module not in self._items:
                path, name = Path(str(module.__file__)), module.__name__
                node = pytest.Module.from_parent(self._session, path=path, nodeid=name)
                node.obj = module
                self._items[module] = list(node.collect())
        return [item for module in modules for item in self._items[module]]

    def run(
        self, answer: Answer, modules: Sequence[ModuleType], seed: int, figures: Figures = "all"
    ) -> ExerciseOutcome:
        """Run the checks in `modules` on `answer`, with problems drawn from `seed`."""
        items = self.collect(modules)
        outcomes = [_blank_outcome(item) for item in items]
        definition = answer.transport.define(answer.name)
        if definition.problem:
            return ExerciseOutcome(True, definition.problem[:1000], outcomes)
        if not definition.defined or definition.stub:
            absent = f"Not attempted: there is no function called `{answer.name}`."
            return ExerciseOutcome(False, "Not attempted." if definition.stub else absent, outcomes)

        self._answer, self._seed, self._stopped = answer, seed, False
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            for item, following, outcome in zip(items, [*items[1:], None], outcomes, strict=True):
                self._outcome, self._feedback = outcome, Feedback()
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
                outcome.notes, outcome.leaderboard = self._feedback.notes, self._feedback.entries
                if self._feedback.draw and figures in ("all", outcome.state):
                    outcome.figure = _render(self._feedback.draw)
        _blame_globals(definition, answer, outcomes)
        return ExerciseOutcome(checks=outcomes)

    @pytest.fixture(scope="module")
    def answer(self) -> Answer:
        """The student's function."""
        return self._answer

    @pytest.fixture(scope="module")
    def seed(self, request: pytest.FixtureRequest) -> int:
        """A seed for this file: a key under which to cache problems and reference fits."""
        return derive_seed(self._seed, request.module.__name__)

    @pytest.fixture
    def rng(self, seed: int, request: pytest.FixtureRequest) -> np.random.Generator:
        """A generator for this check alone: public in the notebook, secret when grading."""
        return np.random.default_rng(derive_seed(seed, request.node.name))

    @pytest.fixture
    def feedback(self) -> Feedback:
        """Notes, a picture and leaderboard entries to go with the verdict."""
        return self._feedback

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "points(n): this check's part of the exercise's points")
        config.addinivalue_line("markers", "gate: unless this passes, the exercise scores 0")

    def pytest_collection(self) -> bool:
        return True  # `collect` does it on demand

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self._session = session
        try:
            self.result = self._work(self)
        except BaseException as error:  # pytest would swallow it
            self.error = error
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        if self._stopped:
            pytest.skip()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Keep the verdict, and spare pytest from formatting a traceback of hidden source."""
        if call.excinfo is not None and not self._stopped:
            self._judge(call.excinfo.value)
        elif call.excinfo is None and call.when == "call":
            self._outcome.state = "passed"
        verdict: Any = ("passed" if call.excinfo is None else "skipped", None, call.when)
        return pytest.TestReport(item.nodeid, ("", None, ""), {}, *verdict)

    def _judge(self, error: BaseException) -> None:
        outcome = self._outcome
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        asserted = isinstance(error, AssertionError) and not frame.f_globals["__name__"].startswith(
            "_pytest"
        )
        if asserted or isinstance(error, AnswerStopped | pytest.fail.Exception):
            outcome.state = "failed"
            outcome.seen = str(error) or "This did not hold."
            outcome.mistake = getattr(error, "mistake", None)
        else:
            outcome.state = "fault"
            outcome.seen = "This check could not finish. That is for your instructor to look at."
            outcome.trace = "".join(traceback.format_exception(error, limit=-3))
        outcome.gate |= isinstance(error, AnswerStopped)
        self._stopped = outcome.gate


def _blank_outcome(item: Any) -> CheckOutcome:
    mark = item.get_closest_marker("points")
    words = item.originalname.removeprefix("test_").replace("_", " ").capitalize()
    title = " ".join((item.function.__doc__ or words).split("\n\n")[0].split()).rstrip(".")
    case = item.name.removeprefix(item.originalname).strip("[]")
    return CheckOutcome(
        name=item.name,
        title=f"{title} ({case})" if case else title,
        points=float(mark.args[0]) if mark else 0.0,
        gate=item.get_closest_marker("gate") is not None,
    )


def _render(draw: Callable[[Any], None]) -> str | None:
    from matplotlib.figure import Figure

    from overfit_utils.plots.style import to_base64_png

    figure = Figure(figsize=(5.6, 3.2), dpi=80, layout="constrained")
    try:
        draw(figure.subplots())
        return to_base64_png(figure)
    except (ValueError, OverflowError):  # a wild answer can be too large to draw
        return None


def _blame_globals(definition: Definition, answer: Answer, outcomes: list[CheckOutcome]) -> None:
    """A function that reads notebook data in place of an argument fails for that reason alone."""
    failed = [outcome for outcome in outcomes if outcome.state == "failed"]
    unused = [name for i, name in definition.unused_arguments.items() if i in answer.data_positions]
    if unused and definition.global_data:
        for outcome in failed:
            outcome.mistake = USES_GLOBALS
            outcome.seen = (
                f"Your function reads `{definition.global_data[0][:80]}` from the notebook, and "
                f"never uses its argument `{unused[0][:80]}`."
            )
