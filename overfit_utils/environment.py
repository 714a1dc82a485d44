"""Gets a student's kernel ready for the course."""

import importlib
import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

REQUIREMENTS = Path(__file__).with_name("requirements.txt")
GRADING_FLAG = "OVERFIT_GRADING"


def being_graded() -> bool:
    """Whether the grader is running this notebook, with nobody there to read or click."""
    return GRADING_FLAG in os.environ


def prepare() -> None:
    """Install the libraries that are missing or too old, and apply the course's plot style."""
    if being_graded():
        return
    if missing := [line for line in REQUIREMENTS.read_text().split() if not _satisfied(line)]:
        print(f"Installing {', '.join(missing)}. This takes a minute, once.")
        pip = subprocess.run(
            [sys.executable, "-m", "pip", "install", *missing], capture_output=True, text=True
        )
        if pip.returncode:
            raise RuntimeError(
                f"pip could not install the libraries that {REQUIREMENTS} lists:\n"
                + pip.stderr[-1500:]
            )
        importlib.invalidate_caches()
        print("Done. If the next cell fails, restart the kernel and run the notebook again.")
    importlib.import_module("overfit_utils.plots.style").use_course_style()


def _satisfied(requirement: str) -> bool:
    name, oldest = requirement.split(">=")
    try:
        return _numbers(metadata.version(name)) >= _numbers(oldest)
    except metadata.PackageNotFoundError:
        return False


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]
