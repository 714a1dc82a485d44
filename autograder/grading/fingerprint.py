"""Tells whether grading a submission again could give another result."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Self

from autograder.course import GRADER, PACKAGE, Course, engine_files, files_by_name, files_under
from autograder.dependencies import files_used
from autograder.errors import Ungradable
from autograder.intake.files import files_in
from autograder.libraries import library_name
from autograder.storage import digest
from overfit_utils.guesses import FOLDER as PREDICTIONS


@dataclass(frozen=True)
class Fingerprints:
    """Of what grades an assignment."""

    whole: str  # covers its notebook too
    grader: str  # what all its exercises rest on: the data, the libraries and the grader itself
    checks: dict[str, str]

    @classmethod
    def of(cls, course: Course, name: str) -> Self:
        grader, checks = _grader_fingerprint(course, name), check_fingerprints(course, name)
        released = _contents([course.notebook("release", name), course.releases / f"{name}.json"])
        return cls(digest([grader, released, *checks.values()]), grader, checks)


def _grader_fingerprint(course: Course, name: str) -> str:
    files = [path for n, path in course.content_files().items() if not n.startswith("checks/")]
    files += [*course.files_beside(name).values(), *engine_files().values(), *PACKAGE.glob("*.py")]
    files += [file for part in GRADER for file in files_under(PACKAGE / part)]
    course.require_libraries()
    versions = [sys.version, *map(metadata.version, map(library_name, course.requirements))]
    return digest([*course.settings.libraries, *versions, _contents(files)])


def check_fingerprints(course: Course, name: str) -> dict[str, str]:
    """For each exercise, all that an instructor changes in order to change its scores."""
    content = {f"overfit_utils/{n}": path for n, path in course.content_files().items()}
    content |= {f"autograder/checks/{n}": p for n, p in files_by_name(course.hidden_checks).items()}
    content = {n: path for n, path in content.items() if path.parent.name != PREDICTIONS}
    # No import shows which of these a check reads.
    unseen = [p for n, p in content.items() if not n.endswith(".py") or p.stem == "conftest"]
    data = _contents([*unseen, *course.files_beside(name).values()])
    settings, found = course.settings, {}
    for exercise, task in course.assignment(name).exercises.items():
        own = [n for n, path in content.items() if "/checks/" in n and path.stem == exercise]
        waived = sorted(w for w in settings.waive if w.partition("::")[0] == exercise)
        chosen = repr((settings.hidden_seed, settings.limits, waived, task.points))
        found[exercise] = digest([chosen, data, _contents(files_used(own, content).values())])[:16]
    return found


def _contents(files: Iterable[Path]) -> str:
    # By parts, or Windows would ignore case, and disagree with a container on the same files.
    present = sorted((file for file in files if file.is_file()), key=lambda file: file.parts)
    return digest(part for file in present for part in (file.name, file.read_bytes()))


def submission_fingerprint(path: Path) -> str:
    """Covers every file that intake would look at.

    Files that only support the work come after a "+", since records of format 1 do not cover them.
    """
    main: list[str | bytes] = []
    supporting: list[str | bytes] = []
    try:
        for file in files_in(path):
            if not file.is_zip:
                parts = supporting if file.only_supports else main
                parts += [file.name, file.content or file.problem]
    except Ungradable as refusal:
        return digest([str(refusal)])
    return digest(main) + f"+{digest(supporting)}" * bool(supporting)
