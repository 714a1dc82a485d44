"""Runs a term's commands in this process. Equal work under equal checks is graded only once."""

import contextlib
import copy
import csv
import json
import logging
import re
from dataclasses import replace

from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory

from autograder.assignment import GRADE_PREFIX, grade_id
from autograder.commands.export import export
from autograder.course import Course
from autograder.grading.fingerprint import Fingerprints, submission_fingerprint
from autograder.grading.jobs import Graded
from autograder.grading.pool import Grader
from autograder.lms.collect import collect
from autograder.lms.handback import handback
from autograder.lms.roster import roster
from autograder.platforms.nbgrader import autograde
from autograder.platforms.nbgrader.feedback import CourseGenerateFeedback
from autograder.term.gradebook import open_gradebook
from autograder.term.places import load_config
from autograder.term.standings import read_standings

NAME = "01_splits"
_GRADED = {}


class RememberingGrader(contextlib.nullcontext):
    def __init__(self, course, *_, **__):
        super().__init__(self)
        self.course = course

    def start(self, count):
        pass

    def run(self, jobs):
        works = {job: job.submission for job in jobs}
        names = {work.assignment for work in works.values()}
        checks = {name: Fingerprints.of(self.course, name).whole for name in names}
        keys = {j: (checks[w.assignment], submission_fingerprint(w.path)) for j, w in works.items()}
        if new := list({key: job for job, key in keys.items() if key not in _GRADED}.values()):
            with Grader(self.course, 1) as grader:
                _GRADED.update({keys[job]: graded.result for job, graded in grader.run(new)})
        for job, key in keys.items():
            yield job, Graded(replace(copy.deepcopy(_GRADED[key]), submission=works[job].label))


class Term:
    def __init__(self, root):
        self.root = root

    @property
    def course(self):
        return Course(self.root)

    def file(self, name, content):
        path = self.root.parent / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def roster(self, sheet, **options):
        roster(self.course, self.file("roster.csv", sheet), **options)

    def collect(self, download, sheet=None, name=NAME, **options):
        times = sheet and self.file("times.csv", sheet)
        return collect(self.course, name, self.file("download.zip", download), times, **options)

    def handback(self, sheet, name=NAME, column=None):
        self.all_back = handback(self.course, name, self.file("sheet.csv", sheet), column)
        return (self.root / "handback" / name / file for file in ("grades.csv", "feedback.zip"))

    def autograde(self, name=NAME):
        real, autograde.Grader = autograde.Grader, RememberingGrader
        try:
            return self._convert(autograde.CourseAutograde, name)
        finally:
            autograde.Grader = real

    def feedback(self, name=NAME):
        return self._convert(CourseGenerateFeedback, name)

    def really_autograde(self, name=NAME, **options):
        return self._convert(autograde.CourseAutograde, name, jobs=1, **options)

    def _convert(self, kind, name, **options):
        config, log, lines = load_config(self.course), logging.Logger("nbgrader"), []
        log.addHandler(handler := logging.Handler())
        handler.emit = lambda record: lines.append(record.getMessage())
        folders = CourseDirectory(config=config, assignment_id=name)
        kind(folders, config=config, log=log, **options).start()
        return "\n".join(lines)

    def standings(self, name=NAME):
        with open_gradebook(self.course) as book:
            return {each.student.id: each for each in read_standings(book, [name])}

    def exported(self, totals=False):
        export(self.course, [], path := self.root / "out.csv", totals=totals)
        return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.root}/gradebook.db", "overfitting")

    def mark(self, student, part, score, name=NAME, extra=None):
        """As the formgrader does."""
        cell = GRADE_PREFIX * (part in self.course.assignment(name).exercises) + part
        with self.gradebook() as book:
            grade = book.find_grade(cell, name, name, student)
            grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
            book.db.commit()

    def set_points(self, part, points, name=NAME):
        path = self.course.notebook("release", name)
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            if (
                grade_id(cell) in (part, GRADE_PREFIX + part)
                and cell["metadata"]["nbgrader"]["grade"]
            ):
                cell["metadata"]["nbgrader"]["points"] = float(points)
        path.write_text(json.dumps(notebook))

    def set_in(self, table, **values):
        path = self.root / "course.toml"
        text = path.read_text()
        start = text.index("\n", text.index(f"\n[{table}]") + 1) + 1
        end = text.index("\n[", start)
        body = text[start:end]
        for name, value in values.items():
            body = f"{name} = {value}\n" + re.sub(rf"(?m)^{name} =.*\n?", "", body)
        path.write_text(text[:start] + body + text[end:])


def grade_on(page):
    """The figure at the top of a feedback page, which may be inside a notebook."""
    if page.startswith("{"):
        page = json.dumps(json.loads(page), ensure_ascii=False).replace('\\"', '"')
    return float(re.search(r'id="grade"[^>]*>([\d.]+)<', page)[1])
