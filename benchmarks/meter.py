"""Runs a command and measures it, with every process that it starts."""

import contextlib
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from autograder.runner.warm import ONE_THREAD

SAMPLE_SECONDS = 0.5


@dataclass
class Usage:
    wall: float
    cpu: float
    peak_mb: float  # shared pages are counted once
    output: str


def measure(command: list[str | Path], folder: Path, **variables: str) -> Usage:
    """The stock tools get one thread too, which is their fastest setting on problems this small."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, **ONE_THREAD, "PATH": path, **variables}
    cpu, start, peak = _children_cpu(), time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        while process.returncode is None:
            try:
                process.wait(SAMPLE_SECONDS)
            except subprocess.TimeoutExpired:
                peak = max(peak, _memory())
        wall = time.perf_counter() - start
        log.seek(0)
        output = log.read()
    if process.returncode:
        sys.exit(f"{command} failed:\n{output[-3000:]}")
    return Usage(wall, _children_cpu() - cpu, peak / 2**20, output)


def _children_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _memory() -> int:
    total = 0
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            total += child.memory_full_info().pss
    return total
