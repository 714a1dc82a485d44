"""`overfit init`: a course folder of one's own, from this release or from last term's."""

import secrets
from pathlib import Path

import tomlkit

from autograder.content import BASE, VERSION, Files, record_of, shipped_content
from autograder.course import HISTORY, SETTINGS_FILE, Course, files_by_name
from autograder.errors import CourseError
from autograder.storage import write_all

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
/handback/
/marking/
/gradebook.db*
/grades*.csv
/totals*.csv
"""
_GENERATED = ["release", "solutions", f"{HISTORY}/releases"]
# Listed one by one, so that nothing of a student's can come along.
_CARRIED_FOLDERS = ["source", "overfit_utils", "autograder/checks", "autograder/bank", *_GENERATED]
_CARRIED_FOLDERS += ["autograder/questions"]
_CARRIED_FILES = ["nbgrader_config.py", "README.md", "pytest.ini", "Containerfile", BASE, VERSION]


def init(target: Path, *, own_seed: bool = True) -> Course:
    """Copy the bundled course to `target`, which must be new or hold only hidden files."""
    bundled, content = Course.bundled(), shipped_content()
    files = content | record_of(content) | _files_in(bundled.root, _GENERATED)
    return _create(target, files, _settings(bundled), own_seed)


def next_term(target: Path, last_term: Path) -> tuple[Course, list[str]]:
    """Copy a course without its students, seed or due dates, and say what to look at."""
    if not (last_term / SETTINGS_FILE).is_file():
        raise CourseError(f"{last_term} is not a course folder: it has no {SETTINGS_FILE}.")
    old = Course(last_term)
    files = _files_in(old.root, _CARRIED_FOLDERS)
    files |= {n: (old.root / n).read_bytes() for n in _CARRIED_FILES if (old.root / n).is_file()}
    settings = _settings(old)
    for table in ("due", "excused"):
        for name in getattr(old.settings, table):
            del settings[table][name]
    notes = ["It has a new seed, and no students, grades or due dates."]
    if old.settings.waive:
        notes.append(f"Last term's waivers still stand: {', '.join(old.settings.waive)}.")
    if files.get("nbgrader_config.py") != shipped_content()["nbgrader_config.py"]:
        notes.append(
            "You had edited nbgrader_config.py. If it names an exchange or a gradebook, choose "
            f"new ones or a new `id` in {SETTINGS_FILE}, or last term's work will be collected."
        )
    course = _create(target, files, settings, own_seed=True)
    return course, notes + ["Run `overfit upgrade` there first."] * course.needs_upgrade


def _create(target: Path, files: Files, settings: tomlkit.TOMLDocument, own_seed: bool) -> Course:
    if target.exists() and (not target.is_dir() or any(target.glob("[!.]*"))):
        raise CourseError(f"{target} exists and is not an empty folder. Choose a new one.")
    if own_seed:
        settings["hidden_seed"] = secrets.randbits(62)
    ignored = target / ".gitignore"
    files[ignored.name] = (ignored.read_bytes() if ignored.exists() else b"") + _IGNORED.encode()
    files[SETTINGS_FILE] = tomlkit.dumps(settings).encode()
    write_all({target / name: content for name, content in files.items()})
    return Course(target)


def _settings(course: Course) -> tomlkit.TOMLDocument:
    return tomlkit.parse((course.root / SETTINGS_FILE).read_text(encoding="utf-8-sig"))


def _files_in(root: Path, folders: list[str]) -> Files:
    return {
        f"{folder}/{name}": path.read_bytes()
        for folder in folders
        for name, path in files_by_name(root / folder).items()
    }
