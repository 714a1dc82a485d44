"""Three changes to nbgrader's exchange."""

import glob
import shutil
from pathlib import Path
from typing import Any

from nbgrader.exchange.default import (
    ExchangeCollect,
    ExchangeReleaseAssignment,
    ExchangeReleaseFeedback,
)
from nbgrader.utils import notebook_hash

from autograder.course import Course


class ReleaseWithLibrary(ExchangeReleaseAssignment):
    """Releases `overfit_utils` beside the notebook, so students need no instructor's package."""

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        super().do_copy(src, dest, log)
        library = Course(Path(self.coursedir.root)).library
        super().do_copy(str(library), str(Path(dest, library.name)), log)


class CollectWithoutLinks(ExchangeCollect):
    """Collects ordinary files only.

    nbgrader follows links with the instructor's rights, so one that pointed at `source/` would be
    collected, graded and handed back as the student's own work.
    """

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        def not_ordinary(folder: str, names: list[str]) -> list[str]:
            paths = [Path(folder, name) for name in names]
            return [
                path.name
                for path in paths
                if path.is_symlink()
                or not (path.is_file() or path.is_dir())
                or path.name == "overfit_utils"
            ]

        if Path(src).is_symlink():
            Path(dest).mkdir()  # so the student is listed as having nothing to grade
        else:
            shutil.copytree(src, dest, ignore=not_ordinary)


class ReleaseFeedbackUnderEveryName(ExchangeReleaseFeedback):
    """`fetch_feedback` looks under the name that a notebook was submitted with, renamed or not."""

    def copy_files(self) -> None:
        super().copy_files()
        folders = self.coursedir
        for page in map(Path, glob.glob(str(Path(self.src_path, "*.html")))):
            student, secret = (
                page.parent.parent.name,
                (page.parent / "submission_secret.txt").read_text(),
            )
            released = Path(
                self.dest_path, f"{notebook_hash(secret=secret, notebook_id=page.stem)}.html"
            )
            submitted = Path(folders.format_path(folders.submitted_directory, student, page.stem))
            for notebook in submitted.glob("*.ipynb"):
                if released.exists() and notebook.stem != page.stem:
                    alias = notebook_hash(secret=secret, notebook_id=notebook.stem)
                    shutil.copy(released, released.with_stem(alias))
