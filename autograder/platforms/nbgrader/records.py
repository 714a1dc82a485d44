"""`result.json`, kept beside each graded notebook: what the gradebook's scores came from."""

from pathlib import Path
from typing import Any, Literal, Self

import msgspec

from autograder.grading.fingerprint import digest
from autograder.result import Result
from autograder.storage import write_whole

RECORD_FILE = "result.json"


class Record(msgspec.Struct):
    format: Literal[1]
    course: str  # the fingerprints of what was graded
    submission: str
    entry: dict[str, Any]  # as `overfit grade --json` prints it
    written: dict[str, str]  # a digest of each written answer, or "" for none

    @classmethod
    def of(cls, result: Result, course: str, submission: str) -> Self:
        written = {name: w.text and digest([w.text]) for name, w in result.written.items()}
        return cls(1, course, submission, result.to_json(), written)

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        """The record in `folder`. Without a readable one, the submission is graded again."""
        try:
            return msgspec.json.decode((folder / RECORD_FILE).read_bytes(), type=cls)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def write(self, folder: Path) -> None:
        write_whole(folder / RECORD_FILE, msgspec.json.format(msgspec.json.encode(self)))

    @property
    def has_faults(self) -> bool:
        return any(exercise["faults"] for exercise in self.entry["exercises"].values())
