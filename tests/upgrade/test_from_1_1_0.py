"""A course that the real release 1.1.0 made and graded, taken from this repository's history."""

import json
import re
import shutil
import sys

import pytest
from nbgrader.api import Gradebook

from autograder.content import unzipped
from autograder.course import PACKAGE, Course
from autograder.feedback.page import Pages
from autograder.synthetic.notebooks import filled_in, reference_answers, saved
from tests.support.commands import run, set_option
from tests.support.gradebook import hand_in, scores_in
from tests.support.messes import write_files
from tests.support.releases import unpack_release
from tests.support.sources import append_to, edit_cell, snapshot
from tests.support.terms import Term, grade_on

RELEASE = "2f7aad0"
NAME, QUESTION = "01_splits", "choosing_an_error_measure"
STORED = ("gradebook.db", "submitted/", "autograded/", "feedback/", "course.toml")
OWN_CHECK = "\n\n@pytest.mark.points(0)\ndef test_of_my_own():\n    pass\n"


@pytest.fixture(scope="module")
def old_package(tmp_path_factory):
    return unpack_release(RELEASE, tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="module")
def old_root(old_package, solved, bank_answer, tmp_path_factory):
    """Edited, graded and marked by hand, all with the old release."""
    root = tmp_path_factory.mktemp("old") / "course"

    def old(*command, cwd=root):
        return run(*command, cwd=cwd, PYTHONPATH=str(old_package))

    old("overfit", "init", root, cwd=old_package)
    for folder in root.glob("*/0[2357]_*"):
        shutil.rmtree(folder)
    set_option(root, **{NAME: "2027-02-01"})
    edit_cell(root, "setup", lambda text: text + "\n# Ask at the help desk.")
    edit_cell(
        root, "24080246", lambda text: text.replace("Putting it", "Bringing it"), "06_lightgbm"
    )
    append_to(root / "autograder/checks/splits/compute_mse.py", OWN_CHECK)
    append_to(root / "overfit_utils/checks/splits/compute_mae.py", OWN_CHECK)
    append_to(root / "overfit_utils/checking/render.py", "# An edit to the engine.\n")
    hints = root / "overfit_utils/checks/splits/split_by_group.py"
    hints.write_text(hints.read_text().replace("numbers in Exercise 3.", "numbers last week."))
    write_files(root, {"overfit_utils/datasets/mine.py": b"MINE = 1\n", "slides.pdf": b"%PDF"})
    old("nbgrader", "generate_assignment", NAME)

    typed = reference_answers(Course(root), NAME) | {QUESTION: "It squares."}
    typed["scale_train_test"] = bank_answer("scale_train_test", "scaler-saw-test-rows")
    hand_in(
        root, "synthetic-1", saved(filled_in(Course(root), NAME, typed)), "2027-02-03 10:00:00 UTC"
    )
    hand_in(root, "synthetic-2", saved(solved()))
    write_files(root / "submitted/synthetic-2" / NAME, {"tools/__init__.py": b"x = 1"})
    old("nbgrader", "autograde", NAME)
    with Gradebook(f"sqlite:///{root}/gradebook.db", "overfitting") as book:
        for student, part in [("synthetic-1", QUESTION), ("synthetic-2", "check_compute_mae")]:
            grade = book.find_grade(part, NAME, NAME, student)
            grade.manual_score, grade.needs_manual_grade = 1.5, False
        book.find_comment(QUESTION, NAME, NAME, "synthetic-1").manual_comment = "Nearly."
        book.db.commit()
    old("overfit", "export")
    old("overfit", "report", NAME)
    script = "from autograder.build.archives import *; import sys; c = Course(Path())\n"
    script += f"Path('old.zip').write_bytes(autograder_zip(c, {NAME!r}))"
    old(sys.executable, "-P", "-c", script)
    return root


@pytest.fixture
def root(old_root, tmp_path):
    return shutil.copytree(old_root, tmp_path / "course")


def test_the_shipped_base_is_what_that_release_wrote(old_package):
    base = unzipped((PACKAGE / "upgrade" / "1.1.0.zip").read_bytes())
    assert len(base) > 250
    for name in base.keys() - {"engine.json", "README.md"}:
        assert (old_package / name).read_bytes() == base[name], name


def test_before_the_upgrade_it_exports_and_reports_unchanged_and_asks(root):
    before = snapshot(root)
    run("overfit", "export", cwd=root)
    run("overfit", "report", NAME, "--to", "../report.html", cwd=root)
    figures = re.compile(r"[\d.]+ / [\d.]+|scaler-saw-test-rows")
    old, new = (
        path.read_text() for path in (root / f"reports/{NAME}.html", root / "../report.html")
    )
    assert len(figures.findall(old)) > 9
    assert set(figures.findall(old)) <= set(figures.findall(new))
    assert "`overfit upgrade`" in run("nbgrader", "autograde", NAME, cwd=root, status=1).text
    assert "`overfit upgrade`" in run("overfit", "build", cwd=root, status=2).text
    assert "has the content of 1.1.0" in run("overfit", "--version", cwd=root).stdout
    assert "Nothing was changed" in run("overfit", "upgrade", "--preview", cwd=root, status=1).text
    assert snapshot(root) == before


