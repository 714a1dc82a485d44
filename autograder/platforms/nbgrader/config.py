"""What `nbgrader_config.py` sets."""

import os
import sys
import sysconfig
from pathlib import Path
from typing import Any

import nbgrader.apps.api
import nbgrader.apps.autogradeapp
from nbconvert.preprocessors import CSSHTMLHeaderPreprocessor
from nbgrader import preprocessors as stock

from autograder.course import Course
from autograder.errors import CourseError
from autograder.platforms.nbgrader import steps
from autograder.platforms.nbgrader.autograde import CourseAutograde
from autograder.platforms.nbgrader.records import RECORD_FILE

_HERE = __name__.rpartition(".")[0]


def configure(c: Any, root: Path) -> None:
    """Set up the nbgrader configuration `c` for the course in `root`."""
    # nbgrader has no option for the converter's class, and its own cannot grade in parallel,
    # find a renamed file or survive a damaged one.
    nbgrader.apps.autogradeapp.Autograde = nbgrader.apps.api.Autograde = CourseAutograde
    try:
        course = Course(root)
    except CourseError as error:
        if "jupyter_server.serverapp" in sys.modules:  # a typo must not end JupyterLab
            raise
        sys.exit(str(error))  # nbgrader would log an exception and carry on without this file
    configure_converters(c, course)
    c.CourseDirectory.root = str(course.root)
    c.CourseDirectory.ignore = [".*", "*.pyc", "__pycache__", "feedback", RECORD_FILE]

    c.Exchange.root = str(course.root / "exchange")
    Path(c.Exchange.root).mkdir(exist_ok=True)
    c.ExchangeFactory.release_assignment = f"{_HERE}.exchange.ReleaseWithLibrary"
    c.ExchangeFactory.collect = f"{_HERE}.exchange.CollectWithoutLinks"
    c.ExchangeFactory.release_feedback = f"{_HERE}.exchange.ReleaseFeedbackUnderEveryName"
    c.ExchangeCollect.update = True  # or a resubmission is left in the exchange

    c.GenerateFeedback.preprocessors = [
        steps.ShowGrades,
        CSSHTMLHeaderPreprocessor,
        steps.SpaceTables,
    ]
    c.GenerateFeedback.exporter_class = f"{_HERE}.feedback.FeedbackExporter"
    c.GenerateFeedback.force = True  # or marks given since the last run are left out
    c.ExportApp.plugin_class = f"{_HERE}.export.ExportByExercise"


def configure_converters(c: Any, course: Course) -> None:
    """The part that makes released and worked notebooks, which `overfit build` uses too."""
    # nbgrader runs `alembic` to make a gradebook, and the environment may not be activated.
    if (scripts := sysconfig.get_path("scripts")) not in os.get_exec_path():
        os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
    c.CourseDirectory.course_id = course.settings.id
    c.CourseDirectory.solution_directory = "solutions"
    c.CourseStep.course_root = c.CourseAutograde.course_root = str(course.root)
    c.ClearSolutions.text_stub = "*Your answer here.*"

    c.GenerateAssignment.force = True  # release/ is committed, but a new gradebook must learn it
    c.GenerateAssignment.preprocessors = [
        steps.RefuseLeaks,
        steps.ShowPoints,
        steps.ShowLimits,
        stock.LockCells,
        stock.ClearSolutions,
        stock.ClearOutput,
        steps.DropEditorMetadata,
        stock.CheckCellMetadata,
        stock.ComputeChecksums,
        steps.Register,
    ]
    c.GenerateSolution.preprocessors = [
        steps.RefuseLeaks,
        steps.ShowPoints,
        steps.ShowLimits,
        stock.ClearOutput,
        steps.RunSolution,
        steps.DropEditorMetadata,
    ]
    c.ExecutePreprocessor.timeout = 600  # the grid search takes longer than nbgrader's 30 s
