"""Linear problems whose features lie off centre and on several scales, and reference results."""

import numpy as np

from overfit_utils.arrays import Array


def draw_linear(
    rng: np.random.Generator, n_rows: int, n_features: int, scales: tuple[float, float] = (0.4, 4)
) -> tuple[Array, Array]:
    """Correlated features, effects of both signs, and a target whose mean is far from zero."""
    common = rng.normal(size=(n_rows, 1))
    Z = rng.normal(size=(n_rows, n_features)) + 0.5 * common
    effects = rng.uniform(1, 4, n_features) * (-1) ** rng.permutation(n_features)
    y = Z @ effects + rng.normal(size=n_rows) + rng.choice([-1, 1]) * rng.uniform(15, 30)
    units = rng.permutation(np.geomspace(*scales, n_features))
    return (Z + rng.uniform(1, 2, n_features)) * units, y


def standardised(X: Array, ddof: int = 0) -> Array:
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=ddof)


def alignment(got: Array, want: Array) -> float:
    """The cosine of the angle between two vectors, or 0 if one has no direction."""
    return float(got @ want / (np.linalg.norm(got) * np.linalg.norm(want) or 1))


def ridge(X: Array, y: Array, alpha: float) -> Array:
    """The weights that minimise the ridge objective, followed by the intercept."""
    rows = np.column_stack([X, np.ones(len(X))])
    penalty = np.diag([alpha] * X.shape[1] + [0])
    return np.linalg.solve(rows.T @ rows + penalty, rows.T @ y)


def objective(X: Array, y: Array, parameters: Array, alpha: float) -> float:
    w, b = parameters[:-1], parameters[-1]
    return float(np.sum((y - X @ w - b) ** 2) + alpha * w @ w)


def gradient(X: Array, y: Array, parameters: Array, alpha: float) -> Array:
    w, b = parameters[:-1], parameters[-1]
    errors = X @ w + b - y
    return 2 * np.append(X.T @ errors + alpha * w, errors.sum())
