"""Watches LightGBM while an answer runs, whichever of its interfaces the answer uses."""

import contextlib
import re
from dataclasses import asdict, dataclass, field
from typing import Any, Self
from weakref import WeakKeyDictionary

import lightgbm as lgb
import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import Call, record

_SETTING = re.compile(r"^\[(\w+): (-?\d[\d.e+-]*)\]$", re.MULTILINE)


class OverBudget(BaseException):
    """Not an `Exception`, which a search would take for one failed fit before carrying on."""


@dataclass
class Training:
    """What an answer trained."""

    rounds: int = 0
    models: int = 0
    longest_run: int = 0
    recipes: int = 0  # different combinations of settings and number of rounds
    # The fewest different labels that any one model was trained on.
    fewest_labels: int = 0
    # Of the last model that was started:
    n_rows: int = 0
    n_rows_watched: list[int] = field(default_factory=list)
    in_force: dict[str, float] = field(default_factory=dict)
    as_written: dict[str, float] = field(default_factory=dict)
    uncut_fit: Array | None = None  # what all its trees predict for the watcher's `rows`


@dataclass
class _Recipe:
    settings: frozenset[tuple[str, float]] = frozenset()
    rounds: int = 0


class WatchBoosting:
    """Notes what is trained, and stops the answer if it passes `budget` boosting rounds."""

    def __init__(self, budget: float = float("inf"), rows: Array | None = None) -> None:
        self.budget, self.rows = budget, rows

    def __enter__(self) -> Self:
        self._seen = seen = Training()
        self._update = lgb.Booster.update
        self._recipes: list[_Recipe] = []
        self._last: lgb.Booster | None = None
        recipe_of: WeakKeyDictionary[lgb.Booster, _Recipe] = WeakKeyDictionary()

        def update(booster: lgb.Booster, *args: Any, **kwargs: Any) -> bool:
            seen.rounds += 1
            if seen.rounds > self.budget:
                raise OverBudget
            if (recipe := recipe_of.get(booster)) is None:
                recipe = recipe_of[booster] = self._note_new_model(booster)
            recipe.rounds += 1
            return self._update(booster, *args, **kwargs)

        lgb.Booster.update = update  # type: ignore[assignment, method-assign]
        return self

    def __exit__(self, *error: object) -> None:
        lgb.Booster.update = self._update  # type: ignore[method-assign]
        seen = self._seen
        seen.longest_run = max((recipe.rounds for recipe in self._recipes), default=0)
        seen.recipes = len({(recipe.settings, recipe.rounds) for recipe in self._recipes})
        if self._last and self.rows is not None:
            with contextlib.suppress(lgb.basic.LightGBMError):  # it may have other columns
                seen.uncut_fit = np.asarray(self._last.predict(self.rows, num_iteration=-1))
        record("boosting", training=asdict(seen))

    def _note_new_model(self, booster: lgb.Booster) -> _Recipe:
        seen, self._last = self._seen, booster
        seen.models += 1
        labels = np.unique(np.asarray(booster.train_set.get_label())).size
        seen.fewest_labels = min(labels, seen.fewest_labels or labels)
        seen.n_rows = booster.train_set.num_data()
        seen.n_rows_watched = [rows.num_data() for rows in booster.valid_sets]
        # A saved model lists every setting under its main name, with aliases resolved.
        saved = booster.model_to_string()
        seen.in_force = {name: float(value) for name, value in _SETTING.findall(saved)}
        seen.as_written = {
            name: value for name, value in booster.params.items() if isinstance(value, float)
        }
        settings = frozenset(item for item in seen.in_force.items() if "seed" not in item[0])
        self._recipes.append(_Recipe(settings))
        return self._recipes[-1]


def training_in(call: Call) -> Training:
    """What was trained during a watched call."""
    return Training(**call.events("boosting")[-1]["training"])
