"""Runs the real zips in a clean root laid out as Gradescope's. Needs root and debootstrap.

    sudo .venv/bin/python -m scripts.try_gradescope_image ROOT [--suite jammy]

`setup.sh` builds the image once. Then `run_autograder` grades each assignment's solution without
Landlock or user namespaces, on a whole core and on half of one.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from autograder.course import Course
from benchmarks.meter import measure

MEMORY_MB, CPU_SECONDS = 768, 60
WITHOUT_LANDLOCK = [sys.executable, str(Path(__file__).with_name("without_landlock.py"))]


def in_root(root: Path, command: str) -> list[str]:
    """`command` inside `root`, with mounts that end when it does."""
    mounts = 'mount -t proc proc "$0/proc" && mount -t tmpfs tmpfs "$0/dev/shm"'
    clean = ["env", "-i", "HOME=/root", "PATH=/usr/sbin:/usr/bin:/sbin:/bin"]
    certificates = [f"{n}={v}" for n, v in os.environ.items() if n in ("PIP_CERT", "SSL_CERT_FILE")]
    return [*clean, *certificates, "sh", "-c", f'{mounts} && exec chroot "$0" {command}', str(root)]


def lay_out(root: Path, archive: Path) -> None:
    top = root / "autograder"
    shutil.rmtree(top, ignore_errors=True)
    zipfile.ZipFile(archive).extractall(top / "source")
    for folder in ("submission", "results"):
        (top / folder).mkdir()
    shutil.copy(top / "source" / "run_autograder", top)
    (top / "run_autograder").chmod(0o755)
    (top / "submission_metadata.json").write_text("{}")


def build_image(root: Path, suite: str, archive: Path) -> None:
    if not (root / "etc").exists():
        subprocess.run(["debootstrap", "--variant=minbase", suite, root], check=True)
    # Whatever this machine needs to reach its package servers.
    shutil.copy("/etc/hosts", root / "etc")
    shutil.copytree(
        "/usr/local/share/ca-certificates",
        root / "usr/local/share/ca-certificates",
        dirs_exist_ok=True,
    )
    lay_out(root, archive)
    subprocess.run(
        ["unshare", "--mount", *in_root(root, "bash /autograder/source/setup.sh")], check=True
    )


def grade(root: Path, archive: Path, notebook: Path, *, halved: bool) -> dict[str, float]:
    """The score, and what it took. To halve the core, a busy loop shares it."""
    lay_out(root, archive)
    shutil.copy(notebook, root / "autograder" / "submission")
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    with subprocess.Popen(
        [*one_core, "yes" if halved else "true"], stdout=subprocess.DEVNULL
    ) as rival:
        if not halved:
            rival.wait()
        script = in_root(root, "/autograder/run_autograder")
        used = measure([*one_core, "unshare", "--mount", *WITHOUT_LANDLOCK, *script], root)
        rival.kill()
    results = json.loads((root / "autograder/results/results.json").read_text())
    most = sum(test.get("max_score", 0) for test in results.get("tests", []))
    figures = {"wall_s": used.wall, "cpu_s": used.cpu, "peak_mb": used.peak_mb}
    return {"score": results["score"], "out_of": most, **figures}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("--suite", default="jammy", help="the release for debootstrap")
    options = parser.parse_args()
    course, root = Course.around(Path()), options.root.resolve()
    archives = {name: course.root / "dist" / name / "autograder.zip" for name in course.names}
    if not (root / "opt" / "overfit").exists():
        build_image(root, options.suite, archives[course.names[0]])
    all_well = True
    for name, archive in archives.items():
        for cpus in (1, 0.5):
            figures = grade(root, archive, course.notebook("solutions", name), halved=cpus < 1)
            print(name, f"cpus={cpus}", *(f"{key}={value:.1f}" for key, value in figures.items()))
            all_well &= figures["score"] == figures["out_of"] > 0
            all_well &= figures["peak_mb"] < MEMORY_MB and figures["cpu_s"] < CPU_SECONDS
    sys.exit(0 if all_well else "A solution missed full marks, or does not fit the default tier.")


if __name__ == "__main__":
    main()
