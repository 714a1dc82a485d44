"""A notebook as the checks see it: functions that are there again after any accident."""

import shutil
from dataclasses import replace
from typing import Any, Self, TypeVar

from autograder.errors import CourseError
from autograder.runner.clock import Allowance
from autograder.runner.launchers import Launcher
from autograder.runner.process import ENDS_PYTHON, Halted, RunnerProcess
from autograder.runner.wire import Advance, Event, Output, Place, Program
from autograder.settings import MB, Limits
from overfit_utils.checking.answer import AnswerStopped
from overfit_utils.checking.host import Definition, Reply, Request
from overfit_utils.checking.seeds import derive_seed

T = TypeVar("T")
MAX_OUTPUT_MB = 16
MAX_OUTPUTS = 5000
# After this many stopped statements, only what the answers need is run.
PATIENCE = 3
MAX_RESTARTS = 8
LEAST_ROOM_MB = 10


class RemoteNotebook:
    """The `Transport` to a confined runner.

    The first run goes to the end of the notebook. `outputs` then holds what each cell showed, and
    `readings` the earlier places at which each answer may have behaved otherwise.
    """

    def __init__(self, launcher: Launcher, limits: Limits, program: Program, seed: int) -> None:
        self._launcher, self._limits = launcher, limits
        self._program = replace(program, memory_mb=limits.memory_mb)
        self._runner: RunnerProcess | None = None
        self._until: Place | None = None
        self.hopeless = ""  # why no attempt to run the notebook got to its end
        self.seed = seed
        self.call_seconds: float | None = None  # for the next exercise, in place of the usual
        self.outputs: dict[int, list[Output]] = {}
        self.readings: dict[str, list[Place]] = {}
        self.failed: list[Place] = []  # the statements that raised an error in the first run
        self.halted: set[str] = set()  # the exercises in which a runner had to be stopped

    def __enter__(self) -> Self:
        self._load()
        self._program = replace(self._program, keep_outputs=False)
        return self

    def __exit__(self, *exception: object) -> None:
        self.forget()

    @property
    def notes(self) -> list[str]:
        """What had to be left out to get through the notebook."""
        notes = list(self._program.skipped.values())
        if self._program.essentials_only:
            notes.append(
                "The notebook could not be run whole, so only what the answers use was run."
            )
        return notes

    def forget(self) -> None:
        """Stop the runner. The next exercise gets a new one, which has seen no hidden data."""
        if self._runner:
            self._runner.stop()
            self._runner = None

    def turn_to(self, place: Place | None) -> None:
        """Have the notebook stand as it did at `place`, or at its end."""
        if place == self._until:
            return
        if self._until is None or (place is not None and place < self._until):
            self.forget()
        self._until = place
        if self._runner:
            try:
                self._follow(self._runner)
            except Halted:
                self._runner = None

    def define(self, name: str) -> Definition:
        """Begin an exercise."""
        self._exercise, self._calls = name, 0
        if not self._runner and not self.hopeless:
            self._load()
        if not self._runner:
            return Definition(problem=self.hopeless)
        in_all = Allowance(self._limits.exercise_seconds, self._runner.clock())
        self._in_all = None if self.call_seconds else in_all
        try:
            return self._exchange(name, Definition)
        except AnswerStopped as stop:
            return Definition(problem=str(stop))

    def handle(self, request: Request) -> Reply:
        reply = self._exchange(request, Reply)
        if reply.raised and reply.raised.kind == "SystemExit":
            raise AnswerStopped(f"Your code exited at {reply.raised.where[:250]}.", ENDS_PYTHON)
        return reply

    def _exchange(self, request: Any, kind: type[T]) -> T:
        if (runner := self._runner) is None:
            raise AnswerStopped("Your code had to be stopped in an earlier call.")
        self._calls += 1
        runner.allow(max(self._limits.call_seconds, self.call_seconds or 0), self._in_all)
        try:
            runner.send((request, derive_seed(self.seed, self._exercise, self._calls)))
            reply = runner.receive(kind)
            if isinstance(reply, Reply) and reply.raised and "MemoryError" in reply.raised.kind:
                runner.halt_for_memory()
        except Halted as halt:
            self._runner = None
            self.halted.add(self._exercise)
            raise AnswerStopped(f"Your code {halt}.", halt.mistake) from None
        return reply

    def _load(self) -> None:
        """Run the notebook. Each time a statement has to be stopped, start again without it."""
        program = self._program
        room = shutil.disk_usage(self._launcher.scratch).free
        if room < LEAST_ROOM_MB * MB + sum(map(len, program.files.values())):
            raise CourseError(
                f"The disk that holds {self._launcher.scratch.parent} is full, and students' code "
                "needs room there. Free some, or set TMPDIR to another folder."
            )
        for _ in range(MAX_RESTARTS):
            runner = RunnerProcess(self._launcher, self._limits)
            self._at: Event | None = None
            try:
                runner.send(program)
                self._follow(runner)
            except Halted as halt:
                last = f"Your notebook could not be run: it {halt}."
                if self._at is None:
                    break
                spent = self._whole_notebook.is_spent(runner.clock())
                if not spent or program.essentials_only:
                    program.skipped[self._at.cell, self._at.line] = (
                        f"Skipped `{self._text_at(self._at)}`, which {halt}."
                    )
                program.essentials_only |= spent or len(program.skipped) >= PATIENCE
            else:
                self._runner = runner
                return
        self.hopeless = last

    def _follow(self, runner: RunnerProcess) -> None:
        limits = self._limits
        self._whole_notebook = Allowance(limits.notebook_seconds, runner.clock())
        outputs: dict[int, list[Output]] = {}
        size = count = 0
        runner.allow(limits.notebook_seconds)
        runner.send((Advance(self._until), 0))
        while (event := runner.receive(Event)).kind != "finished":
            if event.kind == "statement":
                self._at = event
                runner.allow(limits.cell_seconds, self._whole_notebook)
            elif event.output:
                size, count = size + len(event.output.content), count + 1
                if size <= MAX_OUTPUT_MB * MB and count <= MAX_OUTPUTS:
                    outputs.setdefault(event.cell, []).append(event.output)
        if self._program.keep_outputs:
            self.outputs, self.failed = outputs, event.failed
        self.readings = self.readings or event.readings

    def _text_at(self, event: Event) -> str:
        cells = self._program.cells
        lines = cells[event.cell].source.split("\n") if 0 <= event.cell < len(cells) else []
        return lines[event.line - 1].strip()[:80] if 0 < event.line <= len(lines) else "a statement"
