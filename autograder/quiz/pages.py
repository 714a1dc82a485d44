"""The two pages to print: the quizzes, and their key."""

from pathlib import Path

from autograder.course import Course
from autograder.quiz import layout
from autograder.quiz.drawing import svg
from autograder.quiz.record import Paper
from autograder.templating import load_template


def render(template: str, course: Course, assignment: str, papers: dict[str, Paper]) -> str:
    return load_template(Path(__file__).with_name(template)).render(
        course=course.settings.name, assignment=assignment, papers=papers, layout=layout, svg=svg
    )
