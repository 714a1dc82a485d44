"""What holds for every notebook, in a real kernel."""

import re
import shutil
from collections import defaultdict

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.assignment import SLOW_TAG
from autograder.course import Course
from overfit_utils.checking.catalogue import load_checks
from tests.support.archives import student_zip

NAMES = Course.bundled().names


@pytest.mark.parametrize("name", NAMES)
def test_a_blank_notebook_runs_from_its_zip_without_an_error_or_a_warning(course, name, tmp_path):
    """The zip is left packed beside the notebook, as on Colab."""
    calls = dict.fromkeys(course.source(name).exercises, 1)
    (tmp_path / "student.zip").write_bytes(student_zip(course, name, calls))
    notebook = nbformat.read(shutil.copy(course.notebook("release", name), tmp_path), 4)
    last = "import sys; print(overfit_utils.__file__, 'autograder' in sys.modules)"
    notebook.cells.append(nbformat.v4.new_code_cell(last))
    resources = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, skip_cells_with_tag=SLOW_TAG, resources=resources).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert outputs[-1].text.endswith("course_files/overfit_utils/__init__.py False\n")
    assert outputs[-2].data["text/plain"].startswith(f"0 of {len(course.source(name).exercises)} ")


def test_the_course_is_as_large_as_promised(course):
    assignments = course.released.values()
    assert sum(len(assignment.exercises) for assignment in assignments) >= 45
    assert all(len(a.exercises) >= 6 and len(a.questions) >= 2 for a in assignments)


@pytest.mark.parametrize("name", NAMES)
def test_every_exercise_has_hints_and_every_question_a_mark_scheme(course, name):
    source = course.source(name)
    assert all(len(load_checks(exercise).HINTS) >= 2 for exercise in source.exercises)
    assert all("Mark scheme" in question.source for question in source.questions.values())


def test_a_mistakes_name_is_defined_once(course):
    """The report counts by name, and shows one thing to reteach for each."""
    places = defaultdict(list)
    for path in [*course.library.rglob("*.py"), *course.hidden_checks.rglob("*.py")]:
        for name in re.findall(r'Mistake\(\s*"([^"]+)"', path.read_text()):
            places[name].append(path.name)
    assert len(places) > 100
    assert {name: files for name, files in places.items() if len(files) > 1} == {}
