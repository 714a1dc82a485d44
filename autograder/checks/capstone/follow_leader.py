"""Hidden checks for `follow_leader`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect, expect_close, expect_inputs_unchanged, is_close
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.capstone.follow_leader import PRIVATE_PEEKED, boards


def competition(rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Submissions whose first and last both take the lead, with scattered public rows."""
    n_rows = int(rng.integers(31, 45))
    y, is_public = rng.normal(100, 30, n_rows), rng.permutation(n_rows) < rng.integers(7, 13)
    errors = rng.normal(0, 10, (int(rng.integers(50, 70)), n_rows))
    errors[0, is_public] *= 5
    errors[-1, is_public] /= 10
    return y + errors, y, is_public


def leaders_errors(predictions: Array, y: Array, judged_on: Array, scored_on: Array) -> Array:
    """The MSE on the rows `scored_on` of the best submission so far on the rows `judged_on`."""
    squares = (predictions - y) ** 2
    ranking = squares[:, judged_on].mean(axis=1)
    leaders = [ranking[: count + 1].argmin() for count in range(len(ranking))]
    return squares[:, scored_on].mean(axis=1)[leaders]


@pytest.mark.gate
def test_depends_on_the_submissions(answer: Answer, rng: np.random.Generator) -> None:
    y, is_public = rng.normal(size=6), np.arange(6) < 2
    first, second = (boards(answer, rng.normal(size=(4, 6)), y, is_public) for _ in range(2))
    expect(not is_close(first, second), "Other submissions gave the same errors.", IGNORES_INPUTS)


@pytest.mark.points(2)
def test_public_errors_in_a_long_competition(answer: Answer, rng: np.random.Generator) -> None:
    predictions, y, is_public = competition(rng)
    got, _ = boards(answer, predictions, y, is_public)
    want = leaders_errors(predictions, y, is_public, is_public)
    expect_close(got, want, "`public_mse` was not the lowest public MSE so far at every step.")


@pytest.mark.points(3)
def test_private_errors_in_a_long_competition(answer: Answer, rng: np.random.Generator) -> None:
    predictions, y, is_public = competition(rng)
    _, got = boards(answer, predictions, y, is_public)
    want = leaders_errors(predictions, y, is_public, ~is_public)
    expect_close(got, want, "`private_mse` was not the leader's private MSE at every step.")


@pytest.mark.points(1)
def test_private_rows_have_no_say_in_who_leads(answer: Answer, rng: np.random.Generator) -> None:
    predictions, y, is_public = competition(rng)
    predictions[0, ~is_public] = y[~is_public]
    predictions[1:, ~is_public] += 500
    _, private = boards(answer, predictions, y, is_public)
    predictions[0, ~is_public] += 5000
    _, spoilt = boards(answer, predictions, y, is_public)
    # The first submission is far behind in public, so it cannot matter to the final scores.
    seen = "Changing the private predictions of a submission that had lost changed the last entry."
    led_only_while_perfect = private[-1] == 0 and spoilt[-1] < 1000**2
    expect(
        is_close(private[-1], spoilt[-1]), seen, PRIVATE_PEEKED if led_only_while_perfect else None
    )


@pytest.mark.points(0.5)
def test_leaves_its_inputs_unchanged(answer: Answer, rng: np.random.Generator) -> None:
    expect_inputs_unchanged(answer, *competition(rng))
