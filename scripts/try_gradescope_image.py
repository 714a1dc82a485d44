"""Runs each assignment's real zip in a container with the limits of Gradescope's default tier.

    .venv/bin/python -m scripts.try_gradescope_image [--engine podman] [--base IMAGE]

`setup.sh` builds one image, which is kept. The limits are shown to hold. Then `run_autograder`
grades each solution, and answers that take too much memory, without Landlock or user namespaces.
"""

import argparse
import compileall
import json
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from autograder.build.archives import autograder_zip
from autograder.container.engine import Engine, mount
from autograder.content import Files, unzipped
from autograder.course import Course
from autograder.errors import CourseError
from autograder.runner.process import TOO_MUCH_MEMORY
from autograder.settings import MB
from autograder.storage import digest, write_all
from autograder.synthetic.notebooks import filled_in, reference_answers, saved

MEMORY_MB, CPUS = 768, 0.5
MOST_CPU_SECONDS = 60
LIMITS = [f"--memory={MEMORY_MB}m", f"--memory-swap={MEMORY_MB}m", f"--cpus={CPUS}"]
PYTHON = "/opt/overfit/bin/python"
SCRIPTS = Path(__file__).resolve().parent
HOGS = {
    "a list that grows": "rows = []\n    while True:\n        rows.append(bytearray(b'x') * 2**20)",
    "one array of 2 GB": "return np.ones(2**28)",
}
_READ_BY_SETUP = ["setup.sh", "fetch_python.py", "python-version.txt", "requirements.txt"]
_DEFINITION = b"""\
ARG BASE
FROM ${BASE}
COPY source /autograder/source
RUN bash /autograder/source/setup.sh && rm -r /autograder/source
"""
_HARNESS = f"""
mkdir -p /autograder && cp -R --preserve=timestamps /trial/. /autograder
install /autograder/source/run_autograder /autograder
{PYTHON} /scripts/without_landlock.py /autograder/run_autograder >&2
{PYTHON} /scripts/cgroup_usage.py && cat /autograder/results/results.json
"""
_BUSY = """
import time
while time.process_time() < 0.2: pass
wall, cpu = time.monotonic(), time.process_time()
while time.monotonic() < wall + 5: pass
print((time.process_time() - cpu) / (time.monotonic() - wall))
"""


@dataclass
class Tier:
    """Containers of one image, under the limits."""

    engine: Engine
    image: str

    def run(self, *command: str, mounts: tuple[str, ...] = ()) -> subprocess.CompletedProcess[str]:
        options = [*LIMITS, *mounts, f"--entrypoint={command[0]}"]
        whole = self.engine.offline(*options, self.image, *command[1:])
        return subprocess.run(whole, stdout=subprocess.PIPE, text=True)

    def show_limits_hold(self) -> None:
        under, over = (
            self.run(PYTHON, "-c", f"bytearray(b'x') * {size * MB}").returncode
            for size in (MEMORY_MB - 50, MEMORY_MB + 10)
        )
        if (under, over) != (0, 128 + signal.SIGKILL):
            raise CourseError(f"The memory limit does not hold: statuses {under} and {over}.")
        share = float(self.run(PYTHON, "-c", _BUSY).stdout)
        print(f"A process of {MEMORY_MB - 50} MB ran, and one of {MEMORY_MB + 10} MB was killed.")
        print(f"A busy loop got {share:.2f} of a CPU.")
        if share > CPUS * 1.05:
            raise CourseError("The CPU limit does not hold.")

    def grade(self, source: Files, notebook: bytes) -> tuple[dict[str, Any], dict[str, float]]:
        """Gradescope's results, and what the container used."""
        with tempfile.TemporaryDirectory() as folder:
            top = Path(folder).resolve()
            write_all({top / "source" / name: content for name, content in source.items()})
            write_all({top / "submission" / "work.ipynb": notebook})
            compileall.compile_dir(top / "source", quiet=1)  # as setup.sh does
            places = {top: "/trial", SCRIPTS: "/scripts"}
            mounts = tuple(mount(path, inside, writable=False) for path, inside in places.items())
            done = self.run("bash", "-ec", _HARNESS, mounts=mounts)
        if done.returncode:
            raise CourseError(f"The container ended with status {done.returncode}.")
        used, results = done.stdout.split("\n", 1)
        return json.loads(results), json.loads(used)


def build_image(engine: Engine, base: str, source: Files) -> str:
    """Other files of the zip may change without a new build, since each run brings its own."""
    parts = [base.encode(), _DEFINITION, *(source[name] for name in _READ_BY_SETUP)]
    image = f"localhost/overfit-gradescope:{digest(parts)[:12]}"
    if not engine.has(image):
        files = {f"source/{name}": content for name, content in source.items()}
        engine.build(image, base, files | {"Containerfile": _DEFINITION})
    return image


def trials(course: Course) -> Iterator[tuple[str, str, bytes, float]]:
    """A label, the assignment, the notebook, and the points that it should lose."""
    for name in course.names:
        yield "the solution", name, course.notebook("solutions", name).read_bytes(), 0
    for name, (label, body) in product([course.names[0], course.names[-1]], HOGS.items()):
        exercise, task = list(course.assignment(name).exercises.items())[-1]
        hog = {exercise: f"def {exercise}(*arguments, **options):\n    {body}\n"}
        notebook = filled_in(course, name, reference_answers(course, name) | hog)
        yield label, name, saved(notebook), task.points


def try_all(course: Course, engine: Engine, base: str) -> bool:
    sources = {name: unzipped(autograder_zip(course, name)) for name in course.names}
    tier = Tier(engine, build_image(engine, base, sources[course.names[0]]))
    tier.show_limits_hold()
    all_well = True
    for label, name, notebook, lost in trials(course):
        results, used = tier.grade(sources[name], notebook)
        most = sum(task.points for task in course.assignment(name).exercises.values())
        is_well = results.get("score") == most - lost and used["cpu_s"] < MOST_CPU_SECONDS
        is_well &= not used["killed"] and (TOO_MUCH_MEMORY.name in str(results)) == bool(lost)
        print(
            f"{name}, {label}: {results.get('score')} of {most:g}, {used['cpu_s']:.1f} s of CPU, "
            f"{used['peak_mb']:.0f} MB, {used['killed']} killed{'' if is_well else '  WRONG'}",
            flush=True,
        )
        all_well &= is_well
    return all_well


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", help="docker or podman; by default the one that runs")
    parser.add_argument("--base", default="docker.io/gradescope/autograder-base")
    options = parser.parse_args()
    try:
        if not try_all(Course.around(Path()), Engine.find(options.engine), options.base):
            sys.exit("A score was not the expected one, or the work did not fit the default tier.")
    except CourseError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
