"""Harmless versions of what a notebook expects from Jupyter, Colab and the keyboard."""

import builtins
import concurrent.futures
import getpass
import sys
import types
from pathlib import Path
from typing import Any

import IPython.display
import matplotlib.pyplot as plt

from autograder.runner.outputs import Outputs

# Students have these where they work, and no answer's result depends on them.
_ABSENT = [
    "google",
    "google.colab",
    "google.colab.output",
    "google.colab.patches",
    "otter",
    "seaborn",
]


class Inert(types.ModuleType):
    """Accepts any use and does nothing."""

    __path__: list[str] = []

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self

    def __iter__(self) -> Any:
        return iter(())

    def __repr__(self) -> str:
        return ""


class Shell(Inert):
    """What `get_ipython()` returns. Shell commands, magics and hooks have no effect."""

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name == "writefile":  # a later cell may import it
            Path(line.split()[-1]).write_text(body)


def install_stand_ins(outputs: Outputs) -> types.ModuleType:
    """Replace them in this process, and return the module that the cells run in."""
    sys.stdout = sys.stderr = outputs
    for owner, name, stand_in in [
        (builtins, "input", lambda prompt="": ""),
        (getpass, "getpass", lambda *args, **kwargs: ""),
        (builtins, "display", outputs.display),
        (IPython.display, "display", outputs.display),
        (plt, "show", lambda *args, **kwargs: outputs.show_figures()),  # pyplot annotates it
        (sys, "breakpointhook", lambda *args, **kwargs: None),
        # A runner may start threads but no processes, and the results are the same.
        (concurrent.futures, "ProcessPoolExecutor", concurrent.futures.ThreadPoolExecutor),
    ]:
        setattr(owner, name, stand_in)
    for name in _ABSENT:
        sys.modules[name] = Inert(name)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(main)["get_ipython"] = lambda: Shell("shell")
    return main
