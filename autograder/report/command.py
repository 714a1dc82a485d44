"""`overfit report`."""

import json
import os
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import msgspec

from autograder.course import Course
from autograder.errors import CourseError
from autograder.quiz.marks import read_marks
from autograder.report.predictions import misconceptions
from autograder.report.quiz import compare
from autograder.report.rubric import missed_items
from autograder.report.statistics import summarise
from autograder.result import Result, Status, needing_attention
from autograder.storage import write_whole
from autograder.templating import load_template
from autograder.term.advice import advice, needs
from autograder.term.gradebook import open_gradebook
from autograder.term.standings import Standing, read_standings
from autograder.terminal import say
from autograder.wording import listed, near


def report(course: Course, assignment: str, results: Path | None, target: Path | None) -> Path:
    """Write the page, from the gradebook or from a file of `results`, and return its path."""
    released = course.assignment(assignment)
    name = released.name
    standings, steps = ([], []) if results else _standings(course, name)
    entries = _from_json(results, name) if results else [_marked(s) for s in standings if s.result]
    if not entries and all(standing.status == "not submitted" for standing in standings):
        raise CourseError(f"{results or 'The gradebook'} has no graded submission of {name}.")
    waiting = {why: [s.student.label for s in whom] for why, whom in needs(standings).items()}
    if absent := [s.student.label for s in standings if s.status == "not submitted"]:
        waiting["Nothing handed in"] = absent
    attention = needing_attention({entry.submission: entry.attention for entry in entries})
    errors = [entry for entry in entries if entry.error]
    folder = (Path() if results else course.root) / "reports"
    target, similar = target or folder / f"{name}.html", folder / f"{name}-similar.html"
    quiz = read_marks(course, name) if standings else {}
    page = load_template(Path(__file__).with_name("page.html")).render(
        course=course.settings.name,
        assignment=name,
        titles={task.name: task.title for task in released.exercises.values()},
        errors=errors,
        waiting=attention | waiting,
        waived=[w for w in course.settings.waive if w.partition("::")[0] in released.exercises],
        similar=similar.is_file() and _link(similar, target),
        missed=missed_items(course, name, standings),
        quiz=quiz,
        comparison=compare(standings, quiz),
        standings=standings,
        misconceptions=misconceptions(course, entries),
        **summarise(entries),
    )
    write_whole(target, page.encode(errors="replace"))
    if results and errors:  # the gradebook's own advice names these
        attention["Could not be graded"] = [entry.submission for entry in errors]
    if unmarked := [student for student, share in quiz.items() if share is None]:
        attention["Quizzes to mark"] = unmarked
    lines = [f"{reason}: {listed(students)}" for reason, students in attention.items()] + steps
    say("\n".join([f"The report is in {near(target)}", *(lines or ["Nothing in it needs you."])]))
    return target


def _link(to: Path, page: Path) -> str:
    try:
        return quote(Path(os.path.relpath(to, page.parent)).as_posix())
    except ValueError:  # on another drive
        return to.resolve().as_uri()


def _from_json(path: Path, name: str) -> list[Result]:
    try:
        entries = msgspec.convert(json.loads(path.read_bytes()), list[Result])
    except (ValueError, msgspec.ValidationError) as error:
        raise CourseError(f"{path} is not the output of `overfit grade --json`: {error}.") from None
    # A file that could not be read has no assignment, and may well be meant for this one.
    mine = any(entry.assignment == name for entry in entries)
    return [entry for entry in entries if mine and entry.assignment in (name, None)]


def _standings(course: Course, name: str) -> tuple[list[Standing], list[str]]:
    """With the advice on them."""
    with open_gradebook(course) as book:
        book.require()
        standings = read_standings(book, [name])
        return standings, advice(book, standings).lines()


def _marked(standing: Standing) -> Result:
    """The automatic result, with what a marker has made of it. Extra credit is left out."""
    assert standing.result is not None
    entry = replace(standing.result, submission=standing.student.label, exercises={})
    for name, exercise in standing.result.exercises.items():
        if (mark := standing.parts[name].by_hand) is not None:
            status: Status = (
                "passed" if mark >= exercise.max_score else "partial" if mark else "failed"
            )
            mistakes = [] if status == "passed" else exercise.mistakes
            exercise = replace(exercise, score=mark, status=status, mistakes=mistakes, faults=[])
        entry.exercises[name] = exercise
    # Unreadable work stays out of the figures, unless a marker has given it some points.
    is_settled = standing.status == "graded" and not (entry.refusal and not standing.raw_score)
    return replace(entry, error=None) if is_settled else entry
