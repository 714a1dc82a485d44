"""`overfit init`: a course folder of one's own."""

import re
import secrets
import shutil
from pathlib import Path

from autograder.course import SETTINGS_FILE, Course
from autograder.errors import CourseError

_IGNORED = """\
__pycache__/
.ipynb_checkpoints/
.venv/
/dist/
# Students' work and grades.
/submitted/
/autograded/
/feedback/
/exchange/
/reports/
/gradebook.db*
/grades*.csv
"""
_README = """\
# Course folder

**This folder holds solutions and hidden checks. Keep it private.** Students get
`dist/<assignment>/student.zip`, or the same through nbgrader's exchange.

| To | Edit or run |
|---|---|
| set the name, due dates, late policy and limits | `course.toml` |
| change a statement or a solution | `source/` |
| change hints and public checks | `overfit_utils/checks/` |
| change hidden checks, and the answers that test them | `autograder/checks/`, `autograder/bank/` |
| make `release/`, `solutions/` and `dist/` | `overfit build` |
| grade what is in `submitted/` | `nbgrader autograde ASSIGNMENT` |
| see the other commands | `overfit --help` |
"""


def init(target: Path, *, own_seed: bool = True) -> Course:
    """Copy the bundled course to `target`, which must be new or hold only hidden files."""
    if target.exists() and (not target.is_dir() or any(target.glob("[!.]*"))):
        raise CourseError(f"{target} exists and is not an empty folder. Choose a new one.")
    bundled = Course.bundled()
    folders = {stage: bundled.root / stage for stage in ("source", "release", "solutions")}
    folders["overfit_utils"] = bundled.library
    folders["autograder/checks"] = bundled.hidden_checks
    folders["autograder/bank"] = bundled.bank
    for name, folder in folders.items():
        litter = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(folder, target / name, ignore=litter, copy_function=shutil.copyfile)
    shutil.copyfile(bundled.root / "nbgrader_config.py", target / "nbgrader_config.py")
    settings = (bundled.root / SETTINGS_FILE).read_text(encoding="utf-8")
    if own_seed:
        settings = re.sub(r"(?m)^(hidden_seed = )\d+", rf"\g<1>{secrets.randbits(62)}", settings)
    for name, text in {SETTINGS_FILE: settings, "README.md": _README}.items():
        (target / name).write_text(text, encoding="utf-8")
    with (target / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write(_IGNORED)
    return Course(target)
