"""Public checks and hints for `train_final_model`."""

import pytest

from overfit_utils.checking import (
    Answer,
    Mistake,
    as_model,
    expect,
    expect_inputs_unchanged,
    predictions,
)
from overfit_utils.checks.boosting._calls import expect_learning_rate, expect_lightgbm, watch
from overfit_utils.checks.boosting._watcher import Training, training_in
from overfit_utils.datasets.income import make_income

HINTS = [
    "Follow each argument from the first line to the call of `lgb.train`. Does it get there?",
    "Look up each key, letter by letter, on LightGBM's Parameters page. One entry has a note on "
    "a second setting that it needs.",
    "Each split turns one leaf into two. How many leaves can a tree of depth 3 have?",
]

DEPTH_CAPS_LEAVES = Mistake(
    "depth-caps-leaves",
    "A tree of depth d has at most 2^d leaves, so every larger `num_leaves` gives the same "
    "model. Which other setting limits the trees?",
    "`max_depth` and `num_leaves` both limit a tree, and the tighter one wins.",
)
NO_FREQUENCY = Mistake(
    "subsample-without-frequency",
    "The fraction says how many rows to draw. A second setting says how often, and its default "
    "is never.",
    "`bagging_fraction` (`subsample`) does nothing while `bagging_freq` is 0.",
)
MISSPELT = Mistake(
    "parameter-misspelt",
    "LightGBM skips a name that it does not know, and `verbose=-1` hides its warning. Read that "
    "name one character at a time.",
    "Unknown LightGBM parameters are ignored: check that each setting changes the model.",
)

SHARED = {"learning_rate": 0.07, "n_estimators": 12, "seed": 0, "num_threads": 1, "verbose": -1}
LEAVES, ROW_FRACTION, PENALTY = 11, 0.625, 37.5


@pytest.fixture(scope="module")
def training(answer: Answer) -> Training:
    X, y = make_income(400)
    call = watch(answer, X, y, SHARED, LEAVES, ROW_FRACTION, PENALTY)
    predictions(as_model(call.value), X)
    return training_in(call)


@pytest.mark.gate
def test_returns_a_trained_lightgbm_model(training: Training) -> None:
    """Returns a trained LightGBM model."""
    expect_lightgbm(training)


@pytest.mark.points(1)
def test_uses_the_shared_settings_and_leaves_them_unchanged(
    answer: Answer, training: Training
) -> None:
    expect_learning_rate(training, SHARED)
    run, wanted = training.longest_run, SHARED["n_estimators"]
    expect(run == wanted, f"`shared` asked for {wanted} rounds, but {run} were trained.")
    expect_inputs_unchanged(answer, *make_income(400), SHARED, LEAVES, ROW_FRACTION, PENALTY)


@pytest.mark.points(1)
def test_leaves_alone_limits_the_trees(training: Training) -> None:
    """`leaves` alone limits the trees."""
    _expect_in_force(training, "num_leaves", LEAVES)
    depth = training.in_force.get("max_depth", -1)
    expect(
        not 0 < depth < LEAVES - 1,
        f"Trees of {LEAVES} leaves were asked for, but they were also held to depth {depth:g}.",
        DEPTH_CAPS_LEAVES if depth < LEAVES and 2**depth < LEAVES else None,
    )


@pytest.mark.points(1)
def test_each_tree_gets_a_fresh_sample_of_rows(training: Training) -> None:
    _expect_in_force(training, "bagging_fraction", ROW_FRACTION)
    every = training.in_force.get("bagging_freq", 0)
    expect(every > 0, "The fraction was set, but every tree was fitted to all rows.", NO_FREQUENCY)
    expect(every == 1, f"A new sample was drawn only once in {every:g} trees.")


@pytest.mark.points(1)
def test_the_penalty_takes_effect(training: Training) -> None:
    _expect_in_force(training, "lambda_l2", PENALTY)


def _expect_in_force(training: Training, name: str, value: float) -> None:
    used = training.in_force.get(name, 0)
    seen = f"The argument was {value}, but that setting was {used:g} in the model."
    arrived = value in training.in_force.values()
    lost = [key for key, written in training.as_written.items() if written == value]
    if lost and not arrived:
        expect(used == value, f"{seen} It was passed as `{lost[0][:40]}`.", MISSPELT)
    expect(used == value, seen)
