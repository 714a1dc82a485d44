"""The commands that deal with the class and the LMS."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.common import Assignment, Assignments, finish

New = Annotated[bool, typer.Option("--new", help="Add any unknown student to the class.")]


def roster(
    file: Annotated[
        Path, typer.Argument(help="Canvas's gradebook export, Moodle's worksheet, or a CSV.")
    ],
    new: New = False,
) -> None:
    """Say who is in the class."""
    from autograder.course import Course
    from autograder.lms.roster import roster
    from autograder.locking import sole_use

    with sole_use((course := Course.around(Path())).root):
        roster(course, file, new=new)


def collect(
    assignment: Assignment,
    download: Annotated[Path, typer.Argument(help="The zip from Canvas or Moodle, or its folder.")],
    times: Annotated[
        Path | None,
        typer.Option(help="Moodle's grading worksheet, or a CSV of student and timestamp."),
    ] = None,
    new: New = False,
    drafts: Annotated[bool, typer.Option("--drafts", help="Take Moodle's drafts as well.")] = False,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Take it even if it seems older, or another assignment's."),
    ] = False,
) -> None:
    """Sort a bulk download from Canvas or Moodle into submitted/."""
    from autograder.course import Course
    from autograder.lms.collect import collect
    from autograder.locking import sole_use

    with sole_use((course := Course.around(Path())).root):
        finish(
            collect(course, assignment, download, times, new=new, drafts=drafts, replace=replace)
        )


def zero(
    assignment: Assignment,
    students: Annotated[list[str], typer.Argument(help="Their id, login, email or LMS number.")],
) -> None:
    """Give 0 for a file that could not be read. New work from that student cancels it."""
    from autograder.commands.zero import zero
    from autograder.course import Course
    from autograder.locking import sole_use

    with sole_use((course := Course.around(Path())).root):
        zero(course, assignment, students)


def extend(
    assignment: Annotated[str, typer.Argument(help='For example 01_splits, or "all".')],
    student: Annotated[str, typer.Argument(help="Their id, login, email or LMS number.")],
    date: Annotated[str, typer.Argument(help='"2027-02-03 17:00", 2027-02-03, +2d, or none.')],
    new: New = False,
) -> None:
    """Give one student more time, before or after their work arrives."""
    from autograder.course import Course
    from autograder.lms.extend import extend
    from autograder.locking import sole_use

    with sole_use((course := Course.around(Path())).root):
        extend(course, assignment, student, date, new=new)


def handback(
    assignment: Assignment,
    sheet: Annotated[
        Path, typer.Argument(help="Canvas's gradebook export, or Moodle's worksheet.")
    ],
    column: Annotated[
        str | None, typer.Option(help="Default: the one named like the assignment.")
    ] = None,
) -> None:
    """Write the grades and the feedback in the form that the LMS takes."""
    from autograder.course import Course
    from autograder.lms.handback import handback
    from autograder.locking import sole_use

    with sole_use((course := Course.around(Path())).root):
        finish(handback(course, assignment, sheet, column))


def export(
    assignments: Assignments = None,
    to: Annotated[Path | None, typer.Option(help="Default: grades.csv, or totals.csv.")] = None,
    totals: Annotated[
        bool, typer.Option("--totals", help="Give each student's total for the term.")
    ] = False,
) -> None:
    """Write the grades as a CSV, by exercise or as totals for the term."""
    from autograder.commands.export import export
    from autograder.course import Course

    export(Course.around(Path()), assignments or [], to, totals=totals)
