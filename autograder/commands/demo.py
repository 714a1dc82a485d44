"""`overfit demo`: a synthetic class through a whole term, by the commands that one would type."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from pathlib import Path

import tomlkit

from autograder.commands.grade import summary
from autograder.commands.init import init
from autograder.course import SETTINGS_FILE, Course
from autograder.errors import CourseError
from autograder.grading.pool import UNCONFINED_FLAG
from autograder.storage import write_all
from autograder.synthetic import lms
from autograder.synthetic.classes import demo_class, demo_marks, demo_plan
from autograder.synthetic.marks import save_marks
from autograder.term.gradebook import open_gradebook
from autograder.term.standings import read_standings
from autograder.terminal import say, show_table

_PROGRAMS = {"overfit": "autograder.cli", "nbgrader": "nbgrader"}
FIRST_LINES, LAST_LINES = 4, 4  # of a command's output, where it is longer
WIDTH = 96
# By their place in the class. The last on the list hands in nothing.
EXTENDED, LATE, LEFT_TO_MARK = 0, 1, (8, 9)
_TWO_COPIED = (
    "Synthetic 12 took the written answers of Synthetic 01, and Synthetic Perfect took the "
    "published solutions."
)
_ALL_FROM_THE_BANK = "This class's code is from the published answer bank, so expect many matches."


def demo(folder: Path | None, wanted: Sequence[str]) -> None:
    names = Course.bundled().select(wanted or demo_plan()["assignments"])
    course = _scratch_course(folder or Path(tempfile.mkdtemp(prefix="overfit-demo-")), names)
    say(f"A scratch course is in {course.root}")
    say("Its students are synthetic. Each line with a $ is a real command, run there.")
    assignments = [_Assignment(course, name) for name in names]
    _explain("The term starts with the class list, here from Moodle. Canvas works too.")
    _run(course, "overfit", "roster", assignments[0].sheet)
    for assignment in assignments:
        assignment.collect()
        assignment.grade()
        assignment.mark()
        assignment.hand_back()
    _explain("At any time, export every mark, or each student's total for the term.")
    _run(course, "overfit", "export")
    _run(course, "overfit", "export", "--totals")
    if not wanted:
        _explain("To see another assignment, add for example `--assignment 06_lightgbm`.")
    assignments[0].say_what_to_open()


def _scratch_course(folder: Path, names: list[str]) -> Course:
    """With a week between due dates, all of them past."""
    root = init(folder, own_seed=False).root
    with (root / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        own = f"sqlite:///{root / 'gradebook.db'}"  # and not one that a hub names
        config.write(f"c.CourseDirectory.db_url = {own!r}\n")
    settings, today = tomlkit.parse((root / SETTINGS_FILE).read_bytes()), date.today()
    settings["timezone"] = "UTC"
    settings["due"] = {
        name: datetime.combine(today - timedelta(weeks=len(names) - week), time(17))
        for week, name in enumerate(names)
    }
    write_all({root / SETTINGS_FILE: tomlkit.dumps(settings)})
    return Course(root)


class _Assignment:
    """One assignment's part of the term. Making it writes the files that Moodle would give."""

    def __init__(self, course: Course, name: str) -> None:
        self._course, self._name = course, name
        self.sheet, self._download = f"moodle/{name}.csv", f"moodle/{name}.zip"
        notebooks, due = demo_class(course, name), course.settings.due_date(name)
        assert due
        enrolled = [
            lms.Enrolled(number, "Synthetic", label.removeprefix("synthetic-").title())
            for number, label in enumerate([*notebooks, "absent"], 101)
        ]
        self._ids = [student.email for student in enrolled]
        self._labels = dict(zip(self._ids, notebooks, strict=False))
        works = [
            lms.Work(student, notebook, due - timedelta(minutes=17 * (student.number - 100)))
            for student, notebook in zip(enrolled, notebooks.values(), strict=False)
        ]
        for work in (works[EXTENDED], works[LATE]):
            work.time, work.late = due + timedelta(hours=20), True
        points = sum(task.points for task in course.assignment(name).tasks.values())
        number = course.names.index(name) + 1
        write_all(
            {
                course.root / self.sheet: lms.moodle_worksheet(enrolled, works, points, number),
                course.root / self._download: lms.moodle_download(works, number),
            }
        )

    def collect(self) -> None:
        _explain(f"{self._name} is due. Take in Moodle's download, and its times of handing in.")
        self._overfit("collect", self._download, "--times", self.sheet)
        _explain("Two students were a day late, and one of them had a good reason.")
        self._overfit("extend", self._ids[EXTENDED], "+2d")

    def grade(self) -> None:
        _explain("Grade the code. This is the longest step.")
        _run(self._course, "nbgrader", "autograde", self._name)
        _explain("The checks have named each student's mistakes:")
        with open_gradebook(self._course) as book:
            standings = {s.student.id: s for s in read_standings(book, [self._name])}
        results = ((standings[each].student.name, standings[each].result) for each in self._ids)
        rows = [[who, r.score, r.max_score, summary(r)] for who, r in results if r]
        show_table(["Student", "Code", "Out of", "Mistakes"], rows)

    def mark(self) -> None:
        if not self._course.assignment(self._name).questions:
            return
        _explain("Written answers are marked in a browser, one question at a time.")
        self._overfit("mark")
        earned = demo_marks(self._course, self._name)
        left = [self._ids[place] for place in LEFT_TO_MARK]
        marked = {each: earned[label] for each, label in self._labels.items() if each not in left}
        save_marks(self._course, self._name, marked)
        _explain("A synthetic marker has pressed Save, and left two students' answers for you.")
        self._overfit("mark")

    def hand_back(self) -> None:
        is_own = self._course.assignment(self._name).questions.keys() & demo_plan()["written"]
        _explain(f"Look for copying. {_TWO_COPIED if is_own else _ALL_FROM_THE_BANK}")
        self._overfit("similar")
        _explain("See what the class misunderstood, and write each student's feedback.")
        self._overfit("report")
        _run(self._course, "nbgrader", "generate_feedback", self._name)
        _explain("Write the two files that Moodle takes. Unmarked work is held back.")
        self._overfit("handback", self.sheet, may_need_you=True)

    def say_what_to_open(self) -> None:
        name, root = self._name, self._course.root
        files = {
            "What to reteach": f"reports/{name}.html",
            "A student's feedback": f"feedback/{self._ids[LATE]}/{name}/{name}.html",
            "Similar work": f"reports/{name}-similar.html",
            "The grades to upload": f"handback/{name}/grades.csv",
            "The feedback to upload": f"handback/{name}/feedback.zip",
        }
        _explain("That is the term. Open these, starting with the first two in a browser:")
        for what, path in files.items():
            say(f"  {what:<24}{root / path}")
        if self._course.assignment(name).questions:
            _explain("Then mark the answers that are left. The second line opens the page.")
            say(f"  cd {_typed(str(root))}\n  {_typed(_this_program())} mark {name}")

    def _overfit(self, command: str, *more: str, may_need_you: bool = False) -> None:
        _run(self._course, "overfit", command, self._name, *more, may_need_you=may_need_you)


