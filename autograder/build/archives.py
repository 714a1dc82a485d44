"""The two zips of an assignment. Equal inputs give equal bytes."""

import io
import json
import sys
import zipfile
from pathlib import Path

from autograder.build.pins import pinned_requirements
from autograder.course import PACKAGE, SETTINGS_FILE, Course, files_under
from autograder.intake.files import OTTER_PLACEHOLDER

Contents = dict[str, str | bytes]
_GRADESCOPE = PACKAGE / "platforms" / "gradescope"
_SCRIPTS = ["setup.sh", "run_autograder"]
_GRADER = ["intake", "runner", "grading", "platforms/gradescope"]

_STUDENT_README = """\
# {course}: {name}

Open `{name}.ipynb` from this folder and run its first cell, which installs what you lack.
You need Python 3.11 or newer, with JupyterLab or VS Code.

On Colab: upload the notebook (File, Upload notebook), drag `student.zip` into the Files panel,
and run the first cell.

Hand in the saved `{name}.ipynb`.
"""
_OTTER_TEST = '''\
"""Lets `otter check` and `otter.Notebook().check` run the public checks."""

from otter.test_files import test_case

OK_FORMAT = False
name = "{name}"


@test_case(points=1)
def test_public_checks(env):
    from overfit_utils.checking.render import as_text
    from overfit_utils.notebook import run_public_checks

    outcome = run_public_checks("{name}", env, "none")
    if not outcome.passed:
        raise AssertionError(as_text(outcome))
'''


def student_zip(course: Course, name: str) -> bytes:
    """The notebook, the library, and Otter's wrappers round the public checks."""
    contents: Contents = {
        f"{name}.ipynb": course.notebook("release", name).read_bytes(),
        "README.md": _STUDENT_README.format(course=course.settings.name, name=name),
        "requirements.txt": (course.library / "requirements.txt").read_bytes(),
    }
    for exercise in course.source(name).exercises:
        contents[f"tests/{exercise}.py"] = _OTTER_TEST.format(name=exercise)
    return _zip(contents | _folder(course.library, "overfit_utils"))


def autograder_zip(course: Course, name: str) -> bytes:
    """A course folder with the grader in it, for both Gradescope and `otter run`."""
    plugin = {"autograder.platforms.otter.CoursePlugin": {"assignment": name}}
    shown = course.settings.gradescope.hidden_checks != "hidden"
    contents: Contents = {
        **{file: (_GRADESCOPE / file).read_text() for file in [*_SCRIPTS, "fetch_python.py"]},
        "assignment.txt": name,
        "python-version.txt": f"{sys.version_info.major}.{sys.version_info.minor}",
        "requirements.txt": pinned_requirements(course),
        SETTINGS_FILE: (course.root / SETTINGS_FILE).read_bytes(),
        "otter_config.json": json.dumps({"plugins": [plugin], "show_hidden": shown}),
        "tests/README.md": "Otter needs this folder. The checks are in autograder/checks.\n",
        f"files/{OTTER_PLACEHOLDER}": '"""Gets Otter to the plugin when it sees no notebook."""\n',
    }
    # With every released notebook, an upload for another assignment is recognised as such.
    for other in course.names:
        for stage in ["release", "source"] if other == name else ["release"]:
            if (path := course.notebook(stage, other)).exists():
                contents[f"{stage}/{other}/{path.name}"] = path.read_bytes()
        contents[f"source/{other}/.keep"] = ""
    for path in [*PACKAGE.glob("*.py"), PACKAGE / "platforms" / "__init__.py"]:
        contents[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    for part in _GRADER:
        contents |= _folder(PACKAGE / part, f"autograder/{part}")
    contents |= _folder(course.hidden_checks, "autograder/checks")
    return _zip(contents | _folder(course.library, "overfit_utils"))


def _folder(folder: Path, prefix: str) -> Contents:
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for path in files_under(folder)
    }


def _zip(contents: Contents) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in sorted(contents):
            entry = zipfile.ZipInfo(name, date_time=(2027, 1, 1, 0, 0, 0))
            entry.create_system = 3  # Unix, or the mode is ignored
            entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(entry, contents[name], zipfile.ZIP_DEFLATED)
    return file.getvalue()
