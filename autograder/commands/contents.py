"""`overfit list`: the names that `compose` and `waive` take."""

from collections.abc import Sequence

from autograder.course import Course
from autograder.grading.jobs import Audit
from autograder.grading.pool import Grader
from autograder.terminal import say, show_table


def list_contents(course: Course, names: Sequence[str]) -> None:
    """The exercises and questions of each assignment named, and the checks of each exercise."""
    known = {exercise for name in course.names for exercise in course.source(name).exercises}
    exercises = [name for name in names if name in known]
    assignments = [name for name in names if name not in known]
    for name in course.select(assignments) if assignments or not exercises else []:
        tasks = course.source(name).tasks.values()
        show_table([name, "Points", ""], [[t.name, t.points, t.title] for t in tasks])
        say("")
    with Grader(course, 1, trusted=True) as grader:
        for audit, outcome in grader.run([Audit(exercise) for exercise in exercises]):
            total = sum(check.points for check in outcome.checks) or 1
            say(f"The checks of {audit.exercise}, public ones first:")
            for check in outcome.checks:
                worth = "gate" if check.gate else f"{check.points / total:.0%}"
                say(f"{worth:>6}  {audit.exercise}::{check.name}\n        {check.title}")
