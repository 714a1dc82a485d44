"""Lists who handed in what, and who worked together."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from autograder.course import Course
from autograder.errors import CourseError
from autograder.grading.folders import submissions_in
from autograder.intake.files import is_litter, printable
from autograder.term.receipts import Receipt

GRADESCOPE_INDEX = "submission_metadata.yml"


@dataclass(frozen=True)
class HandedIn:
    id: str
    path: Path
    teams: frozenset[str] = frozenset()  # Two that have one in common are never compared.
    submitters: tuple[tuple[str, str], ...] = ()  # each one's id and name, from Gradescope


def list_submissions(course: Course, name: str, folder: Path) -> list[HandedIn]:
    """From a course folder, its `submitted/`, Gradescope's export, or any folder of work."""
    if not folder.is_dir():
        advice = " Unzip it first." * (folder.suffix == ".zip")
        raise CourseError(f"{folder} is not a folder.{advice}")
    if (folder / "submitted").is_dir():
        folder = folder / "submitted"
    entries = [entry for entry in folder.iterdir() if not is_litter(entry.name)]
    if len(entries) == 1 and (entries[0] / GRADESCOPE_INDEX).is_file():  # as its zip unpacks
        folder = entries[0]
    index = folder.absolute() / GRADESCOPE_INDEX
    submitters = _submitters(index) if index.is_file() else {}
    found: dict[str, HandedIn] = {}
    for path in (each.path for each in submissions_in(course, folder, name) if each.path != index):
        entry = path.parent if path.name == name and path.parent != index.parent else path
        named = tuple(submitters.get(entry.name, []))
        people = [known for known, _ in named]
        label = printable(" + ".join(people) or (entry.name if entry.is_dir() else entry.stem))
        while label in found or label == "solutions":
            label = f"{label} ({printable(entry.name)})"
        teams = people or filter(None, [Receipt.read(path, strict=True).group])
        found[label] = HandedIn(label, path, frozenset(teams), named)
    return list(found.values())


def _submitters(index: Path) -> dict[str, list[tuple[str, str]]]:
    """Gradescope writes Ruby's symbols as keys, and may end a document between two entries."""
    text = re.sub(r"(?m)^(\.\.\.|---) *$", "", index.read_text("utf-8-sig", errors="replace"))
    try:
        # The base loaders build only text, lists and tables, so an id keeps its leading zeros.
        entries = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {}
        return {
            key: [
                (known, person.get(":name", ""))
                for person in entry.get(":submitters") or []
                if (known := person.get(":email") or person.get(":sid") or person.get(":name"))
            ]
            for key, entry in entries.items()
        }
    except (yaml.YAMLError, AttributeError):
        raise CourseError(
            f"{index} is not as Gradescope writes it. Export the submissions again."
        ) from None
