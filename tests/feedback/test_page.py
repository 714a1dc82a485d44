"""The feedback and the class report, for a small class that was really graded."""

import html
import json
import re
import shutil
import sys

import msgspec
import nbformat
import pytest
from nbgrader.converters import NbGraderException

from autograder.assignment import grade_id
from autograder.commands.zero import zero
from autograder.errors import CourseError
from autograder.feedback.forms import in_form
from autograder.feedback.page import Pages
from autograder.quiz.asking import Question
from autograder.quiz.record import Paper, Record, record_path
from autograder.report.command import report
from autograder.storage import write_whole
from autograder.synthetic.notebooks import saved
from tests.support.commands import run, set_option
from tests.support.gradebook import hand_in
from tests.support.messes import code
from tests.support.terms import NAME, Term, grade_on

QUESTION = "choosing_an_error_measure"
ON_TIME = "2026-02-01 10:00:00 UTC"


@pytest.fixture(scope="module")
def graded_root(small_root, solved, bank_answer, tmp_path_factory):
    root = shutil.copytree(small_root, tmp_path_factory.mktemp("graded") / "course")
    set_option(root, waive='["compute_mae"]', **{NAME: "2026-02-01"})
    notebook = solved(
        scale_train_test=bank_answer("scale_train_test", "scaler-saw-test-rows"),
        diagnose_fit="",
        **{QUESTION: "It takes $e^2$ for `e < 1`.<script>f()</script>"},
    )
    at = [grade_id(cell) for cell in notebook["cells"]].index("compute_mse")
    notebook["cells"][at + 1 : at + 1] = [code("print('beside ' + 'it')")]
    notebook["cells"].append(code("far_away = 1"))
    hand_in(root, "late", saved(notebook), "2026-02-02 10:00:00 UTC")
    hand_in(root, "unreadable", b"{", ON_TIME)
    with pytest.raises(NbGraderException, match="need you"):
        Term(root).autograde()
    return root


@pytest.fixture
def term(graded_root, tmp_path):
    return Term(shutil.copytree(graded_root, tmp_path / "course"))


def page_of(term, student="late"):
    return Pages(term.course, NAME).of(term.standings()[student])


def text_in(page, name):
    found = re.search(rf'(?s)<(\w+) [^>]*id="{name}".*?</\1>', page)[0]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", found)).split())


def test_the_rows_say_why_and_add_up_to_the_grade(term):
    page, standing = page_of(term), term.standings()["late"]
    scores = re.findall(r'<td class="score"><b[^>]*>(−?[\d.]+)<', page)
    total = sum(float(score.replace("−", "-")) for score in scores)
    assert total == pytest.approx(standing.score) == grade_on(page)
    assert standing.penalty and standing.penalty_reason in text_in(page, "penalty")
    assert "changed how the training rows were scaled" in text_in(page, "row-scale_train_test")
    assert "scaler-saw-test-rows" not in page.partition("</table>")[0]
    assert "Waived" in text_in(page, "row-compute_mae")
    assert "Not attempted" in text_in(page, "row-diagnose_fit")
    assert "not marked yet" in text_in(page, f"row-{QUESTION}")
    assert "1 answer is not marked yet, and can add up to 2" in text_in(page, "waiting")


def test_each_link_leads_to_the_students_own_work_and_nothing_secret(term):
    page = page_of(term)
    assert all(f'id="{name}"' in page for name in re.findall('href="#(.*?)"', page))
    assert "To see it for yourself" in page or "The call, in outline" in page
    assert "beside it" in text_in(page, "on-compute_mse")
    assert "far_away" in page.partition("Other cells that you added")[2]
    assert "<msup><mi>e</mi><mn>2</mn></msup>" in page
    for hidden in ("<script", "def test_", "Mark scheme", str(term.course.settings.hidden_seed)):
        assert hidden not in page


def test_the_instructor_is_told_how_many_answers_are_not_marked(term):
    assert '1 answer says "not marked yet".' in term.feedback()


def test_repairs_are_listed_as_text(term):
    standing = term.standings()["late"]
    standing.result.repairs = ["Graded <b>.ipynb."]
    assert "Graded <b>.ipynb." in text_in(Pages(term.course, NAME).of(standing), "repairs")


def test_an_override_and_extra_credit_are_shown_as_such(term):
    term.mark("late", "scale_train_test", 3, extra=0.5)
    page = page_of(term)
    assert text_in(page, "row-scale_train_test").endswith(
        "A marker gave this 3, where the checks gave 0.75. "
        "This includes 0.5 points of extra credit. 3.5 of 3"
    )
    assert "at most a quarter" not in page


