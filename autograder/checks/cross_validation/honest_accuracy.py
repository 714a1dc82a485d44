"""Hidden checks for `honest_accuracy`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, Mistake, expect
from overfit_utils.checks.cross_validation._folds import draw_splitter
from overfit_utils.checks.cross_validation.honest_accuracy import (
    Run,
    expect_k_columns,
    expect_the_given_folds,
    expect_the_mean_accuracy,
    match_with_labels,
    run_on,
)

WORST_COLUMNS = Mistake(
    "lowest-ranked-columns-kept",
    "They are the ones that it ranks lowest. `np.argsort` puts the smallest values first: "
    "which end do you keep?",
    "`argsort` sorts upwards, so the best k scores come last.",
)


@pytest.fixture(scope="module")
def runs(answer: Answer, seed: int) -> list[Run]:
    """Columns on many scales, a few of them useful. Equal folds let pooled accuracies agree."""
    rng, runs = np.random.default_rng(seed), []
    for n_folds, size, k in [(4, 13, int(rng.integers(3, 7))), (3, 17, int(rng.integers(11, 15)))]:
        y = (np.arange(n_folds * size) > 0.45 * n_folds * size).astype(int)
        X = rng.normal(size=(len(y), 60))
        X[:, rng.choice(60, 3, replace=False)] += np.outer(y, [-1.0, 0.8, -0.6])
        X = X * rng.uniform(0.5, 4, 60) + rng.uniform(-20, 20, 60)
        runs.append(run_on(answer, X, y, k, draw_splitter(rng, n_folds)))
    return runs


@pytest.mark.points(5)
def test_the_columns_are_the_best_on_each_folds_training_rows(runs: list[Run]) -> None:
    for run in runs:
        expect_k_columns(run)
        for one in run.rounds:
            # With two classes, the F-test ranks columns as the size of their correlation does.
            strength = match_with_labels(run, one.train)
            kept, ranked = set(one.fit_columns), np.argsort(strength)
            expect(
                kept == set(ranked[-run.k :]),
                f"In one fold, the model's {run.k} columns were not those that `f_classif` "
                "ranks highest on that fold's training rows.",
                WORST_COLUMNS if kept == set(ranked[: run.k]) else None,
            )


@pytest.mark.points(3)
def test_the_result_is_the_mean_accuracy_on_the_given_folds(runs: list[Run]) -> None:
    for run in runs:
        expect_the_given_folds(run)
        expect_the_mean_accuracy(run)
