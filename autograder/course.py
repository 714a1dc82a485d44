"""A course folder: its settings, notebooks and checks."""

import os
import re
import shlex
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self
from urllib.parse import unquote

import overfit_utils
from autograder.assignment import Assignment, Cell, is_answer
from autograder.errors import CourseError
from autograder.releases import Releases
from autograder.settings import read_settings
from autograder.wording import did_you_mean

PACKAGE = Path(__file__).resolve().parent
SETTINGS_FILE = "course.toml"
GRADER = ["intake", "runner", "grading"]  # with the modules beside them, all that a score rests on
HISTORY = "history"


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.settings = read_settings(self.root / SETTINGS_FILE)
        # An installed wheel keeps the notebooks in `template/`, and the code in its packages.
        self.code_root = PACKAGE.parent if self.root == PACKAGE / "template" else self.root
        self.library = self.code_root / "overfit_utils"
        self.hidden_checks = self.code_root / "autograder" / "checks"
        self.bank = self.code_root / "autograder" / "bank"
        self.questions = self.code_root / "autograder" / "questions"
        self.releases = self.root / HISTORY / "releases"
        for waiver in self.settings.waive:
            self.require_exercise(waiver.partition("::")[0], f"{SETTINGS_FILE}, waive: ")
        for table in ("due", "excused", "weights"):
            for name in getattr(self.settings, table):
                if name not in self.names:
                    raise CourseError(f"{SETTINGS_FILE}, [{table}]: {self._unknown(name)}")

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
        return {
            path.stem: replace(
                Assignment.read(path), releases=Releases.read(self.releases / f"{path.stem}.json")
            )
            for path in paths
            if path.is_file()
        }

    @cached_property
    def recognisable(self) -> dict[str, Assignment]:
        """With those not released, so that work on one of them is not blamed on its student."""
        waiting = (self.notebook("source", n) for n in self.names if n not in self.released)
        return {p.stem: Assignment.read(p) for p in waiting if p.is_file()} | self.released

    @cached_property
    def requirements(self) -> list[str]:
        """The libraries that students' code may use."""
        return (self.library / "requirements.txt").read_text().split() + self.settings.libraries

    @cached_property
    def modules(self) -> list[str]:
        """What students' code can import while it is graded."""
        from autograder.libraries import importable_modules

        return importable_modules(self.requirements)

    @property
    def needs_upgrade(self) -> bool:
        """Whether it holds a copy of the engine, as the folders of release 1.1.0 do."""
        is_the_engine = (self.code_root / "autograder" / "course.py").is_file()  # or a clone of it
        return (self.library / "checking" / "__init__.py").is_file() and not is_the_engine

    def require_upgraded(self) -> None:
        if self.needs_upgrade:
            raise CourseError(
                "This course folder was made by an earlier release. Run `overfit upgrade` in it "
                "first, which keeps your edits and your grades."
            )

    def require_libraries(self) -> None:
        from autograder.libraries import not_installed

        if absent := not_installed(self.settings.libraries):
            raise CourseError(
                f"{SETTINGS_FILE} lists libraries that are not installed here. "
                f"Run `pip install {shlex.join(absent)}`."
            )

    def content_files(self) -> dict[str, Path]:
        """The course's own part of `overfit_utils`, by the path within it."""
        files = files_by_name(self.library)
        return {name: path for name, path in files.items() if not _is_engine(name)}

    def files_beside(self, name: str) -> dict[str, Path]:
        """The other files in an assignment's source folder."""
        files = files_by_name(self.root / "source" / name)
        return {inside: path for inside, path in files.items() if inside != f"{name}.ipynb"}

    def released_data(self, name: str) -> dict[str, bytes]:
        """Those of them that students get: the ones that a provided cell names."""
        cells = self.source(name).cells if self.files_beside(name) else []
        return self.data_named_in(name, [cell for cell in cells if not is_answer(cell)])

    def data_named_in(self, name: str, cells: list[Cell]) -> dict[str, bytes]:
        text, files = "\n".join(cell["source"] for cell in cells), self.files_beside(name)
        return {n: path.read_bytes() for n, path in files.items() if mentions(text, n)}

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

    def require_exercise(self, name: str, where: str = "") -> None:
        known = [path.stem for path in self.hidden_checks.glob("*/[!_]*.py")]
        if name not in known:
            advice = did_you_mean(name, known, "`overfit list` shows them.")
            raise CourseError(f"{where}There is no exercise called {name!r}. {advice}")

    def _unknown(self, name: str) -> str:
        advice = did_you_mean(name, self.names, f"There are: {', '.join(self.names)}.")
        return f"There is no assignment called {name!r}. {advice}"


def mentions(text: str, path: str) -> bool:
    """Whether `text` mentions the file at this relative path, and not one whose name holds it."""
    mention = rf"(?<![\w./-])(\./)?{re.escape(path)}(?![\w/-]|\.\w)"
    return re.search(mention, f"{text}\n{unquote(text)}") is not None


def engine_files() -> dict[str, Path]:
    """The engine's part of `overfit_utils`, which students get too, by the path within it."""
    files = files_by_name(overfit_utils.ENGINE_FOLDER)
    return {name: path for name, path in files.items() if _is_engine(name)}


def _is_engine(name: str) -> bool:
    return name.partition("/")[0].removesuffix(".py") in overfit_utils.ENGINE


def files_by_name(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in files_under(folder)}


def files_under(folder: Path) -> list[Path]:
    """The files in `folder`, in a fixed order, without caches and hidden files."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        found += [Path(parent, name) for name in files if name[0] != "."]
    return sorted(path for path in found if path.is_file())
