"""The commands that make and change a course."""

import enum
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.common import Assignments, Jobs, course_here, finish
from autograder.errors import CourseError


class Kind(enum.StrEnum):
    function = "function"
    value = "value"
    choice = "choice"


def demo(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Default: a new temporary folder.")
    ] = None,
    assignment: Annotated[
        list[str] | None, typer.Option(help="Default: the first. May be repeated.")
    ] = None,
) -> None:
    """Take a synthetic class through a whole term, in a scratch folder."""
    from autograder.commands.demo import demo

    demo(folder, assignment or [])


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    last_term: Annotated[
        Path | None,
        typer.Option("--from", help="Start from this course folder, without its students."),
    ] = None,
) -> None:
    """Make a course folder of your own."""
    from autograder.commands.init import init, next_term

    _, notes = next_term(folder, last_term) if last_term else (init(folder), [])
    typer.echo(f"Your course is in {folder}.")
    typer.echo(
        "\n".join(
            [
                *notes,
                "There, edit course.toml, then run `overfit build ASSIGNMENT`.",
            ]
        )
    )


def list_contents(
    names: Annotated[
        list[str] | None,
        typer.Argument(help="Assignments or exercises. Default: every assignment."),
    ] = None,
) -> None:
    """Show the names of the exercises and questions, or of an exercise's checks."""
    from autograder.commands.contents import list_contents

    list_contents(course_here(or_bundled=True), names or [])


def compose(
    name: Annotated[str, typer.Argument(help="Of the new assignment, for example week1.")],
    tasks: Annotated[
        list[str],
        typer.Argument(metavar="EXERCISE...", help="Exercises and written questions, in order."),
    ],
    title: Annotated[str | None, typer.Option(help="Default: made from the name.")] = None,
) -> None:
    """Make a new assignment from exercises and questions of the others."""
    from autograder.compose.command import compose

    compose(course_here(), name, tasks, title)


def add(
    assignment: Annotated[str, typer.Argument(help="A new assignment, or one of yours.")],
    exercise: Annotated[str, typer.Argument(help="Its name, for example worst_error.")],
    kind: Annotated[Kind, typer.Option(help="What students answer with.")] = Kind.function,
    points: Annotated[float, typer.Option(min=0.01, help="What it is worth.")] = 2,
    csv: Annotated[
        Path | None, typer.Option(help="Your own table, for students to fit a model to.")
    ] = None,
    label: Annotated[str | None, typer.Option(help="The table's column to predict.")] = None,
) -> None:
    """Add an exercise of your own, starting from an example that works."""
    from autograder.scaffold.command import add_exercise

    if bool(csv) != bool(label) or (csv and kind is not Kind.function):
        raise CourseError("--csv and --label go together, and the answer is then a function.")
    table = (csv, label) if csv and label else None
    add_exercise(course_here(), Path(assignment).name, exercise, kind, points, table)


def build(
    assignments: Assignments = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; fail if a generated file is stale.")
    ] = False,
) -> None:
    """Write the students' notebook, dist/NAME/NAME.ipynb, and the solutions from source/."""
    from autograder.build.command import build
    from autograder.locking import sole_use

    with sole_use((course := course_here()).root):
        finish(build(course, assignments or [], check))


def verify(
    assignments: Assignments = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many hidden seeds to try.")] = 1,
    exercise: Annotated[list[str] | None, typer.Option(help="Only this exercise.")] = None,
    mutants: Annotated[
        bool,
        typer.Option(
            "--mutants", help="Instead, see that small random bugs in the solutions lose marks."
        ),
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Confirm that the checks judge a bank of right and wrong sample answers rightly."""
    from autograder.verify.command import verify

    course = course_here(or_bundled=True)
    finish(verify(course, assignments or [], exercise or [], seeds, mutants, jobs))


def upgrade(
    preview: Annotated[
        bool, typer.Option("--preview", help="List what would change, and change nothing.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take the last upgrade back.")] = False,
    graded: Annotated[
        list[str] | None,
        typer.Option(help="An assignment that was graded elsewhere, and must keep its exercises."),
    ] = None,
) -> None:
    """Merge the installed release's content into this course, keeping your edits."""
    from autograder.course import Course
    from autograder.locking import sole_use
    from autograder.upgrade import command

    if preview and undo:
        raise CourseError("--preview and --undo do not go together.")
    with sole_use((course := Course.around(Path())).root):
        if undo:
            command.undo(course)
        else:
            finish(command.upgrade(course, preview=preview, graded=graded or []))
