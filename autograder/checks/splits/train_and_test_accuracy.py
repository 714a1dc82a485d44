"""Hidden checks for `train_and_test_accuracy`."""

from functools import lru_cache

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer
from overfit_utils.checks.splits._probes import FirstColumnClassifier
from overfit_utils.checks.splits.train_and_test_accuracy import expect_accuracies

CLASSES = np.array([2, 5, 9])


def rows_with_errors(rng: np.random.Generator, n_rows: int, n_wrong: int) -> tuple[Array, Array]:
    """Unbalanced classes, of which `FirstColumnClassifier` gets exactly `n_wrong` wrong."""
    truth = rng.choice(3, n_rows, p=[0.6, 0.3, 0.1])
    predicted = (truth + (rng.permutation(n_rows) < n_wrong)) % 3
    return np.c_[CLASSES[predicted], rng.normal(size=n_rows)], CLASSES[truth]


def new_tree() -> DecisionTreeClassifier:
    return DecisionTreeClassifier(max_depth=5, random_state=0)


@lru_cache(maxsize=32)
def tree_problem(seed: int) -> tuple[list[Array], float, float]:
    """Rows on which a tree overfits, with its accuracies. Prime sizes keep lookalikes apart."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(53 + 101, 4))
    y = CLASSES[np.digitize(X[:, 0] + rng.normal(size=len(X)), [0, 1])]
    tree = new_tree().fit(X[:53], y[:53])
    right = tree.predict(X) == y
    return [X[:53], X[53:], y[:53], y[53:]], right[:53].mean(), right[53:].mean()


@pytest.mark.points(2)
def test_counts_rows_even_when_the_test_set_scores_higher(
    answer: Answer, rng: np.random.Generator
) -> None:
    train_wrong, test_wrong = int(rng.integers(15, 25)), int(rng.integers(1, 6))
    X_train, y_train = rows_with_errors(rng, 61, train_wrong)
    X_test, y_test = rows_with_errors(rng, 29, test_wrong)
    got = answer(FirstColumnClassifier(), X_train, X_test, y_train, y_test)
    context = (
        f"The model missed {train_wrong} of 61 training rows and {test_wrong} of 29 test rows."
    )
    expect_accuracies(got, 1 - train_wrong / 61, 1 - test_wrong / 29, context)


@pytest.mark.points(4)
def test_shows_the_gap_of_a_model_that_memorises(answer: Answer, seed: int) -> None:
    parts, train, test = tree_problem(seed)
    context = (
        f"Fitted on the training rows, a tree gets {train * 53:.0f} of those 53 right, "
        f"and {test * 101:.0f} of 101 test rows."
    )
    expect_accuracies(answer(new_tree(), *parts), train, test, context)
