"""The `overfit` command. Each subcommand imports what it needs, so `--help` stays quick."""

import io
import os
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
def demo(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Default: a new temporary folder.")
    ] = None,
    assignment: Annotated[
        list[str] | None, typer.Option(help="Default: splits, sweeps, ridge and LightGBM.")
    ] = None,
) -> None:
    """Take a synthetic class through nbgrader's whole cycle."""
    from autograder.commands.demo import demo

    demo(
        folder, assignment or ["01_splits", "02_degree_sweeps", "05_regularization", "06_lightgbm"]
    )


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
) -> None:
    """Make a course folder of your own."""
    from autograder.commands.init import init

    init(folder)
    typer.echo(f"Your course is in {folder}. There, edit course.toml and run `overfit build`.")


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
def collect(
    assignment: Assignment,
    download: Annotated[Path, typer.Argument(help="The zip from Canvas or Moodle, or its folder.")],
    times: Annotated[
        Path | None,
        typer.Option(help="Moodle's grading worksheet, or a CSV of student and timestamp."),
    ] = None,
) -> None:
    """Sort a bulk download from Canvas or Moodle into submitted/."""
    from autograder.course import Course
    from autograder.lms.command import collect

    _finish(collect(Course.around(Path()), assignment, download, times))


@app.command()
def grade(
    paths: Annotated[list[Path], typer.Argument(help="Notebooks, zips, or folders of them.")],
    assignment: Annotated[
        str | None, typer.Option(help="Default: recognised from each notebook.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    jobs: Jobs = None,
    force: Annotated[
        bool, typer.Option("--force", help="Run the code even if nothing has changed.")
    ] = False,
    unconfined: Annotated[
        bool,
        typer.Option("--unconfined", help="Run students' code even where it cannot be confined."),
    ] = False,
) -> None:
    """Grade notebooks, without a gradebook."""
    from autograder.commands.grade import grade
    from autograder.course import Course
    from autograder.grading.pool import UNCONFINED_FLAG

    if unconfined:
        os.environ[UNCONFINED_FLAG] = "1"
    course = Course.around(Path(), or_bundled=True)
    if not Path.cwd().resolve().is_relative_to(course.root):
        typer.echo("This is not a course folder, so the package's own checks are used.", err=True)
    _finish(grade(course, paths, assignment, as_json=as_json, jobs=jobs, force=force))


@app.command()
def report(
    assignment: Assignment,
    results: Annotated[
        Path | None,
        typer.Option(
            "--from", help="The output of `overfit grade --json`. Default: the gradebook."
        ),
    ] = None,
    to: Annotated[Path | None, typer.Option(help="Default: reports/ASSIGNMENT.html.")] = None,
) -> None:
    """Write a page on what the class misunderstood."""
    from autograder.course import Course
    from autograder.report.command import report

    course = Course.around(Path(), or_bundled=results is not None)
    typer.echo(f"The report is in {report(course, assignment, results, to)}")


@app.command()
def export(
    assignments: Assignments = None,
    to: Annotated[Path, typer.Option(help="The CSV file to write.")] = Path("grades.csv"),
) -> None:
    """Write the gradebook as a CSV, by student and exercise."""
    from autograder.course import Course
    from autograder.platforms.nbgrader.export import write_csv
    from autograder.platforms.nbgrader.standings import open_gradebook, read_standings

    course = Course.around(Path())
    with open_gradebook(course) as book:
        write_csv(read_standings(book, course, assignments and course.select(assignments)), to)
    typer.echo(f"The grades are in {to}")


def main() -> None:
    from autograder.terminal import say

    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows has no ✗, nor every name
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except CourseError as error:
        say(str(error), error=True)
        sys.exit(2)
    except OSError as error:
        say(f"{error.filename}: {error.strerror}." if error.filename else str(error), error=True)
        sys.exit(2)
