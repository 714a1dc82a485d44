"""Grades one submission, from its files to its `Result`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from autograder.assignment import Assignment
from autograder.errors import Ungradable
from autograder.grading.graded_notebook import graded_notebook
from autograder.grading.jobs import Graded, Regrade, Submission
from autograder.grading.kept import Run, ground_of
from autograder.grading.safe_content import Renderer
from autograder.grading.worker import BOTH, Worker
from autograder.grading.written import written_answers
from autograder.intake.choose import choose_document
from autograder.intake.documents import Document
from autograder.intake.guesses import take_guesses
from autograder.intake.repair import repair
from autograder.intake.slots import as_released
from autograder.result import ExerciseResult, Result
from autograder.runner.client import RemoteNotebook
from autograder.runner.process import MAX_SCRATCH_FILES
from autograder.runner.wire import Program
from autograder.settings import MB, Limits
from overfit_utils.checking.catalogue import PUBLIC
from overfit_utils.checking.outcomes import ExerciseOutcome
from overfit_utils.checking.session import PUBLIC_SEED, Figures

MOST_FILES = MAX_SCRATCH_FILES // 2


@dataclass
class _Checked:
    outcomes: dict[str, ExerciseOutcome]
    kept: list[str]  # those of them that come from an earlier run
    run: Run
    hopeless: str = ""
    notes: list[str] = field(default_factory=list)
    public: dict[str, ExerciseOutcome] = field(default_factory=dict)


def grade(job: Submission, worker: Worker) -> Result:
    return _grade(job, worker, None).result


def regrade(job: Regrade, worker: Worker) -> Graded:
    return _grade(job.submission, worker, job)


def _grade(job: Submission, worker: Worker, again: Regrade | None) -> Graded:
    course, settings = worker.course, worker.course.settings
    try:
        document, recognised = choose_document(job.path, course.recognisable, job.assignment)
    except Ungradable as refusal:
        return Graded(_refused(job, course.released.get(job.assignment or ""), str(refusal)))
    assignment = course.assignment(recognised.name)
    guesses = take_guesses(document)
    repaired = repair(document, assignment)
    result = Result(job.label, assignment.name, repairs=repaired.repairs, guesses=guesses)
    program = worker.program(assignment.name, repaired.slots, assignment.exercises)
    program.keep_outputs = job.with_notebook or any(
        slot.answers and slot.cell.kind == "code" for slot in repaired.slots
    )
    result.repairs += _add_own_files(program, document, settings.limits)
    run, earlier = Run("", {}, program.cells), None
    if again:
        run.ground, run.checks = ground_of(program, again.grader), again.checks
        earlier = Run.read(again.earlier, run.ground)
    if earlier and earlier.is_repeated_by(run.cells, run.checks):
        checked = _Checked(earlier.outcomes, [*earlier.outcomes], earlier)
    else:
        checked = _check(job, worker, program, run, earlier)
    result.error = checked.hopeless or None
    result.repairs += checked.notes
    for name, task in assignment.exercises.items():
        outcome, public = checked.outcomes[name], checked.public.get(name)
        result.exercises[name] = ExerciseResult(task.title, task.points, outcome, public)
    if result.faulty:
        result.error = (
            f"A check of {', '.join(result.faulty)} could not finish, so this score is not "
            "final. The fault is in the course, not in the submission."
        )
    renderer = Renderer(document.beside, document.place.parent)
    shown = checked.run.outputs
    result.written = written_answers(assignment, repaired.slots, shown, renderer)
    if job.with_notebook:
        result.notebook = graded_notebook(assignment, repaired.slots, shown, result, renderer)
    to_keep = checked.run.encoded() if again and checked.run.outcomes else None
    return Graded(result, to_keep, checked.kept)


def _check(
    job: Submission, worker: Worker, program: Program, run: Run, earlier: Run | None
) -> _Checked:
    """Run the notebook, and check each answer whose `earlier` outcome may no longer hold."""
    settings = worker.course.settings
    figures: Figures = "all" if job.with_public else "failed" if job.with_notebook else "none"
    own = replace(program, skipped={})  # a run adds to these
    with RemoteNotebook(worker.launcher, settings.limits, own, settings.hidden_seed) as remote:
        run.failed, run.readings, run.outputs = remote.failed, remote.readings, remote.outputs
        checked = _Checked({}, [], run, remote.hopeless, remote.notes)
        linked: list[str] = []
        if earlier and not (remote.hopeless or remote.notes):
            alone, linked = earlier.still_true_of(run, program)
            checked.kept = alone + linked
            checked.outcomes = {name: earlier.outcomes[name] for name in checked.kept}
        rest = [name for name in program.exercises if name not in checked.kept]
        checked.outcomes |= _best_readings(worker, remote, job, rest, BOTH, figures)
        unsure = remote.halted | {name for name in rest if checked.outcomes[name].traces}
        whole = not (remote.hopeless or remote.notes)
        if job.with_public:
            remote.forget()  # or the code could put hidden data into a visible message
            remote.seed = PUBLIC_SEED
            names = program.exercises
            checked.public = _best_readings(worker, remote, job, names, [PUBLIC], figures)
    if linked and (unsure or not whole):  # in a fresh grading, that would have reached them too
        return _check(job, worker, program, run, None)
    run.interrupted = bool(unsure)
    run.outcomes = {n: o for n, o in checked.outcomes.items() if whole and n not in unsure}
    return checked


def _best_readings(
    worker: Worker,
    remote: RemoteNotebook,
    job: Submission,
    exercises: list[str],
    packages: Sequence[str],
    figures: Figures,
) -> dict[str, ExerciseOutcome]:
    """Each answer as the notebook leaves it or as it stood when checked, whichever does better."""

    def check(name: str) -> ExerciseOutcome:
        waive = worker.course.settings.waive
        return worker.check(remote, name, packages, figures, waive, explain=name == job.explain)

    remote.turn_to(None)
    best = {name: check(name) for name in exercises}
    for turn in (0, 1):
        places = [
            (place, name)
            for name, outcome in best.items()
            for place in remote.readings.get(name, [])[turn : turn + 1]
            if not outcome.passed and not outcome.faults
        ]
        for number, (place, name) in enumerate(sorted(places)):
            if number == 0:
                remote.forget()  # one reading must learn nothing from another
            remote.turn_to(place)
            outcome = check(name)
            # Of equals, the first check's is the one that the student saw.
            as_good = turn == 0 and outcome.share == best[name].share
            if outcome.faults or outcome.share > best[name].share or as_good:
                best[name] = outcome
    return best


def _add_own_files(program: Program, document: Document, limits: Limits) -> list[str]:
    """They may fill half of the scratch folder, smallest first. Returns a note on any left out."""
    folder = document.place.parent
    if folder.is_absolute() or ".." in folder.parts:
        folder = PurePosixPath()
    room, own, left_out = limits.disk_mb * MB / 2, {}, []
    entries: set[PurePosixPath] = set()
    for place, file in sorted(document.beside.items(), key=lambda item: len(item[1].content)):
        more = {place, *place.parents} - entries
        if file.problem or len(file.content) > room or len(entries) + len(more) > MOST_FILES:
            left_out += [] if file.only_supports else [file.name]
        else:
            room, own[str(place)] = room - len(file.content), file.content
            entries |= more
    program.folder = str(folder)
    program.files = own | {str(folder / name): data for name, data in program.files.items()}
    names = ", ".join(left_out[:5]) + f" and {len(left_out) - 5} more" * (len(left_out) > 5)
    limit = f"{limits.disk_mb / 2:g} MB and {MOST_FILES:,} files"
    return [f"The code ran without {names}: it is given up to {limit}."] * bool(left_out)


def _refused(job: Submission, expected: Assignment | None, reason: str) -> Result:
    result = Result.refused(job.label, expected, reason)
    if expected and job.with_notebook:
        blank = [as_released(cell) for cell in expected.cells]
        renderer = Renderer({}, PurePosixPath())
        result.notebook = graded_notebook(expected, blank, {}, result, renderer)
    return result
