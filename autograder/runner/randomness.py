"""Makes unseeded randomness repeatable, so that a regrade gives the same grade."""

import os
import random
from collections.abc import Callable
from typing import Any

import numpy as np

_entropy = random.Random()
_seed_as_given = random.Random.seed


def replace_entropy() -> None:
    """Have generators that would seed themselves from the system draw from `reseed` instead."""

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed_as_given(self, _entropy.getrandbits(128) if a is None else a, version)

    for owner, name, stand_in in [
        (np.random.bit_generator, "randbits", _entropy.getrandbits),
        (random.Random, "seed", seed),
        (random, "seed", lambda a=None, version=2: seed(vars(random)["_inst"], a, version)),
        (random, "_urandom", _entropy.randbytes),
        (os, "urandom", _entropy.randbytes),
    ]:
        setattr(owner, name, stand_in)


def reseed(value: int) -> None:
    """Decide every random number from here on."""
    _entropy.seed(value)
    random.seed()
    np.random.seed(_entropy.getrandbits(32))


def bookmark() -> Callable[[], None]:
    """A function that takes the random numbers back to where they are now."""
    entropy, python, numpy = _entropy.getstate(), random.getstate(), np.random.get_state(False)

    def resume() -> None:
        _entropy.setstate(entropy)
        random.setstate(python)
        np.random.set_state(numpy)

    return resume
