"""Times this grader beside stock nbgrader and stock Otter, and prints Markdown tables."""

import argparse
import json
import random
import shutil
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nbgrader.api import Gradebook

from autograder.build.archives import autograder_zip
from autograder.commands.init import init
from autograder.course import Course
from autograder.grading.pool import default_jobs
from autograder.synthetic.classes import WRITTEN, bank_of, draw_answers
from autograder.synthetic.notebooks import filled_in, reference_answers, saved
from benchmarks import stock
from benchmarks.meter import Usage, measure
from benchmarks.regrade import compare_regrades
from benchmarks.term import compare_term

COURSE = Course.bundled()
TABLES = ["class", "one", "sizes", "regrades", "term"]
Answers = dict[str, str]


def synthetic_class(name: str, size: int) -> list[Answers]:
    """Answers from the bank, one in five of them wrong. No two notebooks are the same."""
    bank, rng = bank_of(COURSE, name), random.Random(name)
    return [
        {e: f"{a.source}\n# student {n}" for e, a in draw_answers(bank, rng, 0.2).items()}
        for n in range(size)
    ]


def hand_in(root: Path, name: str, students: list[Answers], *, for_stock: bool = False) -> None:
    written = dict.fromkeys(COURSE.assignment(name).questions, WRITTEN)
    for number, answers in enumerate(students):
        notebook = filled_in(COURSE, name, answers | written)
        path = root / "submitted" / f"synthetic-{number:04}" / name / f"{name}.ipynb"
        path.parent.mkdir(parents=True)
        path.write_bytes(saved(stock.without_slow_cells(notebook) if for_stock else notebook))


def our_class(scratch: Path, name: str, students: list[Answers]) -> tuple[Usage, Path]:
    root = init(scratch / f"ours-{name}-{len(students)}", own_seed=False).root
    hand_in(root, name, students)
    return measure(["nbgrader", "autograde", name], root), root


def stock_class(scratch: Path, name: str, sample: list[Answers], size: int) -> tuple[float, Path]:
    """Seconds for `size` submissions. It grades one at a time, so a sample scales linearly."""
    root = scratch / f"stock-{name}"
    stock.write_nbgrader_course(COURSE, name, root)
    measure(["nbgrader", "generate_assignment", name], root)
    hand_in(root, name, sample, for_stock=True)
    whole = measure(["nbgrader", "autograde", name], root, **stock.VARIABLES).wall
    start_up = measure(["nbgrader", "autograde", name], root).wall  # skips them all
    return start_up + (whole - start_up) * size / len(sample), root


def floor(scratch: Path, name: str, students: list[Answers]) -> tuple[float, float]:
    """CPU seconds for a submission's answers, and for its checks, on as many cores as we use."""
    cells = COURSE.assignment(name).cells
    imports = next(cell["source"] for cell in cells if "overfit_utils.notebook" in cell["source"])
    cores = min(default_jobs(COURSE.settings.limits.memory_mb), len(students))

    def part(number: int) -> list[float]:
        work = scratch / f"floor-{number}.json"
        work.write_text(json.dumps([imports, students[number::cores], COURSE.settings.hidden_seed]))
        usage = measure(["python", "-m", "benchmarks.in_process", work], scratch, **stock.VARIABLES)
        return [*map(float, usage.output.split()[-2:])]

    with ThreadPoolExecutor(cores) as pool:
        answers, checks = map(sum, zip(*pool.map(part, range(cores)), strict=True))
    return answers / len(students), checks / len(students)


def totals(root: Path, name: str) -> dict[str, float]:
    with Gradebook(f"sqlite:///{root}/gradebook.db") as book:
        return {row["student"]: round(row["score"], 1) for row in book.submission_dicts(name)}


