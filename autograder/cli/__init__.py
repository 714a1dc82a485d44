"""The `overfit` command. Each subcommand imports what it needs, so `--help` stays quick."""

import contextlib
import io
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from autograder.cli import authoring, container, grading, mark, quiz, similar, term
from autograder.errors import CourseError, describe_os_error

app = typer.Typer(
    help="Teach the overfitting course. The commands are listed in the order of a term.\n\n"
    "After `collect`, grade the class with `nbgrader autograde ASSIGNMENT`.\n\n"
    "Exit status: 0 all is well, 1 something needs your attention, 2 the command could not run.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

# `--help` lists them in this order, which is that of a term.
COMMANDS: dict[str, dict[str, Any]] = {
    "Prepare": {
        "demo": authoring.demo,
        "init": authoring.init,
        "list": authoring.list_contents,
        "compose": authoring.compose,
        "add": authoring.add,
        "verify": authoring.verify,
        "build": authoring.build,
    },
    "Collect and grade": {
        "roster": term.roster,
        "extend": term.extend,
        "collect": term.collect,
        "grade": grading.grade,
        "container": container.container,
        "explain": grading.explain,
        "zero": term.zero,
    },
    "Mark": {"mark": mark.mark, "similar": similar.similar, "quiz": quiz.quiz},
    "Hand back": {
        "handback": term.handback,
        "report": grading.report,
        "export": term.export,
    },
    "Between terms": {"upgrade": authoring.upgrade},
}


def _add_commands() -> None:
    for panel, commands in COMMANDS.items():
        for name, command in commands.items():
            settings = container.SETTINGS if command is container.container else None
            app.command(name, rich_help_panel=panel, context_settings=settings)(command)


_add_commands()


def _show_version(wanted: bool) -> None:
    if not wanted:
        return
    from autograder.content import installed_version, version_of
    from autograder.course import Course

    typer.echo(f"overfit {installed_version()}")
    with contextlib.suppress(CourseError):
        if own := version_of(Course.around(Path())):
            advice = " See `overfit upgrade --preview`." * (own != installed_version())
            typer.echo(f"This course folder has the content of {own}.{advice}")
    raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the installed release, and this folder's.",
        ),
    ] = False,
) -> None:
    pass


def main(name: str | None = None) -> None:
    from autograder.terminal import say

    # jsonschema, which nbformat loads, would spend 2 s on this optional checker of IRIs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows has no ✗, nor every name
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name=name)
    except CourseError as error:
        say(str(error), error=True)
        sys.exit(2)
    except OSError as error:
        say(describe_os_error(error), error=True)
        sys.exit(2)
