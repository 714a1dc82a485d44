"""The container's first process: `inside.py UMASK COMMAND...`. It starts as root.

Landlock may be missing here, and a mounted folder may ignore its own permissions, as Docker
Desktop's do. So runners get an account of their own, and each mount lies in a folder of the
container's that is closed to it.
"""

import os
import sys
from pathlib import Path

from autograder.runner.policy import ACCOUNT_FILE

HOST, PRIVATE = "/host", "/overfit"
CODE, HOME = f"{PRIVATE}/code", f"{PRIVATE}/home"
# What the grader needs to start, measure, stop and clear up after a runner of another account.
CAPABILITIES = ["chown", "dac_override", "fowner", "kill", "setgid", "setuid", "sys_ptrace"]
_ACCOUNT = "nobody"
_SHARED = ["/tmp", "/var/tmp", "/run", "/run/lock", "/dev/shm", "/dev/mqueue"]


def main(umask: str, *command: str) -> None:
    import pwd

    # The user has just made CODE, so its owner is who they are in here: root under Docker Desktop
    # and rootless engines, and their own number under a rootful one.
    made = os.stat(CODE)
    user, group = made.st_uid, made.st_gid
    if user == pwd.getpwnam(_ACCOUNT).pw_uid:  # which also stands for an owner that is not known
        user = group = 0
    # Runners can neither leave a file for the next, nor list one another's scratch folders.
    modes = {HOST: 0o700, PRIVATE: 0o700} | dict.fromkeys(filter(os.path.isdir, _SHARED), 0o711)
    for folder, mode in modes.items():
        os.chown(folder, user, group)
        os.chmod(folder, mode)
    ACCOUNT_FILE.write_text(_ACCOUNT)
    ACCOUNT_FILE.chmod(0o644)
    if user not in (known.pw_uid for known in pwd.getpwall()):  # nbgrader asks for the user's name
        with Path("/etc/passwd").open("a") as accounts:
            accounts.write(f"instructor:x:{user}:{group}::{HOME}:/bin/sh\n")

    os.umask(int(umask))
    os.environ["HOME"] = HOME
    kept = ",".join(f"+{name}" for name in CAPABILITIES)
    become = [f"--reuid={user}", f"--regid={group}", "--clear-groups"]
    os.execvp(
        "setpriv", ["setpriv", *become, f"--inh-caps={kept}", f"--ambient-caps={kept}", *command]
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