def test_what_it_graded_gives_a_whole_feedback_page(root):
    term = Term(root)
    page = Pages(term.course, NAME).of(standing := term.standings()["synthetic-1"])
    table, _, sections = page.partition("</table>")
    assert grade_on(page) == standing.score
    assert "changed how the training rows were scaled" in table
    for shown in ("[scaler-saw-test-rows]", "def scale_train_test", "<p>It squares.", "Nearly."):
        assert shown in sections


def test_its_old_zip_still_runs_in_otter(root):
    notebook = root / "submitted/synthetic-2" / NAME / f"{NAME}.ipynb"
    assert "(100.000%)" in run("otter", "run", notebook, "-a", "old.zip", cwd=root).stdout


def test_the_upgrade_loses_nothing_and_can_be_undone(root, course):
    before, scores = snapshot(root), scores_in(root)
    said = run("overfit", "upgrade", cwd=root, status=1).text
    after = snapshot(root)
    for name in [*(n for n in before if n.startswith(STORED)), "slides.pdf"]:
        assert after[name] == before[name]
    assert not [name for name in after if "checking/" in name and "conflicts" not in name]
    assert not [name for name in after if "07_capstone" in name]
    assert after["overfit_utils/datasets/mine.py"] == b"MINE = 1\n"
    assert after["autograder/checks/splits/compute_mse.py"].decode().endswith(OWN_CHECK)
    both = after["overfit_utils/checks/splits/compute_mae.py"].decode()
    assert both.endswith(OWN_CHECK) and "Exercise 1" not in both
    merged = after["source/06_lightgbm/06_lightgbm.ipynb"].decode()
    assert "Bringing it" in merged and "more than 64 leaves" in merged
    assert b"help desk" in after[f"source/{NAME}/{NAME}.ipynb"]
    assert b"last week" in after["overfit_utils/checks/splits/split_by_group.py"]
    for conflict in ("checks/splits/split_by_group.py", "checking/render.py"):
        assert f"overfit_utils/{conflict}: " in said
        assert f"upgrade-conflicts/overfit_utils/{conflict}.txt" in after
    assert "already has" in run("overfit", "upgrade", cwd=root).stdout

    run("overfit", "upgrade", "--undo", cwd=root)
    assert snapshot(root) == before

    run("overfit", "upgrade", cwd=root, status=1)
    run("overfit", "build", NAME, cwd=root)
    run("overfit", "export", cwd=root)
    assert (scores_in(root), snapshot(root)["grades.csv"]) == (scores, before["grades.csv"])
    log = run("nbgrader", "autograde", NAME, cwd=root).text
    # A leak now costs what its seriousness says, and nothing else moves.
    assert re.findall(r"Score changed: (\S+) .*\((\w+) [^,]*\)", log) == [
        ("synthetic-1", "scale_train_test")
    ]
    late, other = Term(root).standings().values()
    assert (late.parts[QUESTION].score, late.parts[QUESTION].comment) == (1.5, "Nearly.")
    assert (late.penalty, other.parts["compute_mae"].score) == (6.4, 1.5)
    append_to(root / "overfit_utils/checks/splits/compute_mae.py", "# later\n")
    assert "later edits" in run("overfit", "upgrade", "--undo", cwd=root, status=2).stderr


def test_notebooks_that_students_hold_from_it_grade_in_a_new_folder(old_package, course, tmp_path):
    old = Course(old_package)
    for name in old.names:
        notebook = filled_in(old, name, reference_answers(old, name))
        (tmp_path / f"{name}.ipynb").write_bytes(saved(notebook))
    for entry in json.loads(run("overfit", "grade", tmp_path, "--json", cwd=course.root).stdout):
        assert (entry["score"], entry["repairs"]) == (entry["max_score"], [])


def test_next_term_has_the_edits_a_new_seed_and_no_students(root, tmp_path):
    run("overfit", "upgrade", cwd=root, status=1)
    run("overfit", "init", tmp_path / "next", "--from", root)
    last, files = Course(root), snapshot(tmp_path / "next")
    settings = Course(tmp_path / "next").settings
    assert (settings.due, settings.late) == ({}, last.settings.late)
    assert settings.hidden_seed != last.settings.hidden_seed
    assert b"help desk" in files[f"source/{NAME}/{NAME}.ipynb"]
    assert [name for name, content in files.items() if b"synthetic-1" in content] == []
    assert "already has" in run("overfit", "upgrade", cwd=tmp_path / "next").stdout
