"""A course folder's content as this release ships it, and the record of which release that was."""

import io
import zipfile
from importlib import metadata

from autograder.course import HISTORY, PACKAGE, Course, files_by_name
from autograder.storage import zipped

Files = dict[str, bytes]  # by the path within a course folder
BASE = f"{HISTORY}/as-shipped.zip"  # what the instructor's edits are told apart from
VERSION = f"{HISTORY}/version.txt"
UNRECORDED = "1.1.0"  # the last release that wrote neither
DISTRIBUTION = "overfit-course"
CONTAINERFILE = PACKAGE / "container" / "Containerfile"
_NOT_CONTENT = {"autograder/bank/__init__.py", "autograder/bank/demo.toml"}

_PYTEST = """\
[pytest]
# `pytest FILE` runs a file of checks on the reference solution.
addopts = -p autograder.check_files
testpaths = overfit_utils/checks autograder/checks
"""
_README = """\
# Course folder

**This folder holds solutions and hidden checks. Keep it private.** Students get one file,
`dist/<assignment>/<assignment>.ipynb`. The manual is the `docs/` folder of the project.

| For each assignment | Run |
|---|---|
| make the students' notebook | `overfit build ASSIGNMENT` |
| read the class list, from your LMS's sheet of grades | `overfit roster SHEET` |
| unpack the LMS's download into `submitted/` | `overfit collect ASSIGNMENT ZIP` |
| grade the exercises | `nbgrader autograde ASSIGNMENT` |
| do that on macOS or Windows | `overfit container nbgrader autograde ASSIGNMENT` |
| mark the written answers | `overfit mark ASSIGNMENT` |
| write the grades and feedback to upload | `overfit handback ASSIGNMENT SHEET` |
| see what the class misunderstood | `overfit report ASSIGNMENT` |

| To | Edit or run |
|---|---|
| set the name, due dates, late policy, limits and waivers | `course.toml` |
| change a statement or a solution | `source/` |
| change hints and public checks | `overfit_utils/checks/` |
| change hidden checks, and the answers that test them | `autograder/checks/`, `autograder/bank/` |
| change the quizzes' questions | `autograder/questions/` |
| make a shorter homework, or add an exercise | `overfit compose`, `overfit add` |
| take a new release's content, keeping your edits | `overfit upgrade` |
| see the other commands | `overfit --help` |

Back up the whole folder. Your marks are in `gradebook.db`, and the commands keep their own records
in `history/`.
"""


def installed_version() -> str:
    return metadata.version(DISTRIBUTION)


def version_of(course: Course) -> str | None:
    """The release whose content the folder has. A clone of the project has none."""
    if (course.root / VERSION).is_file():
        return (course.root / VERSION).read_text().strip()
    return UNRECORDED if course.needs_upgrade else None


def shipped_content() -> Files:
    """All that an instructor edits and a later release may change. Settings are theirs alone."""
    bundled = Course.bundled()
    folders = {
        "source": files_by_name(bundled.root / "source"),
        "overfit_utils": bundled.content_files(),
        "autograder/checks": files_by_name(bundled.hidden_checks),
        "autograder/bank": files_by_name(bundled.bank),
        "autograder/questions": files_by_name(bundled.questions),
    }
    paths = {
        f"{top}/{name}": path for top, files in folders.items() for name, path in files.items()
    }
    paths["nbgrader_config.py"] = bundled.root / "nbgrader_config.py"
    paths[CONTAINERFILE.name] = CONTAINERFILE
    content = {name: path.read_bytes() for name, path in paths.items() if name not in _NOT_CONTENT}
    return content | {"README.md": _README.encode(), "pytest.ini": _PYTEST.encode()}


def record_of(content: Files) -> Files:
    return {BASE: zipped(content), VERSION: f"{installed_version()}\n".encode()}


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        return {name: files.read(name) for name in files.namelist()}
