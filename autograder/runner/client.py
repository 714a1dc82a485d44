"""A notebook as the checks see it: functions that are there again after any accident."""

from dataclasses import replace
from typing import Any, Self, TypeVar

from autograder.runner.launchers import Launcher
from autograder.runner.process import ENDS_PYTHON, Halted, RunnerProcess
from autograder.runner.wire import Event, Output, Program
from autograder.settings import Limits
from overfit_utils.checking.answer import AnswerStopped
from overfit_utils.checking.host import Definition, Reply, Request
from overfit_utils.checking.session import derive_seed

T = TypeVar("T")
MAX_OUTPUT_MB = 16
MAX_OUTPUTS = 5000
# After this many stopped statements, only what the answers need is run.
PATIENCE = 3
MAX_RESTARTS = 8


class RemoteNotebook:
    """The `Transport` to a confined runner. `outputs` holds what each cell showed."""

    def __init__(self, launcher: Launcher, limits: Limits, program: Program, seed: int) -> None:
        self._launcher, self._limits, self._program = launcher, limits, program
        self._runner: RunnerProcess | None = None
        self.hopeless = ""  # why no attempt to run the notebook got to its end
        self.seed = seed
        self.outputs: dict[int, list[Output]] = {}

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

    def define(self, name: str) -> Definition:
        """Begin an exercise."""
        self._exercise, self._calls = name, 0
        if not self._runner and not self.hopeless:
            self._load()
        if not self._runner:
            return Definition(problem=self.hopeless)
        self._deadline = self._runner.seconds_used() + self._limits.exercise_seconds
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
        runner, limits = self._runner, self._limits
        if runner is None:
            raise AnswerStopped("Your code had to be stopped in an earlier call.")
        self._calls += 1
        runner.allow(limits.call_seconds, stop_at=self._deadline, total=limits.exercise_seconds)
        try:
            runner.send((request, derive_seed(self.seed, self._exercise, self._calls)))
            reply = runner.receive(kind)
            if isinstance(reply, Reply) and reply.raised and "MemoryError" in reply.raised.kind:
                runner.halt_for_memory()
        except Halted as halt:
            self._runner = None
            raise AnswerStopped(f"Your code {halt}.", halt.mistake) from None
        return reply

    def _load(self) -> None:
        """Run the notebook. Each time a statement has to be stopped, start again without it."""
        program = self._program
        for _ in range(MAX_RESTARTS):
            runner = RunnerProcess(self._launcher, self._limits)
            self._at: Event | None = None
            try:
                self._follow(runner)
            except Halted as halt:
                last = f"Your notebook could not be run: it {halt}."
                if self._at is None:
                    break
                spent = runner.seconds_used() > self._limits.notebook_seconds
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
        deadline = runner.seconds_used() + limits.notebook_seconds
        outputs: dict[int, list[Output]] = {}
        size = count = 0
        runner.allow(limits.notebook_seconds)
        runner.send(self._program)
        while (event := runner.receive(Event)).kind != "finished":
            if event.kind == "statement":
                self._at = event
                runner.allow(limits.cell_seconds, stop_at=deadline, total=limits.notebook_seconds)
            elif event.output:
                size, count = size + len(event.output.content), count + 1
                if size <= MAX_OUTPUT_MB * 2**20 and count <= MAX_OUTPUTS:
                    outputs.setdefault(event.cell, []).append(event.output)
        if self._program.keep_outputs:
            self.outputs = outputs

    def _text_at(self, event: Event) -> str:
        cells = self._program.cells
        lines = cells[event.cell].source.split("\n") if 0 <= event.cell < len(cells) else []
        return lines[event.line - 1].strip()[:80] if 0 < event.line <= len(lines) else "a statement"
