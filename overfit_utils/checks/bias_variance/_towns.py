"""Scores a set of features by the linear models that it gives in several towns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Feedback, Mistake, as_array, expect, fail
from overfit_utils.datasets.demand import Town, make_demand
from overfit_utils.plots import style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_COLUMNS = 25
N_TRAIN, N_TEST = 200, 400
TIERS = (30, 6, 2)  # test MSE, in multiples of the noise
NOTICEABLE = 0.5  # an effect is missed if it leaves this much squared bias, in the same units

TOO_MANY = Mistake(
    "too-many-features",
    "Each column is another weight to estimate from the same rows, so bias is traded for "
    "variance. Which shapes do the plots really show?",
    "Features add capacity, and capacity adds variance.",
)
UNEXPLAINED = {
    "temperature": Mistake(
        "temperature-bend-missed",
        "No weighted sum of your columns follows the way that demand bends with temperature. "
        "Remember that the lowest point differs from town to town.",
        "A linear model can fit a bend if it is given a bent column.",
    ),
    "hour": Mistake(
        "daily-cycle-missed",
        "No weighted sum of your columns follows the daily cycle in every town. It must be able "
        "to peak at any hour.",
        "Encoding a cyclic feature whose phase is unknown.",
    ),
    "workday": Mistake(
        "workday-interaction-missed",
        "The kind of day changes both the level of demand and the size of its daily swing, and "
        "no weighted sum of your columns does both. A linear model only adds its columns.",
        "Interactions: a linear model needs the product of two features as a column.",
    ),
}


def features_of(answer: Answer, X: Array) -> Array:
    """The answer's columns for these rows."""
    features = as_array(answer(X), "The features", (len(X), None))
    seen = f"There are {features.shape[1]} columns, and the limit is {MAX_COLUMNS}."
    expect(features.shape[1] <= MAX_COLUMNS, seen, TOO_MANY)
    return features


class Readings:
    """Training and test rows for each town, and what least squares makes of them."""

    def __init__(self, towns: Sequence[Town], rng: np.random.Generator) -> None:
        # The towns share their rows, so that one call gives the features for all of them.
        self.X, _ = make_demand(N_TRAIN + N_TEST, random_state=int(rng.integers(2**31)))
        self.towns = towns
        self.truth = np.column_stack([town.truth(self.X) for town in towns])
        self.y = self.truth + rng.normal(size=self.truth.shape) * [town.noise for town in towns]

    def ratios(self, features: Array) -> Array:
        """Each town's test MSE, over that of its true curve."""
        design = _design(features)
        weights = np.linalg.lstsq(design[:N_TRAIN], self.y[:N_TRAIN], rcond=1e-10)[0]
        errors, noise = (design @ weights - self.y)[N_TRAIN:], (self.truth - self.y)[N_TRAIN:]
        return np.sum(errors**2, axis=0) / np.sum(noise**2, axis=0)

    def missing(self, features: Array) -> Mistake | None:
        """The first effect that the features cannot express, however they are weighted."""
        design = _design(features)
        for name, mistake in UNEXPLAINED.items():
            effects = np.column_stack([t.effects(self.X)[name] / t.noise for t in self.towns])
            best = design @ np.linalg.lstsq(design, effects, rcond=1e-10)[0]
            if np.mean((effects - best) ** 2) > NOTICEABLE:
                return mistake
        return None

    def expect_within(self, target: float, features: Array, feedback: Feedback) -> None:
        """Fail unless the mean of the `ratios` is at most `target`."""
        ratios = self.ratios(features)
        feedback.note(f"Over {len(ratios)} towns, your MSE is {ratios.mean():.3g} times the noise.")
        if target == TIERS[-1]:
            feedback.plot(lambda axes: self._draw(axes, ratios))
        if not ratios.mean() <= target:
            fail(f"The target is {target:g} times the noise.", self.missing(features))

    def _draw(self, axes: "Axes", ratios: Array) -> None:
        peaks = [town.peak_hour for town in self.towns]
        axes.plot(peaks, ratios, "o", color=style.FIT, label="one town")
        for tier in TIERS:
            label = "targets" if tier == TIERS[0] else None
            axes.axhline(tier, color=style.MUTED, linestyle="--", linewidth=1, label=label)
        axes.set(xlabel="hour of the town's peak", ylabel="test MSE / noise", yscale="log")
        axes.set_yticks([1, *TIERS], [f"{tick:g}" for tick in (1, *TIERS)])
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _design(features: Array) -> Array:
    """The standardised features, after a column of ones."""
    spread = features.std(axis=0)
    scaled = (features - features.mean(axis=0)) / np.where(spread > 0, spread, 1)
    return np.column_stack([np.ones(len(features)), scaled])
