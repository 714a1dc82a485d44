"""Which checks an upgrade replaced. Their grades stand, as they may have been handed back."""

from collections.abc import Iterable

import msgspec

from autograder.course import HISTORY, Course
from autograder.grading.fingerprint import check_fingerprints

SUPERSEDED = f"{HISTORY}/superseded-checks.json"
Accepted = dict[str, list[str]]


def accepted_checks(course: Course, name: str) -> Accepted:
    """For each exercise, its fingerprint and those that only upgrades separate from it."""
    earlier = _read(course)
    return {e: [now, *earlier.get(now, [])] for e, now in check_fingerprints(course, name).items()}


def before_upgrade(course: Course, names: Iterable[str]) -> dict[str, Accepted]:
    return {name: accepted_checks(course, name) for name in names if name in course.released}


def after_upgrade(course: Course, before: dict[str, Accepted]) -> bytes:
    """The new content of `SUPERSEDED`."""
    earlier = _read(course)
    for name, accepted in before.items():
        for exercise, now in check_fingerprints(course, name).items():
            earlier[now] = sorted({*earlier.get(now, []), *accepted[exercise]} - {now})
    return msgspec.json.format(msgspec.json.encode({k: v for k, v in earlier.items() if v}))


def _read(course: Course) -> Accepted:
    """Without a readable file, the grades are only shown as out of date."""
    try:
        return msgspec.json.decode((course.root / SUPERSEDED).read_bytes(), type=Accepted)
    except (FileNotFoundError, msgspec.DecodeError):
        return {}
