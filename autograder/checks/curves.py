"""The family that hidden one-feature problems are drawn from, so no curve can be memorised."""

from dataclasses import dataclass

import numpy as np

from overfit_utils.arrays import Array


@dataclass(frozen=True)
class Curve:
    """A wave on a slope over [low, high], observed with normal noise of deviation `noise`."""

    low: float
    high: float
    cycles: float
    phase: float
    amplitude: float
    slope: float
    offset: float
    noise: float

    def truth(self, X: Array) -> Array:
        """The noiseless value at each row."""
        along = (np.ravel(X) - self.low) / (self.high - self.low)
        wave = np.sin(2 * np.pi * self.cycles * along + self.phase)
        return self.offset + self.amplitude * (wave + self.slope * along)

    def sample(self, rng: np.random.Generator, n_rows: int) -> tuple[Array, Array]:
        """Noisy rows, sorted by x, one from each of `n_rows` equal stretches of the range."""
        along = (np.arange(n_rows) + rng.random(n_rows)) / n_rows
        X = (self.low + along * (self.high - self.low)).reshape(-1, 1)
        return X, self.truth(X) + rng.normal(0, self.noise, n_rows)


def draw_curve(
    rng: np.random.Generator, cycles: tuple[float, float] = (0.8, 1.4), noise: float = 0.3
) -> Curve:
    """A curve on roughly [-1.5, 1.5], where every correct solver agrees up to degree 10.

    `noise` is relative to the wave's amplitude.
    """
    amplitude = rng.uniform(1, 4)
    return Curve(
        low=rng.uniform(-1.8, -1),
        high=rng.uniform(1, 1.8),
        cycles=rng.uniform(*cycles),
        phase=rng.uniform(0, 2 * np.pi),
        amplitude=amplitude,
        slope=rng.uniform(-1, 1),
        offset=rng.choice([-1, 1]) * rng.uniform(3, 8),
        noise=amplitude * noise * rng.uniform(0.8, 1.2),
    )
