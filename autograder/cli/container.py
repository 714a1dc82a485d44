"""The command that grades in a container."""

from typing import Annotated

import typer

from autograder.cli.common import course_here

# Options that follow the inner command's name are its own.
SETTINGS = {"allow_interspersed_args": False}


def container(
    command: Annotated[
        list[str] | None,
        typer.Argument(
            help="Such as `nbgrader autograde 01_splits` or `grade FOLDER`. "
            "Default: only build the image."
        ),
    ] = None,
    engine: Annotated[
        str | None,
        typer.Option(envvar="OVERFIT_ENGINE", help="docker or podman. Default: the one that runs."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(
            envvar="OVERFIT_BASE_IMAGE",
            help="A Debian or Ubuntu image with Python. Default: Python's official one.",
        ),
    ] = None,
) -> None:
    """Grade in Docker or Podman, which confines students' code on macOS and Windows too."""
    from autograder.container.command import run_in_container

    raise typer.Exit(run_in_container(course_here(), command or [], engine, base))
