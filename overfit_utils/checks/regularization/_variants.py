"""Lookalikes as settings of a reference's keywords, and what these exercises' results share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from overfit_utils.checking import (
    Answer,
    AnswerError,
    CheckFailed,
    Mistake,
    Watcher,
    as_array,
    as_parts,
    expect_agrees,
)
from overfit_utils.checking.agreement import Lookalikes
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.properties import Read
from overfit_utils.checking.watcher import Around, Hook

Knobs = Mapping[Mistake, Sequence[Mapping[str, Any]]]


def variants(reference: Callable[..., Any], knobs: Knobs) -> Lookalikes:
    return {
        mistake: [partial(reference, **setting) for setting in settings]
        for mistake, settings in knobs.items()
    }


def each(keyword: str, *values: Any) -> list[dict[str, Any]]:
    return [{keyword: value} for value in values]


def expect_with_either_deviation(
    answer: Answer,
    reference: Callable[..., Any],
    problems: Sequence[Args],
    knobs: Knobs,
    **options: Any,
) -> None:
    """Columns may be standardised with `ddof` 0 or 1, and the results differ a little."""
    failures = []
    for version in (partial(reference, ddof=ddof) for ddof in (0, 1)):
        examples = [(args, version(*args)) for args in problems]
        try:
            return expect_agrees(answer.shared, examples, variants(version, knobs), **options)
        except AnswerError:
            raise
        except CheckFailed as failure:
            failures.append(failure)
    raise next((failure for failure in failures if failure.mistake), failures[0])


def pair_of(*names: str) -> Read:
    """Reads two results that hold numbers. Their shapes are left for a diagnosis to explain."""
    return lambda result, args: tuple(
        as_array(part, f"`{name}`", finite=False)
        for part, name in zip(as_parts(result, *names), names, strict=True)
    )


def swapped(result: Any, args: Args) -> Any:
    return result[::-1]


@dataclass
class ShrunkenWeights(Watcher):
    """Makes every fit of these kinds of model end with weights a billion times smaller."""

    kinds: Sequence[type]

    def hooks(self) -> list[Hook]:
        return [(kind, "fit", _fit_and_shrink) for kind in self.kinds]


def _fit_and_shrink(fit: Around, *args: Any, **kwargs: Any) -> Any:
    model = fit(*args, **kwargs)
    model.coef_ = model.coef_ * 1e-9
    return model
