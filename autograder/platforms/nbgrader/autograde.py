"""`nbgrader autograde`, and the formgrader's button, on this course's grader."""

import re
import secrets
import shutil
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbgrader.converters import Autograde
from traitlets import Integer

from autograder.errors import CourseError
from autograder.grading.fingerprint import Fingerprints, submission_fingerprint
from autograder.grading.jobs import Graded, Regrade, Submission
from autograder.grading.pool import Grader
from autograder.intake.files import printable
from autograder.platforms.nbgrader.converter import CourseConverter
from autograder.platforms.nbgrader.feedback import SECRET
from autograder.platforms.nbgrader.patterns import matching
from autograder.platforms.nbgrader.register import register
from autograder.result import Result, needing_attention
from autograder.storage import write_all, write_whole
from autograder.term.advice import Advice, advice
from autograder.term.gradebook import Cells, open_gradebook
from autograder.term.receipts import TIMESTAMP, read_time
from autograder.term.records import KEPT_FILE, Record
from autograder.term.scores import enter
from autograder.term.standings import Standing, settle
from autograder.terminal import track


@dataclass
class HandedIn:
    student: str
    assignment: str
    folder: Path
    graded: Path
    fingerprint: str

    @property
    def notebook(self) -> Path:
        return self.graded / f"{self.assignment}.ipynb"


