import os
from functools import cache

from autograder.runner.warm import ENVIRONMENT

# Before NumPy loads: tests share the cores, and claims about results assume one thread.
os.environ.update({name: value for name, value in ENVIRONMENT.items() if "THREAD" in name})
os.environ.update(MPLBACKEND="Agg", LOKY_MAX_CPU_COUNT="1")

import pytest
from hypothesis import HealthCheck, settings

from autograder.assignment import is_exercise
from autograder.course import Course

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
