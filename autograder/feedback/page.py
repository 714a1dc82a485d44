"""One student's feedback on one assignment: a single file, with no script and no network."""

import re
from dataclasses import replace
from pathlib import Path

from autograder.course import Course
from autograder.feedback.rows import Row
from autograder.feedback.verdicts import Verdict
from autograder.feedback.work import Work, read_work
from autograder.marking.cards import as_html, as_inline_html
from autograder.marking.gradebook import rubric_items
from autograder.marking.scheme import statement_of
from autograder.templating import load_template
from autograder.term.places import Places
from autograder.term.standings import Standing


class Pages:
    """Reads what a class's pages share once."""

    def __init__(self, course: Course, assignment: str) -> None:
        self._settings, self._places = course.settings, Places(course)
        self._assignment = released = course.assignment(assignment)
        self._template = load_template(Path(__file__).with_name("page.html"))
        self._rubrics = rubric_items(course, released.name)
        self._statements = {n: as_html(*statement_of(released, n)) for n in released.tasks}
        heading = released.headings[0] if released.headings else ""
        self._title = heading[2:] if re.match(r"# \S", heading) else released.name

    def of(self, standing: Standing) -> str:
        name, result = self._assignment.name, standing.result
        folder = self._places.folder("autograded", standing.student.id, name)
        work = read_work(folder / f"{name}.ipynb", self._assignment)
        in_order = dict.fromkeys([*self._assignment.tasks, *standing.parts])
        page = self._template.render(
            course=self._settings.name,
            title=self._title,
            standing=standing,
            handed_in=standing.timestamp and self._settings.shown(standing.timestamp),
            refusal=result and result.refusal,
            repairs=result.repairs if result else [],
            rows=[self._row(part, standing, work) for part in in_order if part in standing.parts],
            other_cells=work.other_cells,
        )
        return page.encode(errors="replace").decode()

    def _row(self, name: str, standing: Standing, work: Work) -> Row:
        part, result = standing.parts[name], standing.result
        exercise = result.exercises.get(name) if result else None
        if exercise:
            attempted = exercise.status != "not_attempted"
        else:  # a written answer has an automatic score only if it is blank
            attempted = not part.is_written or part.automatic is None
        items = self._rubrics.get(standing.student.id, {}).get(name, [])
        return Row(
            name,
            part,
            statement=self._statements.get(name, ""),
            answer=work.answers.get(name, ""),
            verdict=work.verdicts.get(name) or Verdict(exercise.feedback if exercise else ""),
            rubric=[replace(item, words=as_inline_html(item.words)) for item in items],
            attempted=attempted,
            waived=name in self._settings.waive and part.automatic == part.max_score,
            unreadable=bool(result and result.refusal),
        )
