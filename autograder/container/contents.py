"""What makes the container's grader the same as the one that is installed here.

The libraries go into the image. The package is on no registry, so a copy is mounted for each run.
"""

import shutil
import sys
from pathlib import Path

import overfit_utils
from autograder.content import CONTAINERFILE, DISTRIBUTION, installed_version
from autograder.course import HISTORY, PACKAGE, SETTINGS_FILE, Course
from autograder.libraries import pinned_requirements
from autograder.storage import write_whole

DEFAULT_BASE = "docker.io/library/python:{}.{}-slim".format(*sys.version_info)
# A wheel has these in `autograder/template`, and a clone at its top.
TEMPLATE = ["source", "release", "solutions", HISTORY, SETTINGS_FILE, "nbgrader_config.py"]


def image_files(course: Course) -> dict[str, bytes]:
    """All that the build sees. A folder that was never upgraded gets this release's definition."""
    course.require_libraries()
    own = course.root / CONTAINERFILE.name
    pins = pinned_requirements([DISTRIBUTION, *course.requirements]).splitlines(keepends=True)
    others = "".join(line for line in pins if not line.startswith(f"{DISTRIBUTION}=="))
    return {
        CONTAINERFILE.name: (own if own.is_file() else CONTAINERFILE).read_bytes(),
        "requirements.txt": others.encode(),
    }


def copy_package(target: Path) -> None:
    """Lay it out as a wheel does, however it was installed."""
    bundled = Course.bundled().root
    shutil.copytree(PACKAGE, target / PACKAGE.name)
    shutil.copytree(overfit_utils.ENGINE_FOLDER, target / overfit_utils.__name__)
    if not (template := target / PACKAGE.name / "template").exists():
        for name in TEMPLATE:
            copy = shutil.copytree if (bundled / name).is_dir() else shutil.copy
            copy(bundled / name, template / name)
    version = installed_version()
    write_whole(
        target / f"{DISTRIBUTION.replace('-', '_')}-{version}.dist-info" / "METADATA",
        f"Metadata-Version: 2.1\nName: {DISTRIBUTION}\nVersion: {version}\n",
    )
