"""`result.json`, kept beside each graded notebook: what the gradebook's scores came from."""

from pathlib import Path
from typing import Literal, Self

import msgspec

from autograder.result import Result
from autograder.storage import write_whole

RECORD_FILE = "result.json"
KEPT_FILE = "kept.msgpack"  # what the next grading may take over; see `autograder.grading.kept`


class Record(msgspec.Struct):
    format: Literal[1, 2]
    course: str  # the fingerprints of what was graded
    submission: str
    entry: Result  # stored as `overfit grade --json` prints it
    written: dict[str, str]  # a digest of each written answer, or "" for none
    checks: dict[str, str] | None = None  # each exercise's fingerprint, which format 1 lacks

    @classmethod
    def of(cls, result: Result, course: str, submission: str, checks: dict[str, str]) -> Self:
        written = {name: answer.digest for name, answer in result.written.items()}
        return cls(2, course, submission, result, written, checks)

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        """The record in `folder`. Without a readable one, the submission is graded again."""
        try:
            return msgspec.json.decode((folder / RECORD_FILE).read_bytes(), type=cls)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def write(self, folder: Path) -> None:
        stored = msgspec.structs.asdict(self) | {"entry": self.entry.to_json()}
        write_whole(folder / RECORD_FILE, msgspec.json.format(msgspec.json.encode(stored)))

    def is_of(self, fingerprint: str) -> bool:
        """Whether it is the record of the submission with this fingerprint."""
        return self.submission == (fingerprint if self.format > 1 else fingerprint.split("+")[0])

    def is_by(self, accepted: dict[str, list[str]] | None, points: dict[str, float]) -> bool:
        """Whether it was graded with these points, and with checks among those `accepted`."""
        if any(points.get(name) != e.max_score for name, e in self.entry.exercises.items()):
            return False
        if accepted is None or self.checks is None:
            return True
        return self.checks.keys() == accepted.keys() and all(
            fingerprint in accepted[name] for name, fingerprint in self.checks.items()
        )
