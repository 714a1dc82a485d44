"""Times each command of a term, on a small class and on a large one.

Only the small class is graded. The large one hands in copies of its notebooks, and is given copies
of its graded folders, which `nbgrader autograde` finds unchanged. Since copies would all match,
`overfit similar` is timed on notebooks that differ.
"""

import itertools
import random
import shutil
import tempfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from autograder.commands.init import init
from autograder.course import SETTINGS_FILE, Course
from autograder.storage import write_all
from autograder.synthetic import lms
from autograder.synthetic.classes import bank_of, demo_plan, draw_answers
from autograder.synthetic.marks import save_marks
from autograder.synthetic.notebooks import filled_in, saved
from benchmarks.meter import Usage, measure

NAME, DUE = "01_splits", datetime(2026, 2, 1, 12)
SMALL, LARGE = 20, 1000


def compare_term(scratch: Path, sizes: tuple[int, int] = (SMALL, LARGE)) -> None:
    small, large = sizes
    graded = scratch / f"term-{small}"
    few = dict(_term(graded, small, small, graded=None))
    print(f"\n| Command | {small} students, s | {large:,} students, s | Each one more, ms |")
    print("|---|---|---|---|")
    for label, usage in _term(scratch / f"term-{large}", large, small, graded):
        each = 1000 * (usage.wall - few[label].wall) / (large - small)
        print(f"| {label} | {few[label].wall:.1f} | {usage.wall:.1f} | {each:.1f} |", flush=True)


def _term(root: Path, size: int, distinct: int, graded: Path | None) -> Iterator[tuple[str, Usage]]:
    course = init(root, own_seed=False)
    settings = (root / SETTINGS_FILE).read_text(encoding="utf-8")
    write_all({root / SETTINGS_FILE: settings.replace("[due]\n", f"[due]\n{NAME} = {DUE:%FT%T}\n")})
    ids = _write_files(course, size, distinct)

    def overfit(command: str, *arguments: str) -> tuple[str, Usage]:
        return f"`overfit {command}`", measure(["overfit", command, *arguments], root)

    yield overfit("roster", "sheet.csv")
    yield overfit("collect", NAME, "download.zip", "--times", "sheet.csv")
    yield overfit("extend", NAME, ids[0], "+2d")
    for student, original in zip(ids, itertools.cycle(ids[:distinct])) if graded else ():
        assert graded
        shutil.copytree(graded / "autograded" / original, root / "autograded" / student)
    first = measure(["nbgrader", "autograde", NAME], root).output
    if graded and f"Graded 0; {size} unchanged" not in first:
        raise SystemExit(f"The copies were not taken as graded:\n{first[-1000:]}")
    yield "`nbgrader autograde`, with no change", measure(["nbgrader", "autograde", NAME], root)
    yield "`overfit mark`, to make the page", overfit("mark", NAME)[1]
    earned = dict.fromkeys(course.assignment(NAME).questions, [1])
    save_marks(course, NAME, dict.fromkeys(ids, earned))
    yield "`overfit mark`, to merge every mark", overfit("mark", NAME)[1]
    yield overfit("similar", NAME, "--from", "different")
    yield overfit("report", NAME)
    yield "`nbgrader generate_feedback`", measure(["nbgrader", "generate_feedback", NAME], root)
    yield overfit("handback", NAME, "sheet.csv")
    yield overfit("export")
    yield overfit("quiz", NAME)


def _write_files(course: Course, size: int, distinct: int) -> list[str]:
    """Moodle's worksheet and download, in which one in ten is late. Returns the students' ids."""
    notebooks = list(itertools.islice(_notebooks(course), size))
    enrolled = [lms.Enrolled(10_000 + n, "Synthetic", f"{n:04}") for n in range(size)]
    works = [
        lms.Work(student, notebooks[n % distinct], DUE + timedelta(hours=n % 10 - 8))
        for n, student in enumerate(enrolled)
    ]
    for work in works:
        work.late = work.time > DUE
    points = sum(task.points for task in course.assignment(NAME).tasks.values())
    files = {f"different/{n:04}.ipynb": notebook for n, notebook in enumerate(notebooks)}
    files["sheet.csv"] = lms.moodle_worksheet(enrolled, works, points)
    files["download.zip"] = lms.moodle_download(works)
    write_all({course.root / name: content for name, content in files.items()})
    return [student.email for student in enrolled]


def _notebooks(course: Course) -> Iterator[bytes]:
    """Code from the bank, and written answers of 60 words drawn from the demo's."""
    bank, rng = bank_of(course, NAME), random.Random(0)
    words = {
        question: " ".join(text for _, text in demo_plan()["written"][question]).split()
        for question in course.assignment(NAME).questions
    }
    for number in itertools.count():
        code = {e: f"{a.source}\n# {number}" for e, a in draw_answers(bank, rng, 0.2).items()}
        prose = {question: " ".join(rng.choices(own, k=60)) for question, own in words.items()}
        yield saved(filled_in(course, NAME, code | prose))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        compare_term(Path(folder))
