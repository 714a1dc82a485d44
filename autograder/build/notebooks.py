"""Makes a released or a worked notebook with nbgrader's converters, away from the course folder."""

import logging
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Literal

from nbgrader.converters import GenerateAssignment, GenerateSolution, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from autograder.course import Course
from autograder.errors import CourseError
from autograder.platforms.nbgrader.config import configure_converters


def convert(course: Course, name: str, stage: Literal["release", "solutions"]) -> bytes:
    """The notebook for `stage`. No file of the course is touched, its gradebook least of all."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        shutil.copytree(course.root / "source" / name, root / "source" / name)
        config = Config({"CourseDirectory": {"root": str(root), "assignment_id": name}})
        configure_converters(config, course)
        config.GenerateAssignment.no_database = stage == "release"
        log = logging.Logger("converter", logging.ERROR)
        log.addHandler(causes := _Causes())
        # A solution needs its assignment in the gradebook, where releasing puts it.
        for kind in [GenerateAssignment, GenerateSolution][: 1 if stage == "release" else 2]:
            try:
                kind(CourseDirectory(config=config), config=config, log=log).start()
            except NbGraderException as failure:
                cause = causes.first or failure
                message = str(cause) if isinstance(cause, CourseError) else f"{name}: {cause}"
                raise CourseError(message) from None
        return (root / stage / name / f"{name}.ipynb").read_bytes().replace(b"\r\n", b"\n")


class _Causes(logging.Handler):
    """nbgrader logs the exception that stopped it, and raises one that says "see the log"."""

    first: BaseException | None = None

    def emit(self, record: logging.LogRecord) -> None:
        self.first = self.first or sys.exception()