def compare_classes(scratch: Path, names: list[str], size: int, sample: int) -> None:
    _row(
        f"{size} submissions",
        "Stock, s",
        "Ours, s",
        "Ratio",
        "Answers, CPU s each",
        "Checks, CPU s each",
        "Overhead, CPU s each",
        "... with start-up",
        "Peak MB",
        "Again, s",
        "Same totals",
        header=True,
    )
    all_stock = all_ours = 0.0
    start_up = our_class(scratch / "start-up", names[0], [{}])[0].cpu  # one blank notebook
    for name in names:
        students = synthetic_class(name, size)
        theirs, their_root = stock_class(scratch, name, students[:sample], size)
        ours, our_root = our_class(scratch, name, students)
        again = measure(["nbgrader", "autograde", name], our_root).wall
        least = floor(scratch, name, students)
        same = totals(their_root, name).items() & totals(our_root, name).items()
        figures = [
            f"{theirs:.0f}",
            f"{ours.wall:.1f}",
            f"{theirs / ours.wall:.1f}x",
            *(f"{s:.2f}" for s in least),
        ]
        overheads = [(ours.cpu - start_up) / size - sum(least), ours.cpu / size - sum(least)]
        figures += [*(f"{s:.2f}" for s in overheads), f"{ours.peak_mb:.0f}", f"{again:.1f}"]
        _row(name, *figures, f"{len(same)} of {min(sample, size)}")
        all_stock, all_ours = all_stock + theirs, all_ours + ours.wall
    _row("all", f"{all_stock:.0f}", f"{all_ours:.1f}", f"{all_stock / all_ours:.1f}x", *[""] * 7)


def compare_one(scratch: Path, names: list[str]) -> None:
    _row(
        "One solution, cold",
        "Stock `otter run`, s",
        "`overfit grade`, s",
        "Ratio",
        "`run_autograder`, s",
        "Ratio",
        header=True,
    )
    for name in names:
        top = scratch / f"one-{name}"
        (top / "submission").mkdir(parents=True)
        path = top / "submission" / f"{name}.ipynb"
        solved = filled_in(COURSE, name, reference_answers(COURSE, name))
        path.write_bytes(saved(stock.without_slow_cells(solved)))
        stock.write_otter_zip(COURSE, name, top / "stock.zip")
        otter = measure(["otter", "run", path, "-a", top / "stock.zip"], top, **stock.VARIABLES)
        if "(100.000%)" not in otter.output:
            sys.exit(f"Stock Otter did not grade {name} properly:\n{otter.output}")
        grade = measure(["overfit", "grade", path, "--force"], top).wall
        (top / "ours.zip").write_bytes(autograder_zip(COURSE, name))
        zipfile.ZipFile(top / "ours.zip").extractall(top / "source")
        measure(["python", "-m", "compileall", "-q", top / "source"], top)  # as setup.sh does
        script = shutil.copy(top / "source" / "run_autograder", top)
        gradescope = measure(["bash", script], top, OVERFIT_PYTHON=sys.executable).wall
        ours = [f for s in (grade, gradescope) for f in (f"{s:.1f}", f"{otter.wall / s:.1f}x")]
        _row(name, f"{otter.wall:.1f}", *ours)


def compare_sizes(scratch: Path, name: str, size: int) -> None:
    _row(f"Submissions of {name}", "Seconds", "Seconds each", "Peak MB", header=True)
    for count in (size, 10 * size):
        usage, _ = our_class(scratch / "sizes", name, synthetic_class(name, count))
        _row(str(count), f"{usage.wall:.1f}", f"{usage.wall / count:.3f}", f"{usage.peak_mb:.0f}")


def _row(*cells: str, header: bool = False) -> None:
    line = f"| {' | '.join(cells)} |"
    print(f"\n{line}\n|{'---|' * len(cells)}" if header else line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("assignments", nargs="*", help="default: all of them")
    parser.add_argument("--size", type=int, default=100, help="submissions in a class")
    parser.add_argument("--stock", type=int, default=3, help="of which stock nbgrader grades")
    parser.add_argument("--only", choices=TABLES, help="just this table")
    options = parser.parse_args()
    names = COURSE.select(options.assignments)
    with tempfile.TemporaryDirectory() as folder:
        if options.only in (None, "class"):
            compare_classes(Path(folder), names, options.size, min(options.stock, options.size))
        if options.only in (None, "one"):
            compare_one(Path(folder), names)
        if options.only in (None, "sizes"):
            compare_sizes(Path(folder), names[0], options.size)
        if options.only in (None, "regrades"):
            compare_regrades(Path(folder), names[0], options.size)
        if options.only in (None, "term"):
            compare_term(Path(folder))


if __name__ == "__main__":
    main()
