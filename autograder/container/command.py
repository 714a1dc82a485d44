"""`overfit container`."""

import contextlib
import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from autograder.container import inside
from autograder.container.contents import DEFAULT_BASE, copy_package, image_files
from autograder.container.engine import Engine, has_terminal, mount
from autograder.container.paths import in_container, require_own_gradebook, translated
from autograder.course import Course
from autograder.errors import CourseError
from autograder.locking import HELD_OUTSIDE, sole_use
from autograder.terminal import say

IMAGE = "overfit-course"
_OVERFIT = ["python", "-P", "-c", "from autograder.cli import main; main('overfit')"]
_WITHOUT_GRADEBOOK = ["grade", "explain"]
_COULD_NOT_START = (125, 126, 127)  # the engines' own statuses


def run_in_container(
    course: Course, words: Sequence[str], program: str | None, base: str | None
) -> int:
    """Run an nbgrader or overfit command on the course, and return its exit status."""
    words = words[1:] if words and words[0] == "overfit" else words
    here = Path.cwd().resolve()
    arguments, outside = translated(words[1:], course.root, here)
    changes_course = bool(words) and words[0] not in _WITHOUT_GRADEBOOK
    if changes_course:
        require_own_gradebook(course)
    files = image_files(course)
    engine = Engine.find(program)
    image = engine.image(IMAGE, base or DEFAULT_BASE, files)
    if not words:
        say(f"{image} is ready. Next: `overfit container nbgrader autograde ASSIGNMENT`.")
        return 0

    # Every engine shares the user's own folders with its virtual machine, though not all others.
    cache = platformdirs.user_cache_path("overfit") / "container"
    (cache / "home").mkdir(mode=0o700, parents=True, exist_ok=True)
    cache = cache.resolve()
    with (
        sole_use(course.root) if changes_course else contextlib.nullcontext(),
        tempfile.TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as code,
    ):
        copy_package(Path(code))
        command = engine.offline(
            *_privileges(),
            *["--interactive", "--tty"] * has_terminal(),
            mount(Path(code), inside.CODE, writable=False),
            mount(cache / "home", inside.HOME, writable=True),
            mount(course.root, in_container(course.root), writable=True),
            *(mount(path, in_container(path), writable=False) for path in sorted(outside)),
            f"--workdir={in_container(here)}",
            f"--env=PYTHONPATH={inside.CODE}",
            f"--env={HELD_OUTSIDE}=1",
            "--env=PYTHONUTF8=1",
            "--entrypoint=python",
            image,
            *["-P", "-m", inside.__name__, str(_umask())],
            *([] if words[0] == "nbgrader" else _OVERFIT),
            words[0],
            *arguments,
        )
        status = _wait_for(command)
    if status in _COULD_NOT_START:
        raise CourseError(
            "The container could not be started, so nothing was run. The lines above say why. If "
            "they name a folder, move it into your home folder, or share it in Docker's settings."
        )
    return status


def _privileges() -> list[str]:
    return [
        "--user=0:0",
        "--userns=host",  # a remapped root could not write the user's files
        "--security-opt=no-new-privileges",
        "--cap-drop=ALL",
        *(f"--cap-add={name.upper()}" for name in inside.CAPABILITIES),
    ]


def _umask() -> int:
    os.umask(mask := os.umask(0o077))
    return mask or 0o022  # Windows has none


def _wait_for(command: list[str]) -> int:
    """Ctrl-C reaches the container too, which needs its mounts until it has stopped."""
    process = subprocess.Popen(command)
    while process.returncode is None:
        with contextlib.suppress(KeyboardInterrupt):
            process.wait()
    return process.returncode
