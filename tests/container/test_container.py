"""All of `overfit container` that needs no engine. A script that takes notes stands in for one."""

import csv
import json
import os
import shutil
import sys
import tomllib
from importlib import metadata
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from autograder.cli import app
from autograder.commands.init import next_term
from autograder.container.contents import TEMPLATE, copy_package, image_files
from autograder.container.engine import mount
from autograder.container.paths import in_container, translated
from autograder.content import BASE, CONTAINERFILE, installed_version, unzipped
from autograder.course import Course
from autograder.errors import CourseError
from autograder.grading import pool
from autograder.grading.fingerprint import check_fingerprints
from autograder.storage import zipped
from autograder.upgrade.command import upgrade
from tests.support.commands import run, set_option
from tests.support.messes import write_files

NOTE_TAKER = """#!{python} -S
import json, os, sys
notes, (program, verb, *rest) = {notes!r}, sys.argv
call = dict(program=os.path.basename(program), verb=verb, rest=rest, files=sorted(os.listdir()))
if verb == "image":
    builds = [c for c in map(json.loads, open(notes)) if c["verb"] == "build"]
    sys.exit(not any(rest[-1] in build["rest"] for build in builds))
print(json.dumps(call), file=open(notes, "a"))
if status := int(os.environ.get(call["program"] + "_" + verb, 0)):
    print("it went wrong", file=sys.stderr)
sys.exit(status)
"""


@pytest.fixture
def container(root, tmp_path, monkeypatch):
    """Runs the command in the course. Gives its result, and what the engines were asked to do."""
    notes, programs = tmp_path / "notes", tmp_path / "bin"
    script = NOTE_TAKER.format(python=sys.executable, notes=str(notes)).encode()
    for program in write_files(programs, {"docker": script, "podman": script}).iterdir():
        program.chmod(0o755)
    notes.touch()
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.delenv("OVERFIT_ENGINE", raising=False)
    monkeypatch.delenv("OVERFIT_BASE_IMAGE", raising=False)
    monkeypatch.chdir(root)

    def container(*words):
        before = len(notes.read_text().splitlines())
        result = CliRunner().invoke(app, ["container", *words])
        calls = map(json.loads, notes.read_text().splitlines()[before:])
        return result, {call["verb"]: call for call in calls}

    return container


def fields_of(option):
    return next(csv.reader([option.removeprefix("--mount=")]))


def test_it_runs_offline_and_can_write_only_the_course_and_its_own_cache(container, root, tmp_path):
    write_files(tmp_path / "down, loads", {"a.ipynb": b"{}"})
    result, calls = container("grade", str(tmp_path / "down, loads"), "--json", "--help")
    assert result.exit_code == 0
    words = calls["run"]["rest"]
    assert words[-4:] == ["grade", "../down, loads", "--json", "--help"]
    assert {"--network=none", "--rm", "--cap-drop=ALL"} <= set(words)
    mounts = [fields_of(word) for word in words if word.startswith("--mount=")]
    writable = {Path(f[1].removeprefix("source=")).name: "readonly" not in f for f in mounts[1:]}
    assert writable == {"home": True, "course": True, "down, loads": False}
    assert all(fields[2].startswith(("target=/host/", "target=/overfit/")) for fields in mounts)
    assert calls["build"]["files"] == ["Containerfile", "requirements.txt"]


def test_the_image_is_built_again_only_when_what_it_holds_changes(container, root):
    assert "build" in container()[1]
    set_option(root, hidden_seed=5)
    assert "build" not in container()[1]
    set_option(root, libraries='["hypothesis"]')
    assert "build" in container()[1]
    (root / "Containerfile").write_bytes(CONTAINERFILE.read_bytes() + b"RUN true\n")
    assert "build" in container()[1]
    assert "BASE=mine" in container("--base", "mine")[1]["build"]["rest"]


def test_the_image_gets_the_versions_that_are_installed_here(root):
    set_option(root, libraries='["hypothesis"]')
    pins = image_files(Course(root))["requirements.txt"].decode().split()
    for name in ("hypothesis", "nbgrader", "numpy", "statsmodels"):
        assert f"{name}=={metadata.version(name)}" in pins
    assert not any(pin.startswith("overfit") for pin in pins)  # a registry's would be a stranger's


def test_the_copy_of_the_package_stands_alone(course, tmp_path):
    copy_package(tmp_path)
    script = (
        "import autograder.content as c, importlib.metadata as m; b = c.Course.bundled()\n"
        "print(b.root, len(b.released), c.installed_version())\n"
        "print(m.distribution(c.DISTRIBUTION).locate_file(''))"
    )
    printed = run(sys.executable, "-Pc", script, PYTHONPATH=str(tmp_path)).stdout.split()
    template = tmp_path / "autograder" / "template"
    assert printed == [str(template), str(len(course.names)), installed_version(), str(tmp_path)]
    wheel = tomllib.loads((course.root / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    included = wheel["targets"]["wheel"]["force-include"]
    assert {name for name, place in included.items() if "template" in place} == set(TEMPLATE)


def test_it_takes_the_engine_that_is_running_and_passes_on_the_status(container, monkeypatch):
    monkeypatch.setenv("docker_info", "1")
    monkeypatch.setenv("podman_run", "1")
    result, calls = container("nbgrader", "autograde", "01_splits")
    assert (result.exit_code, calls["run"]["program"]) == (1, "podman")
    assert calls["run"]["rest"][-3:] == ["nbgrader", "autograde", "01_splits"]


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"PATH": ""}, "There is no docker or podman"),
        ({"docker_info": "1", "podman_info": "1"}, "docker says: it went wrong"),
        ({"docker_build": "1"}, "could not be built"),
        ({"docker_run": "125"}, "could not be started"),
    ],
)
def test_an_engine_that_fails_is_explained(container, monkeypatch, variables, message):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    error = container("grade", "solutions")[0].exception
    assert isinstance(error, CourseError) and message in str(error)


