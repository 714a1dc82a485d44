"""Lets one command at a time change a course."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from autograder.terminal import say

# Set in a container. A lock taken there may not reach the host, which therefore holds it instead.
HELD_OUTSIDE = "OVERFIT_LOCK_HELD_OUTSIDE"


@contextlib.contextmanager
def sole_use(root: Path) -> Iterator[None]:
    """The folder itself is locked, so no file is left behind. Windows has no such lock."""
    if sys.platform == "win32" or HELD_OUTSIDE in os.environ:
        yield
        return
    import fcntl

    folder = os.open(root, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say("Another command is working on this course. Waiting for it to finish.", error=True)
            fcntl.flock(folder, fcntl.LOCK_EX)
        except OSError:  # some network disks have no locks
            pass
        yield
    finally:
        os.close(folder)
