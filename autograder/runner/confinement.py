"""Confines a runner on Linux: Landlock for files, seccomp for the rest, and resource limits."""

import ctypes
import os
import pwd
import resource
import signal
from pathlib import Path

import landlock
import psutil

from autograder.runner.policy import Policy, account_for, has_landlock
from autograder.runner.readable import readable_paths
from autograder.settings import MB

MAX_OPEN_FILES = 256
# Threads reserve stacks and BLAS buffers that they hardly touch. What is touched is measured.
RESERVED_MB = 2048
_PR_SET_PDEATHSIG = 1
_CAPABILITY_VERSION_3 = 0x20080522
_OWN_LIBRARIES = "/proc/self/maps"  # scikit-learn reads it, through threadpoolctl


class Confinement:
    """Built once, since that is the slow part, and entered by each forked runner."""

    def __init__(self, policy: Policy, scratch: Path) -> None:
        self._policy = policy
        user = account_for(policy.user)
        self._account = pwd.getpwnam(user) if user else None
        if self._account:
            os.chown(scratch, self._account.pw_uid, self._account.pw_gid)
        self._files = self._calls = None
        if policy.confined:
            from autograder.runner.syscalls import build_filter

            self._calls = build_filter()
            if has_landlock():
                self._files = _file_rules(policy, scratch)

    def enter(self, keep_open: int) -> None:
        """Confine this process for good. It keeps only the descriptor `keep_open`."""
        self._limit_resources()
        if self._account:
            os.setgroups([])
            os.setgid(self._account.pw_gid)
            os.setuid(self._account.pw_uid)
            _drop_capabilities()
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # a change of user clears it
        if self._files:
            ctypes.set_errno(0)
            self._files.allow(_OWN_LIBRARIES, rules=landlock.FSAccess.READ_FILE)
            self._files.apply()
        elif self._policy.confined:
            for path in self._policy.secret:
                if any(os.access(path, mode) for mode in (os.R_OK, os.W_OK, os.X_OK)):
                    raise PermissionError(f"{path} is open to student code")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard in range(3):
            os.dup2(nowhere, standard)
        os.closerange(3, keep_open)
        os.closerange(keep_open + 1, 2**16)
        os.open(_OWN_LIBRARIES, os.O_PATH)  # in /proc, a rule lasts only while its file is held
        if self._calls:
            self._calls.load()

    def _limit_resources(self) -> None:
        limits = self._policy.limits
        addresses = psutil.Process().memory_info().vms + (limits.memory_mb + RESERVED_MB) * MB
        for kind, most in [
            (resource.RLIMIT_AS, addresses),
            (resource.RLIMIT_FSIZE, limits.disk_mb * MB),
            (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ]:
            ceiling = resource.getrlimit(kind)[1]
            most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
            resource.setrlimit(kind, (most, most))
        # If the machine runs out of memory first, this process should go, not the grader.
        score = Path("/proc/self/oom_score_adj")
        if os.access(score, os.W_OK):
            score.write_text("1000")


def _drop_capabilities() -> None:
    """A change of user drops them only from root. In a container an ordinary user holds some."""
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None).capset(header, none):
        raise PermissionError("its capabilities could not be dropped")


def _file_rules(policy: Policy, scratch: Path) -> landlock.Ruleset:
    access = landlock.FSAccess
    whole, listed = readable_paths(policy.library, policy.secret)
    ctypes.set_errno(0)
    rules = landlock.Ruleset()
    for path in whole:
        rules.allow(
            path, rules=access.READ_FILE | (access.READ_DIR if path.is_dir() else access(0))
        )
    rules.allow(*listed, rules=access.READ_DIR)
    rules.allow(os.devnull, rules=access.all_file())
    rules.allow(scratch)
    return rules
