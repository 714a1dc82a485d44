"""The grader as its callers see it: jobs in, results out, on every core."""

import contextlib
import math
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil

from autograder.course import PACKAGE, Course
from autograder.errors import CourseError
from autograder.grading.jobs import Job
from autograder.grading.service import serve_spawned
from autograder.runner.policy import Policy, obstacle
from autograder.runner.warm import ENVIRONMENT

T = TypeVar("T")
CAN_FORK = sys.platform == "linux"
UNCONFINED_FLAG = "OVERFIT_UNCONFINED"
SHARED_MB, CHECKER_MB = 400, 100
# All else stays behind, since runners inherit the environment and it may hold secrets.
_PASSED_ON = ["PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "MPLCONFIGDIR", "OPENBLAS_CORETYPE"]
_START = """
import sys
if sys.argv[1] not in sys.path:  # as on Gradescope, where the grader is not installed
    sys.path.insert(0, sys.argv[1])
from autograder.grading.service import serve_forked
serve_forked()
"""


class Grader:
    """A pool of workers for one course.

    `trusted` code is confined where possible; other code is refused where it is not.
    `secret` lists more paths to keep from runners, and `user` an account to run them as.
    """

    def __init__(
        self,
        course: Course,
        jobs: int | None = None,
        *,
        trusted: bool = False,
        secret: Iterable[Path] = (),
        user: str | None = None,
    ) -> None:
        reason = obstacle(user)
        self._refusal = None if trusted or os.environ.get(UNCONFINED_FLAG) == "1" else reason
        self.course = course
        self._secret, self._confined, self._user = secret, not reason, user
        self._most = jobs or default_jobs(course.settings.limits.memory_mb)
        self._connections: list[Any] = []
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for connection in self._connections:
            connection.close()
        self._cleanup.close()

    def run(self, jobs: Sequence[Job[T]]) -> Iterator[tuple[Any, T]]:
        """Each job with its result, as they finish."""
        self.start(len(jobs))
        waiting = iter(jobs)
        busy: dict[Any, Job[T]] = {}

        def assign(connection: Any) -> None:
            if (job := next(waiting, None)) is not None:
                connection.send(job)
                busy[connection] = job

        try:
            for connection in self._connections:
                assign(connection)
            while busy:
                ready: list[Any] = wait(list(busy))
                for connection in ready:
                    job, reply = busy.pop(connection), connection.recv()
                    if isinstance(reply, Exception):
                        raise reply
                    assign(connection)
                    yield job, reply
        except (EOFError, ConnectionError):
            raise CourseError(
                "A grading process ended unexpectedly, perhaps for lack of memory. "
                "What was graded is kept; run the command again."
            ) from None

    def run_one(self, job: Job[T]) -> T:
        ((_, result),) = self.run([job])
        return result

    def start(self, jobs: int) -> None:
        """Start the workers for that many jobs, without waiting for them."""
        if self._connections or not jobs:
            return
        if self._refusal:
            raise CourseError(
                f"Students' code cannot be confined here, because {self._refusal}. With Docker or "
                "Podman installed, put `overfit container` before the command, as in `overfit "
                "container nbgrader autograde ASSIGNMENT` or `overfit container grade FOLDER`. "
                "To run the code with full access to your files instead, pass --unconfined to "
                f"overfit, or set {UNCONFINED_FLAG}=1 for nbgrader and Otter."
            )
        course = self.course
        course.require_libraries()
        closed = (course.root, PACKAGE, *(path.resolve() for path in self._secret))
        self._policy = Policy(
            course.library,
            course.settings.limits,
            closed,
            course.modules,
            self._confined,
            self._user,
        )
        pipes = [multiprocessing.Pipe() for _ in range(min(self._most, jobs))]
        self._connections = [near for near, _ in pipes]
        (self._fork if CAN_FORK else self._spawn)([far for _, far in pipes])
        fresh = Course(course.root)  # nothing else that it has read is sent along
        fresh.modules = course.modules
        for near, far in pipes:
            far.close()
            near.send(fresh)

    def _fork(self, ends: list[Any]) -> None:
        descriptors = [end.fileno() for end in ends]
        service = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, PACKAGE.parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            pass_fds=descriptors,
            env={name: os.environ[name] for name in _PASSED_ON if name in os.environ} | ENVIRONMENT,
            cwd="/",
            process_group=0,
        )
        assert service.stdin
        with service.stdin:
            pickle.dump((self._policy, descriptors), service.stdin)

        def stop() -> None:
            try:
                service.wait(timeout=2)
            except subprocess.TimeoutExpired:  # a job that nobody is waiting for
                os.killpg(service.pid, signal.SIGKILL)
                service.wait()

        self._cleanup.callback(stop)

    def _spawn(self, ends: list[Any]) -> None:
        for end in ends:
            context = multiprocessing.get_context("spawn")
            worker = context.Process(target=serve_spawned, args=(self._policy, end))
            worker.start()
            self._cleanup.callback(worker.join)


def default_jobs(memory_mb: int, cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """As many workers as this machine's, or this container's, cores and memory can hold."""
    cores: float = len(os.sched_getaffinity(0)) if psutil.LINUX else os.cpu_count() or 1
    memory: float = psutil.virtual_memory().available
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        if len(quota := _numbers(cgroup, files)) == 2:
            cores = min(cores, quota[0] / quota[1])
    memory = min([memory, *_numbers(cgroup, ["memory.max", "memory/memory.limit_in_bytes"])])
    fit = (memory / 2**20 - SHARED_MB) // (memory_mb + CHECKER_MB)
    return max(1, min(math.ceil(cores), int(fit)))


def _numbers(folder: Path, files: list[str]) -> list[int]:
    """The limits that cgroup files state. "max" and -1 stand for none."""
    paths = [folder / name for name in files if (folder / name).is_file()]
    return [int(word) for path in paths for word in path.read_text().split() if word.isdigit()]