class CourseAutograde(CourseConverter, Autograde):
    """Grades on every core, while this process alone writes the gradebook.

    A submission is graded again whenever it, a check or a limit has changed, and keeps the
    outcomes that the change cannot reach. Its record is written last, so a run that is killed
    leaves nothing that the next would take for finished.
    """

    jobs = Integer(0, min=0, help="How many to grade at once; 0 is one per core.").tag(config=True)

    def work(self) -> None:
        if self.config.Execute.get("enabled") in (False, "False", "false"):
            raise CourseError(
                "Nothing was graded: --no-execute would take scores from saved outputs, "
                "which a student can write."
            )
        self.course.require_upgraded()
        self._unfinished: list[str] = []
        self._attention: dict[str, list[str]] = {}
        self._cells: dict[str, Cells] = {}
        self._changed: dict[tuple[str, str], tuple[str, list[str]]] = {}
        self._refusals: dict[tuple[str, str], str | None] = {}
        advised = self._grade_all()
        for line, students in needing_attention(self._attention).items():
            self.log.warning("%s: %s", line, ", ".join(students))
        for line in sorted(self._unfinished):
            self.log.error("%s", line)
        advised.log(self.log)
        if self._unfinished:
            raise CourseError("The submissions listed above need you. All others are graded.")

    def _grade_all(self) -> Advice:
        """Returns what needs the instructor next."""
        course, pattern, names = self.course, self.coursedir.assignment_id, self.chosen()
        found = [handed_in for name in names for handed_in in self._handed_in(name)]
        if not found and not self._unfinished:
            raise CourseError(f"There is nothing in {self._format_source(pattern, '*')} to grade.")
        names = sorted({handed_in.assignment for handed_in in found})
        self._fingerprints = {name: Fingerprints.of(course, name) for name in names}
        stale = {self._job(h): h for h in found if self.force or not self._is_current(h)}
        secret = [Path(self.coursedir.root), *{h.folder.parent.parent for h in found}]
        with Grader(course, self.jobs, secret=secret) as grader:
            # It may refuse, so it comes first. The libraries load while the gradebook is prepared.
            grader.start(len(stale))
            with open_gradebook(course, create=True, url=self.coursedir.db_url) as self._book:
                self._prepare_gradebook(found)
                saving = self._grade(grader, stale)
                regraded = {handed_in.folder for handed_in in stale.values()}
                for handed_in in (h for h in found if h.folder not in regraded):
                    if record := Record.read(handed_in.graded):
                        self._enter(handed_in, record, record)  # the gradebook may have been lost
                standings = settle(self._book, names)
                self._log_changes(standings)
                self._list_unreadable(standings)
                unchanged = len(found) - len(stale)
                self.log.info("Graded %d; %d unchanged.%s", len(stale), unchanged, saving)
                return advice(self._book, standings)

    def _grade(self, grader: Grader, stale: dict[Regrade, HandedIn]) -> str:
        """Returns a sentence on the results that were kept, if any were."""
        kept = in_all = 0
        for job, graded in track(grader.run(list(stale)), len(stale), "Grading"):
            self._store(stale[job], graded)
            kept, in_all = kept + len(graded.kept), in_all + len(graded.result.exercises)
        return f" Kept {kept} of {in_all} exercise results." * bool(kept)

    def _log_changes(self, standings: list[Standing]) -> None:
        for standing in standings:
            if changed := self._changed.get((standing.assignment, standing.student.id)):
                grade = f"The grade is {_shown(standing.score)}"
                remarks = "".join(f"; {remark}" for remark in changed[1])
                who = standing.student.id
                self.log.warning("Score changed: %s %s. %s%s.", who, changed[0], grade, remarks)

    def _list_unreadable(self, standings: list[Standing]) -> None:
        """Those that the instructor has settled need nothing more."""
        settled = {(s.assignment, s.student.id) for s in standings if s.is_final}
        for (name, student), error in self._refusals.items():
            self._unfinished += [f"{student}: {error}"] * ((name, student) not in settled)

    def _handed_in(self, name: str) -> list[HandedIn]:
        self.course.assignment(name)
        pattern = re.compile(self._format_source(re.escape(name), "(?P<student>.*)", escape=True))
        excluded = self.coursedir.student_id_exclude.split(",")
        found = []
        if self.coursedir.student_id == "*":
            for hidden in matching(self._format_source(name, ".*")):
                self._unfinished.append(
                    f"{printable(hidden)}: rename it; nbgrader skips a student whose id starts "
                    "with a dot."
                )
        for folder in sorted(matching(self._format_source(name, self.coursedir.student_id))):
            if re.search("[\ud800-\udfff]", folder):
                self._unfinished.append(f"{printable(folder)}: rename it; its name is not text.")
            elif (match := pattern.match(folder)) and match["student"] not in excluded:
                graded = Path(self._format_dest(name, match["student"]))
                fingerprint = submission_fingerprint(Path(folder))
                found.append(HandedIn(match["student"], name, Path(folder), graded, fingerprint))
        return found

    def _job(self, handed_in: HandedIn) -> Regrade:
        name = handed_in.assignment
        submission = Submission(handed_in.student, handed_in.folder, name, with_notebook=True)
        earlier = None if self.force else handed_in.graded.absolute() / KEPT_FILE
        course = self._fingerprints[name]
        return Regrade(submission, earlier, course.grader, course.checks)

    def _is_current(self, handed_in: HandedIn) -> bool:
        record = Record.read(handed_in.graded)
        return (
            record is not None
            and record.course == self._fingerprints[handed_in.assignment].whole
            and record.is_of(handed_in.fingerprint)
            and not record.entry.faulty
            and handed_in.notebook.is_file()
        )

    def _prepare_gradebook(self, found: list[HandedIn]) -> None:
        for name in {handed_in.assignment for handed_in in found}:
            released = nbformat.from_dict(self.course.assignment(name).notebook)
            for remark in register(self._book, name, released):
                self.log.warning("%s", remark)
            if cells := self._book.cells(name):
                self._cells[name] = cells
        new = {h.student for h in found} - {row.id for row in self._book.select("student")}
        if new and not self.create_student:
            raise CourseError(f"The gradebook has no student called {', '.join(sorted(new))}.")
        self._book.insert("student", [{"id": student} for student in sorted(new)])
        self._book.commit()

    def _store(self, handed_in: HandedIn, graded: Graded) -> None:
        previous = Record.read(handed_in.graded)
        name, result = handed_in.assignment, graded.result
        course = self._fingerprints[name]
        record = Record.of(result, course.whole, handed_in.fingerprint, course.checks)
        write_all(
            {
                handed_in.notebook: result.notebook or "",
                handed_in.graded / KEPT_FILE: graded.to_keep,
            }
        )
        if previous and (previous.entry.to_json(), previous.written) != (
            result.to_json(),
            record.written,
        ):
            step = self.coursedir.feedback_directory
            outdated = self.coursedir.format_path(step, handed_in.student, handed_in.assignment)
            shutil.rmtree(outdated, ignore_errors=True)
        remarks = self._enter(handed_in, record, previous)
        record.write(handed_in.graded)
        score = f"{_shown(result.score)} of {result.max_score:g}"
        self.log.info("%s: %s%s", handed_in.student, score, _what_was_kept(graded))
        if previous and (changes := _changes(previous.entry, result)):
            self._changed[name, handed_in.student] = changes, remarks

    def _enter(self, handed_in: HandedIn, record: Record, previous: Record | None) -> list[str]:
        self._carry_over(handed_in)
        remarks = enter(
            self._book, self._cells[handed_in.assignment], handed_in.student, record, previous
        )
        self._book.commit()
        where = f" in {handed_in.assignment}" * (len(self._cells) > 1)
        self._attention[handed_in.student + where] = record.entry.attention
        if record.entry.refusal:
            self._refusals[handed_in.assignment, handed_in.student] = record.entry.error
        elif error := record.entry.error:
            faults = [fault for e in record.entry.exercises.values() for fault in e.faults]
            self._unfinished.append("\n".join([f"{handed_in.student}: {error}", *faults[:1]]))
        return remarks

    def _carry_over(self, handed_in: HandedIn) -> None:
        """Copy the two files that `release_feedback` needs."""
        for name, default in [
            (TIMESTAMP, ""),
            (SECRET, secrets.token_hex()),
        ]:
            source, copy = handed_in.folder / name, handed_in.graded / name
            if source.is_file() and not source.is_symlink() and source.stat().st_size < 1000:
                write_whole(copy, source.read_bytes())
            elif not default or not copy.exists():
                write_whole(copy, default)
        try:
            read_time(handed_in.folder, self.course.settings.timezone)
        except ValueError as text:
            self._unfinished.append(
                f"{handed_in.student}: {TIMESTAMP} holds {str(text)!r}, which is not a time. "
                "The work was graded, with no late penalty."
            )


def _what_was_kept(graded: Graded) -> str:
    if not graded.kept:
        return ""
    ran = [name for name in graded.result.exercises if name not in graded.kept]
    return f" (ran {', '.join(ran)}; kept the rest)" if ran else " (kept every exercise)"


def _changes(old: Result, new: Result) -> str:
    before = {name: exercise.score for name, exercise in old.exercises.items()}
    changed = [
        f"{name} {_shown(before.get(name, 0))} -> {_shown(exercise.score)}"
        for name, exercise in new.exercises.items()
        if before.get(name) != exercise.score
    ]
    return f"{_shown(old.score)} -> {_shown(new.score)} ({', '.join(changed)})" if changed else ""


def _shown(score: float | None) -> str:
    return "open" if score is None else f"{score:g}"
