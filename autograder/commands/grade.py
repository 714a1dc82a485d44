"""`overfit grade`: notebooks in, scores out, with no gradebook."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import platformdirs

from autograder.course import Course
from autograder.errors import CourseError
from autograder.grading.fingerprint import course_fingerprint, digest, submission_fingerprint
from autograder.grading.jobs import Submission
from autograder.grading.pool import Grader
from autograder.intake.files import is_litter, printable
from autograder.storage import write_whole
from autograder.terminal import say, show_table, track

Entry = dict[str, Any]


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
    submissions = [found for path in paths for found in _submissions(course, path, name)]
    if not submissions:
        raise CourseError(f"There is nothing to grade in {', '.join(map(str, paths))}.")
    entries = _grade_all(course, submissions, jobs, force)
    if as_json:
        print(json.dumps(entries, indent=2))
    else:
        _show(entries)
    for entry in entries:
        if entry["error"]:
            say(f"{entry['submission']}: {entry['error']}", error=True)
    return not any(entry["error"] for entry in entries)


def _submissions(course: Course, path: Path, name: str | None) -> Iterator[Submission]:
    """Each file or folder in a folder is one submission. nbgrader's layout is understood."""
    handed_in = not path.is_dir() or (path / "timestamp.txt").exists()
    for own in [path] if handed_in else sorted(path.iterdir()):
        if own is not path and (is_litter(own.name) or own.is_symlink()):
            continue
        folders = [own / known for known in course.names if (own / known).is_dir()]
        if not folders:
            yield Submission(printable(str(own)), own.absolute(), name)
        for folder in folders:
            if name in (None, folder.name) and not folder.is_symlink():
                yield Submission(printable(str(folder)), folder.absolute(), folder.name)


def _grade_all(
    course: Course, submissions: list[Submission], jobs: int | None, force: bool
) -> list[Entry]:
    folder = platformdirs.user_cache_path("overfit") / "results"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    fingerprint = course_fingerprint(course)
    kept = {
        job: folder / digest([fingerprint, job.assignment or "", submission_fingerprint(job.path)])
        for job in submissions
    }
    stale = [job for job, file in kept.items() if force or not file.exists()]
    entries = {}
    with Grader(course, jobs, secret=[job.path for job in stale]) as grader:
        for job, result in track(grader.run(stale), len(stale), "Grading"):
            entries[job] = result.to_json()
            if not result.faulty:
                write_whole(kept[job], json.dumps(entries[job]))
    return [
        (entries.get(job) or json.loads(kept[job].read_bytes())) | {"submission": job.label}
        for job in submissions
    ]


def _show(entries: list[Entry]) -> None:
    if len(entries) == 1 and not entries[0]["error"]:
        for line in entries[0]["repairs"]:
            say(line)
        for name, exercise in entries[0]["exercises"].items():
            say(f"{name}: {exercise['score']:g} of {exercise['max_score']:g}")
            if exercise["status"] != "passed":
                say(textwrap.indent(exercise["feedback"], "    "))
        say("")
    show_table(
        ["Submission", "Assignment", "Score", "Out of", "Mistakes"],
        [
            [e["submission"], e["assignment"] or "", e["score"], e["max_score"], summary(e)]
            for e in entries
        ],
    )


def summary(entry: Entry) -> str:
    """A few words on what went wrong in a submission."""
    exercises = entry["exercises"].values()
    words = list(dict.fromkeys(name for exercise in exercises for name in exercise["mistakes"]))
    if skipped := sum(exercise["status"] == "not_attempted" for exercise in exercises):
        words.append(f"{skipped} not attempted")
    return "NEEDS YOU" if entry["error"] else ", ".join(words)
