"""A course folder: its settings, notebooks and checks."""

import difflib
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Self

from autograder.assignment import Assignment
from autograder.errors import CourseError
from autograder.settings import read_settings

PACKAGE = Path(__file__).resolve().parent
SETTINGS_FILE = "course.toml"


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.settings = read_settings(self.root / SETTINGS_FILE)
        # An installed wheel keeps the notebooks in `template/`, and the code in its packages.
        self.code_root = PACKAGE.parent if self.root == PACKAGE / "template" else self.root
        self.library = self.code_root / "overfit_utils"
        self.hidden_checks = self.code_root / "autograder" / "checks"
        self.bank = self.code_root / "autograder" / "bank"
        for name in self.settings.due:
            if name not in self.names:
                raise CourseError(f"{SETTINGS_FILE}, [due]: {self._unknown(name)}")

    @classmethod
    def bundled(cls) -> Self:
        """The course that came with this package."""
        template = PACKAGE / "template"
        return cls(template if template.is_dir() else PACKAGE.parent)

    @classmethod
    def around(cls, folder: Path, *, or_bundled: bool = False) -> Self:
        """The course that `folder` is in."""
        for root in (folder.resolve(), *folder.resolve().parents):
            # A student could hand in a course of their own, whose checks would run unconfined.
            handed_in = any(
                above.name in ("submitted", "exchange") and above.with_name(SETTINGS_FILE).is_file()
                for above in root.parents
            )
            if (root / SETTINGS_FILE).is_file() and not handed_in:
                return cls(root)
        if or_bundled:
            return cls.bundled()
        raise CourseError(
            f"There is no {SETTINGS_FILE} here or above. "
            "Go to your course folder, or make one with `overfit init DIR`."
        )

    @cached_property
    def names(self) -> list[str]:
        """The assignments, in order."""
        return sorted(folder.name for folder in self.root.glob("source/[!.]*") if folder.is_dir())

    @cached_property
    def released(self) -> dict[str, Assignment]:
        """The assignments as students have them."""
        paths = (self.notebook("release", name) for name in self.names)
        return {path.stem: Assignment.read(path) for path in paths if path.is_file()}

    def notebook(self, stage: str, name: str) -> Path:
        """Where an assignment's notebook is in `source`, `release` or `solutions`."""
        return self.root / stage / name / f"{name}.ipynb"

    def select(self, names: Iterable[str] | None) -> list[str]:
        """The assignments that a user typed, or all of them for none."""
        chosen = [Path(name).name for name in names or self.names]  # as a shell completes them
        for name in chosen:
            if name not in self.names:
                raise CourseError(self._unknown(name))
        return chosen

    def source(self, name: str) -> Assignment:
        """An assignment with its solutions."""
        path = self.notebook("source", name)
        if not path.is_file():
            raise CourseError(f"source/{name} needs a notebook called {path.name}.")
        return Assignment.read(path)

    def assignment(self, name: str) -> Assignment:
        """A released assignment."""
        (name,) = self.select([name])
        if name not in self.released:
            raise CourseError(f"{name} has no released notebook. Run `overfit build {name}`.")
        return self.released[name]

    def _unknown(self, name: str) -> str:
        near = difflib.get_close_matches(name, self.names, n=1)
        advice = f"Did you mean {near[0]}?" if near else f"There are: {', '.join(self.names)}."
        return f"There is no assignment called {name!r}. {advice}"


def files_under(folder: Path) -> list[Path]:
    """The files in `folder`, in a fixed order, without caches and hidden files."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(
            part.startswith(".") or part == "__pycache__" for part in path.relative_to(folder).parts
        )
    )
