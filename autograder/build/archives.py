"""The two zips of an assignment. Equal inputs give equal bytes."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

from autograder.course import GRADER, PACKAGE, SETTINGS_FILE, Course, engine_files, files_under
from autograder.intake.files import OTTER_PLACEHOLDER
from autograder.libraries import pinned_requirements
from autograder.storage import zipped

Contents = dict[str, str | bytes]
_GRADESCOPE = PACKAGE / "platforms" / "gradescope"
_SCRIPTS = ["setup.sh", "run_autograder"]

_STUDENT_README = """\
# {course}: {name}

Open `{name}.ipynb` from this folder and run its first cell, which installs what you lack.
You need Python 3.11 or newer, with JupyterLab or VS Code.

On Colab: upload the notebook (File, Upload notebook), drag `student.zip` into the Files panel,
and run the first cell.

Hand in the saved `{name}.ipynb`. If it uses files of your own, hand in a zip of it and them.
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


def zip_of(course: Course, name: str, files: Mapping[str, bytes]) -> bytes:
    """`student.zip`: what `student_files` gave, with Otter's wrappers round the public checks."""
    contents: Contents = {
        "README.md": _STUDENT_README.format(course=course.settings.name, name=name)
    }
    contents |= files
    contents["requirements.txt"] = contents["overfit_utils/requirements.txt"]
    for exercise in course.source(name).exercises:
        contents[f"tests/{exercise}.py"] = _OTTER_TEST.format(name=exercise)
    return zipped(contents)


def autograder_zip(course: Course, name: str, pending: Mapping[Path, bytes] = {}) -> bytes:
    """A course folder with the grader in it, for both Gradescope and `otter run`.

    `pending` holds files of the course that are about to be written.
    """
    plugin = {"autograder.platforms.otter.CoursePlugin": {"assignment": name}}
    shown = course.settings.gradescope.hidden_checks != "hidden"
    contents: Contents = {
        **{file: (_GRADESCOPE / file).read_text() for file in [*_SCRIPTS, "fetch_python.py"]},
        "assignment.txt": name,
        "python-version.txt": f"{sys.version_info.major}.{sys.version_info.minor}",
        "requirements.txt": pinned_requirements(course.requirements),
        "otter_config.json": json.dumps({"plugins": [plugin], "show_hidden": shown}),
        "tests/README.md": "Otter needs this folder. The checks are in autograder/checks.\n",
        f"files/{OTTER_PLACEHOLDER}": '"""Gets Otter to the plugin when it sees no notebook."""\n',
    }
    contents |= {f"source/{other}/.keep": "" for other in course.names}
    own = [course.root / SETTINGS_FILE, course.releases / f"{name}.json"]
    own += files_under(course.root / "source" / name)
    # With every released notebook, an upload for another assignment is recognised as such.
    for path in own + [course.notebook("release", other) for other in course.names]:
        if path in pending or path.exists():
            contents[path.relative_to(course.root).as_posix()] = (
                pending.get(path) or path.read_bytes()
            )
    for path in [*PACKAGE.glob("*.py"), PACKAGE / "platforms" / "__init__.py"]:
        contents[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    for part in [*GRADER, "platforms/gradescope"]:
        contents |= _folder(PACKAGE / part, f"autograder/{part}")
    for inside, path in (course.content_files() | engine_files()).items():
        contents[f"overfit_utils/{inside}"] = path.read_bytes()
    return zipped(contents | _folder(course.hidden_checks, "autograder/checks"), _SCRIPTS)


def _folder(folder: Path, prefix: str) -> Contents:
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for path in files_under(folder)
    }
