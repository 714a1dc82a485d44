"""`overfit collect`."""

import itertools
import shutil
from datetime import datetime
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from autograder.course import Course
from autograder.errors import CourseError
from autograder.grading.fingerprint import submission_fingerprint
from autograder.intake.files import MAX_UNPACKED_MB, MB
from autograder.lms.download import Student, open_download, sort_by_student
from autograder.lms.times import submission_times
from autograder.platforms.nbgrader.standings import load_config, open_gradebook
from autograder.storage import write_whole
from autograder.terminal import say, show_table, track


def collect(course: Course, assignment: str, download: Path, sheet: Path | None) -> bool:
    """Copy each student's files to `submitted/`, and return whether every file found its place."""
    name = course.assignment(assignment).name
    folders = CourseDirectory(config=load_config(course))
    rows = []
    with open_download(download) as members:
        students, unassigned = sort_by_student(members)
        problems = [f"Could not tell whose this is: {member.path}" for member in unassigned]
        if not students:
            raise CourseError(
                "\n".join(
                    [
                        f"No file in {download} is named as Canvas or Moodle names them.",
                        *problems[:5],
                    ]
                )
            )
        times, notes = submission_times(students, course.settings, name, sheet)
        for student in track(students, len(students), "Collecting"):
            target = Path(folders.format_path(folders.submitted_directory, student.id, name))
            problems += _drop_oversized(student)
            outcome = _place(student, times.get(student.id), target)
            rows.append([student.id, student.name, str(times.get(student.id, "")), outcome])
    with open_gradebook(course, create=True) as book:
        for student in students:
            if not book.update_or_create_student(student.id).last_name:
                # The download does not say which part of a name is the family's.
                book.update_or_create_student(student.id, last_name=student.name)
    show_table(["Student", "Name", "Handed in (UTC)", "Collected"], sorted(rows))
    say("\n".join([*notes, f"Next: nbgrader autograde {name}"]))
    for problem in problems:
        say(problem, error=True)
    return not problems


def _drop_oversized(student: Student) -> list[str]:
    large = [path for path, member in student.files.items() if member.size > MAX_UNPACKED_MB * MB]
    return [
        f"Left out, as it is over {MAX_UNPACKED_MB} MB: {student.files.pop(p).path}" for p in large
    ]


def _place(student: Student, time: datetime | None, target: Path) -> str:
    draft = target.with_name(f".{target.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    for inside, member in student.files.items():
        (draft / inside).parent.mkdir(parents=True, exist_ok=True)
        (draft / inside).write_bytes(member.read())
    if not target.exists():
        outcome = "new"
        draft.rename(target)
    elif submission_fingerprint(draft) == submission_fingerprint(target):
        outcome = "unchanged"
        shutil.rmtree(draft)
    else:
        older = (target.with_name(f".{target.name}.earlier-{n}") for n in itertools.count(1))
        kept = target.rename(next(path for path in older if not path.exists()))
        outcome = f"replaced; the earlier work is in {kept.name}"
        draft.rename(target)
    if time:
        write_whole(target / "timestamp.txt", f"{time:%Y-%m-%d %H:%M:%S} UTC")
    return outcome
