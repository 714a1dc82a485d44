"""`overfit build`."""

import json
from collections.abc import Sequence

from autograder.build.archives import autograder_zip, student_zip
from autograder.build.lint import require_releasable
from autograder.build.notebooks import convert
from autograder.build.worked import SOLUTION_KEY, solution_fingerprint
from autograder.course import Course, files_under
from autograder.errors import CourseError
from autograder.grading.jobs import Audit, Trial
from autograder.grading.pool import Grader
from autograder.storage import write_whole
from autograder.terminal import say, track
from overfit_utils.checking.render import as_text


def build(course: Course, wanted: Sequence[str], check: bool) -> bool:
    """Build, or with `check` only compare. Returns whether the generated files are current."""
    names = course.select(wanted)
    for name in names:
        require_releasable(course, name)
    with Grader(course, trusted=True) as grader:
        grader.start(sum(len(course.source(name).exercises) for name in names))
        released = {name: convert(course, name, "release") for name in names}
        _require_full_marks(grader, names)
    unsolved = [name for name in names if not _solution_is_current(course, name)]
    if check:
        return _report_stale(course, released, unsolved)

    # Run every solution first, so that a failure leaves all the files as they were.
    steps = track(unsolved, len(unsolved), "Running the solutions")
    for name, notebook in {name: convert(course, name, "solutions") for name in steps}.items():
        write_whole(course.notebook("solutions", name), notebook)
    for name, notebook in released.items():
        write_whole(course.notebook("release", name), notebook)
    for name in names:
        write_whole(course.root / "dist" / name / "student.zip", student_zip(course, name))
        write_whole(course.root / "dist" / name / "autograder.zip", autograder_zip(course, name))
        say(f"Built {name}: release/, solutions/, dist/{name}/student.zip and autograder.zip")
    return True


def _require_full_marks(grader: Grader, names: list[str]) -> None:
    seeds = (grader.course.settings.hidden_seed,)
    trials = [
        Trial(name, task.name, task.source, seeds)
        for name in names
        for task in grader.course.source(name).exercises.values()
    ]
    problems = [
        f"The checks of {audit.exercise}: {problem}"
        for audit, found in grader.run([Audit(trial.exercise) for trial in trials])
        for problem in found
    ]
    for trial, (outcome,) in grader.run([] if problems else trials):
        if not outcome.passed or outcome.share < 1:
            faults = "".join(check.trace for check in outcome.faults)
            problems.append(
                f"{trial.assignment}, cell {trial.exercise}: the reference solution misses full "
                f"marks.\n{as_text(outcome, failures_only=True)}\n{faults}".rstrip()
            )
    if problems:
        raise CourseError("\n".join(sorted(problems)))


def _solution_is_current(course: Course, name: str) -> bool:
    try:
        worked = json.loads(course.notebook("solutions", name).read_bytes())
    except (FileNotFoundError, ValueError):
        return False
    return worked["metadata"].get(SOLUTION_KEY) == solution_fingerprint(
        course, name, worked["cells"]
    )


def _report_stale(course: Course, released: dict[str, bytes], unsolved: list[str]) -> bool:
    stale = [course.notebook("solutions", name) for name in unsolved]
    for name, notebook in released.items():
        path = course.notebook("release", name)
        if not path.is_file() or path.read_bytes().replace(b"\r\n", b"\n") != notebook:
            stale.append(path)
    for path in stale:
        say(f"{path.relative_to(course.root)} is stale. Run `overfit build`.", error=True)
    strays = [
        path
        for stage in ("release", "solutions")
        for path in files_under(course.root / stage)
        if path not in {course.notebook(stage, name) for name in course.names}
    ]
    for path in strays:
        say(f"{path.relative_to(course.root)} has no source. Delete it.", error=True)
    if not stale + strays:
        say("release/ and solutions/ are up to date.")
    return not stale + strays
