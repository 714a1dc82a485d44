"""Times a regrade after one check changes, and after everyone changes one answer."""

import random
import re
from pathlib import Path

from autograder.commands.init import init
from autograder.synthetic.classes import WRITTEN, bank_of, draw_answers
from autograder.synthetic.notebooks import filled_in, saved
from benchmarks.meter import measure

COLUMNS = ["Exercises run", "CPU s", "CPU s with `--force`", "Ratio"]


def compare_regrades(scratch: Path, name: str, size: int) -> None:
    """Print a table for a class of `size`, with one answer in five wrong."""
    course = init(scratch / f"regrade-{name}-{size}", own_seed=False)
    bank, rng = bank_of(course, name), random.Random(name)
    written = dict.fromkeys(course.assignment(name).questions, WRITTEN)
    students = [{e: a.source for e, a in draw_answers(bank, rng, 0.2).items()} for _ in range(size)]

    def hand_in(number: int, answers: dict[str, str]) -> None:
        path = course.root / "submitted" / f"synthetic-{number:04}" / name / f"{name}.ipynb"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(saved(filled_in(course, name, answers | written)))

    def autograde(*options: str) -> tuple[float, int]:
        """CPU seconds, and how many results were kept."""
        usage = measure(["nbgrader", "autograde", name, *options], course.root)
        return usage.cpu, sum(map(int, re.findall(r"Kept (\d+) of", usage.output)))

    def compare(work: str) -> None:
        (partial, kept), (whole, _) = autograde(), autograde("--force")
        ran = f"{size * len(bank) - kept} of {size * len(bank)}"
        _row(work, ran, f"{partial:.1f}", f"{whole:.1f}", f"{whole / partial:.1f}x")

    hand_in(0, {})
    autograde()  # the first run in a folder also compiles its checks
    start_up, _ = autograde("--force")
    for number, answers in enumerate(students):
        hand_in(number, answers)
    print()
    _row(f"{size} submissions of {name}", *COLUMNS)
    _row(*["---"] * (len(COLUMNS) + 1))
    _row("One blank notebook", "", f"{start_up:.1f}", "", "")
    _row("First grading", "all", f"{autograde('--force')[0]:.1f}", "", "")

    exercise = rng.choice(list(bank))
    (checks,) = course.hidden_checks.glob(f"*/{exercise}.py")
    checks.write_text(checks.read_text(encoding="utf-8") + "# changed\n", encoding="utf-8")
    compare(f"The checks of `{exercise}` change")

    for number, answers in enumerate(students):
        exercise = rng.choice(list(bank))
        others = [a.source for a in bank[exercise] if not a.mistake]
        hand_in(number, answers | {exercise: f"# revised\n{rng.choice(others)}"})
    compare("Everyone changes one answer")


def _row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
