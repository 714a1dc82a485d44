"""Public checks and hints for `random_search`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest

from overfit_utils.checking import (
    Answer,
    AnswerError,
    Mistake,
    as_number,
    as_parts,
    describe,
    expect,
    expect_close,
    expect_inputs_unchanged,
    fail,
)
from overfit_utils.checking.mistakes import SEED_IGNORED
from overfit_utils.checks.boosting._probes import RecordedEvaluation

HINTS = [
    "One trial is a dictionary with the keys of `space` and one value for each. Build one first.",
    "Make one generator, before the loop. Its `choice` method picks from a list.",
    "Make a new dictionary in each trial, and remember it whenever its error is the lowest so far.",
]

SAME_TRIAL = Mistake(
    "same-trial-every-time",
    "The whole budget went on one combination. Is the generator made, or the choice drawn, in "
    "the right place relative to your loop?",
    "Seed a generator once; seeding it in a loop repeats the same draw.",
)
DRAWN_TOGETHER = Mistake(
    "settings-drawn-together",
    "The settings move in step, so most combinations can never come up. Each needs a draw of its "
    "own.",
    "Random search draws each setting independently.",
)
GRID_ORDER = Mistake(
    "grid-cut-short",
    "The start of a grid holds some settings at their first value, so it says nothing about "
    "them. Draw the trials at random.",
    "Why a random sample of a grid beats its first rows.",
)
LAST_VALUE_MISSED = Mistake(
    "last-value-never-drawn",
    "The upper end of `rng.integers` is already left out. Do you take off one more?",
    "NumPy's integer ranges exclude their upper end.",
)
WORST_TRIAL = Mistake(
    "worst-trial-returned",
    "`evaluate` returns an error, so lower is better.",
    "Scores are maximised and errors are minimised.",
)
LAST_TRIAL = Mistake(
    "last-trial-returned",
    "These are the settings of the final trial. Do you return the loop's variable, or keep one "
    "dictionary and go on changing it?",
    "Keeping the best candidate means keeping a copy of it.",
)
WRONG_BUDGET = Mistake(
    "trial-budget-not-kept",
    "Each call trains a model, and searches can only be compared at equal cost. Call `evaluate` "
    "once per trial, and keep the result.",
    "Evaluations are the cost of a search.",
)
NAMES_HARD_CODED = Mistake(
    "setting-names-hard-coded",
    "Your function knows the names of the notebook's settings, and another space has others. "
    "Take the names from `space`.",
    "Looping over a dictionary, in place of spelling out its keys.",
)

Space = Mapping[str, Sequence[float]]
Trial = tuple[float, ...]
SPACE: Space = {
    "num_leaves": [2, 3, 4, 6, 8, 16],
    "min_data_in_leaf": [1, 2, 5, 10, 20, 50],
    "lambda_l2": [0, 5, 10, 20, 40, 80],
    "colsample_bynode": [1.0, 0.9, 0.8, 0.6, 0.4, 0.2],
}
N_TRIALS = 150


@dataclass(frozen=True)
class Search:
    """The trials that an answer ran, in order, and what it returned."""

    trials: list[Trial]
    errors: list[float]
    best: Trial
    best_error: float


def run(answer: Answer, space: Space, n_trials: int, seed: int, scale: float = 1.0) -> Search:
    """Have the answer search `space`."""
    evaluate = RecordedEvaluation(seed, scale)
    call = answer.observe(evaluate, space, n_trials, seed)
    best, error = as_parts(call.value, "best_params", "best_error")
    trials = [_read(event["params"], space, "A trial") for event in call.events("trial")]
    expect(trials, "`evaluate` was never called.", WRONG_BUDGET)
    errors = [evaluate.error(dict(zip(space, trial, strict=True))) for trial in trials]
    best_trial = _read(best, space, "`best_params`")
    return Search(trials, errors, best_trial, as_number(error, "`best_error`"))


def expect_budget_kept(search: Search, n_trials: int) -> None:
    """Fail unless there were exactly `n_trials` evaluations."""
    seen = f"With `n_trials={n_trials}`, `evaluate` was called {len(search.trials)} times."
    expect(len(search.trials) == n_trials, seen, WRONG_BUDGET)


def expect_best_returned(search: Search) -> None:
    """Fail unless the result is the trial with the lowest error, and that error."""
    lowest = min(search.errors)
    if search.best != search.trials[np.argmin(search.errors)]:
        known = {
            WORST_TRIAL: search.trials[np.argmax(search.errors)],
            LAST_TRIAL: search.trials[-1],
        }
        causes = [mistake for mistake, trial in known.items() if trial == search.best]
        seen = f"`best_params` is not the trial that had the lowest error, {lowest:.5g}."
        fail(seen, causes[0] if len(causes) == 1 else None)
    seen = f"The lowest error was {lowest:.5g}, but `best_error` is {search.best_error:.5g}."
    expect_close(search.best_error, lowest, seen)


def expect_whole_space_sampled(search: Search, space: Space) -> None:
    """Fail unless many trials vary the settings independently, and reach all their values."""
    n_trials, n_different = len(search.trials), len(set(search.trials))
    seen = f"Of {n_trials} trials, the number of different ones was {n_different}."
    expect(n_different > 1, seen, SAME_TRIAL if n_trials > 1 else None)
    lists = list(space.values())
    positions = np.array(
        [[v.index(x) for v, x in zip(lists, t, strict=True)] for t in search.trials]
    )
    if n_different < n_trials / 2:
        in_step = (np.diff(positions[np.lexsort(positions.T)], axis=0) >= 0).all()
        fail(seen, DRAWN_TOGETHER if in_step else None)
    missed = [set(range(len(v))) - set(used) for v, used in zip(lists, positions.T, strict=True)]
    causes = {
        LAST_VALUE_MISSED: missed == [{len(values) - 1} for values in lists],
        GRID_ORDER: not positions[0].any() and not positions.any(axis=0).all(),
    }
    for name, values, unused in zip(space, lists, missed, strict=True):
        if unused:
            seen = f"In {n_trials} trials, `{name}` was never {values[max(unused)]}."
            fail(seen, next((mistake for mistake, fits in causes.items() if fits), None))


@pytest.fixture(scope="module")
def search(answer: Answer) -> Search:
    return run(answer, SPACE, N_TRIALS, 1)


@pytest.mark.gate
def test_tries_and_returns_settings_from_the_space(search: Search) -> None:
    pass


@pytest.mark.points(1)
def test_evaluates_once_per_trial(search: Search) -> None:
    expect_budget_kept(search, N_TRIALS)


@pytest.mark.points(1)
def test_returns_the_best_trial(search: Search) -> None:
    expect_best_returned(search)


@pytest.mark.points(1)
def test_samples_the_whole_space(search: Search) -> None:
    expect_whole_space_sampled(search, SPACE)


@pytest.mark.points(1)
def test_the_seed_decides_the_trials(answer: Answer) -> None:
    first, again, *others = (run(answer, SPACE, 8, seed).trials for seed in (0, 0, 1, 2))
    expect(first == again, "The same seed gave different trials.", SEED_IGNORED)
    expect(others != [first, first], "Different seeds gave the same trials.", SEED_IGNORED)


@pytest.mark.points(1)
def test_works_with_other_settings(answer: Answer) -> None:
    try:
        run(answer, {"max_depth": [2, 3, 5], "learning_rate": [0.03, 0.1, 0.3]}, 4, 0)
    except AnswerError as error:
        asked_by_name = error.kind == "KeyError" and error.message.strip("'") in SPACE
        fail(str(error), NAMES_HARD_CODED if asked_by_name else None)


@pytest.mark.points(1)
def test_leaves_the_space_unchanged(answer: Answer) -> None:
    expect_inputs_unchanged(answer, RecordedEvaluation(0), SPACE, 5, 0)


def _read(params: Any, space: Space, what: str) -> Trial:
    expect(isinstance(params, dict), f"{what} should be a dict, but it is {describe(params)}.")
    expect(params.keys() == space.keys(), f"{what} should have the keys {', '.join(space)}.")
    trial = tuple(as_number(params[name], f"`{name}`") for name in space)
    for (name, values), value in zip(space.items(), trial, strict=True):
        expect(value in values, f"{what} has `{name}` = {value:g}, which is not in its list.")
    return trial
