"""A checker: holds the hidden checks and the seed, and never runs a student's code."""

from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import Any

import msgspec

from autograder.assignment import SLOW_TAG, Assignment, grade_id
from autograder.course import Course
from autograder.errors import CourseError, Ungradable
from autograder.grading.graded_notebook import graded_notebook
from autograder.grading.jobs import Audit, Submission, Trial
from autograder.intake.choose import choose_document
from autograder.intake.documents import SubmittedCell
from autograder.intake.repair import Slot, as_released, repair
from autograder.result import ExerciseResult, Result, WrittenAnswer
from autograder.runner.client import RemoteNotebook
from autograder.runner.launchers import Launcher
from autograder.runner.warm import mount
from autograder.runner.wire import Program, ProgramCell
from overfit_utils.checking.answer import Answer
from overfit_utils.checking.catalogue import PUBLIC, load_checks
from overfit_utils.checking.outcomes import ExerciseOutcome
from overfit_utils.checking.session import PUBLIC_SEED, Checker, Figures

HIDDEN = "hidden_checks"
HURRIED_SECONDS = 4


class Worker:
    def __init__(self, course: Course, launcher: Launcher, checker: Checker) -> None:
        self._course, self._launcher, self._checker = course, launcher, checker
        self._source = cache(course.source)
        mount(HIDDEN, course.hidden_checks)

    def do(self, job: Submission | Trial | Audit) -> Any:
        if isinstance(job, Submission):
            return self._grade(job)
        return self._try(job) if isinstance(job, Trial) else self._audit(job.exercise)

    def _grade(self, job: Submission) -> Result:
        course = self._course
        try:
            document, assignment = choose_document(job.path, course.released, job.assignment)
        except Ungradable as refusal:
            expected = course.released.get(job.assignment or "")
            result = Result.refused(job.label, expected, str(refusal))
            if expected and job.with_notebook:
                blank = [as_released(cell) for cell in expected.cells]
                result.notebook = graded_notebook(expected, blank, {}, result)
            return result

        repaired = repair(document, assignment)
        result = Result(job.label, assignment.name, written=_written(repaired.slots, assignment))
        program = _program(repaired.slots, assignment.exercises, job.with_notebook)
        figures: Figures = "all" if job.with_public else "failed" if job.with_notebook else "none"
        settings = course.settings
        with RemoteNotebook(
            self._launcher, settings.limits, program, settings.hidden_seed
        ) as remote:
            result.refusal = remote.hopeless or None
            result.repairs = repaired.repairs + remote.notes
            for name, task in assignment.exercises.items():
                outcome = self._check(remote, name, (PUBLIC, HIDDEN), figures)
                result.exercises[name] = ExerciseResult(task.title, task.points, outcome)
            if job.with_public:
                remote.forget()  # or the code could put hidden data into a visible message
                remote.seed = PUBLIC_SEED
                for name, exercise in result.exercises.items():
                    exercise.public = self._check(remote, name, (PUBLIC,), figures)
        if job.with_notebook:
            result.notebook = graded_notebook(assignment, repaired.slots, remote.outputs, result)
        return result

    def _try(self, trial: Trial) -> list[ExerciseOutcome]:
        slots = [as_released(cell) for cell in self._source(trial.assignment).cells]
        for slot in slots:
            if grade_id(slot.released or {}) == trial.exercise:
                slot.cell = SubmittedCell("code", trial.source)
        own = [s for s in slots if s.provided or grade_id(s.released or {}) == trial.exercise]
        limits = self._course.settings.limits
        if trial.hurried:
            limits = msgspec.structs.replace(limits, call_seconds=HURRIED_SECONDS)
        outcomes = []
        with RemoteNotebook(self._launcher, limits, _program(own, [trial.exercise]), 0) as remote:
            for remote.seed in trial.seeds:
                outcomes.append(self._check(remote, trial.exercise, (PUBLIC, HIDDEN), "none"))
        return outcomes

    def _audit(self, exercise: str) -> list[str]:
        try:
            modules = [_checks(exercise, package) for package in (PUBLIC, HIDDEN)]
        except CourseError as error:
            return [str(error)]
        problems = [
            f"{module.__file__} has no function called test_..."
            for module in modules
            if not self._checker.collect([module])
        ]
        return problems + [
            f"{item.name} needs @pytest.mark.points(n) or @pytest.mark.gate."
            for item in self._checker.collect(modules)
            if not (item.get_closest_marker("points") or item.get_closest_marker("gate"))
        ]

    def _check(
        self, remote: RemoteNotebook, exercise: str, packages: Iterable[str], figures: Figures
    ) -> ExerciseOutcome:
        modules = [_checks(exercise, package) for package in packages]
        return self._checker.run(Answer(exercise, remote), modules, remote.seed, figures)


@cache
def _checks(exercise: str, package: str) -> ModuleType:
    folder = "overfit_utils/checks" if package == PUBLIC else "autograder/checks"
    try:
        module = load_checks(exercise, package)
    except Exception as error:
        raise CourseError(
            f"The checks of {exercise} in {folder} do not load: {type(error).__name__}: {error}."
        ) from None
    if module is None:
        raise CourseError(f"{exercise} has no checks. Write {folder}/<folder>/{exercise}.py.")
    return module


def _program(slots: list[Slot], exercises: Iterable[str], keep_outputs: bool = False) -> Program:
    """A cell for every slot, so that outputs come back under the slot's index."""
    cells = [
        ProgramCell(
            slot.cell.source if slot.cell.kind == "code" else "",
            slot.provided,
            SLOW_TAG in (slot.released or {}).get("metadata", {}).get("tags", []),
        )
        for slot in slots
    ]
    return Program(cells, list(exercises), keep_outputs)


def _written(slots: list[Slot], assignment: Assignment) -> dict[str, WrittenAnswer]:
    texts = {grade_id(slot.released): slot.cell.source.strip() for slot in slots if slot.released}
    return {
        name: WrittenAnswer(
            task.title, task.points, "" if texts[name] == task.source.strip() else texts[name]
        )
        for name, task in assignment.questions.items()
    }
