"""`overfit explain`: why one submission got its score on one exercise."""

import textwrap
from pathlib import Path

from autograder.course import Course
from autograder.errors import CourseError
from autograder.grading.jobs import Submission
from autograder.grading.pool import Grader
from autograder.terminal import say
from overfit_utils.checking.outcomes import CheckOutcome

MOST_CALLS = 12  # of one check


def explain(course: Course, path: Path, exercise: str, assignment: str | None) -> None:
    """Print each check's verdict, points, calls, results and prints."""
    course.require_exercise(exercise)
    if not path.exists():
        raise CourseError(
            f"There is no {path}. Give the path of the work, such as submitted/STUDENT/ASSIGNMENT."
        )
    name = course.assignment(assignment).name if assignment else None
    with Grader(course, 1, secret=[path]) as grader:
        result = grader.run_one(Submission(str(path), path.absolute(), name, explain=exercise))
    if result.refusal:
        raise CourseError(f"{path}: {result.refusal}")
    if exercise not in result.exercises:
        raise CourseError(f"{path} answers {result.assignment}, which has no {exercise}.")
    graded = result.exercises[exercise]
    outcome = graded.outcome
    total = sum(check.points for check in outcome.checks if check.counts) or 1
    say("\n".join([f"{exercise}: {graded.standing}", *result.repairs, outcome.summary]).rstrip())
    for mistake in dict.fromkeys(c.mistake for c in outcome.checks if c.mistake and c.counts):
        say(f"[{mistake.name}] {mistake.advice}")
    for check in outcome.checks:
        worth = "gate" if check.gate else f"{graded.max_score * check.points / total:.2g} points"
        say(f"\n{check.state}: {check.title} ({worth})\n  {exercise}::{check.name}")
        say(textwrap.indent("\n".join(_details(check)), "  "))
    say(f"\n{outcome.reckoning}".rstrip())


def _details(check: CheckOutcome) -> list[str]:
    lines = check.calls[:MOST_CALLS]
    lines += [f"... and {len(check.calls) - MOST_CALLS} more calls"] * (
        len(check.calls) > len(lines)
    )
    lines += filter(None, [*check.notes, check.seen, check.trace.rstrip()])
    if mistake := check.mistake:
        lines.append(f"[{mistake.name}, {mistake.seriousness or 'by its points'}] {mistake.advice}")
    return lines + ([textwrap.indent(check.case.code, "  ")] if check.case else [])
