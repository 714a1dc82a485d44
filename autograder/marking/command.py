"""`overfit mark`: merges whatever marks have been saved, and then makes the pages afresh."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.course import Course
from autograder.errors import CourseError
from autograder.marking import merge, returned
from autograder.marking.cards import cards_for
from autograder.marking.edits import Mark, latest
from autograder.marking.gradebook import GradebookMarks
from autograder.marking.pages import Pages
from autograder.marking.rubric import follow_scheme, scheme_total
from autograder.marking.scheme import Question, read_questions
from autograder.marking.store import Sharing, Store, folder_of
from autograder.marking.summary import shortened, show_progress, what_to_settle
from autograder.storage import write_all
from autograder.terminal import say
from autograder.wording import counted, listed, near


@dataclass
class Request:
    files: list[Path] = field(default_factory=list)
    markers: str | None = None  # with commas between. None keeps the last choice.
    shared_by: Sharing | None = None
    with_names: bool = False


@dataclass
class Done:
    all_well: bool
    page_to_open: Path | None  # where it is the instructor's turn to mark


def mark(course: Course, name: str, book: GradebookMarks, request: Request) -> Done:
    questions = _questions(course, name, book)
    points = {question: book.scripts[0].entries[question].points for question in questions}
    scripts = [replace(s, entries={q: s.entries[q] for q in questions}) for s in book.scripts]
    folder = folder_of(course.root, name)
    store = Store.read(folder)
    former_markers = store.markers
    _share(store, request)
    files, problems = returned.gather(store, name, folder, request.files)

    in_formgrader = merge.notice_changes(store, scripts)
    for question in questions.values():
        follow_scheme(store, question, points[question.name])
    brought = returned.absorb(store, files)
    new = {edit.id for edits in brought.values() for edit in edits}
    outcomes = merge.outcomes_of(store, scripts, new)
    changed = [outcome for outcome in outcomes if outcome.after != outcome.before]
    cards = cards_for(store, list(questions), scripts, outcomes)
    pages = Pages(name, store, questions, points, cards, request.with_names)
    written: dict[Path, str | None] = {folder / pages.file_name(m): None for m in former_markers}
    written |= {folder / pages.file_name(m): pages.render(m) for m in ["", *store.markers]}

    for outcome in changed:
        book.enter(outcome.student, outcome.question, outcome.after)
    # The marks are stored before the gradebook is told, and what it holds only afterwards,
    # so that the next run can finish one that was interrupted anywhere.
    store.write(folder)
    book.commit()
    merge.remember(store, outcomes)
    store.write(folder)
    write_all(written)

    current = {edit.id for edit in latest([*store.items, *store.marks])}
    for path, edits in brought.items():
        marks = sum(isinstance(edit, Mark) for edit in edits if edit.id in current)
        items = sum(edit.id in current for edit in edits) - marks
        rubric = f" and {counted(items, 'change')} to the rubric" * bool(items)
        if marks or items:
            say(f"Merged {counted(marks, 'mark')}{rubric} from {near(path)}.")
    if changed:
        say(f"The gradebook was updated for {counted(len(changed), 'answer')}.")
    elif files and not brought:
        say("There are no new marks: those that were saved had been merged before.")
    _list("Kept as changed in the formgrader:", shortened([*map(", ".join, in_formgrader)]))
    for question in questions.values():
        if (total := scheme_total(question)) not in (0, worth := points[question.name]):
            say(f"{question.name}: its scheme adds up to {total:g}, and is scaled to {worth:g}.")
    show_progress(questions, outcomes)
    if book.not_graded:
        students = listed(book.not_graded)
        problems.append(f"Run `nbgrader autograde {name}`: there is no graded work of {students}.")
    unsettled = what_to_settle(store, questions, outcomes)
    _list("\nThese need you:", problems + shortened(unsettled))
    own_turn = _say_what_is_next(pages, folder, outcomes)
    page = folder / pages.file_name()
    return Done(not problems and not unsettled, page if own_turn and not brought else None)


def _questions(course: Course, name: str, book: GradebookMarks) -> dict[str, Question]:
    if not book.scripts:
        raise CourseError(f"Nothing is graded yet. Run `nbgrader autograde {name}`.")
    quoted = course.settings.limits.quoted_in
    questions = {
        question.name: replace(question, statement=quoted(question.statement))
        for question in read_questions(course.source(name)).values()
        if all(question.name in script.entries for script in book.scripts)
    }
    if not questions:
        raise CourseError(f"{name} has no written question to mark.")
    return questions


def _share(store: Store, request: Request) -> None:
    store.shared_by = request.shared_by or store.shared_by
    if request.markers is None:
        return
    store.markers = [name.strip() for name in request.markers.split(",") if name.strip()]
    for name in store.markers:
        if not re.fullmatch(r"\w[\w .@'-]{0,60}", name):
            raise CourseError(f"{name!r} cannot be part of a file's name. Use letters and digits.")
        if [other.casefold() for other in store.markers].count(name.casefold()) > 1:
            raise CourseError(f"Two markers are called {name}. Give each a name of their own.")


def _say_what_is_next(pages: Pages, folder: Path, outcomes: list[merge.Outcome]) -> bool:
    """Returns whether the instructor has something to do on their own page."""
    name, store = pages.assignment, pages.store
    states = {outcome.state for outcome in outcomes}
    if any(len(versions) > 1 for q in pages.questions for versions in store.rubric(q).values()):
        states.add("to settle")
    own, again = near(folder / pages.file_name()), f"run `overfit mark {name}` again"
    if store.markers and "to mark" in states:
        open_ = {(o.question, o.after.answer) for o in outcomes if o.state == "to mark"}
        say("\nSend each marker their page:")
        for marker in store.markers:
            cards = [
                (q, c.answer) for q in pages.cards for c in pages.cards[q] if c.marker == marker
            ]
            left = sum(card in open_ for card in cards)
            say(f"  {near(folder / pages.file_name(marker))}: {left} of {len(cards)} to mark")
        say(f"Put the files that they save in {near(folder)} or in Downloads, and {again}.")
    elif "to mark" in states:
        say(f"\nMark in {own}, press Save there, and {again}.")
    if "to settle" in states:
        say(f"\nSettle what is in doubt in {own}, press Save there, and {again}.")
    elif "to mark" not in states:
        say(
            f"\nEvery answer is marked. Next: `overfit handback {name} SHEET` for an LMS, or "
            f"`nbgrader generate_feedback {name}`."
        )
    return "to settle" in states or ("to mark" in states and not store.markers)


def _list(heading: str, lines: list[str]) -> None:
    if lines:
        say("\n  ".join([heading, *lines]))