def test_unreadable_work_says_why_and_is_open_until_somebody_marks_it(term):
    page = page_of(term, "unreadable")
    assert "is not a notebook" in text_in(page, "unreadable")
    assert "not marked yet" in text_in(page, "row-compute_mse")
    term.mark("unreadable", QUESTION, 1)
    page = page_of(term, "unreadable")
    assert (grade_on(page), "not marked yet" in page, "not final" in page) == (1, False, False)


def test_unreadable_work_has_no_score_in_any_view_until_somebody_marks_it(term):
    def exported():
        (row,) = (row for row in term.exported() if row["student_id"] == "unreadable")
        return [row[column] for column in ("status", "raw_score", "score", "compute_mse")]

    assert exported() == ["unreadable", "", "", ""]
    page = page_of(term, "unreadable")
    assert (text_in(page, "no-grade"), 'id="grade"' in page) == ("No grade yet", False)
    assert "The fault is not yours" not in page
    term.mark("unreadable", QUESTION, 0)
    assert exported() == ["graded", "0.0", "0.0", "0.0"]


def test_a_zero_for_unreadable_work_is_final_until_new_work_arrives(term, solved):
    with pytest.raises(CourseError, match="only for unreadable work"):
        zero(term.course, NAME, ["unreadable", "late"])
    assert term.standings()["unreadable"].status == "unreadable"
    zero(term.course, NAME, ["unreadable"])
    assert "unreadable:" not in term.autograde()  # and it no longer fails
    assert (term.standings()["unreadable"].status, grade_on(page_of(term, "unreadable"))) == (
        "graded",
        0,
    )
    assert '<b id="graded">1</b>' in report(term.course, NAME, None, None).read_text()

    work = term.root / "submitted/unreadable" / NAME / f"{NAME}.ipynb"
    work.write_bytes(b"[")
    with pytest.raises(NbGraderException, match="need you"):
        term.autograde()
    work.write_bytes(saved(solved()))
    term.autograde()
    assert term.standings()["unreadable"].parts["compute_mse"].score == 2


def test_without_the_graded_notebook_the_marks_are_still_explained(term):
    (term.root / "autograded" / "late" / NAME / f"{NAME}.ipynb").unlink()
    assert "training rows were scaled" in text_in(page_of(term), "row-scale_train_test")


def test_as_a_notebook_and_as_plain_text(term):
    page = page_of(term)
    notebook = in_form(page, ".ipynb").decode()
    nbformat.validate(json.loads(notebook))
    assert grade_on(notebook) == grade_on(page)
    assert "<style" not in notebook and "<math" not in notebook
    text = in_form(page, ".py").decode()
    assert f"\n{grade_on(page):g} of 32 so far\n" in text
    assert "Exercise 5: fix the leak | 0.75 of 3\n    Changing only the test rows" in text
    assert "It takes $e^2$ for e < 1." in text
    assert "\n    def scale_train_test(" in text


def test_the_report_has_the_waiver_the_quiz_the_matches_and_what_is_next(term, capsys):
    question = Question("Why?", ["A", "B"], "A", "Because.")
    papers = {"late": Paper("A", "", [question] * 5, score=1), "absent": Paper("B", "", [question])}
    write_whole(record_path(term.course, NAME), msgspec.json.encode(Record(papers)))
    assert 'id="similar"' not in report(term.course, NAME, None, None).read_text()
    write_whole(term.root / "reports" / f"{NAME}-similar.html", "")
    page = report(term.course, NAME, None, term.root / "here.html").read_text()
    assert f'href="reports/{NAME}-similar.html"' in page
    assert "Exercise 2: mean absolute error" in text_in(page, "waived")
    assert text_in(page, "quiz").endswith(f"late {19.75 / 30:.0%} 20%")
    said = capsys.readouterr().out
    assert "Quizzes to mark: absent" in said and "Answers to mark: late" in said
    assert said.endswith(f"Next: overfit mark {NAME}\n")


def test_neither_page_imports_what_takes_seconds(term):
    script = "import sys, autograder.feedback.page, autograder.report.command; print(*sys.modules)"
    loaded = run(sys.executable, "-c", script, cwd=term.root).stdout.split()
    assert not {"nbgrader", "nbconvert", "nbformat", "sklearn", "pandas"} & set(loaded)
