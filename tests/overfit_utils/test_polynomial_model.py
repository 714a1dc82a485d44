import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.polynomial import Chebyshev
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from overfit_utils.datasets.curves import grid, make_cubic, make_sine
from overfit_utils.models.polynomial import PolynomialRegressor

quick = settings(derandomize=True, deadline=None, max_examples=25)
seeds = st.integers(0, 10**6)


@quick
@given(seeds, st.integers(0, 15), st.floats(-1e3, 1e3), st.floats(1e-2, 1e3))
def test_is_least_squares_wherever_x_lies(seed, degree, shift, stretch):
    X, y = make_sine(random_state=seed)
    moved = stretch * X + shift
    got = PolynomialRegressor(degree).fit(moved, y).predict(moved)
    assert got == pytest.approx(Chebyshev.fit(X[:, 0], y, degree)(X[:, 0]), abs=1e-6)


@quick
@given(seeds, st.integers(1, 17), st.integers(0, 3))
def test_enough_coefficients_pass_through_every_point(seed, n_rows, spare):
    X, y = make_cubic(n_rows, random_state=seed)
    assert PolynomialRegressor(n_rows - 1 + spare).fit(X, y).predict(X) == pytest.approx(y)


@quick
@given(seeds, st.integers(1, 15), st.sampled_from([1e-4, 0.1, 10.0]))
def test_with_a_penalty_it_is_ridge_on_standardised_powers(seed, degree, alpha):
    X, y = make_sine(random_state=seed)
    steps = PolynomialFeatures(degree, include_bias=False), StandardScaler(), Ridge(alpha)
    between = grid(0, 6, 17)
    want = make_pipeline(*steps).fit(X, y).predict(between)
    got = PolynomialRegressor(degree, alpha).fit(X, y).predict(between)
    assert got == pytest.approx(want, abs=1e-6)


@pytest.mark.parametrize("alpha", [0.0, 1e-3])
def test_a_feature_that_never_varies_predicts_the_mean(alpha):
    y = np.arange(7.0) / 3
    model = PolynomialRegressor(4, alpha).fit(np.full((7, 1), 0.1), y)
    assert model.predict([[0.1], [5.0]]) == pytest.approx(y.mean())


def test_takes_lists_and_a_column_of_targets():
    model = PolynomialRegressor(np.int64(1)).fit([[0], [1]], [[1], [3]])
    assert model.predict([[2]]) == pytest.approx([5])


def test_a_clone_keeps_the_parameters_and_forgets_the_fit():
    copy = clone(PolynomialRegressor(3, 0.5).fit(*make_sine()))
    assert copy.get_params() == {"degree": 3, "alpha": 0.5}
    with pytest.raises(NotFittedError):
        copy.predict([[0.0]])


@pytest.mark.parametrize(
    ("parameters", "X", "y", "message"),
    [
        ({}, [0, 1], [0, 1], "reshape"),
        ({}, [[0, 1], [1, 2]], [0, 1], "shape"),
        ({}, [[0], [1]], [0, 1, 2], "2 rows but y has 3"),
        ({}, [[0], [np.nan]], [0, 1], "no nan"),
        ({}, np.empty((0, 1)), [], "at least one row"),
        ({"degree": 2.5}, [[0], [1]], [0, 1], "whole number"),
        ({"degree": -1}, [[0], [1]], [0, 1], "negative"),
        ({"alpha": -1}, [[0], [1]], [0, 1], "negative"),
    ],
)
def test_bad_input_is_explained(parameters, X, y, message):
    with pytest.raises(ValueError, match=message):
        PolynomialRegressor(**parameters).fit(X, y)
