"""Hidden checks for `compute_mse`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, as_number, expect, expect_close
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.splits.compute_mse import ROOT_TAKEN, SUMMED


@pytest.mark.gate
def test_depends_on_the_data(answer: Answer, rng: np.random.Generator) -> None:
    first, second = (as_number(answer(*rng.normal(0, scale, (2, 9)))) for scale in (1, 50))
    expect(first != second, f"Small errors and large ones both gave {first:.4g}.", IGNORES_INPUTS)


@pytest.mark.points(6)
def test_is_the_mean_of_the_squared_errors(answer: Answer, rng: np.random.Generator) -> None:
    y_true, y_pred = rng.normal(40, 9, (2, int(rng.integers(11, 40))))
    want = np.mean((y_true - y_pred) ** 2)
    got = as_number(answer(y_true, y_pred))
    lookalikes = {ROOT_TAKEN: want**0.5, SUMMED: want * len(y_true)}
    expect_close(got, want, f"The result was {got:.5g} where the MSE is {want:.5g}.", lookalikes)
