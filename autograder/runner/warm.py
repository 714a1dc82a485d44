"""Loads what students' code will import, once, before any runner is forked."""

import contextlib
import gc
import importlib
import pkgutil
import socket
from pathlib import Path

import overfit_utils
from overfit_utils.environment import apply_style

# Set before the libraries load. One thread each: the cores go to other submissions, and
# OpenMP's threads would not survive a fork.
ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OMP_THREAD_LIMIT": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
}
ENVIRONMENT = ONE_THREAD | {
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",  # each further arena would take 64 MB of the memory limit
    "MPLBACKEND": "Agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
_LIBRARIES = """
    pandas scipy.optimize scipy.stats matplotlib.pyplot matplotlib.backends.backend_agg
    sklearn.datasets sklearn.ensemble sklearn.feature_selection sklearn.inspection
    sklearn.linear_model sklearn.model_selection sklearn.pipeline lightgbm optuna tqdm.auto
    multiprocessing.synchronize sqlite3 tqdm.notebook
    IPython.core.inputtransformer2
"""


def warm_up(library: Path) -> None:
    """Import the libraries and the course's own, and use them once."""
    gc.disable()  # importing makes much and frees little
    overfit_utils.use_content(library)
    for name in _LIBRARIES.split():
        importlib.import_module(name)
    # All of it, since a runner under another account cannot open the course folder.
    content = pkgutil.walk_packages([str(library)], "overfit_utils.", onerror=lambda _: None)
    engine = [f"overfit_utils.{name}" for name in ("notebook", "guesses")]
    for name in [*engine, *(module.name for module in content)]:
        with contextlib.suppress(Exception, SystemExit):  # it is reported where it is used
            importlib.import_module(name)
    apply_style()
    importlib.import_module("autograder.runner.rehearsal").rehearse()
    gc.enable()


def serve_cold(library: Path, connection: socket.socket, scratch: Path) -> None:
    """Be a runner in a new interpreter."""
    overfit_utils.use_content(library)
    importlib.import_module("autograder.runner.serve").serve(connection, scratch)
