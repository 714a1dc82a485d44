"""The runner's main loop: run the notebook, and answer the checker's requests."""

import contextlib
import os
import pickle
import socket
import sys
import tempfile
from pathlib import Path
from typing import Any

from autograder.runner import wire
from autograder.runner.imports import only_these_libraries
from autograder.runner.notebook_run import NotebookRun
from autograder.runner.randomness import replace_entropy, reseed
from overfit_utils.checking.host import Definition, Host, Raised, Reply, Request
from overfit_utils.checking.machine import peak_memory_mb
from overfit_utils.checking.one_core import one_core
from overfit_utils.checking.shortcuts import shortcuts
from overfit_utils.environment import GRADING_FLAG


def serve(connection: socket.socket, scratch: Path) -> None:
    """Serve one notebook until the checker hangs up."""
    os.chdir(scratch)
    os.environ.update({GRADING_FLAG: "1", "HOME": str(scratch), "TMPDIR": str(scratch)})
    os.environ["USER"] = "student"
    tempfile.tempdir = None
    sys.dont_write_bytecode = True
    incoming = connection.makefile("rb")
    connection.sendall(wire.frame(wire.encode(wire.CONFINED)))
    program: wire.Program = pickle.load(incoming)
    _lay_out(program, scratch)
    most_memory = peak_memory_mb() + program.memory_mb

    def send(message: Any) -> None:
        # The checker looks only now and then, and a regrade must end the same way.
        if peak_memory_mb() > most_memory:
            os._exit(wire.OUT_OF_MEMORY)
        body = wire.encode(message)
        if len(body) > wire.MAX_MESSAGE:
            too_big = f"the result is larger than the limit of {wire.MAX_MESSAGE_MB} MB"
            body = wire.encode(Reply(raised=Raised("ValueError", too_big)))
        connection.sendall(wire.frame(body))

    replace_entropy()
    with only_these_libraries(program.modules), one_core(), shortcuts():
        notebook = NotebookRun(program, send)
        host = Host(notebook.answers.current)
        while incoming.peek(1):
            request, entropy = pickle.load(incoming)
            reseed(entropy)
            if isinstance(request, wire.Advance):
                readings = notebook.run(request.until)
                send(wire.Event("finished", readings=readings, failed=sorted(notebook.failed)))
            elif isinstance(request, Request):
                send(host.handle(request))
            else:
                send(_define(request, host, notebook))


def _lay_out(program: wire.Program, scratch: Path) -> None:
    """Put the files where they were beside the notebook, and go to its folder."""
    for name in list(program.files):
        with contextlib.suppress(OSError):  # a zip can hold a file and a folder of one name
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(program.files.pop(name))
    with contextlib.suppress(OSError):
        (scratch / program.folder).mkdir(parents=True, exist_ok=True)
        os.chdir(scratch / program.folder)


def _define(name: str, host: Host, notebook: NotebookRun) -> Definition:
    definition = host.define(name)
    if (definition.stub or not (definition.defined or definition.has_value)) and (
        name in notebook.problems
    ):
        definition = Definition(problem=notebook.problems[name].encode(errors="replace").decode())
    definition.failures = notebook.failures_behind(name)
    return definition
