"""Runs a command as if the kernel had neither Landlock nor user namespaces, like Gradescope's."""

import errno
import os
import sys

import pyseccomp as seccomp

LANDLOCK_CALLS = (444, 445, 446)  # the same on every processor

rules = seccomp.SyscallFilter(seccomp.ALLOW)
for call in (*LANDLOCK_CALLS, "unshare"):
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), call)
rules.load()
os.execvp(sys.argv[1], sys.argv[1:])
