import pytest

from autograder.synthetic.notebooks import saved
from autograder.term.advice import Step, advice
from autograder.term.gradebook import open_gradebook
from autograder.term.standings import read_standings
from tests.support.gradebook import hand_in
from tests.support.terms import NAME

ON_TIME = "2026-02-01 10:00:00 UTC"
AWKWARD = "handback-release_autograde"  # an id with words of the next steps in it


@pytest.fixture
def unmarked(term, solved, course):
    question = next(iter(course.assignment(NAME).questions))
    hand_in(term.root, AWKWARD, saved(solved(compute_mae="", **{question: "My answer."})), ON_TIME)
    return question


def advised(term, **options):
    with open_gradebook(term.course) as book:
        return advice(book, read_standings(book), **options)


def test_the_needs_and_the_step_follow_the_work(term, unmarked):
    assert advised(term).needs == [f"Handed in, but not graded yet: {AWKWARD}"]
    assert advised(term, expected="not graded yet").lines() == [f"Next: nbgrader autograde {NAME}"]
    term.autograde()
    assert (advised(term).needs, advised(term).step) == ([f"Answers to mark: {AWKWARD}"], Step.MARK)
    term.mark(AWKWARD, unmarked, 1)
    assert advised(term).lines() == [f"Next: nbgrader release_feedback {NAME}"]
    assert advised(term).lines(Step.RELEASE) == []


def test_a_students_id_hides_no_line(term, unmarked, capsys):
    term.autograde()
    term.exported()
    assert f"Answers to mark: {AWKWARD}" in capsys.readouterr().out
