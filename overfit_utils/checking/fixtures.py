"""The fixtures and marks that checks are written with."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from overfit_utils.checking.answer import Answer
from overfit_utils.checking.feedback import Feedback
from overfit_utils.checking.seeds import derive_seed


def declare_marks(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "points(n): this check's part of the exercise's points")
    config.addinivalue_line("markers", "gate: unless this passes, the exercise scores 0")


class Fixtures:
    """Part of a pytest plugin, which sets these attributes before each check."""

    _answer: Answer
    _seed: int
    _feedback: Feedback
    data_folder = Path()

    def offer_fixtures(self, config: pytest.Config) -> None:
        config.stash[_CURRENT] = self
        config.pluginmanager.register(sys.modules[__name__])


_CURRENT = pytest.StashKey[Fixtures]()


@pytest.fixture(scope="module")
def answer(request: pytest.FixtureRequest) -> Answer:
    """The student's function."""
    return request.config.stash[_CURRENT]._answer


@pytest.fixture(scope="module")
def value(request: pytest.FixtureRequest) -> Any:
    """The student's value or choice."""
    return request.config.stash[_CURRENT]._answer.read()


@pytest.fixture(scope="module")
def data(request: pytest.FixtureRequest) -> Path:
    """The folder that holds the assignment's data files."""
    return request.config.stash[_CURRENT].data_folder


@pytest.fixture(scope="module")
def seed(request: pytest.FixtureRequest) -> int:
    """A seed for this file: a key under which to cache problems and reference fits."""
    return derive_seed(request.config.stash[_CURRENT]._seed, request.module.__name__)


@pytest.fixture
def rng(seed: int, request: pytest.FixtureRequest) -> np.random.Generator:
    """A generator for this check alone: public in the notebook, secret when grading."""
    return np.random.default_rng(derive_seed(seed, request.node.name))


@pytest.fixture
def feedback(request: pytest.FixtureRequest) -> Feedback:
    """Notes, a picture and leaderboard entries to go with the verdict."""
    return request.config.stash[_CURRENT]._feedback
