"""`overfit quiz`."""

import os
import shlex
from itertools import count
from pathlib import Path

import msgspec

from autograder.course import SETTINGS_FILE, Course
from autograder.errors import CourseError
from autograder.quiz.pages import render
from autograder.quiz.record import folder_of, read_record, record_path
from autograder.quiz.sheet import is_blank, scores_in, write_blank_sheet
from autograder.storage import write_all
from autograder.terminal import say
from autograder.wording import listed


def set_quiz(
    course: Course, assignment: str, folder: Path | None, *, redo: bool, jobs: int | None
) -> None:
    """Make a quiz for each student who has none. Those that may have been printed stay."""
    from autograder.grading.pool import Grader
    from autograder.quiz.papers import make_papers
    from autograder.quiz.students import enrolled, in_folder
    from autograder.quiz.templates import FOLDER, GENERAL_QUESTIONS, blueprint

    name = course.assignment(assignment).name
    plan, record = blueprint(course, name), read_record(course, name)
    students = in_folder(course, name, folder) if folder else enrolled(course, name)
    again = {student.id for student in students} if redo else set()
    kept = {s: p for s, p in record.papers.items() if s not in again or p.score is not None}
    waiting = [student for student in students if student.id not in kept]
    with Grader(course, jobs, secret=[s.work for s in students if s.work]) as grader:
        made = make_papers(course, name, plan, waiting, [p.code for p in kept.values()], grader)
    out = folder_of(course, name)
    sheet = out / "marks.csv"
    in_use = not is_blank(sheet, record.papers)
    record.papers = dict(sorted((kept | made).items()))
    write_all(
        {
            out.parent / ".gitignore": "# Keys, and students' work and marks.\n*\n",
            out / "quizzes.html": render("page.html", course, name, record.papers),
            out / "key.html": render("key.html", course, name, record.papers),
            record_path(course, name): msgspec.json.encode(record),
        }
    )
    if in_use and made:
        sheet = next(p for n in count(2) if not (p := out / f"marks-{n}.csv").exists())
        write_blank_sheet(sheet, made)
    elif not in_use:
        write_blank_sheet(sheet, record.papers)

    say(f"Quizzes made: {len(made)}.")
    if kept:
        reason = (
            "they are marked or their students were not among these"
            if redo
            else "they may be printed. --redo makes them again"
        )
        say(f"Quizzes kept as they were: {len(kept)}, since {reason}.")
    if general := [student for student, paper in made.items() if paper.why_general]:
        say(f"No usable code, so a general question instead (the key says why): {listed(general)}.")
    if not plan.probes:
        say(f"No question is on the student's own code: {FOLDER}/ has none for these exercises.")
    if len(plan.general) < GENERAL_QUESTIONS:
        say(f"The quiz is short. General questions that suit it: {len(plan.general)}.")
    if course.settings.hidden_seed == Course.bundled().settings.hidden_seed:
        say(
            f"The hidden_seed in {SETTINGS_FILE} is the published one, so students could work out "
            "their keys. Set quizzes in a folder made by `overfit init`, which has its own."
        )
    if in_use and made:
        say(f"You have written in marks.csv, so it stays. The new quizzes are in {sheet.name}.")
    out, sheet = (Path(os.path.relpath(path)) for path in (out, sheet))
    say(f"Print {out / 'quizzes.html'} from a browser. The key is {out / 'key.html'}.")
    command = shlex.join(["overfit", "quiz", name, "--marks", str(sheet)])
    say(f"Afterwards fill in each student's answers or score in {sheet}, and run `{command}`.")


def take_marks(course: Course, assignment: str, sheet: Path) -> bool:
    """Record the marks in `sheet`, and return whether every quiz now has one."""
    name = course.assignment(assignment).name
    record = read_record(course, name)
    if not record.papers:
        raise CourseError(f"No quiz has been set on {name}. Run `overfit quiz {name}` first.")
    scores = scores_in(sheet, record.papers)
    changed = []
    for student, score in scores.items():
        paper = record.papers[student]
        changed += [student] * (paper.score not in (None, score))
        paper.score = score
    write_all({record_path(course, name): msgspec.json.encode(record)})
    shares = [p.score / len(p.questions) for p in record.papers.values() if p.score is not None]
    mean = f", with a mean of {sum(shares) / len(shares):.0%}" if shares else ""
    say(f"Quizzes marked: {len(shares)} of {len(record.papers)}{mean}.")
    if changed:
        say(f"An earlier mark was changed: {listed(changed)}.")
    if waiting := [student for student, paper in record.papers.items() if paper.score is None]:
        say(f"Not marked yet: {listed(waiting)}. Give a score of 0 if an absence should count.")
    say(f"Next, run `overfit report {name}`.")
    return not waiting