def _explain(text: str) -> None:
    say("\n" + textwrap.fill(text, WIDTH))


def _run(course: Course, program: str, *arguments: str, may_need_you: bool = False) -> None:
    say(f"$ {shlex.join([program, *arguments])}", bold=True)
    # The students' code is our own. It is still confined where it can be.
    variables = {UNCONFINED_FLAG: "1", "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1", "NO_COLOR": "1"}
    done = subprocess.run(
        [sys.executable, "-P", "-m", _PROGRAMS[program], *arguments],
        cwd=course.root,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode not in (0, int(may_need_you)) or "Traceback (" in done.stdout:
        raise CourseError(f"{done.stdout}The demo stopped, since that command failed.")
    lines = [line.rstrip() for line in done.stdout.splitlines() if line.strip()]
    if (left_out := len(lines) - FIRST_LINES - LAST_LINES) > 1:
        lines[FIRST_LINES:-LAST_LINES] = [f"... {left_out} more lines"]
    say(textwrap.indent("\n".join(lines), "  "))


def _this_program() -> str:
    """`make demo` runs it from an environment that is not activated."""
    own, found = Path(sys.argv[0]).absolute(), shutil.which("overfit")
    return "overfit" if own.stem != "overfit" or (found and Path(found) == own) else str(own)


def _typed(path: str) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)
