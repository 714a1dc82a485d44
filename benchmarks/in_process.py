"""The same checks with no grader around them: for the stock tools' kernels, and for the floor."""

import importlib
import json
import pickle
import sys
import time
from pathlib import Path
from typing import Any

from overfit_utils.checking.answer import LocalTransport
from overfit_utils.checking.catalogue import PUBLIC, load_checks
from overfit_utils.checking.host import Host, Reply, Request
from overfit_utils.checking.one_core import one_core
from overfit_utils.checking.session import Checker, with_checker
from overfit_utils.checking.shortcuts import shortcuts


class Timed(Host):
    """Serves functions on copies of the arguments, and counts the CPU seconds spent in them."""

    seconds = 0.0

    def handle(self, request: Request) -> Reply:
        request, start = pickle.loads(pickle.dumps(request)), time.process_time()
        reply = super().handle(request)
        self.seconds += time.process_time() - start
        return reply


def share(exercise: str, namespace: dict[str, Any], seed: int) -> float:
    """The fraction of the exercise's points that the function in `namespace` earns."""
    return with_checker(lambda checker: _share(checker, exercise, LocalTransport(namespace), seed))


def _share(checker: Checker, exercise: str, host: Host, seed: int) -> float:
    if "hidden_checks" not in sys.modules:
        from autograder import mount
        from autograder.course import PACKAGE

        mount("hidden_checks", PACKAGE / "checks")
    modules = [m for package in (PUBLIC, "hidden_checks") if (m := load_checks(exercise, package))]
    return checker.run(exercise, host, modules, seed, "none").share


def floor(
    checker: Checker, imports: str, students: list[dict[str, str]], seed: int
) -> tuple[float, float]:
    """CPU seconds in all for the answers, and for their checks, alone in a warm process."""
    start, answering = time.process_time(), 0.0
    for answers in students:
        namespace: dict[str, Any] = {}
        exec("\n".join([imports, *answers.values()]), namespace)
        host = Timed(namespace)
        for exercise in answers:
            _share(checker, exercise, host, seed)
        answering += host.seconds
    return answering, time.process_time() - start - answering


if __name__ == "__main__":
    imports, students, seed = json.loads(Path(sys.argv[1]).read_text())
    importlib.import_module("matplotlib").use("Agg")
    importlib.import_module("sklearn.base")  # only what is loaded gets its shortcuts
    with one_core(), shortcuts():  # as in a runner
        with_checker(lambda checker: floor(checker, imports, students[:3], seed))  # fills caches
        print(*with_checker(lambda checker: floor(checker, imports, students, seed)))
