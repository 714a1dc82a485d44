import os
import shutil
from functools import cache

from autograder.runner.warm import ONE_THREAD

# Before NumPy loads: tests share the cores, and claims about results assume one thread.
os.environ.update(ONE_THREAD, MPLBACKEND="Agg")
os.environ["PYTHONPATH"] = os.path.join(os.path.dirname(__file__), "support", "without")

import pytest
from hypothesis import HealthCheck, settings

from autograder.assignment import is_exercise
from autograder.commands.init import init
from autograder.course import Course
from autograder.grading.jobs import Submission
from autograder.grading.pool import Grader
from autograder.synthetic.notebooks import filled_in, reference_answers, saved
from autograder.verify.bank_files import read_bank
from tests.support.commands import set_option
from tests.support.messes import write_files

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

LONGEST = ["test_verify", "test_messy_class", "test_nbgrader", "test_docs", "test_time"]
LONGEST += ["test_from_1_1_0", "test_install", "test_same_grade_everywhere", "test_random_terms"]


def pytest_collection_modifyitems(items):
    """Start the longest files first, so that no core is left alone with one at the end."""
    items.sort(key=lambda item: item.path.stem not in LONGEST)


@pytest.fixture(scope="session")
def course():
    return Course.bundled()


@pytest.fixture(scope="session")
def solution(course):
    """Gives an exercise's reference solution, with its notebook's imports."""

    @cache
    def namespace(assignment):
        names = {}
        for cell in course.source(assignment).cells:
            is_imports = "from overfit_utils.notebook import" in cell["source"]
            if cell["cell_type"] == "code" and (is_imports or is_exercise(cell)):
                exec(cell["source"], names)
        return names

    return lambda assignment, exercise: namespace(assignment)[exercise]


@pytest.fixture(scope="session", autouse=True)
def private_user_folders(tmp_path_factory):
    """Keeps cached results and nbgrader's copies of submissions out of the real home folder."""
    home = tmp_path_factory.mktemp("user")
    os.environ.update(XDG_CACHE_HOME=str(home / "cache"), JUPYTER_DATA_DIR=str(home / "jupyter"))


@pytest.fixture(scope="session")
def small_root(tmp_path_factory):
    """A course of the first two assignments, with short limits. Tests must not change it."""
    root = init(tmp_path_factory.mktemp("small") / "course", own_seed=False).root
    for folder in root.glob("*/0[3-9]_*"):
        shutil.rmtree(folder)
    set_option(root, call_seconds=1.5, cell_seconds=1.5, notebook_seconds=8, disk_mb=20)
    return root


@pytest.fixture
def root(small_root, tmp_path):
    """A copy of the small course for one test to change."""
    return shutil.copytree(small_root, tmp_path / "course")


@pytest.fixture(scope="session")
def grader(small_root):
    with Grader(Course(small_root), 1) as grader:
        yield grader


@pytest.fixture(scope="session")
def solved(course):
    """Gives 01_splits with the reference answers, except for those given."""
    answers = reference_answers(course, "01_splits")
    return lambda **changed: filled_in(course, "01_splits", answers | changed)


@pytest.fixture(scope="session")
def bank_answer(course):
    """Gives the source of an exercise's first answer that makes a given mistake."""
    return lambda exercise, mistake: next(
        answer.source for answer in read_bank(course, exercise).answers if answer.mistake == mistake
    )


@pytest.fixture(scope="session")
def grade(grader, tmp_path_factory):
    """Grades a notebook, or a folder of files, as 01_splits."""

    def grade(submitted, **options):
        files = {"01_splits.ipynb": saved(submitted)} if "cells" in submitted else submitted
        folder = write_files(tmp_path_factory.mktemp("submission"), files)
        return grader.run_one(Submission("synthetic", folder, "01_splits", **options))

    return grade
