"""Starts and stops runners. Both launchers have one runner at a time, in one scratch folder."""

import gc
import multiprocessing
import os
import pickle
import select
import shutil
import signal
import socket
import struct
import subprocess
import tempfile
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, Protocol

from autograder.errors import CourseError
from autograder.runner import wire
from autograder.runner.plan import read_provided
from autograder.runner.policy import Policy
from autograder.runner.serve import serve
from autograder.runner.warm import serve_cold

if TYPE_CHECKING:  # it imports modules that only Linux has
    from autograder.runner.confinement import Confinement

_NUMBER = struct.Struct("i")
_START, _PREPARE = b"+", b"="


class Launcher(Protocol):
    scratch: Path

    def prepare(self, provided: Sequence[str]) -> None:
        """Read these cells once, for all later runners. Every student may see them."""

    def start(self) -> tuple[int, socket.socket]:
        """A new runner's process id, and the connection to it."""

    def stop(self) -> int:
        """End the runner, empty its folder, and return its exit status."""

    def close(self) -> None: ...


class Nursery:
    """Forks runners from a process that has the libraries loaded and has seen nothing secret.

    It must be made before the checker loads a check, a seed or a submission.
    """

    def __init__(self, policy: Policy, inherited: int) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="overfit-"))
        self._control, far_end = socket.socketpair()
        self._pid = os.fork()
        if self._pid == 0:
            self._control.close()
            os.close(inherited)
            _nurse(far_end, policy, self.scratch)
        far_end.close()

    def prepare(self, provided: Sequence[str]) -> None:
        with self._connect(_PREPARE) as connection:
            connection.sendall(pickle.dumps(provided))

    def start(self) -> tuple[int, socket.socket]:
        connection = self._connect(_START)
        return self._number(), connection

    def stop(self) -> int:
        self._control.sendall(b"-")
        return self._number()

    def close(self) -> None:
        self._control.close()
        os.waitpid(self._pid, 0)

    def _connect(self, purpose: bytes) -> socket.socket:
        near, far = socket.socketpair()
        with far:
            socket.send_fds(self._control, [purpose], [far.fileno()])
        return near

    def _number(self) -> int:
        data = self._control.recv(_NUMBER.size, socket.MSG_WAITALL)
        if not data:
            raise CourseError("The process that starts runners has ended. Run the command again.")
        return _NUMBER.unpack(data)[0]


def _nurse(control: socket.socket, policy: Policy, scratch: Path) -> NoReturn:
    from autograder.runner.confinement import Confinement

    try:
        os.setsid()  # outlive a kill of the whole group for long enough to clean up
        confinement = Confinement(policy, scratch)
        while (message := socket.recv_fds(control, 1, 1))[1]:
            purpose, descriptors = message[:2]
            if purpose == _PREPARE:
                with open(descriptors[0], "rb") as incoming:
                    for source in pickle.load(incoming):
                        read_provided(source)
                gc.freeze()
                continue
            if (pid := os.fork()) == 0:
                _become_runner(socket.socket(fileno=descriptors[0]), confinement, scratch)
            os.close(descriptors[0])
            try:
                control.sendall(_NUMBER.pack(pid))
                control.recv(1)
            finally:
                os.kill(pid, signal.SIGKILL)
                status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
            if any(scratch.iterdir()):  # find copes with any depth, and keeps the folder's rule
                subprocess.run(["find", scratch, "-mindepth", "1", "-delete"], check=True)
            control.sendall(_NUMBER.pack(status))
    except ConnectionError:
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        subprocess.run(["rm", "-rf", scratch])
        os._exit(0)


def _become_runner(
    connection: socket.socket, confinement: "Confinement", scratch: Path
) -> NoReturn:
    status = 1
    try:
        try:
            confinement.enter(connection.fileno())
        except Exception as error:
            connection.sendall(wire.frame(wire.encode(str(error))))
        else:
            serve(connection, scratch)
    except MemoryError:
        status = wire.OUT_OF_MEMORY
    finally:
        os._exit(status)


class Spawner:
    """Starts each runner as a new interpreter, unconfined. For systems other than Linux."""

    def __init__(self, policy: Policy) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="overfit-"))
        self._library = policy.library

    def prepare(self, provided: Sequence[str]) -> None:
        """A new interpreter inherits nothing."""

    def start(self) -> tuple[int, socket.socket]:
        near, far = socket.socketpair()
        self._process = multiprocessing.get_context("spawn").Process(
            target=serve_cold, args=(self._library, far, Path(tempfile.mkdtemp(dir=self.scratch)))
        )
        self._process.start()
        # On Windows the child collects the socket as it starts, so hold it until then.
        while self._process.is_alive() and not select.select([near], [], [], 0.1)[0]:
            pass
        far.close()
        return self._process.pid or 0, near

    def stop(self) -> int:
        self._process.kill()
        self._process.join()
        for folder in self.scratch.iterdir():
            shutil.rmtree(folder, ignore_errors=True)
        return self._process.exitcode or 0

    def close(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)
