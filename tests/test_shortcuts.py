"""Each quick way to work something out agrees with the plain way."""

import ast

import dateutil.parser
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.dependencies import files_imported
from autograder.similar.evidence import _largest
from autograder.term.receipts import TIMESTAMP, read_time

QUICK = settings(max_examples=40, derandomize=True, deadline=None)
EVERY_BLOCK = """
import top.a
class C:
    async def f(self):
        try:
            import top.b
        except E:
            from top import c
        else:
            with x:
                import top.d
        finally:
            for _ in lambda: x if y else z:
                pass
            else:
                import top.e
match x:
    case 1:
        from . import f
"""


def test_imports_are_found_in_every_kind_of_block():
    found = set(files_imported(ast.parse(EVERY_BLOCK), "top/here.py"))
    assert {f"top/{name}.py" for name in "abcdef"} <= found


@QUICK
@given(st.datetimes(min_value=dateutil.parser.parse("2000-01-01")))
def test_nbgraders_times_read_as_any_other_spelling_does(tmp_path_factory, time):
    folder = tmp_path_factory.getbasetemp()
    for text in (f"{time} UTC", f"{time.isoformat()}+00:00"):
        (folder / TIMESTAMP).write_text(text)
        assert read_time(folder, "Europe/Paris") == time


@QUICK
@given(st.lists(st.integers(1, 4), min_size=1, max_size=8))
def test_the_largest_of_each_run_of_rows(lengths):
    rows = np.random.default_rng(0).random((sum(lengths), 3))
    starts = np.cumsum([0, *lengths[:-1]])
    assert (_largest(rows, starts) == np.maximum.reduceat(rows, starts)).all()
