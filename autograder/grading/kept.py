"""What one grading of a submission leaves for the next, and how much of it still holds.

The file is written by the grader alone, and is never sent to a runner. It holds the notebook's
code and no analysis of it, so a submission that is graded once pays only for writing it.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Self

import msgspec

from autograder.grading.influences import Influences
from autograder.runner.wire import Output, Place, Program, ProgramCell
from autograder.storage import digest
from overfit_utils.checking.outcomes import ExerciseOutcome


class Run(msgspec.Struct):
    """One run of a notebook, and the outcomes that another could take from it."""

    ground: str  # see `ground_of`
    checks: dict[str, str]  # each exercise's fingerprint
    cells: list[ProgramCell]
    failed: list[Place] = []
    readings: dict[str, list[Place]] = {}
    outputs: dict[int, list[Output]] = {}
    outcomes: dict[str, ExerciseOutcome] = {}
    interrupted: bool = False  # then later answers met a new runner, without what others had left

    @classmethod
    def read(cls, path: Path | None, ground: str) -> Self | None:
        """The run in `path`, if it can be read and stood on the same `ground`."""
        try:
            run = msgspec.msgpack.decode(path.read_bytes(), type=cls) if path else None
        except (OSError, ValueError, msgspec.DecodeError):
            return None
        return run if run and run.ground == ground else None

    def encoded(self) -> bytes | None:
        try:
            return msgspec.msgpack.encode(self)
        except (TypeError, ValueError, OverflowError):  # a check put something odd in its outcome
            return None

    def is_repeated_by(self, cells: list[ProgramCell], checks: Mapping[str, str]) -> bool:
        """Whether there is nothing at all to run."""
        whole = self.outcomes.keys() == checks.keys()
        return whole and (self.cells, self.checks) == (cells, checks)

    def still_true_of(self, new: "Run", program: Program) -> tuple[list[str], list[str]]:
        """The exercises whose outcomes `new` would only repeat: those alone, and those linked."""
        try:
            now = before = Influences(program, new.failed)
            if (self.cells, self.failed) != (new.cells, new.failed):
                before = Influences(replace(program, cells=self.cells), self.failed)
        except (RecursionError, MemoryError):
            return [], []
        old_keys, keys = before.keys(self.checks, self.readings), now.keys(new.checks, new.readings)
        same = [name for name in self.outcomes if old_keys[name] == keys[name]]
        together = not self.interrupted and set(now.linked) <= set(same)
        return [name for name in same if name not in now.linked], now.linked * together


def ground_of(program: Program, grader: str) -> str:
    """Covers what all of a notebook's answers rest on: the `grader`'s fingerprint, and files."""
    setting = repr((program.exercises, program.folder, program.modules, program.keep_outputs))
    files = (part for file in sorted(program.files.items()) for part in file)
    return digest([grader, setting, *files])
