"""Decides which pairs stand out from the class's own coincidences."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from autograder.similar.evidence import Indices, Matrix, Table, agreement
from autograder.similar.work import SOLUTIONS, TRAITS_OF, Kind, Work
from autograder.terminal import track

Mask = NDArray[np.bool_]
Tables = Mapping[tuple[str, Kind], Table]

ROUNDS = 3
BEYOND_DOUBT = 1.1  # the strength at which two works count as one family in the next round
BOTH_TOGETHER = 1.45  # the strengths in code and in wording that are enough, added up
SMALL_CLASS = 8  # too few to say what is common, or how far coincidence goes
SHOWN_EVIDENCE = 0.1  # below which a part is no reason for a match
MUCH_ALIKE = {"code": 0.9, "prose": 0.5}  # agreement in all traits, which makes a family at once
FEW_TRAITS = 10


@dataclass(frozen=True)
class View:
    """One way to add up the evidence, since a student may copy only code, or only part."""

    kinds: tuple[Kind, ...]
    throughout: bool  # whether differences in one answer count against likeness in another
    margin: float  # by which a score must exceed the class's usual coincidence
    least: float  # score that is ever listed
    share: float  # of an exact copy's score, which is needed where there is no class to go by


VIEWS = {
    "code": View(("code",), throughout=True, margin=1.65, least=1.5, share=0.7),
    "part of the code": View(("code",), throughout=False, margin=1.5, least=2.4, share=0.8),
    "wording": View(("prose", "remarks"), throughout=False, margin=2.4, least=0.7, share=0.25),
}


@dataclass
class Match:
    first: int
    second: int
    strength: float  # the evidence, as a multiple of what is needed to be listed
    view: str
    tasks: dict[str, float] = field(default_factory=dict)  # the evidence in each


def find_matches(works: Sequence[Work], tables: Tables) -> list[Match]:
    """The pairs worth a look, strongest first. A work of this class comes first in each."""
    in_class = np.array([work.in_class for work in works])
    team_mates = _team_mates(works)
    comparable = (in_class[:, None] | in_class) & ~team_mates
    known_kin = team_mates | _much_alike(tables, len(works))
    kin = known_kin
    for _ in track(range(ROUNDS), ROUNDS, "Comparing"):
        families = connected_components(kin)[1]
        by_view = {
            name: _strength(VIEWS[name], score, families, comparable)
            for name, score in _scores(tables, families)
        }
        code = np.maximum(by_view["code"], by_view["part of the code"])
        by_view["code and wording"] = (code + by_view["wording"]) / BOTH_TOGETHER
        strength = np.max(list(by_view.values()), axis=0) * comparable
        kin = known_kin | (strength >= BEYOND_DOUBT)
    listed = (strength >= 1) & ~_explained_by_solutions(works, strength)
    matches = []
    for pair in np.argwhere(np.triu(listed)).tolist():
        a, b = sorted(pair, key=lambda i: not in_class[i])
        view_name = max((each[a, b], name) for name, each in by_view.items())[1]
        matches.append(Match(a, b, float(strength[a, b]), view_name))
    matches.sort(key=lambda match: -round(match.strength, 6))
    matches = list(_without_echoes(matches, connected_components(kin)[1]))
    for (task, _), table in tables.items() if matches else ():
        _, evidence = table.weigh(families)
        for match in matches:
            if (amount := float(evidence[match.first, match.second])) >= SHOWN_EVIDENCE:
                match.tasks[task] = match.tasks.get(task, 0) + amount
    return matches


def _without_echoes(matches: list[Match], families: Indices) -> Iterator[Match]:
    """Whoever is a little like one of a family is like them all, so it is said once."""
    linked = set()
    for match in matches:
        link = frozenset(families[[match.first, match.second]])
        if len(link) == 1 or link not in linked:
            linked.add(link)
            yield match


def _team_mates(works: Sequence[Work]) -> Mask:
    members = defaultdict(list)
    for i, work in enumerate(works):
        for team in work.teams:
            members[team].append(i)
    mates = np.eye(len(works), dtype=bool)
    for together in members.values():
        mates[np.ix_(together, together)] = True
    return mates


def _much_alike(tables: Tables, size: int) -> Mask:
    alike = np.zeros((size, size), dtype=bool)
    for kind, enough in MUCH_ALIKE.items():
        overlaps = (table.overlap() for table in tables.values() if table.kind == kind)
        alike |= agreement(sum(overlaps, np.zeros((size, size))), FEW_TRAITS) >= enough
    return alike


def _scores(tables: Tables, families: Indices) -> Iterator[tuple[str, Matrix]]:
    """The root of each view's evidence, which grows about in step with what is shared."""
    totals = {kind: np.zeros((2, len(families), len(families))) for kind in TRAITS_OF}
    for table in tables.values():
        totals[table.kind] += table.weigh(families)
    for name, view in VIEWS.items():
        shared, evidence = np.sum([totals[kind] for kind in view.kinds], axis=0)
        yield name, np.sqrt(evidence * (agreement(shared, 1) if view.throughout else 1))


def _strength(view: View, score: Matrix, families: Indices, comparable: Mask) -> Matrix:
    """Each pair's score, over the most that chance would give in this class."""
    nearest = _coincidences(score * comparable, families)
    usual = np.quantile(nearest, 0.75) if len(nearest) >= SMALL_CLASS else 0
    # More students give more chances of one striking coincidence, beyond raising the usual one.
    usual *= np.clip(np.log(len(nearest) + 1) / np.log(2 * SMALL_CLASS), 1, 4 / 3)
    exact = np.minimum.outer(score.diagonal(), score.diagonal())
    doubt = 1 / (1 + (len(nearest) / SMALL_CLASS / 2) ** 2)
    return score / np.maximum(max(view.least, view.margin * usual), view.share * doubt * exact)


def _coincidences(score: Matrix, families: Indices) -> Matrix:
    """Each family's mean score with its members' nearest strangers.

    Two who are each other's nearest may be a copy and its source, so they give their next nearest.
    """
    everybody, closest = np.arange(len(score)), score.argmax(axis=1)
    strangers = families[:, None] != families
    mutual = closest[closest] == everybody
    strangers[everybody[mutual], closest[mutual]] = False
    nearest = np.bincount(families, (score * strangers).max(axis=1)) / np.bincount(families)
    return nearest[nearest > 0]


def _explained_by_solutions(works: Sequence[Work], strength: Matrix) -> Mask:
    """Two who each match the published answers are listed with those, unless they share more."""
    published = strength[[work.id for work in works].index(SOLUTIONS)]
    weaker = np.minimum.outer(published, published)
    return (weaker >= 1) & (strength < BEYOND_DOUBT * weaker)
