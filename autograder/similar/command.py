"""`overfit similar`."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from autograder.class_folders import HandedIn, list_submissions
from autograder.course import Course
from autograder.errors import CourseError, Ungradable
from autograder.similar.evidence import tabulate
from autograder.similar.matches import find_matches
from autograder.similar.page import render_page
from autograder.similar.work import Reader
from autograder.storage import write_whole
from autograder.terminal import say, show_table, track
from autograder.wording import near

ROWS_SHOWN = 30


def similar(
    course: Course, assignment: str, folder: Path | None, earlier: Sequence[Path], *, as_json: bool
) -> bool:
    """Write the page and print the matches. Returns whether every submission could be read."""
    released = course.assignment(assignment)
    name = released.name
    if folder is None and not (course.root / "submitted").is_dir():
        raise CourseError("Nothing has been collected. Run `overfit collect`, or use --from.")
    this_term = _handed_in(course, name, folder or course.root / "submitted")
    before = [
        replace(old, id=f"{term}/{old.id}", teams=frozenset(f"{term}/{t}" for t in old.teams))
        for term in dict.fromkeys(earlier)
        for old in _handed_in(course, name, term)
    ]
    reader, works, unread = Reader(course, released), [], {}
    everybody = [*this_term, *before]
    for i, handed_in in enumerate(track(everybody, len(everybody), "Reading")):
        try:
            works.append(replace(reader.submission(handed_in), in_class=i < len(this_term)))
        except Ungradable as problem:
            unread[handed_in.id] = str(problem)
    compared = sum(work.in_class for work in works)
    if not compared:
        who, why = next(iter(unread.items()))
        raise CourseError(f"No submission of {name} could be read. The first is {who}: {why}")
    works.append(reader.published())
    tables = tabulate(works)
    matches = find_matches(works, tables)

    in_course = Path.cwd().resolve().is_relative_to(course.root)
    target = (course.root if in_course else Path()) / "reports" / f"{name}-similar.html"
    page = render_page(course.settings.name, released, works, tables, matches, unread)
    write_whole(target, page.encode(errors="replace"))

    entries = [
        {
            "between": [works[match.first].id, works[match.second].id],
            "strength": round(match.strength, 1),
            "in": match.view,
            "parts": sorted(match.tasks, key=lambda task: -round(match.tasks[task], 6)),
        }
        for match in matches
    ]
    for who, why in unread.items():
        say(f"{who} was not compared: {why}", error=True)
    if as_json:
        print(json.dumps(entries, indent=2))
        return not unread
    if matches:
        rows = [
            [works[m.first].id, works[m.second].id, round(m.strength, 1), m.view]
            for m in matches[:ROWS_SHOWN]
        ]
        show_table(["Submission", "Resembles", "Strength", "In"], rows)
    say(f"Submissions compared: {compared}. Matches worth a look: {len(matches)}.")
    if matches:
        say(f"A match is not proof, and no grade has changed. Next: read them in {near(target)}")
    else:
        say(f"The page is in {near(target)}")
    return not unread


def _handed_in(course: Course, name: str, folder: Path) -> list[HandedIn]:
    if found := list_submissions(course, name, folder):
        return found
    raise CourseError(f"{folder} has no submission of {name}.")
