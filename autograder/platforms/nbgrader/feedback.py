"""`generate_feedback`, and the formgrader's button for it."""

import fnmatch
import logging
from pathlib import Path

from nbgrader.converters import GenerateFeedback
from nbgrader.coursedir import CourseDirectory

from autograder.course import Course
from autograder.errors import CourseError
from autograder.feedback.page import Pages
from autograder.platforms.nbgrader.converter import CourseConverter
from autograder.storage import write_all
from autograder.term.advice import Step, advice
from autograder.term.gradebook import open_gradebook
from autograder.term.receipts import TIMESTAMP
from autograder.term.standings import settle
from autograder.terminal import track
from autograder.wording import counted

SECRET = "submission_secret.txt"


class CourseGenerateFeedback(CourseConverter, GenerateFeedback):
    def work(self) -> None:
        write_feedback(self.course, self.chosen(), self.coursedir, self.log)


def write_feedback(
    course: Course,
    names: list[str],
    folders: CourseDirectory,
    log: logging.Logger,
    *,
    releasing: bool = False,
) -> None:
    """Write the chosen students' pages afresh, take away those that are out of date."""
    wanted, excluded = folders.student_id, folders.student_id_exclude.split(",")
    written = 0
    with open_gradebook(course, url=folders.db_url) as book:
        standings = [
            standing
            for standing in settle(book, names)
            if standing.student.id not in excluded
            and (standing.student.id == wanted or fnmatch.fnmatchcase(standing.student.id, wanted))
        ]
        pages = {name: Pages(course, name) for name in {s.assignment for s in standings if s.parts}}
        for standing in track(standings, len(standings), "Writing feedback"):
            name, student = standing.assignment, standing.student.id
            target, graded = (
                book.places.folder(s, student, name) for s in ("feedback", "autograded")
            )
            if not standing.parts:
                Path(target, f"{name}.html").unlink(missing_ok=True)
                continue
            files: dict[Path, str | bytes] = {target / f"{name}.html": pages[name].of(standing)}
            for kept in (graded / TIMESTAMP, graded / SECRET):  # the exchange files it by these
                files[target / kept.name] = kept.read_bytes() if kept.is_file() else b""
            write_all(files)
            written += 1
        advised = advice(book, standings)
    if not written:
        step = Step.GRADE.line(advised.assignment if advised.step is Step.GRADE else names[0])
        raise CourseError(f"No feedback was written, since no grade is up to date. {step}")
    log.info("Wrote %s.", counted(written, "feedback page"))
    readable = (standing for standing in standings if standing.status != "unreadable")
    if unmarked := sum(part.score is None for s in readable for part in s.parts.values()):
        log.warning(
            '%s "not marked yet".',
            f"{counted(unmarked, 'answer')} {'says' if unmarked == 1 else 'say'}",
        )
    advised.log(log, *[Step.RELEASE] * releasing)
