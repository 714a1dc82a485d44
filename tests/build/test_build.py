import io
import tomllib
import zipfile
from pathlib import Path

import pytest

from autograder.assignment import grade_id
from autograder.build.archives import autograder_zip
from autograder.build.lint import require_releasable
from autograder.build.notebooks import released_notebook
from autograder.build.worked import solution_fingerprint
from autograder.course import Course, files_under
from autograder.errors import CourseError
from autograder.libraries import pinned_requirements
from tests.support.archives import student_zip
from tests.support.commands import run, set_option
from tests.support.sources import edit_cell

NAME = "01_splits"


def test_the_committed_notebooks_are_up_to_date(course):
    assert "up to date" in run("overfit", "build", "--check", cwd=course.root).stdout


def test_building_twice_gives_the_same_bytes(root):
    builds = []
    for _ in range(2):
        (root / "solutions" / NAME / f"{NAME}.ipynb").unlink()
        run("overfit", "build", NAME, cwd=root)
        builds.append({path: path.read_bytes() for path in files_under(root)})
    assert builds[0] == builds[1]
    assert root / "dist" / NAME / f"{NAME}.ipynb" in builds[0]
    assert not (root / "gradebook.db").exists()


def test_check_names_stale_files_and_writes_nothing(root):
    edit_cell(root, "setup", lambda source: source + "\n# changed")
    before = {path: path.read_bytes() for path in files_under(root)}
    message = run("overfit", "build", NAME, "--check", cwd=root, status=1).stderr
    assert f"release/{NAME}/{NAME}.ipynb is stale" in message
    assert f"solutions/{NAME}/{NAME}.ipynb is stale" in message
    assert {path: path.read_bytes() for path in files_under(root)} == before


def test_a_statement_quotes_the_limit_that_the_course_sets(root):
    first = Course(root).source(NAME).cells[0]["id"]
    edit_cell(root, first, lambda text: text + "\nYou have {{call_seconds}} s for $x^{{2}}$.")
    before = solution_fingerprint(Course(root), NAME, [])
    set_option(root, call_seconds=7)
    assert b"You have 7 s for $x^{{2}}$." in released_notebook(Course(root), NAME)
    assert solution_fingerprint(Course(root), NAME, []) != before


@pytest.mark.parametrize(
    ("cell", "change", "problem"),
    [
        ("compute_mse", lambda s: s.replace("BEGIN SOLUTION", "BEGIN SOLUTON"), "misspelt marker"),
        ("compute_mse", lambda s: s.replace("SOLUTION", "solution"), "misspelt marker"),
        ("compute_mse", lambda s: s.replace("### END SOLUTION", ""), "do not pair up"),
        ("compute_mse", lambda s: s + "\n    return 1", "would reach students"),
        ("compute_mse", lambda s: "def compute_mse(a, b):\n    return 1", "would reach students"),
        ("compute_mse", lambda s: s.replace("def compute_mse", "def mse"), "function's name, mse"),
        ("check_compute_mse", lambda s: s + "\n### BEGIN HIDEN TESTS", "has no place here"),
        ("check_compute_mse", lambda s: s + "\nassert compute_mse(1, 1) == 0", "alone"),
        (
            "setup",
            lambda s: s + "\n### BEGIN SOLUTION\n### END SOLUTION",
            "not marked as an answer",
        ),
        ("setup", lambda s: s + "\ndef compute_mse(a, b): ...", "would give students the answer"),
    ],
)
def test_a_source_that_would_be_released_wrongly_names_its_cell(root, cell, change, problem):
    edit_cell(root, cell, change)
    with pytest.raises(CourseError, match=rf"{NAME}, cell \d+ \(.*{problem}"):
        require_releasable(Course(root), NAME)


def test_a_solution_copied_into_the_library_is_found(root, course):
    source = course.source(NAME).exercises["split_train_test"].source
    (root / "overfit_utils" / "extra.py").write_text(source.replace("split_train_test", "helper"))
    with pytest.raises(CourseError, match="extra.py: it repeats the solution of split_train_test"):
        require_releasable(Course(root), NAME)


def test_an_exercise_needs_checks(root):
    checks = root / "autograder/checks/splits/compute_mse.py"
    checks.write_text("")
    assert (
        "compute_mse.py has no function called test_"
        in run("overfit", "build", NAME, cwd=root, status=2).stderr
    )
    checks.unlink()
    assert (
        "cell compute_mse needs one file of checks"
        in run("overfit", "build", cwd=root, status=2).stderr
    )


def test_a_wrong_reference_solution_fails_the_build(root):
    wrong = """def compute_mse(a, b):
    ### BEGIN SOLUTION
    return np.mean((a - b) ** 2)
    ### END SOLUTION"""
    edit_cell(root, "compute_mse", lambda _: wrong)
    message = run("overfit", "build", NAME, cwd=root, status=2).stderr
    assert "cell compute_mse: the reference solution misses full marks" in message
    assert not (root / "dist").exists()


def test_students_get_nothing_hidden(course):
    for name in course.names:
        exercises = course.source(name).exercises
        archive = zipfile.ZipFile(
            io.BytesIO(student_zip(course, name, dict.fromkeys(exercises, 1)))
        )
        checks = [Path(file) for file in archive.namelist() if "/checks/" in file]
        assert {path.stem for path in checks if not path.name.startswith("_")} == set(exercises)
        assert len({path.parent for path in checks}) == 2  # the assignment's, and the one above
        text = b"\n".join(map(archive.read, archive.namelist())).decode()
        for secret in (
            "BEGIN SOLUTION",
            "Mark scheme",
            "autograder.",
            str(course.settings.hidden_seed),
        ):
            assert secret not in text
        released = {grade_id(cell): cell["source"] for cell in course.assignment(name).cells}
        for exercise in course.source(name).exercises:
            assert released[exercise].endswith("raise NotImplementedError()")


def test_the_gradescope_image_gets_pinned_libraries_and_no_tools(course):
    pins = pinned_requirements(course.requirements).split()
    assert all("==" in pin for pin in pins)
    names = {pin.split("==")[0] for pin in pins}
    assert {"lightgbm", "pytest", "pyseccomp"} <= names
    tools = [n for n in names if n.startswith(("jupyter", "nb", "playwright", "otter"))]
    assert tools == ["jupyterlab-widgets"]  # a few static files, which ipywidgets requires
    archive = zipfile.ZipFile(io.BytesIO(autograder_zip(course, NAME)))
    assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111


def test_the_package_requires_what_students_need(course):
    project = tomllib.loads((course.root / "pyproject.toml").read_text())["project"]
    assert set((course.library / "requirements.txt").read_text().split()) < set(
        project["dependencies"]
    )
