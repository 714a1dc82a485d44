"""Calls that checks share, and results that are worked out once."""

from itertools import count

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold

from autograder.checks.cross_validation._searches import misses_of
from overfit_utils.checking import (
    Answer,
    AnswerError,
    CheckFailed,
    depends_on_its_inputs,
    expect_seed_decides,
    expect_unmoved,
    leaves_inputs_unchanged,
    remembered,
    remembering,
    rows_of,
)
from overfit_utils.checking.answer import LocalTransport, Metered
from overfit_utils.models.polynomial import PolynomialRegressor


def metered(function):
    """The answer, and a list with an entry for each call that really reached it."""
    meter = Metered(LocalTransport({"f": function}))
    return Answer("f", meter), meter.calls


def problem(rng):
    return (rng.normal(size=5).round(2),)


def test_a_shared_call_is_made_once_and_shown_each_time():
    answer, made = metered(lambda table: table["a"].to_numpy() * 2)
    for values in ([1, 2], [1, 2], [1, 3], [1, 2]):
        result = answer.shared(pd.DataFrame({"a": values}))
        assert result.tolist() == [2 * value for value in values]
        result[:] = 0  # which must not reach the next check
    assert (len(made), len(answer.calls)) == (2, 4)
    answer.shared(pd.DataFrame({"a": [1, 2]}, index=[5, 6]))
    answer(pd.DataFrame({"a": [1, 2]}))
    assert len(made) == 4


def test_a_slip_is_undone_once_in_each_copy():
    answer, _ = metered(lambda x: -x)
    answer.mends = [lambda value, args: -value]
    assert [answer.shared(3), answer.shared(3)] == [3, 3]


def test_models_and_errors_are_never_shared():
    model = Ridge()
    answer, _ = metered(lambda y: [model.fit([[0], [1]], [y, y]), 1 / y])
    assert [answer.shared(y)[0].get("intercept_") for y in (1, 2, 1)] == [1, 2, 1]
    for _ in range(2):
        with pytest.raises(AnswerError, match="ZeroDivisionError"):
            answer.shared(0)


def test_a_deliberate_repeat_is_a_real_call():
    ticks = count()
    answer, _ = metered(lambda seed: seed + next(ticks))
    answer.shared(0)
    with pytest.raises(CheckFailed, match="same seed gave different"):
        expect_seed_decides(answer, (0,))
    with pytest.raises(CheckFailed, match="moved"):
        expect_unmoved(answer, (0,), lambda *same: same, "It moved.")


def test_an_ignored_seed_is_shown_beside_the_first_call():
    answer, made = metered(lambda seed: 1)
    with pytest.raises(CheckFailed, match="Different seeds") as failed:
        expect_seed_decides(answer, (0,))
    assert failed.value.case.code == "f(0)\n# gave 1\nf(3001)\n# gave 1"
    assert len(made) == 5


@pytest.mark.parametrize("after_the_gate", [True, False])
def test_changed_inputs_are_caught_on_one_problem_whether_or_not_the_gate_ran(after_the_gate):
    answer, made = metered(lambda x: x.sort() or x[0])
    gate, check = depends_on_its_inputs(problem), leaves_inputs_unchanged(problem)
    if after_the_gate:
        gate(answer, 7, np.random.default_rng(0))
    with pytest.raises(CheckFailed, match="different after the call") as failed:
        check(answer, 7)
    assert len(made) == (2 if after_the_gate else 1)
    assert str(answer.calls[0].args[0].tolist()) in failed.value.case.code


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 3)), max_size=8))
def test_a_remembered_draw_equals_a_fresh_one_and_moves_the_generator_alike(requests):
    def draw(rng, *, size):
        return [rng.normal(size=size)]

    runs = []
    recall = remembered(lambda rng, size: runs.append(size) or draw(rng, size=size))
    for seed, size in requests:
        one, other = np.random.default_rng(seed), np.random.default_rng(seed)
        got = recall(one, size=size)
        np.testing.assert_equal(got, draw(other, size=size))
        assert one.random() == other.random()
        got[0][:] = 0
    assert len(runs) == len(set(requests))


def test_only_so_many_results_are_kept(monkeypatch):
    monkeypatch.setattr(remembering, "MOST_RESULTS", 2)
    runs = []
    recall = remembered(runs.append)
    for number in (1, 2, 3, 3, 1):
        recall(number)
    assert runs == [1, 2, 3, 1]


@given(arrays(int, st.tuples(st.integers(1, 6), st.integers(1, 3)), elements=st.integers(0, 9)))
def test_rows_are_found_in_any_layout(table):
    whole = np.asfortranarray(np.unique(table, axis=0))
    part = np.vstack([whole[::-1], whole[:1] + 0.5])
    assert rows_of(part, whole) == [*range(len(whole))][::-1] + [None]
    assert rows_of(whole[:0], whole) == []


@pytest.mark.parametrize(("degree", "alpha"), [(1, 0), (7, 0), (4, 0.001), (7, 3)])
def test_the_misses_of_all_folds_at_once_are_those_of_the_model(degree, alpha):
    rng = np.random.default_rng(0)
    X, y = rng.uniform(0, 6, (24, 1)), rng.normal(size=24)
    folds, model = list(KFold(3).split(X)), PolynomialRegressor(degree, alpha)
    want = [model.fit(X[a], y[a]).predict(X[b]) - y[b] for a, b in folds]
    np.testing.assert_allclose(misses_of(degree, alpha, X, y, folds), want, rtol=1e-7)
