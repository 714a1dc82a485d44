"""What must be true of any split, with the mistakes that make it false.

The checks take the fixture `splits` of the module that adopts them. Its first table is sorted,
and has at least 200 rows or groups. A check that an earlier fault would break names that fault.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
import pytest

from overfit_utils.checking import (
    Answer,
    CheckFailed,
    Mistake,
    depends_on_its_inputs,
    expect,
    expect_seed_decides,
    fail,
    is_close,
    leaves_inputs_unchanged,
)
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.properties import Problem
from overfit_utils.checks._mistakes import REPEATED, UNPAIRED

from ._splitting import Split, Table, as_split_parts, read_split, run_split

MakeTable = Callable[[np.random.Generator], Table]

OVERLAP = Mistake(
    "parts-overlap",
    "A row that has been used once is no longer unseen, so its score flatters the model. "
    "Does each part take only rows that the others have left?",
    "The parts of a split must be disjoint: slice ends, and drawing twice from all the rows.",
    "concept",
)
OVERLAP_AT_CUT = Mistake(
    "parts-overlap-at-the-cut",
    "The parts overlap only slightly, as when a slice runs one too far. Each should begin "
    "exactly where the one before it ends. Do they share one cut, rounded once?",
    "Half-open slices: `[:k]` and `[k:]` meet without a gap or an overlap.",
    "slip",
)
ROWS_LOST = Mistake(
    "rows-lost-in-split",
    "Every row belongs in one of the parts. Look at where one slice ends and the next begins, "
    "and at which rows your code never reaches.",
    "A split must use every row: half-open slices, and rounding each part separately.",
    "slip",
)
NOT_SHUFFLED = Mistake(
    "rows-not-shuffled",
    "Tables often come sorted, so rows that lie together are not a fair sample of the rest. Is "
    "there no shuffle, or one whose result is not what you cut?",
    "Why to shuffle before splitting: slice the sorted iris table and look at the species.",
    "concept",
)
SIZES_SWAPPED = Mistake(
    "split-sizes-swapped",
    "That is the size meant for another part. Check which slice gets which name, and the order "
    "in which you return them.",
    "test_size is the fraction held out, and the training part is returned first.",
    "slip",
)
WRONG_SIZE = Mistake(
    "split-size-wrong",
    "Each size must follow its own fraction, whatever that is. Which fraction do you turn into a "
    "count, and of what? If the count is right, do you pick that many different ones? A slice can "
    "end in the wrong place, `choice` can draw the same one twice, and coin tosses vary.",
    "Turning a fraction into a count, with no fixed 80/20 and no early rounding.",
    "slip",
)


def one_split_of(table: MakeTable) -> Any:
    """The fixture `splits`, for a file that has just one table."""

    @pytest.fixture(scope="module")
    def splits(answer: Answer, seed: int) -> list[Split]:
        return [run_split(answer, table(np.random.default_rng(seed)))]

    return splits


def depends_on_the_table(table: MakeTable) -> Callable[..., None]:
    """A whole gate. `table` makes the problems."""
    example = table(np.random.default_rng(0))

    def read(result: Any, args: Args) -> Any:
        return tuple(as_split_parts(result, example).values())

    return depends_on_its_inputs(_arguments_of(table), read, tries=1)


def leaves_the_table_unchanged(table: MakeTable) -> Callable[..., None]:
    """A whole check."""
    return leaves_inputs_unchanged(_arguments_of(table))


@cache  # two checks share a call only if they have the very same problem
def _arguments_of(table: MakeTable) -> Problem:
    return lambda rng: table(rng).args


@pytest.mark.gate
def divides_the_table(splits: list[Split]) -> None:
    n_rows, sizes = len(splits[0].table.y), [len(set(rows)) for rows in splits[0].rows.values()]
    expect(min(sizes) < n_rows, "Every part holds the whole table.", OVERLAP)
    expect(np.count_nonzero(sizes) > 1, "Nothing has been split: at most one part has any rows.")
    expect(
        sum(sizes) > n_rows / 10, f"Only {sum(sizes)} of the {n_rows} rows came back.", ROWS_LOST
    )


@pytest.mark.points(2)
def uses_each_row_once(splits: list[Split]) -> None:
    for split in splits:
        expect_each_row_once(split)


@pytest.mark.points(2)
def keeps_labels_with_rows(splits: list[Split]) -> None:
    for split in splits:
        for part, rows in split.rows.items():
            expect(
                is_close(split.labels[part], split.table.y[rows]),
                f"`y_{part}` does not hold the labels of the rows in `X_{part}`, in their order.",
                UNPAIRED if np.isin(split.labels[part], split.table.y).all() else None,
            )


@pytest.mark.points(2)
def picks_at_random(splits: list[Split]) -> None:
    split = splits[0]
    things = "rows" if split.table.groups is None else "groups"
    for part in split.table.held_out:
        held = np.isin(np.unique(split.table.units), split.units(part))
        places = np.flatnonzero(held if held.mean() < 0.5 else ~held)
        # Blocks and strides have one or two step lengths. Chance gives many.
        commonest = np.sort(np.unique(np.diff(places), return_counts=True)[1])[-2:].sum()
        is_regular = len(places) > 20 and commonest > 0.9 * len(places)
        expect(
            not is_regular and np.count_nonzero(np.diff(held)) != 1,
            f"On a sorted table, the {things} in `X_{part}` lay in blocks or at regular steps.",
            NOT_SHUFFLED,
        )


def follows_the_seed(seed: int) -> Callable[..., None]:
    """A whole check: `seed` repeats each held-out part, and another seed changes it."""

    @pytest.mark.points(1)
    def check(answer: Answer, splits: list[Split]) -> None:
        table = replace(splits[0].table, seed=seed)
        for part in (part for part in table.held_out if len(splits[0].rows[part])):

            def read(result: Any, args: Args, part: str = part) -> Any:
                return np.sort(read_split(result, table).rows[part])

            try:
                expect_seed_decides(answer, table.args, read=read, tries=1)
            except CheckFailed:
                picks_at_random(splits)
                raise

    return check


def expect_each_row_once(split: Split) -> None:
    """Fail unless the parts share no row, and together hold them all."""
    table, n_rows = split.table, len(split.table.y)
    counts = np.array([np.bincount(rows, minlength=n_rows) for rows in split.rows.values()])
    parts_in = np.sum(counts > 0, axis=0)
    # A split that goes class by class has a cut in each. Labels that are floats are no classes.
    cuts = len(np.unique(table.y)) if table.y.dtype.kind == "i" else 1
    is_slight = len(np.unique(table.units[parts_in > 1])) <= 2 * cuts
    for faulty, what, mistake in [
        (np.any(counts > 1, axis=0), "more than once in the same part", REPEATED),
        (parts_in > 1, "in more than one part", OVERLAP_AT_CUT if is_slight else OVERLAP),
        (parts_in == 0, "in none of the parts", ROWS_LOST),
    ]:
        expect(not faulty.any(), f"{faulty.sum()} of {n_rows} rows ended up {what}.", mistake)


def expect_sizes(
    split: Split,
    slack: int = 1,
    lookalikes: Mapping[Mistake, Sequence[Sequence[float]]] | None = None,
) -> None:
    """Fail unless each held-out part has its fraction of the rows or groups.

    `lookalikes` has the held-out fractions that each known mistake would give.
    """
    table, total = split.table, len(np.unique(split.table.units))
    got = np.array([len(split.units(part)) for part in table.held_out])

    def fits(fractions: Sequence[float]) -> bool:
        return is_near(got, np.multiply(fractions, total), slack)

    if fits(list(table.held_out.values())):
        return
    expect_each_row_once(split)
    swaps = list(permutations(table.fractions.values(), len(got)))
    known = {SIZES_SWAPPED: swaps, **(lookalikes or {})}
    things = "rows" if table.groups is None else "groups"
    seen = [
        f"With `{part}_size={size}`, about {size * total:.0f} of {total} {things} belong in "
        f"`X_{part}`, and it has {count}."
        for (part, size), count in zip(table.held_out.items(), got, strict=True)
    ]
    fail(" ".join(seen), next((m for m in known if any(map(fits, known[m]))), WRONG_SIZE))


def expect_any_numbers_allowed(
    answer: Answer, split: Split, renumbered: Table, rule: Callable[[Split], None], mistake: Mistake
) -> None:
    """Fail if a `rule` that holds with the numbers 0, 1, 2, ... breaks with others."""
    try:
        other = run_split(answer, renumbered)
        rule(other)
        expect_each_row_once(other)
    except CheckFailed as failure:
        rule(split)
        expect_each_row_once(split)
        fail(f"The split went wrong once the numbers had gaps. {failure}", mistake)


def is_near(counts: Any, wanted: Any, slack: Any = 1) -> bool:
    """Whether each count is within `slack` of the one wanted."""
    return bool(np.all(abs(counts - wanted) <= slack + 1e-9))
