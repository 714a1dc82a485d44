"""How runners are confined, and whether this machine can do it."""

import ctypes.util
import sys
from dataclasses import dataclass
from pathlib import Path

from autograder.settings import Limits

# `overfit container` names an account here, once it has closed the course to that account.
ACCOUNT_FILE = Path("/etc/overfit-runner-account")


@dataclass(frozen=True)
class Policy:
    """Every process inherits this, runners too, so it holds no seed."""

    library: Path
    limits: Limits
    secret: tuple[Path, ...]
    modules: list[str]  # the libraries that may be imported
    confined: bool
    user: str | None = None  # an account to run as, which can do without Landlock


def account_for(user: str | None) -> str | None:
    """The account that runners get: the one asked for, or else the container's."""
    return user or (ACCOUNT_FILE.read_text() if ACCOUNT_FILE.is_file() else None)


def has_landlock() -> bool:
    if sys.platform != "linux":
        return False
    import landlock

    ctypes.set_errno(0)  # the package takes any earlier error for its own
    try:
        return landlock.landlock_abi_version() > 0
    except landlock.LandlockError:
        return False


def obstacle(user: str | None = None) -> str | None:
    """Why student code cannot be confined here, if it cannot."""
    if sys.platform != "linux":
        return "this system is not Linux"
    if not account_for(user) and not has_landlock():
        return "this Linux kernel does not offer Landlock (5.13 or newer does)"
    if not ctypes.util.find_library("seccomp"):
        return "libseccomp is not installed (`apt install libseccomp2`)"
    return None
