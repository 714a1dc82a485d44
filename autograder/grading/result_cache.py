"""The results of `overfit grade`, kept in the user's cache for as long as they hold."""

import contextlib
import functools
import json
from collections.abc import Iterable
from dataclasses import replace

import msgspec
import platformdirs

from autograder.course import Course
from autograder.grading.fingerprint import Fingerprints, submission_fingerprint
from autograder.grading.jobs import Submission
from autograder.result import Result
from autograder.storage import digest, write_whole


class ResultCache:
    """A result holds until the files handed in, or what grades their own assignment, change."""

    def __init__(self, course: Course, submissions: Iterable[Submission]) -> None:
        self._released = list(course.released)
        self._fingerprint = functools.cache(lambda name: Fingerprints.of(course, name).whole)
        self._folder = platformdirs.user_cache_path("overfit") / "results"
        # Any assignment's notebook can change which one a file is recognised as.
        notebooks = digest(json.dumps(each.notebook) for each in course.recognisable.values())
        self._files = {
            job: self._folder
            / digest([notebooks, job.assignment or "", submission_fingerprint(job.path)])
            for job in submissions
        }

    def current(self) -> dict[Submission, Result]:
        found = {}
        for job, file in self._files.items():
            with contextlib.suppress(OSError, msgspec.DecodeError):
                graded_by, result = msgspec.json.decode(file.read_bytes(), type=tuple[str, Result])
                if graded_by == self._graded_by(result):
                    found[job] = replace(result, submission=job.label)
        return found

    def note_checks(self) -> None:
        """Call it before grading, so that an edit made meanwhile does not pass for graded."""
        for name in self._released:
            self._fingerprint(name)

    def keep(self, job: Submission, result: Result) -> None:
        if not result.faulty:
            with contextlib.suppress(OSError):  # it only saves time
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                kept = [self._graded_by(result), result.to_json()]
                write_whole(self._files[job], msgspec.json.encode(kept))

    def _graded_by(self, result: Result) -> str:
        names = [result.assignment] if result.assignment in self._released else self._released
        return digest(map(self._fingerprint, names))
