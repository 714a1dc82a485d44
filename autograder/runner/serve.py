"""The runner's main loop: run the notebook, then answer the checker's requests."""

import os
import pickle
import socket
import sys
import tempfile
from pathlib import Path
from typing import Any

from autograder.runner import wire
from autograder.runner.notebook_run import NotebookRun
from autograder.runner.randomness import replace_entropy, reseed
from overfit_utils.checking.host import Definition, Host, Raised, Reply, Request
from overfit_utils.environment import GRADING_FLAG


def serve(connection: socket.socket, scratch: Path) -> None:
    """Serve one notebook until the checker hangs up."""
    os.chdir(scratch)
    os.environ.update({GRADING_FLAG: "1", "HOME": str(scratch), "TMPDIR": str(scratch)})
    tempfile.tempdir = None
    sys.path.append(str(scratch))
    sys.dont_write_bytecode = True
    incoming = connection.makefile("rb")

    def send(message: Any) -> None:
        body = wire.encode(message)
        if len(body) > wire.MAX_MESSAGE:
            too_big = f"the result is larger than the limit of {wire.MAX_MESSAGE_MB} MB"
            body = wire.encode(Reply(raised=Raised("ValueError", too_big)))
        connection.sendall(wire.frame(body))

    send(wire.CONFINED)
    notebook = NotebookRun(pickle.load(incoming), send)
    replace_entropy()
    reseed(0)
    notebook.run()
    send(wire.Event("finished"))

    host = Host(notebook.answers.functions)
    while incoming.peek(1):
        request, entropy = pickle.load(incoming)
        reseed(entropy)
        if isinstance(request, Request):
            send(host.handle(request))
        else:
            notebook.answers.turn_to(request)
            send(_define(request, host, notebook.problems))


def _define(name: str, host: Host, problems: dict[str, str]) -> Definition:
    definition = host.define(name)
    if (definition.stub or not definition.defined) and name in problems:
        return Definition(problem=problems[name].encode(errors="replace").decode())
    return definition
