import numpy as np
import pytest

from overfit_utils.datasets import curves

each_curve = pytest.mark.parametrize(
    ("make", "truth", "n_rows", "ends", "noise"),
    [
        (curves.make_line, curves.true_line, 20, (0, 1), 0.15),
        (curves.make_cubic, curves.true_cubic, 25, (-2, 2), 2.0),
        (curves.make_sine, curves.true_sine, 30, (0, 2 * np.pi), 0.3),
    ],
    ids=["line", "cubic", "sine"],
)


@each_curve
def test_has_the_documented_size_range_and_noise(make, truth, n_rows, ends, noise):
    X, y = make()
    assert (X.shape, y.shape) == ((n_rows, 1), (n_rows,))
    assert X[:, 0] == pytest.approx(np.linspace(*ends, n_rows))
    X, y = make(10_000)
    assert np.std(y - truth(X)) == pytest.approx(noise, rel=0.03)
    assert abs(np.mean(y - truth(X))) < 0.03 * noise
    X, y = make(noise=0)
    assert np.array_equal(y, truth(X))


@pytest.mark.parametrize("make", [curves.make_line, curves.make_cubic, curves.make_sine])
def test_the_seed_decides_the_noise(make):
    assert np.array_equal(make(random_state=3)[1], make(random_state=3)[1])
    assert not np.array_equal(make(random_state=3)[1], make(random_state=4)[1])


def test_the_true_curves():
    assert curves.true_line([[2.0]]) == pytest.approx([3])
    assert curves.true_cubic([[-2.0]]) == pytest.approx([-8])
    assert curves.true_sine([np.pi / 2]) == pytest.approx([1])
