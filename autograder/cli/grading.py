"""The commands that grade and report."""

import os
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.common import Assignment, Jobs, course_here, finish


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
    """Print the scores of some notebooks. Unlike `nbgrader autograde`, this records none."""
    from autograder.commands.grade import grade
    from autograder.grading.pool import UNCONFINED_FLAG

    if unconfined:
        os.environ[UNCONFINED_FLAG] = "1"
    course = course_here(or_bundled=True)
    if not Path.cwd().resolve().is_relative_to(course.root):
        typer.echo("This is not a course folder, so the package's own checks are used.", err=True)
    finish(grade(course, paths, assignment, as_json=as_json, jobs=jobs, force=force))


def explain(
    path: Annotated[Path, typer.Argument(help="A notebook, a zip, or one student's folder.")],
    exercise: Annotated[str, typer.Argument(help="Its name, as `overfit list` shows it.")],
    assignment: Annotated[
        str | None, typer.Option(help="Default: recognised from the notebook.")
    ] = None,
) -> None:
    """Show why one submission got its score on one exercise."""
    from autograder.commands.explain import explain

    explain(course_here(or_bundled=True), path, exercise, assignment)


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
    report(course, assignment, results, to)
