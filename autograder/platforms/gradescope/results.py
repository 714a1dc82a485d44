"""A `Result` in the form of Gradescope's results.json."""

import math
from typing import Any

from autograder.result import ExerciseResult, Result
from autograder.settings import Visibility
from overfit_utils.checking.outcomes import ExerciseOutcome
from overfit_utils.checking.render import as_html

MAX_WRITTEN = 20_000
_WHEN = {
    "visible": "Each exercise was graded on data that you have not seen.",
    "after_due_date": "You will see your scores after the due date.",
    "after_published": "You will see your scores once grades are published.",
    "hidden": "Your instructor will tell you your scores.",
}


def to_gradescope(result: Result, hidden: Visibility, metadata: dict[str, Any]) -> dict[str, Any]:
    """Nothing that shows at once depends on a hidden check, the leaderboard aside."""
    lines = [result.refusal or _introduction(result, hidden), *result.repairs]
    if len(users := metadata.get("users") or []) > 1:
        lines.append(f"This counts for your group: {', '.join(str(u.get('name')) for u in users)}.")
    tests = []
    if result.refusal:
        name, output = "Nothing could be graded", result.refusal
        tests.append({"name": name, "status": "failed", "output": output, "visibility": "visible"})
    for number, (name, exercise) in enumerate(result.exercises.items(), 1):
        if exercise.public and hidden != "visible":
            title = f"{exercise.title}, public checks"
            tests.append(_entry(title, f"{number}.1", exercise.public, "visible"))
        tests.append(_graded_entry(name, f"{number}.2", exercise, hidden))
    for number, written in enumerate(result.written.values(), len(result.exercises) + 1):
        tests.append(
            {
                "name": f"{written.title} (marked by hand, out of {written.max_score:g})",
                "number": str(number),
                "status": "passed" if written.text else "failed",
                "output": written.text[:MAX_WRITTEN] or "No answer was found.",
                "output_format": "text",
                "visibility": "visible",
            }
        )
    return {
        "score": result.score,
        "output": "\n".join(lines),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
        "leaderboard": [
            vars(entry)
            for exercise in result.exercises.values()
            for check in exercise.outcome.checks
            for entry in check.leaderboard
            if math.isfinite(entry.value)
        ],
    }


def _introduction(result: Result, hidden: Visibility) -> str:
    if hidden == "visible":
        return _WHEN[hidden]
    passing = sum(bool(e.public and e.public.passed) for e in result.exercises.values())
    return (
        f"{passing} of {len(result.exercises)} exercises pass their public checks. Your grade "
        f"comes from these and from hidden checks, run on other data. {_WHEN[hidden]}"
    )


def _graded_entry(name: str, number: str, exercise: ExerciseResult, shown: Visibility) -> dict:
    pending = " (score not final: tell your instructor)" if exercise.outcome.faults else ""
    return _entry(exercise.title + pending, number, exercise.outcome, shown) | {
        "score": exercise.score,
        "max_score": exercise.max_score,
        "extra_data": {"exercise": name, "mistakes": [m.name for m in exercise.outcome.mistakes]},
    }


def _entry(title: str, number: str, outcome: ExerciseOutcome, shown: Visibility) -> dict:
    return {
        "name": title,
        "number": number,
        "status": "passed" if outcome.passed else "failed",
        "output": as_html(outcome),
        "output_format": "html",
        "visibility": shown,
    }
