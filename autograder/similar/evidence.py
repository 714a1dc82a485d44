"""Weighs what two answers to one task share, by how few others have it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from autograder.similar.work import Kind, Part, Work

Matrix = NDArray[np.float64]
Indices = NDArray[np.intp]

# The bank has many answers to each exercise, so an honest answer is often near one of them.
BANK_AGREEMENT = 0.9
# Every answer is taken to have this many traits that nobody shares, so that a short one, which
# may well be the same by chance, never agrees fully.
PADDING: dict[Kind, float] = {"code": 1, "prose": 30, "remarks": 150}


class Table:
    """Everybody's answers to one task: a row for each answer, and a column for each trait."""

    def __init__(self, kind: Kind, rows: list[tuple[int, Part, Matrix]], size: int) -> None:
        self.kind, self.size = kind, size
        self.owners = np.array([owner for owner, _, _ in rows])
        self.parts = [part for _, part, _ in rows]
        self.from_bank = np.array([part.from_bank for part in self.parts])
        keys = [part.keys for part in self.parts]
        self.keys, columns = np.unique(np.concatenate(keys), return_inverse=True)
        starts = np.cumsum([0, *map(len, keys)])
        self.shares = sparse.csr_array((np.concatenate([row[2] for row in rows]), columns, starts))
        self.has = (self.shares > 0).astype(float)

    def overlap(self) -> Matrix:
        """How many traits each pair of works shares, rare or not."""
        return self._by_work((self.has @ self.has.T).toarray(), with_bank=False)

    def weigh(self, families: Indices) -> tuple[Matrix, Matrix]:
        """For each pair of works, the rarity of all that they share, and the evidence in that.

        Evidence falls quickly where the two differ in rare things too. Traits come in clumps, so
        it grows only with the root of their number.
        """
        shared = ((self.shares * self._rarity(families) ** 2) @ self.shares.T).toarray()
        likeness = agreement(shared, PADDING[self.kind])
        likeness[(self.from_bank[:, None] | self.from_bank) & (likeness < BANK_AGREEMENT)] = 0
        evidence = likeness**2 * np.sqrt(shared)
        return self._by_work(shared, with_bank=False), self._by_work(evidence, with_bank=True)

    def _rarity(self, families: Indices) -> Matrix:
        """1 for a trait that only a pair has, down to nearly 0 for one that everybody has.

        A family counts as no more than a pair, so that many copies cannot hide one another.
        """
        voters = np.flatnonzero(~self.from_bank)
        family = families[self.owners[voters]]
        members = sparse.csr_array(
            (np.ones(len(voters)), (family, voters)), shape=(self.size, len(self.parts))
        )
        holders = (members @ self.has).minimum(2).sum(axis=0)
        population = max(np.minimum(np.bincount(family), 2).sum(), 2)
        return np.log(population / np.maximum(holders - 1, 1)) / np.log(population)

    def closest(self, first: int, second: int) -> tuple[Part, Part]:
        """The two works' answers. Of several published ones, it is the nearest."""
        pairs = [
            (self.parts[a], self.parts[b])
            for a in np.flatnonzero(self.owners == first)
            for b in np.flatnonzero(self.owners == second)
        ]
        return max(pairs, key=lambda pair: _likeness(*pair))

    def holders(self, keys: NDArray[np.int64], among: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For each answer by one of the works `among`, which of these traits it has."""
        columns = np.searchsorted(self.keys, keys)
        return self.has[np.flatnonzero(among[self.owners])][:, columns].toarray() > 0

    def _by_work(self, by_row: Matrix, *, with_bank: bool) -> Matrix:
        if not with_bank:
            by_row = by_row * ~(self.from_bank[:, None] | self.from_bank)
        owners, starts = np.unique(self.owners, return_index=True)
        best = _largest(_largest(by_row, starts).T, starts).T
        result = np.zeros((self.size, self.size))
        result[np.ix_(owners, owners)] = best
        return result


def _largest(rows: Matrix, starts: Indices) -> Matrix:
    """Of each run of rows. Nearly all runs have one, on which `reduceat` is slow."""
    best, ends = rows[starts], np.append(starts[1:], len(rows))
    for run in np.flatnonzero(ends - starts > 1):
        best[run] = rows[starts[run] : ends[run]].max(axis=0)
    return best


def agreement(shared: Matrix, padding: float) -> Matrix:
    """The cosine of each pair, from 0 for nothing in common to nearly 1 for everything."""
    length = np.sqrt(shared.diagonal() + padding)
    return shared / length[:, None] / length


def tabulate(works: Sequence[Work]) -> dict[tuple[str, Kind], Table]:
    """A habit that shows in several of an author's answers is one trait, shared out among them."""
    rows: dict[tuple[str, Kind], list[tuple[int, Part, Matrix]]] = defaultdict(list)
    for owner, work in enumerate(works):
        uses = Counter(key for p in work.parts if not p.from_bank for key in p.keys.tolist())
        for part in work.parts:
            shares = 1 / np.array([uses[key] or 1 for key in part.keys.tolist()])
            rows[part.task, part.kind].append((owner, part, shares))
    return {key: Table(key[1], answers, len(works)) for key, answers in rows.items()}


def _likeness(first: Part, second: Part) -> float:
    return len(np.intersect1d(first.keys, second.keys)) / len(np.union1d(first.keys, second.keys))
