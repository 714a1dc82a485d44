"""Tells whether grading a submission again could give another result."""

import hashlib
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from autograder.course import PACKAGE, Course, files_under
from autograder.errors import Ungradable
from autograder.intake.files import files_in

_LIBRARIES = ["numpy", "scipy", "pandas", "scikit-learn", "lightgbm", "optuna"]


def digest(parts: Iterable[str | bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()


def course_fingerprint(course: Course) -> str:
    """Covers the released notebooks, the checks, the seed, the limits and the grader itself."""
    grader = [PACKAGE / name for name in ("intake", "runner", "grading")]
    folders = [course.root / "release", course.library, course.hidden_checks, *grader]
    files = [*sorted(PACKAGE.glob("*.py")), *(f for folder in folders for f in files_under(folder))]
    versions = [sys.version, *map(metadata.version, _LIBRARIES)]
    settings = repr((course.settings.hidden_seed, course.settings.limits))
    return digest(
        [settings, *versions, *(file.name for file in files), *map(Path.read_bytes, files)]
    )


def submission_fingerprint(path: Path) -> str:
    """Covers every file that intake would look at."""
    try:
        return digest(
            part for file in files_in(path) for part in (file.name, file.content or file.problem)
        )
    except Ungradable as refusal:
        return digest([str(refusal)])
