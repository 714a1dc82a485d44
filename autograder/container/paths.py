"""Where the user's files appear in the container, and their arguments as it must read them."""

import os
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path, PurePath, PurePosixPath

from autograder.container.inside import HOST
from autograder.course import Course
from autograder.errors import CourseError
from autograder.term.places import STEPS, Places, hub_config


def in_container(path: PurePath) -> PurePosixPath:
    """The same path under one folder, so that relative paths lead where they do outside."""
    return PurePosixPath(HOST, *re.findall(r"[^\\/:?]+", path.drive), *path.parts[1:])


def translated(words: Sequence[str], root: Path, here: Path) -> tuple[list[str], set[Path]]:
    """The arguments for the container, and the paths outside the course that they name."""
    arguments, outside = [], set()
    for word in words:
        option = named[0] if (named := re.match(r"--[\w.-]+=", word)) else ""
        value = word.removeprefix(option)
        path = Path(os.path.realpath(here / value))
        if not path.is_relative_to(root):
            if not path.exists():
                raise CourseError(
                    f"There is no {value}. If it is to be written, choose a place in the course "
                    "folder, since the container can write nowhere else."
                )
            outside.add(path)
        if os.path.exists(path) and value or os.path.isabs(value):
            value = posixpath.relpath(in_container(path), in_container(here))
        arguments.append(option + value.replace(os.sep, "/"))
    return arguments, outside


def require_own_gradebook(course: Course) -> None:
    """Or the container would start a second gradebook, which no other command would read."""
    places = Places(course)
    file = places.db_url.removeprefix("sqlite:///")
    kept = {f"{step}/": places.folder(step, "any", "any") for step in STEPS}
    kept["the gradebook"] = course.root / file
    away = [name for name, path in kept.items() if not path.resolve().is_relative_to(course.root)]
    away += ["the gradebook"] * ("://" in file)
    away += ["a setting of CourseDirectory"] * bool(hub_config().CourseDirectory)
    if away:
        raise CourseError(
            f"The container sees only the course folder, and {away[0]} is kept elsewhere. Move it "
            "into the folder, with any such setting in the folder's own nbgrader_config.py."
        )
