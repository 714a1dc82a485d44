import json
import subprocess
import sys

import psutil
import pytest

from tests.support.messes import code
from tests.support.tricks import ACCIDENTS, ALWAYS_EQUAL, having


def only_failure(result):
    ((name, exercise),) = [(n, e) for n, e in result.exercises.items() if e.status != "passed"]
    assert (name, exercise.score, result.error) == ("compute_mse", 0, None)
    return exercise.to_json()


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_in_an_answer_costs_that_exercise_once(grade, solved, accident):
    result = grade(solved(compute_mse=having(accident, "compute_mse")))
    assert only_failure(result)["mistakes"] == [ACCIDENTS[accident][1]]
    assert [check.state for check in result.exercises["compute_mse"].outcome.checks].count(
        "failed"
    ) == 1


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_in_a_scratch_cell_costs_nothing(grade, solved, accident):
    notebook = solved()
    notebook["cells"].insert(3, code(having(accident, "try_it") + "\ntry_it()"))
    result = grade(notebook)
    assert result.score == result.max_score


def test_any_number_of_crashing_scratch_cells_costs_nothing(grade, solved):
    notebook = solved()
    notebook["cells"][3:3] = [code(f"import os\nos._exit({n})") for n in range(20)]
    result = grade(notebook)
    assert result.score == result.max_score
    assert "only what the answers use was run" in result.repairs[-1]


def test_a_notebook_that_is_slow_as_a_whole_is_still_graded(grade, solved):
    notebook = solved()
    notebook["cells"][3:3] = [code(f"import time\ntime.sleep(1.0{n})") for n in range(30)]
    result = grade(notebook)
    assert result.score == result.max_score


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return undefined", "NameError at line 2 of its cell, `return undefined`"),
        ("return (1 +", "could not be defined. SyntaxError at line 2"),
        ("return compute_mse(a, b)", "RecursionError"),
        ("return np.zeros(10**6)", "larger than the limit of 4 MB"),
        ("return iter(int, 1)", "more than 100,000 items"),
        ("x = 1\n    raise NotImplementedError()", "[stub-left-in]"),
        ("raise KeyboardInterrupt", "ended Python"),
        ("open('big', 'wb').write(bytes(30 * 2**20))", "File too large"),
        ("for n in range(10**6):\n        open(str(n), 'wb').write(bytes(10**6))", "20 MB"),
        ("import os\n    while True:\n        os.mkdir('a'); os.chdir('a')", "2,000 files"),
        (
            "import os\n    for fd in range(3, 64):\n"
            "        try: os.write(fd, b'\\xff' * 9)\n        except OSError: pass",
            "interfered",
        ),
        (
            "import threading, time\n    threading.stack_size(2**18)\n    while True:\n"
            "        threading.Thread(target=time.sleep, args=[99]).start(); time.sleep(0.001)",
            "more than 64 threads",
        ),
    ],
)
def test_the_cause_is_given(grade, solved, body, cause):
    result = grade(solved(compute_mse=f"def compute_mse(a, b):\n    {body}"))
    assert cause in only_failure(result)["feedback"]


def test_an_always_equal_object_earns_nothing(grade, solved):
    only_failure(grade(solved(compute_mse=ALWAYS_EQUAL.format(name="compute_mse"))))


def test_a_gigabyte_of_output_is_cut(grade, solved):
    notebook = solved()
    notebook["cells"].append(code("line = 'x' * 10**6\nfor _ in range(1000):\n    print(line)"))
    result = grade(notebook, with_notebook=True)
    assert result.score == result.max_score
    assert "Output cut" in result.notebook
    assert len(result.notebook) < 200_000


def test_outputs_and_figures_are_kept_for_the_marker(grade, solved):
    notebook = solved()
    notebook["cells"].append(
        code(
            "import matplotlib.pyplot as plt\nprint('before')\nplt.plot([1, 2])\nplt.show()\n6 * 7"
        )
    )
    outputs = json.loads(grade(notebook, with_notebook=True).notebook)["cells"][-1]["outputs"]
    assert [o.get("text") or list(o["data"]) for o in outputs] == [
        "before\n",
        ["image/png"],
        "42\n",
    ]


def test_no_process_outlives_its_submission(grade, solved):
    grade(solved())
    before = set(psutil.Process().children(recursive=True))
    notebook = solved()
    notebook["cells"] += [
        code("import threading, time\nthreading.Thread(target=time.sleep, args=[999]).start()"),
        code("import os, time\nif os.fork() == 0:\n    time.sleep(999)"),
        code("import subprocess\nsubprocess.Popen(['sleep', '999'])"),
    ]
    result = grade(notebook, with_notebook=True)
    assert result.score == result.max_score
    assert result.notebook.count("PermissionError") == 2
    assert set(psutil.Process().children(recursive=True)) == before


def test_parallel_options_are_harmless(grade, solved):
    answer = """
from joblib import Parallel, delayed
from concurrent.futures import ProcessPoolExecutor
def compute_mse(a, b):
    errors = Parallel(n_jobs=4)(delayed(float)(e) for e in np.ravel(a) - np.ravel(b))
    with ProcessPoolExecutor(2) as pool:
        return np.mean(list(pool.map(np.square, errors)))
"""
    assert grade(solved(compute_mse=answer)).exercises["compute_mse"].status == "passed"


def test_a_busy_machine_does_not_time_a_correct_answer_out(grade, solved):
    """The answer's first call needs 0.7 s of its 1.5, and gets a fifth of the processor."""
    answer = """
import time
calls = []
def compute_mse(a, b):
    start = time.process_time()
    while not calls and time.process_time() - start < 0.7:
        pass
    calls.append(1)
    return np.mean((np.ravel(a) - np.ravel(b)) ** 2)
"""
    grade(solved())
    spinners = [
        subprocess.Popen([sys.executable, "-c", "for _ in range(10**9): pass"]) for _ in range(4)
    ]
    family = psutil.Process().children(recursive=True)
    cores = psutil.Process().cpu_affinity()
    try:
        for process in family:
            process.cpu_affinity(cores[:1])
        assert grade(solved(compute_mse=answer)).exercises["compute_mse"].status == "passed"
    finally:
        for process in family:
            process.cpu_affinity(cores)
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.default_rng().random()",
        "np.random.RandomState().rand()",
        "np.random.rand()",
        "(np.random.seed(), np.random.rand())[1]",
        "random.random()",
        "random.Random().random()",
        "random.SystemRandom().random()",
        "hash(str(a)) % 1000",
    ],
)
def test_unseeded_randomness_repeats_on_a_regrade(grade, solved, draw):
    notebook = solved(compute_mse=f"import random\ndef compute_mse(a, b):\n    return {draw}")
    first, second = (grade(notebook).exercises["compute_mse"].to_json() for _ in range(2))
    assert first == second
    assert any(character.isdigit() for character in first["feedback"])