def test_nothing_is_written_where_it_would_be_lost(container, root, tmp_path):
    def refusal(*words):
        result, calls = container(*words)
        assert not calls
        return str(result.exception)

    assert "can write nowhere else" in refusal("export", "--to=../grades.csv")
    (root / "submitted").symlink_to(tmp_path)
    assert "submitted/ is kept elsewhere" in refusal("nbgrader", "autograde", "01_splits")
    (root / "submitted").unlink()
    with (root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.CourseDirectory.db_url = 'sqlite:///{tmp_path}/other.db'\n")
    assert "the gradebook is kept elsewhere" in refusal("nbgrader", "autograde", "01_splits")


def test_arguments_lead_to_the_same_files(tmp_path):
    root = write_files(tmp_path / "course", {"submitted/a/b.ipynb": b""})
    outside = write_files(tmp_path / "elsewhere", {"c.ipynb": b""})
    (root / "link").symlink_to(outside)
    words = ["01_splits", f"--from={root}/submitted", "../link/c.ipynb", "--jobs=1", "x" * 300, ""]
    assert translated(words, root, root / "submitted") == (
        ["01_splits", "--from=.", "../../elsewhere/c.ipynb", "--jobs=1", "x" * 300, ""],
        {outside / "c.ipynb"},
    )


@pytest.mark.parametrize(
    ("path", "inside"),
    [
        (PurePosixPath("/Users/a b/c:d"), "/host/Users/a b/c:d"),
        (PureWindowsPath(r"C:\Users\a b"), "/host/C/Users/a b"),
        (PureWindowsPath(r"\\server\share\a"), "/host/server/share/a"),
    ],
)
def test_paths_of_each_system(path, inside):
    assert str(in_container(path)) == inside


@given(st.text(" ,:=\"\\'éa", min_size=1))
def test_a_folders_name_adds_no_option_to_its_mount(name):
    fields = fields_of(mount(Path(name), "/to", writable=True))
    assert fields == ["type=bind", f"source={name}", "target=/to"]


def test_an_older_folder_gains_the_definition_and_the_next_term_keeps_it(root, tmp_path):
    own, base = root / "Containerfile", unzipped((root / BASE).read_bytes())
    assert own.read_bytes() == base.pop(own.name)
    (root / BASE).write_bytes(zipped(base))
    own.unlink()
    assert image_files(Course(root))[own.name] == CONTAINERFILE.read_bytes()
    assert upgrade(Course(root), preview=False, graded=[])
    assert own.read_bytes() == CONTAINERFILE.read_bytes()
    own.write_text("FROM mine\n")
    assert image_files(next_term(tmp_path / "next", root)[0])[own.name] == b"FROM mine\n"


def test_windows_and_its_container_agree_on_what_is_out_of_date(root, monkeypatch):
    write_files(root / "source" / "01_splits", {"Rents.csv": b"1", "areas.csv": b"2"})
    inside = check_fingerprints(Course(root), "01_splits")
    monkeypatch.setattr(Path, "__lt__", lambda a, b: PureWindowsPath(a) < PureWindowsPath(b))
    assert check_fingerprints(Course(root), "01_splits") == inside


def test_the_refusal_off_linux_names_the_command(course, monkeypatch):
    monkeypatch.delenv(pool.UNCONFINED_FLAG, raising=False)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(CourseError, match="not Linux.*`overfit container nbgrader autograde"):
        pool.Grader(course, 1).start(1)


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("setpriv"), reason="it needs root")
def test_a_runner_keeps_none_of_the_graders_capabilities(tmp_path):
    """In a container the grader is an ordinary user who holds some."""
    script = """
import os, pathlib, sys
from autograder.runner.confinement import Confinement
from autograder.runner.policy import Limits, Policy
scratch, out = pathlib.Path(sys.argv[1]), os.dup(1)
Confinement(Policy(scratch, Limits(), (), [], False, "nobody"), scratch).enter(out)
os.write(out, open("/proc/self/status", "rb").read())
"""
    held = "+chown,+dac_override,+setuid,+setgid"
    user = ["--reuid=4321", "--regid=4321", "--clear-groups"]
    command = ["setpriv", *user, f"--inh-caps={held}", f"--ambient-caps={held}", sys.executable]
    status = run(*command, "-Bc", script, tmp_path).stdout
    for kind in ("Inh", "Prm", "Eff", "Amb"):
        assert f"Cap{kind}:\t{0:016}" in status
