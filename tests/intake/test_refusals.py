import contextlib
import os
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.errors import Ungradable
from autograder.intake import documents, files
from autograder.intake.choose import choose_document
from autograder.intake.repair import repair
from autograder.synthetic.notebooks import filled_in, saved
from tests.support.messes import code, write_files, zipped


@pytest.fixture
def refusal(course, tmp_path):
    def refusal(submitted):
        with pytest.raises(Ungradable) as caught:
            choose_document(write_files(tmp_path, submitted), course.released, "01_splits")
        return str(caught.value)

    return refusal


@pytest.mark.parametrize(
    ("submitted", "cause"),
    [
        ({}, "No notebook was found"),
        ({"a.ipynb": b""}, "a.ipynb is empty"),
        ({"a.pdf": b"%PDF-1.7 ..."}, "a.pdf is a PDF"),
        ({"a.ipynb": b"<!DOCTYPE html><html>"}, "a.ipynb is a web page"),
        ({"a.ipynb": b'{\n "cells": [\n  {"cell_'}, "a.ipynb is cut short or damaged at line 3"),
        ({"a.ipynb": b'{"cells": ["caf\xe9"]}'}, "a.ipynb is not saved as UTF-8"),
        ({"a.ipynb": b'{"cells": []}'}, "a.ipynb holds no notebook cells"),
        ({"a.ipynb": b"[" * 10**6}, "a.ipynb is not a notebook"),
        ({"a.zip": zipped({"a.ipynb": b"{}" * 999})[:40]}, "a.zip is a damaged zip"),
        ({"a.ipynb.txt": b'{"cells": [{"'}, "a.ipynb.txt is cut short"),
        ({"a.py": b"print(1)"}, "a.py has none of the exercises of 01_splits"),
    ],
)
def test_the_cause_is_named_with_what_to_hand_in(refusal, submitted, cause):
    message = refusal(submitted)
    assert cause in message
    assert "Hand in" in message


def test_another_assignment_is_named(refusal, course):
    other = saved(filled_in(course, "02_degree_sweeps", {}))
    assert "answers 02_degree_sweeps, not 01_splits" in refusal({"01_splits.ipynb": other})


def test_two_different_notebooks_are_both_named(refusal, solved):
    both = {"a.ipynb": saved(solved()), "old/b.ipynb": saved(solved(compute_mse="x = 1"))}
    assert "2 different notebooks: a.ipynb, old/b.ipynb" in refusal(both)


def test_a_blank_copy_does_not_hide_a_damaged_notebook(refusal, course, solved):
    both = {"a.ipynb": saved(filled_in(course, "01_splits", {})), "b.ipynb": saved(solved())[:900]}
    assert "b.ipynb is cut short" in refusal(both)


def test_links_and_pipes_are_not_read(refusal, course, tmp_path):
    (tmp_path / "01_splits.ipynb").symlink_to(course.notebook("source", "01_splits"))
    (tmp_path / "folder").symlink_to(course.root / "source")
    os.mkfifo(tmp_path / "pipe.ipynb")
    assert "No notebook was found" in refusal({})


def test_a_file_past_the_size_limit_is_refused(refusal, tmp_path):
    with (tmp_path / "a.ipynb").open("wb") as file:
        file.truncate((files.MAX_FILE_MB + 1) * files.MB)
    assert "a.ipynb is 51 MB, and the limit is 50 MB" in refusal({})


def test_a_zip_past_the_unpacked_limit_is_refused(refusal):
    bomb = zipped({f"{n}.bin": bytes(45 * files.MB) for n in range(5)})
    assert "unpack to over 200 MB" in refusal({"a.zip": bomb})


def test_zips_nested_too_deeply_are_refused(refusal):
    content = b"{}"
    for _ in range(4):
        content = zipped({"a.zip": content})
    assert "inside 3 other zips" in refusal({"a.zip": content})


def test_too_many_files_are_refused(refusal):
    assert "over 5,000 files" in refusal({"a.zip": zipped({str(n): b"" for n in range(5001)})})


def test_an_unbounded_compression_is_refused(refusal, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.ipynb", "{}")
    assert "unusual compression" in refusal({})


def test_too_many_cells_or_too_much_code_is_refused(refusal):
    assert "has 2,001 cells" in refusal({"a.ipynb": saved({"cells": [code("1")] * 2001})})
    assert "characters of code" in refusal({"a.ipynb": saved({"cells": [code("1\n" * 500_001)]})})


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["code", "compute_mse", " x", "("]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["source", "cell_type", "metadata", "nbgrader", "grade_id", "id"]),
            inner,
        )
    ),
    max_leaves=12,
)


@given(cells=st.lists(JSON, max_size=6))
def test_any_json_is_refused_or_repaired_into_the_released_cells(course, cells):
    assignment = course.assignment("01_splits")
    with contextlib.suppress(Ungradable):
        document = documents.read_document(files.File("a.ipynb", saved({"cells": cells})))
        placed = [
            slot.released["id"] for slot in repair(document, assignment).slots if slot.released
        ]
        assert sorted(placed) == sorted(cell["id"] for cell in assignment.cells)
