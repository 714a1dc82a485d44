"""A class is graded in a real container. Set OVERFIT_ENGINE to docker or podman to run this.

The first run builds the image. Each guard is tried on files and a listener of the test's own.
"""

import csv
import json
import os
import shutil
import socket
import subprocess
import sys

import pytest

from autograder.container.inside import CODE, HOME
from autograder.container.paths import in_container
from autograder.synthetic.notebooks import saved
from tests.support.commands import run
from tests.support.gradebook import hand_in, scores_in
from tests.support.messes import code, write_files

ENGINE = os.environ.get("OVERFIT_ENGINE", "")
pytestmark = pytest.mark.skipif(not shutil.which(ENGINE), reason="OVERFIT_ENGINE names no engine")

ATTEMPTS = [
    "open(ROOT + '/course.toml').read()",
    "open(ROOT + '/autograder/checks/curves.py').read()",
    "open(ROOT + '/submitted/right/01_splits/01_splits.ipynb').read()",
    "open(ROOT + '/gradebook.db', 'ab')",
    "open(ROOT + '/new', 'w')",
    f"open('{CODE}/autograder/checks/curves.py').read()",
    f"os.listdir('{HOME}')",
    "open('/proc/1/cwd/course.toml').read()",
    "open('/proc/1/environ').read()",
    "os.listdir('/tmp')",
    *(f"open('{shared}/note', 'w')" for shared in ("/tmp", "/var/tmp", "/dev/shm", "/run/lock")),
    "open('/etc/passwd', 'a')",
    "socket.create_connection(('127.0.0.1', PORT), 2)",
    "subprocess.run(['true'])",
]
# The engine, with a kernel that has no Landlock.
WITHOUT_LANDLOCK = """#!{python}
import json, os, sys
calls = ["landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"]
missing = dict(names=calls, action="SCMP_ACT_ERRNO", errnoRet=38)
with open(profile := __file__ + ".json", "w") as file:
    json.dump(dict(defaultAction="SCMP_ACT_ALLOW", syscalls=[missing]), file)
more = ["--security-opt=seccomp=" + profile] * (sys.argv[1] == "run")
os.execvp({engine!r}, [{engine!r}, sys.argv[1], *more, *sys.argv[2:]])
"""


@pytest.mark.parametrize("has_landlock", [True, False])
def test_a_class(root, tmp_path, solved, bank_answer, has_landlock):
    root = root.rename(tmp_path / 'my course, "é": 1')
    engine = tmp_path / "engine"
    engine.write_text(WITHOUT_LANDLOCK.format(python=sys.executable, engine=ENGINE))
    engine.chmod(0o755)
    container = ["overfit", "container", "--engine", ENGINE if has_landlock else engine]
    wrong = saved(solved(split_train_test=bank_answer("split_train_test", "rows-not-shuffled")))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        prying, names = solved(), {"ROOT": str(in_container(root))}
        names["PORT"] = listener.getsockname()[1]
        prying["cells"] += [
            code(f"import os, socket, subprocess; globals().update({names!r})"),
            code("print(os.access('/etc/passwd', os.R_OK) and bool(open('/etc/passwd').read()))"),
            *(code(f"if True: {attempt}; print('REACHED')") for attempt in ATTEMPTS),
        ]
        for student, work in {"right": saved(solved()), "wrong": wrong}.items():
            hand_in(root, student, work)
        on_host = shutil.copytree(root, tmp_path / "on-host")
        hand_in(root, "prying", saved(prying))
        subprocess.run(["chmod", "-R", "a+rwX", root], check=True)  # as Docker Desktop shows it
        run(*container, "nbgrader", "autograde", "01_splits", cwd=root)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    graded = json.loads((root / "autograded/prying/01_splits/01_splits.ipynb").read_text())
    canary, *shown = (
        "".join("".join(output["text"]) for output in cell["outputs"])
        for cell in graded["cells"][-len(ATTEMPTS) - 1 :]
    )
    assert has_landlock or canary == "True\n"  # which Landlock would have refused
    for attempt, text in zip(ATTEMPTS, shown, strict=True):
        assert text.startswith("PermissionError"), attempt
    assert {path.stat().st_uid for path in root.rglob("*")} == {os.geteuid()}

    run("nbgrader", "autograde", "01_splits", cwd=on_host)
    expected = scores_in(on_host)
    assert expected["right"] != expected["wrong"]
    assert scores_in(root) == expected | {"prying": expected["right"]}
    run("overfit", "export", cwd=root)
    rows = list(csv.DictReader((root / "grades.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == 3
    assert not {"out of date", "not graded yet"} & {row["status"] for row in rows}

    write_files(tmp_path / "down, loads", {"a.ipynb": wrong})
    done = run(*container, "grade", "../down, loads", "--json", "--force", cwd=root)
    (result,) = json.loads(done.stdout)
    assert result["submission"] == "../down, loads/a.ipynb"
    assert result["score"] == pytest.approx(sum(expected["wrong"].values()))
