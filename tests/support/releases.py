"""Earlier releases, taken from this repository's history."""

import io
import os
import subprocess
import tarfile

import pytest

from autograder.course import Course


def unpack_release(commit, folder):
    root = Course.bundled().root
    archive = subprocess.run(["git", "archive", commit], cwd=root, capture_output=True)
    if archive.returncode:
        assert not os.environ.get("CI"), "CI must have the history"
        pytest.skip("this needs the repository's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder
