"""Docker or Podman, through the commands and options that the two have in common."""

import csv
import io
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from autograder.errors import CourseError
from autograder.storage import digest, write_all
from autograder.terminal import say

PROGRAMS = ["docker", "podman"]


@dataclass(frozen=True)
class Engine:
    program: str

    @classmethod
    def find(cls, wanted: str | None = None) -> Self:
        """The one that was asked for, or else the first that is installed and running."""
        names = [wanted] if wanted else PROGRAMS
        complaints = []
        for program in filter(None, map(shutil.which, names)):
            answer = subprocess.run([program, "info"], capture_output=True)
            if answer.returncode == 0:
                return cls(program)
            said = answer.stderr.decode(errors="replace").strip()
            complaints.append(f"{Path(program).stem} says: {said}")
        if not complaints:
            raise CourseError(
                f"There is no {' or '.join(names)} command here. Install Docker Desktop or "
                "Podman, start it, and run this again in a new terminal."
            )
        advice = "Start Docker Desktop, or run `podman machine start`, and then run this again."
        raise CourseError("\n".join([*complaints, f"No container can be started. {advice}"]))

    def image(self, name: str, base: str, files: Mapping[str, bytes]) -> str:
        """The image of these files, with their `Containerfile`. It is built only if it is new."""
        contents = (part for file in sorted(files.items()) for part in file)
        tag = f"localhost/{name}:{digest([base, *contents])[:12]}"
        if not self.has(tag):
            self.build(tag, base, files)
        return tag

    def build(self, tag: str, base: str, files: Mapping[str, bytes]) -> None:
        """The engine is shown `files` and nothing else."""
        say(f"Building {tag}. This needs the network, and takes a few minutes, once.", error=True)
        with tempfile.TemporaryDirectory() as context:
            write_all({Path(context, name): content for name, content in files.items()})
            options = ["--file", "Containerfile", "--build-arg", f"BASE={base}", "--tag", tag]
            # Standard output is kept for what the command itself prints, which may be JSON.
            done = subprocess.run([self.program, "build", *options, "."], cwd=context, stdout=2)
        if done.returncode:
            raise CourseError(
                "The image could not be built, so nothing was run. The lines above say why."
            )

    def has(self, tag: str) -> bool:
        inspect = [self.program, "image", "inspect", tag]
        return subprocess.run(inspect, capture_output=True).returncode == 0

    def offline(self, *arguments: str) -> list[str]:
        """The command for a container that has no network and is removed when it ends."""
        # Otherwise SELinux would refuse each mount, unless the user's files were given new labels.
        options = ["--rm", "--network=none", "--pull=never", "--security-opt=label=disable"]
        return [self.program, "run", *options, *arguments]


def mount(source: Path, target: object, *, writable: bool) -> str:
    """`--mount` takes a row of CSV, so unlike `--volume` it can hold any path."""
    fields = ["type=bind", f"source={source}", f"target={target}"] + ["readonly"] * (not writable)
    row = io.StringIO()
    csv.writer(row).writerow(fields)
    return f"--mount={row.getvalue()}".removesuffix("\r\n")


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
