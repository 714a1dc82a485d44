"""Reads and judges the four numbers that `decompose_error` returns."""

from collections.abc import Mapping, Sequence
from typing import Any

from overfit_utils.checking import Mistake, as_number, as_parts, fail, is_close

NAMES = ("bias_squared", "variance", "noise", "expected_error")
Lookalikes = Mapping[Mistake, Sequence[float]]  # the values that each mistake can give

BIAS_NOT_SQUARED = Mistake(
    "bias-not-squared",
    "That is the bias itself, in the units of y. The parts add up only as squares.",
    "The decomposition is of a squared error, so every part is in squared units.",
)
MISSES_CANCEL = Mistake(
    "bias-averaged-before-squaring",
    "A fit that is too high here and too low there has bias, but those misses cancel if you "
    "average over x first. Which comes first, the square or that average?",
    "Bias is defined at each x: square it there, then average.",
)
AGAINST_NOISY = Mistake(
    "bias-against-noisy-labels",
    "Even a perfect model misses noisy labels, so this counts the noise as bias. "
    "What should the average fit be compared with?",
    "Bias is measured against the true curve, not against observed labels.",
)
FITS_NOT_AVERAGED = Mistake(
    "bias-of-single-fits",
    "That is how far the single fits are from the truth, which includes their variance. "
    "Bias belongs to the average fit.",
    "Bias is a property of the average over training sets, not of one fit.",
)
WRONG_AXIS = Mistake(
    "fits-averaged-over-wrong-axis",
    "You averaged each fit along x. The average fit is a curve, with one value for each x. "
    "Which axis runs over the fits?",
    "`axis=` names the axis that disappears.",
)
ACROSS_X = Mistake(
    "variance-across-x",
    "That counts how much the predictions change along x, which a perfect model's do too. "
    "Variance is how much the fits disagree with each other at one x.",
    "Variance is across training sets at a fixed x, not along the curve.",
)
DEVIATION = Mistake(
    "deviation-for-variance",
    "That is a standard deviation, in the units of y. The parts add up only as squares.",
    "Variances add; standard deviations do not.",
)
LABEL_SPREAD = Mistake(
    "label-spread-for-noise",
    "That is the spread of the labels, which includes the rise and fall of the true curve. "
    "Noise is only what the true curve leaves unexplained.",
    "Noise is the scatter about the true curve, not the variance of y.",
)
NOISE_LEFT_OUT = Mistake(
    "noise-left-out",
    "That is the error against the true curve. New labels are noisy, so even a perfect model "
    "has an error on them.",
    "The irreducible error: no model's expected MSE is below the noise.",
)
OUT_OF_ORDER = Mistake(
    "error-parts-out-of-order",
    "That is the right value for another part. Compare your `return` line with the docstring.",
    "Returning several values in the documented order.",
)


def read_parts(value: Any) -> dict[str, float]:
    """The four numbers, by name."""
    parts = zip(NAMES, as_parts(value, *NAMES), strict=True)
    return {name: as_number(part, f"`{name}`") for name, part in parts}


def expect_part(
    parts: Mapping[str, float],
    name: str,
    accepted: Sequence[float],
    lookalikes: Lookalikes,
) -> None:
    """Fail unless the part has an `accepted` value, of which the first is the usual one."""
    got = parts[name]
    if any(is_close(got, value) for value in accepted):
        return
    matches = [
        mistake
        for mistake, values in lookalikes.items()
        if any(is_close(got, value) for value in values)
    ]
    seen = f"`{name}` should be {accepted[0]:.5g}, but it was {got:.5g}."
    if name == NAMES[-1] and is_close(got, sum(parts[part] for part in NAMES[:-1])):
        fail(f"{seen} It does agree with your other three numbers, so mend those first.")
    fail(seen, matches[0] if len(matches) == 1 else None)
