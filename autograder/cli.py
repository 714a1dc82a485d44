"""The `overfit` command. Each subcommand imports what it needs, so `--help` stays quick."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from autograder.errors import CourseError

app = typer.Typer(
    help="Build, grade and report on the overfitting course.\n\n"
    "Exit status: 0 all is well, 1 something needs your attention, 2 the command could not run.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Assignments = Annotated[list[str] | None, typer.Argument(help="Default: all of them.")]
Assignment = Annotated[str, typer.Argument(help="For example 01_splits.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Workers. Default: one for each core.")]


def _finish(all_well: bool) -> None:
    raise typer.Exit(0 if all_well else 1)


@app.command()
def verify(
    assignments: Assignments = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many hidden seeds to try.")] = 1,
    exercise: Annotated[list[str] | None, typer.Option(help="Only this exercise.")] = None,
    mutants: Annotated[
        bool, typer.Option("--mutants", help="Try mutants of the solutions in place of the bank.")
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Measure the checks against the answer bank."""
    from autograder.course import Course
    from autograder.verify.command import verify

    course = Course.around(Path(), or_bundled=True)
    _finish(verify(course, assignments or [], exercise or [], seeds, mutants, jobs))


@app.command()
def build(
    assignments: Assignments = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; fail if a generated file is stale.")
    ] = False,
) -> None:
    """Make release/, solutions/ and dist/ from source/."""
    from autograder.build.command import build
    from autograder.course import Course

    _finish(build(Course.around(Path()), assignments or [], check))


def main() -> None:
    from autograder.terminal import say

    try:
        app()
    except CourseError as error:
        say(str(error), error=True)
        sys.exit(2)
    except OSError as error:
        say(f"{error.filename}: {error.strerror}." if error.filename else str(error), error=True)
        sys.exit(2)
