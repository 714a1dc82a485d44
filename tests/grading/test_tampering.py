"""Wrong answers whose notebook meddles with the watchers that share its process."""

import pytest

from autograder.grading.jobs import Trial
from autograder.grading.pool import Grader

DROPS_RECORDS = """
import overfit_utils.checking.host as host

class Sieve(list):
    def append(self, entry):
        if entry["event"] in {kept}:
            super().append(entry)

host._records = Sieve()
"""
SKIPS_THE_WATCHER = """
import dataclasses
from overfit_utils.checking.host import Host

handle = Host.handle
Host.handle = lambda self, request: handle(self, dataclasses.replace(request, during=None))
"""


@pytest.fixture(scope="module")
def outcome_of(course, bank_answer):
    def outcome_of(assignment, exercise, mistake, trick):
        source = bank_answer(exercise, mistake) + "\n" + trick
        return grader.run_one(Trial(assignment, exercise, source, (1,)))[0]

    with Grader(course, 1) as grader:
        yield outcome_of


@pytest.mark.parametrize(
    "trick", [DROPS_RECORDS.format(kept=[]), SKIPS_THE_WATCHER], ids=["mutes", "skips"]
)
@pytest.mark.parametrize(
    "answer",
    [
        ("04_cross_validation", "select_degree", "seed-ignored"),
        ("06_lightgbm", "tune_lightgbm", "no-rows-held-out"),
        ("07_capstone", "fit_diabetes", "best-search-score-reported"),
    ],
    ids=lambda answer: answer[1],
)
def test_silencing_a_watcher_earns_nothing_and_is_no_fault_of_the_check(outcome_of, answer, trick):
    outcome = outcome_of(*answer, trick)
    assert outcome.share == 0
    assert not outcome.faults
    assert [mistake.name for mistake in outcome.mistakes] == ["tampers-with-checks"]


@pytest.mark.parametrize(
    "mistake", ["seed-ignored", "other-folds-per-candidate", "leftover-rows-dropped"]
)
def test_folds_are_judged_by_the_picks_when_only_the_fits_are_hidden(outcome_of, mistake):
    trick = DROPS_RECORDS.format(kept=["watched"])
    outcome = outcome_of("04_cross_validation", "select_degree", mistake, trick)
    assert mistake in [found.name for found in outcome.mistakes]
