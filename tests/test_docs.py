"""The manual's commands, run as they are written."""

import json
import re
from datetime import datetime

import nbformat
import pytest

from autograder.commands.init import init
from autograder.course import Course
from autograder.synthetic import lms
from autograder.synthetic.notebooks import saved
from tests.support.commands import run
from tests.support.manual import blocks, follow
from tests.support.messes import write_files


def test_a_term(course, solved, tmp_path):
    student = lms.Enrolled(1000, "Synthetic", "Student")
    work = lms.Work(student, saved(solved()), datetime(2027, 2, 1))
    (tmp_path / "submissions.zip").write_bytes(lms.canvas_download([work]))
    (tmp_path / "gradebook.csv").write_bytes(lms.canvas_gradebook([student], {"01_splits": 32}))
    follow(course, "teaching.md", tmp_path)
    root = tmp_path / "my-course"
    for made in ("reports/01_splits.html", "handback/01_splits/feedback.zip", "totals.csv"):
        assert (root / made).is_file()
    assert ",s1000,Lecture,25," in (root / "handback/01_splits/grades.csv").read_text()
    assert "s1000,Student,Synthetic," in (root / "grades.csv").read_text()
    assert "compute_mse" in follow(course, "feedback.md", root).stdout
    follow(course, "scripting.md", root)
    assert json.loads((root / "results.json").read_text())[0]["score"] == 25


def test_extensions_and_totals(course, root):
    (root / "roster.csv").write_text("email\nstudent@example.edu\n")
    settings = next(text for _, kind, text in blocks(course, "grades.md") if kind == "toml")
    settings = settings.replace("07_capstone", "01_splits")
    own = 'name = "A"\nid = "a"\nhidden_seed = 1\n[due]\n01_splits = 2027-02-01\n'
    (root / "course.toml").write_text(own + settings)
    run("overfit", "roster", "roster.csv", cwd=root)
    assert "01_splits is due on 3 Feb 2027 at 23:59" in follow(course, "grades.md", root).stdout


def test_nbgrader(course, root):
    assert "not attempted yet" in follow(course, "nbgrader.md", root).text
    assert ",0.0,0.0,0.0," in (root / "grades.csv").read_text()


def test_otter(course, root):
    assert "(100.000%)" in follow(course, "otter.md", root).stdout


def test_adding_an_assignment(course, root):
    setup = next(cell for cell in course.source("01_splits").cells if cell["id"] == "setup")
    cells = [nbformat.v4.new_code_cell(setup["source"])]
    for note, _, text in blocks(course, "adapting.md"):
        match note.split():
            case ["file:", path]:
                write_files(root, {path: text.encode()})
            case ["cell:", "markdown"]:
                cells.append(nbformat.v4.new_markdown_cell(text))
            case ["cell:", "code"]:
                cells.append(nbformat.v4.new_code_cell(text))
            case ["cell:", kind, name]:
                role = {"grade_id": name, "schema_version": 3, "solution": kind == "answer"}
                role |= {"grade": kind == "check", "locked": kind == "check"}
                role |= {"points": 2} if kind == "check" else {}
                cells.append(nbformat.v4.new_code_cell(text, metadata={"nbgrader": role}))
    notebook = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    write_files(root, {"source/08_scores/08_scores.ipynb": notebook.encode()})
    assert "worst_error: 2 of 2" in follow(course, "adapting.md", root).stdout
    assert "the worst miss (2 points)" in (root / "release/08_scores/08_scores.ipynb").read_text()


def test_the_quick_way_to_add_exercises(course, root):
    rows = "".join(f"{area},{10 * area + area % 7}\n" for area in range(20, 120))
    (root.parent / "rents.csv").write_text(f"area,rent\n{rows}")
    follow(course, "adapting.md", root, "quick start")
    assert len(Course(root).assignment("09_extra").exercises) == 4


def test_the_recipes_for_one_week_and_for_two(course, tmp_path):
    root = init(tmp_path / "course").root
    follow(course, "shortening.md", root)
    made = [Course(root).assignment(name) for name in ("overfitting", "week1", "week2")]
    points = [sum(task.points for task in (a.exercises | a.questions).values()) for a in made]
    page = (course.root / "docs" / "shortening.md").read_text()
    assert f"and {points[0]:g} points" in page
    assert "with {:g} and {:g} points".format(*points[1:]) in page


def test_upgrading_and_the_next_term(course, root):
    assert "already has the content" in follow(course, "upgrading.md", root).stdout
    assert Course(root.with_name("next-term")).names == Course(root).names


def test_the_outline_has_each_assignments_points_and_time(course):
    outline = (course.root / "docs" / "outline.md").read_text()
    for name, assignment in course.released.items():
        minutes = re.search(r"About (\d+) minutes", assignment.cells[0]["source"])[1]
        figures = [
            f"{len(tasks)} ({sum(task.points for task in tasks.values()):g})"
            for tasks in (assignment.exercises, assignment.questions)
        ]
        assert re.search(
            rf"`{name}`.*" + re.escape(f"| {' | '.join(figures)} | {minutes} |"), outline
        )


@pytest.mark.parametrize("folder", [".", "docs"])
def test_links_lead_somewhere(course, folder):
    for page in (course.root / folder).glob("*.md"):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name}: {target}"
            assert not anchor or anchor in anchors_of(linked), f"{page.name}: {target}#{anchor}"


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
