"""What stock Otter stops at before it loads a plugin, through the real Otter."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest
from otter.api import grade_submission

from autograder.synthetic.notebooks import filled_in, saved
from tests.support.commands import run, without_landlock
from tests.support.messes import WRAPPINGS, write_files, zipped

NAME = "01_splits"


def through_the_command(path, archive, folder):
    run("otter", "run", path, "-a", archive, "--no-logo", cwd=folder)
    return json.loads((folder / "results.json").read_text())


def test_a_script_is_graded_by_the_command(archive, solved, tmp_path):
    write_files(tmp_path, WRAPPINGS["jupyter script"](solved(), NAME))
    tests = through_the_command(f"{NAME}.py", archive, tmp_path)["tests"][1:]
    assert len(tests) == 9
    assert all(test["score"] == test["max_score"] for test in tests)


def test_a_damaged_notebook_gets_a_sentence_from_the_command(archive, solved, tmp_path):
    (tmp_path / "hw.ipynb").write_bytes(saved(solved())[:900])
    results = through_the_command("hw.ipynb", archive, tmp_path)
    assert "hw.ipynb is cut short or damaged" in results["output"]
    assert {test["score"] for test in results["tests"][1:]} == {0}


def test_a_notebook_with_a_bom_is_graded_and_left_as_it_was(archive, solved, tmp_path):
    files = WRAPPINGS["bom and crlf"](solved(), NAME)
    path = write_files(tmp_path, files) / f"{NAME}.ipynb"
    assert grade_submission(str(path), str(archive), quiet=True).percent == 1
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == files


def test_a_blank_copy_beside_the_notebook_is_ignored(archive, course, solved, tmp_path):
    both = {"blank.ipynb": saved(filled_in(course, NAME, {})), "mine.ipynb": saved(solved())}
    (tmp_path / "hw.zip").write_bytes(zipped(both))
    assert grade_submission(str(tmp_path / "hw.zip"), str(archive), quiet=True).percent == 1


def test_a_zip_is_unpacked_by_intake_and_not_by_otter(archive, solved, tmp_path):
    (tmp_path / "hw.zip").write_bytes(zipped({"hw.ipynb": saved(solved())})[:900])
    results = grade_submission(str(tmp_path / "hw.zip"), str(archive), quiet=True)
    assert results.total == 0
    assert "hw.zip is a damaged zip" in results.output


def test_a_mistyped_path_is_an_error_and_not_a_zero(archive, tmp_path):
    with pytest.raises(FileNotFoundError, match="absent.ipynb"):
        grade_submission(str(tmp_path / "absent.ipynb"), str(archive), quiet=True)


def test_otter_stops_where_code_cannot_be_confined(archive, solved, tmp_path):
    (tmp_path / "hw.ipynb").write_bytes(saved(solved()))
    command = [*without_landlock(), "otter", "run", "hw.ipynb", "-a", archive]
    assert "cannot be confined here" in run(*command, cwd=tmp_path, status=1).stderr
    assert not (tmp_path / "results.json").exists()


def test_another_courses_zip_is_graded_by_otter_itself(tmp_path):
    test = (
        "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'q1'\n"
        "@test_case(points=2)\ndef test_x(x):\n    assert x == 1"
    )
    with zipfile.ZipFile(tmp_path / "autograder.zip", "w") as other:
        other.writestr("tests/q1.py", test)
        other.writestr("otter_config.json", "{}")
    (tmp_path / "hw.py").write_text("x = 1")
    run("otter", "run", "hw.py", cwd=tmp_path)  # which finds the zip by Otter's default
    assert json.loads((tmp_path / "results.json").read_text())["tests"][1]["score"] == 2


class Touches:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_without_the_hook_a_zip_is_graded_and_nothing_else_in_it_runs(archive, solved, tmp_path):
    marker = tmp_path / "touched"
    export = {
        f"work/{NAME}.ipynb": saved(solved()),
        ".OTTER_LOG": pickle.dumps(Touches(marker)),
        "tests/extra.py": f"open({str(marker)!r}, 'w')",
    }
    (tmp_path / "export.zip").write_bytes(zipped(export))
    script = f"""
import otter.run
stock = otter.run.main.__wrapped__
print(stock("export.zip", autograder={str(archive)!r}).percent)
"""
    assert run("python", "-c", script, cwd=tmp_path).stdout.endswith("\n1.0\n")
    assert not marker.exists()


def test_starting_python_loads_nothing_but_the_hook(tmp_path):
    script = "import sys; print([m for m in sys.modules if 'otter' in m or 'autograder' in m])"
    assert run("python", "-c", script, cwd=tmp_path).stdout == "['overfit_otter_hook']\n"
