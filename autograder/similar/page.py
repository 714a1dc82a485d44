"""The page that shows each match side by side."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from autograder.assignment import Assignment
from autograder.similar.matches import Match, Tables
from autograder.similar.work import SOLUTIONS, TRAITS_OF, Kind, Part, Work
from autograder.templating import load_template
from autograder.terminal import track

RARE_SHARE = 0.05  # of the rest of the class
MOST = 0.8  # of what a pair shares, which another must have to be counted as sharing it

Run = tuple[str, int | None]  # some text, and how many others have it, or None if it is not shared


@dataclass
class SideBySide:
    task: str
    is_prose: bool
    from_bank: bool
    others: int  # who have most of what the two share
    sides: list[list[Run]]


@dataclass
class Group:
    """Works that are linked by matches, and the strongest matches that link them all."""

    members: list[str]
    shown: list[tuple[Match, list[SideBySide]]] = field(default_factory=list)
    further: int = 0


def render_page(
    course: str,
    assignment: Assignment,
    works: Sequence[Work],
    tables: Tables,
    matches: Sequence[Match],
    unread: Mapping[str, str],
) -> str:
    compared = sum(work.in_class for work in works)
    tasks = assignment.exercises | assignment.questions
    return load_template(Path(__file__).with_name("page.html")).render(
        course=course,
        assignment=assignment.name,
        titles={name: task.title for name, task in tasks.items()},
        ids=[work.id for work in works],
        solutions=SOLUTIONS,
        compared=compared,
        earlier=len(works) - compared - 1,
        matches=matches,
        groups=_groups(works, tables, matches, int(RARE_SHARE * compared)),
        rare=int(RARE_SHARE * compared),
        unread=unread,
    )


def _groups(
    works: Sequence[Work], tables: Tables, matches: Sequence[Match], rare: int
) -> list[Group]:
    linked = DisjointSet(range(len(works)))
    links = [linked.merge(match.first, match.second) for match in matches]
    groups: dict[int, Group] = {}
    in_class = np.array([work.in_class for work in works])
    pairs = zip(matches, links, strict=True)
    for match, is_a_link in track(pairs, len(matches), "Setting matches side by side"):
        if (root := linked[match.first]) not in groups:
            groups[root] = Group([works[i].id for i in sorted(linked.subset(root))])
        group = groups[root]
        if not is_a_link:
            group.further += 1
            continue
        outsiders = in_class.copy()
        outsiders[list(linked.subset(root))] = False
        tasks = sorted(match.tasks, key=lambda task: -round(match.tasks[task], 6))
        parts = [_side_by_side(task, match, tables, outsiders, rare) for task in tasks]
        group.shown.append((match, parts))
    return list(groups.values())


def _side_by_side(
    task: str, match: Match, tables: Tables, outsiders: np.ndarray, rare: int
) -> SideBySide:
    counts: dict[Kind, dict[int, int]] = {}
    answers: list[tuple[Part, Part]] = []
    holding = []
    for kind in TRAITS_OF:
        table = tables.get((task, kind))
        if table and match.first in table.owners and match.second in table.owners:
            first, second = table.closest(match.first, match.second)
            keys = np.intersect1d(first.keys, second.keys)
            if len(keys):
                held = table.holders(keys, outsiders)
                counts[kind] = dict(zip(keys.tolist(), held.sum(axis=0).tolist(), strict=True))
                holding.append(int((held.mean(axis=1) >= MOST).sum()))
                answers.append((first, second))
    pair = answers[0]
    sides = [list(_runs(part.text, counts, rare)) for part in pair]
    return SideBySide(task, pair[0].kind == "prose", pair[1].from_bank, holding[0], sides)


def _runs(text: str, counts: Mapping[Kind, Mapping[int, int]], rare: int) -> Iterator[Run]:
    """The text, cut where it changes between unshared, shared and rare."""
    unshared = np.iinfo(int).max
    others = np.full(len(text), unshared)
    for kind, shared in counts.items():
        for key, start, end in TRAITS_OF[kind](text):
            if key in shared:
                others[start:end] = np.minimum(others[start:end], shared[key])
    start = 0
    for _, run in groupby(others.tolist(), key=lambda count: (count == unshared, count <= rare)):
        within = list(run)
        yield text[start : start + len(within)], None if within[0] == unshared else min(within)
        start += len(within)
