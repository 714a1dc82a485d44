"""The usual ways to split off rows, so that a check can repeat a split that it did not see."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Literal

import numpy as np
from sklearn.model_selection import StratifiedShuffleSplit

from overfit_utils.arrays import Array
from overfit_utils.checks.capstone._tasks import Split

Shuffler = Literal["generator", "legacy", "stratified"]
_SHUFFLERS: list[Shuffler] = ["generator", "legacy", "stratified"]
_SHARES = [0.2, 0.25, 0.3, 1 / 3]


@dataclass(frozen=True)
class HoldOut:
    """One way to set aside a `share` of the rows."""

    shuffler: Shuffler
    state: int | None  # None stands for the seed that the answer is handed
    share: float

    def rows(self, split: Split) -> Iterator[Array]:
        """The rows that it may set aside, however it rounds and from whichever end."""
        y, state = split.y_train, split.seed if self.state is None else self.state
        if self.shuffler != "stratified":
            order = _order(self.shuffler, state, len(y))
            for size in {math.floor(self.share * len(y)), math.ceil(self.share * len(y))}:
                yield from (order[:size], order[-size:])
        elif np.isin(y, (0, 1)).all():
            splitter = StratifiedShuffleSplit(1, test_size=self.share, random_state=state)
            yield next(splitter.split(y, y))[1]


USUAL_HOLD_OUTS = [HoldOut(*way) for way in product(_SHUFFLERS, [None, 0, 42], _SHARES)]


@lru_cache(maxsize=64)
def _order(shuffler: Shuffler, state: int, n_rows: int) -> Array:
    # `train_test_split`, `np.random.seed` and pandas all shuffle with the legacy generator.
    rng = np.random.RandomState(state) if shuffler == "legacy" else np.random.default_rng(state)
    return rng.permutation(n_rows)
