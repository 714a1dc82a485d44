"""Runs the installed commands as a user would."""

import os
import re
import subprocess
import sys
from pathlib import Path

BIN = Path(sys.executable).parent


def environment(**extra):
    return os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | extra


def run(*command, cwd=None, status=0, **extra):
    """The finished process, which must have exited with `status`."""
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=environment(**extra), capture_output=True, text=True
    )
    done.text = done.stdout + done.stderr
    assert done.returncode == status, done.text
    return done


def without_landlock():
    """A command prefix under which the kernel seems to lack Landlock and user namespaces."""
    return [sys.executable, Path(__file__).parents[2] / "scripts" / "without_landlock.py"]


def set_option(root, **options):
    path = root / "course.toml"
    text = path.read_text()
    for name, value in options.items():
        text, found = re.subn(rf"(?m)^(# )?{name} = .*", f"{name} = {value}", text)
        assert found == 1
    path.write_text(text)
