"""`overfit grade`: notebooks in, scores out, with no gradebook."""

import json
import textwrap
from collections.abc import Sequence
from pathlib import Path

from autograder.course import Course
from autograder.errors import CourseError
from autograder.grading.folders import submissions_in
from autograder.grading.jobs import Submission
from autograder.grading.pool import Grader
from autograder.grading.result_cache import ResultCache
from autograder.result import Result, needing_attention
from autograder.terminal import say, show_table, track


def grade(
    course: Course,
    paths: Sequence[Path],
    assignment: str | None,
    *,
    as_json: bool,
    jobs: int | None,
    force: bool,
) -> bool:
    """Print the results, and return whether every submission could be graded."""
    name = course.assignment(assignment).name if assignment else None
    submissions = [found for path in paths for found in submissions_in(course, path, name)]
    if not submissions:
        raise CourseError(f"There is nothing to grade in {', '.join(map(str, paths))}.")
    results = _grade_all(course, submissions, jobs, force)
    if as_json:
        print(json.dumps([result.to_json() for result in results], indent=2))
    else:
        _show(results)
    for line, whose in needing_attention({r.submission: r.attention for r in results}).items():
        say(f"{line}: {', '.join(whose)}", error=True)
    for result in (result for result in results if result.error):
        say(f"{result.submission}: {result.error}", error=True)
    faults = (fault for r in results for e in r.exercises.values() for fault in e.faults[:1])
    for fault in list(dict.fromkeys(faults))[:3]:
        say(fault.rstrip(), error=True)
    return not any(result.error for result in results)


def _grade_all(
    course: Course, submissions: list[Submission], jobs: int | None, force: bool
) -> list[Result]:
    cache = ResultCache(course, submissions)
    results = {} if force else cache.current()
    stale = [job for job in dict.fromkeys(submissions) if job not in results]
    with Grader(course, jobs, secret=[job.path for job in stale]) as grader:
        grader.start(len(stale))
        if stale:
            cache.note_checks()  # while the libraries load
        for job, result in track(grader.run(stale), len(stale), "Grading"):
            results[job] = result
            cache.keep(job, result)
    return [results[job] for job in submissions]


def _show(results: list[Result]) -> None:
    if len(results) == 1 and not results[0].error:
        for line in results[0].repairs:
            say(line)
        for name, exercise in results[0].exercises.items():
            say(f"{name}: {exercise.standing}")
            if exercise.status != "passed":
                say(textwrap.indent(exercise.feedback, "    "))
        say("")
    show_table(
        ["Submission", "Assignment", "Score", "Out of", "Mistakes"],
        [[r.submission, r.assignment or "", r.score, r.max_score, summary(r)] for r in results],
    )


def summary(result: Result) -> str:
    """A few words on what went wrong in a submission."""
    exercises = result.exercises.values()
    words = list(dict.fromkeys(name for exercise in exercises for name in exercise.mistakes))
    if skipped := sum(exercise.status == "not_attempted" for exercise in exercises):
        words.append(f"{skipped} not attempted")
    return "NEEDS YOU" if result.error else ", ".join(words)
