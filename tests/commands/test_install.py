"""The package, installed in a new environment in another folder."""

import csv
import json
import os
import re
import shutil
import sys
from collections import Counter

import pytest

from tests.support.commands import BIN, run
from tests.support.messes import code


def install(course, requirement, folder):
    run(BIN / "uv", "venv", "--python", sys.executable, folder / ".venv")
    python = folder / ".venv" / "bin" / "python"
    constraints = course.root / "constraints.txt"
    run(BIN / "uv", "pip", "install", "--python", python, "--constraint", constraints, requirement)
    return python.parent


@pytest.fixture(scope="module")
def repository(course, tmp_path_factory):
    """A git repository of the working tree as it is now."""
    folder = tmp_path_factory.mktemp("repository") / "course"
    ignored = shutil.ignore_patterns(".*", "__pycache__", "dist", "tests")
    shutil.copytree(course.root, folder, ignore=ignored)
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-qm",
        "All",
        cwd=folder,
    )
    return folder


def test_the_demo_runs_from_a_wheel(course, repository, tmp_path):
    run(
        BIN / "uv",
        "build",
        "--wheel",
        "--python",
        sys.executable,
        "--out-dir",
        tmp_path,
        repository,
    )
    installed = install(course, next(tmp_path.glob("*.whl")), tmp_path)
    output = run(
        installed / "overfit", "demo", "demo", "--assignment", "01_splits", cwd=tmp_path
    ).stdout
    assert "scaler-saw-test-rows" in output
    assert "Merged 30 marks" in output
    assert re.search(r"s101@example.edu +s112@example.edu", output)  # the copied answers
    to_open = re.findall(r"(?m)^  \w[\w' ]+  (/.*)$", output)
    assert len(to_open) == 5
    assert all(map(os.path.isfile, to_open))
    assert output.strip().endswith("mark 01_splits")
    grades = csv.DictReader((tmp_path / "demo" / "grades.csv").open(encoding="utf-8-sig"))
    assert Counter(row["status"] for row in grades) == {
        "graded": 12,
        "needs marking": 2,
        "not submitted": 1,
    }
    assert len(list((tmp_path / "demo" / "feedback").glob("*/01_splits/*.html"))) >= 12


def test_a_course_of_ones_own_from_a_git_url(course, repository, solved, tmp_path):
    """The environment lies inside the course folder, and holds a copy of the checks."""
    installed = install(course, f"overfit-course[otter] @ git+{repository.as_uri()}", tmp_path)
    run(installed / "overfit", "init", tmp_path)
    assert str(course.settings.hidden_seed) not in (tmp_path / "course.toml").read_text()
    run(installed / "overfit", "build", "01_splits", cwd=tmp_path)
    (tmp_path / "hw.ipynb").write_text(json.dumps(solved()), encoding="utf-8-sig")
    otter = [installed / "otter", "run", "hw.ipynb", "-a", "dist/01_splits/autograder.zip"]
    assert "(100.000%)" in run(*otter, cwd=tmp_path).stdout

    (package,) = tmp_path.glob(".venv/lib/*/site-packages/autograder")
    secrets = [package / "checks/curves.py", package / "template/source/01_splits/01_splits.ipynb"]
    assert all(path.is_file() for path in secrets)
    notebook = solved()
    notebook["cells"] += [code(f"open({str(path)!r})") for path in secrets]
    notebook["cells"].append(code("import sklearn.svm, sqlite3; print('libraries load')"))
    handed_in = tmp_path / "submitted" / "synthetic" / "01_splits" / "01_splits.ipynb"
    handed_in.parent.mkdir(parents=True)
    handed_in.write_text(json.dumps(notebook))
    run(installed / "nbgrader", "autograde", "01_splits", cwd=tmp_path)
    graded = tmp_path / "autograded" / "synthetic" / "01_splits"
    entry = json.loads((graded / "result.json").read_text())["entry"]
    assert entry["score"] == entry["max_score"]
    cells = json.loads((graded / "01_splits.ipynb").read_text())["cells"][-3:]
    assert [cell["outputs"][0]["text"][:15] for cell in cells] == ["PermissionError"] * 2 + [
        "libraries load\n"
    ]
