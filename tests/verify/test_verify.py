import ast

import pytest

from autograder.grading.jobs import Trial
from autograder.grading.pool import Grader
from autograder.verify.bank_files import read_bank
from autograder.verify.mutants import mutants_of
from tests.support.commands import run
from tests.support.tricks import having

JUNK = [
    "None",
    "'text'",
    "0",
    "-1",
    "float('nan')",
    "1e300",
    "[]",
    "{}",
    "object()",
    "args",
    "args[0]",
]
JUNK += ["[[1], [1, 2]]", "(0, 0)", "([], [])", "(np.ones(3),) * 4", "np.ones((2, 2, 2))"]


def test_the_checks_get_every_answer_in_the_bank_right(course):
    assert "Total" in run("overfit", "verify", cwd=course.root).stdout


def test_the_bank_is_as_large_as_promised(course):
    banks = [read_bank(course, e).answers for n in course.names for e in course.source(n).exercises]
    assert sum(map(len, banks)) >= 300
    for answers in banks:
        wrong = sum(answer.mistake is not None for answer in answers)
        assert wrong >= 3
        assert len(answers) - wrong >= 2


def test_junk_earns_nothing_and_breaks_no_check(course):
    trials = [
        Trial(name, exercise, f"def {exercise}(*args, **options):\n    return {junk}", (1,))
        for name in course.names
        for exercise in course.source(name).exercises
        for junk in JUNK
    ]
    with Grader(course) as grader:
        bad = [
            (trial.source, outcome.share, outcome.faults)
            for trial, (outcome,) in grader.run(trials)
            if outcome.faults or (outcome.share and "args" not in trial.source.split("return")[1])
        ]
    assert bad == []


def test_each_kind_of_disagreement_is_reported(root):
    (root / "autograder/bank/splits/compute_mse.py").write_text("""
import numpy as np

@right
def not_right(a, b):
    return np.mean((a - b) ** 2)

@wrong("rmse-for-mse")
def not_wrong(a, b):
    return np.mean((np.ravel(a) - np.ravel(b)) ** 2)

@wrong("rmse-for-mse")
def misnamed(a, b):
    return np.mean((a - b) ** 2)
""")
    output = run("overfit", "verify", "--exercise", "compute_mse", cwd=root, status=1).stdout
    for line in (
        "false reject: not_right",
        "false accept: not_wrong",
        "wrong diagnosis: misnamed",
        "no wrong answer trips",
    ):
        assert f"compute_mse: {line}" in output


def test_a_weak_check_lets_a_mutant_survive(root):
    weak = "import pytest\n@pytest.mark.points(1)\ndef test_runs(answer):\n    answer([1], [2])\n"
    for folder in ("overfit_utils", "autograder"):
        (root / folder / "checks/splits/compute_mse.py").write_text(weak)
    command = ["overfit", "verify", "--exercise", "compute_mse", "--mutants"]
    assert "surviving mutant" in run(*command, cwd=root, status=1).stdout


@pytest.mark.parametrize(
    "changed",
    ["X_train[n:]", "X_test[:n]", "axis=1", "- 1", ".sum(", ".mean()", "n <= 2"],
)
def test_mutants_change_operators_indices_arguments_and_constants(changed):
    source = (
        "def f(X_train, X_test, n):\n    return X_train[:n].mean(axis=0) + 1 if n < 2 else X_test"
    )
    mutants = mutants_of(source)
    assert any(changed in mutant.source for mutant in mutants)
    assert len({mutant.label for mutant in mutants}) == len(mutants)
    assert all(ast.dump(ast.parse(m.source)) != ast.dump(ast.parse(source)) for m in mutants)


def test_a_crash_in_any_exercise_does_not_affect_the_next_submission(course):
    tasks = [
        (name, task) for name in course.names for task in course.source(name).exercises.values()
    ]
    trials = [
        Trial(name, task.name, source, (course.settings.hidden_seed,))
        for name, task in tasks
        for source in (having("hard exit", task.name), task.source)
    ]
    with Grader(course, 1) as grader:
        assert [outcome.share for _, (outcome,) in grader.run(trials)] == [0, 1] * len(tasks)
