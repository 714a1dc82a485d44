"""Each guard is tried on files, listeners and processes that the test itself sets up."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from autograder.course import PACKAGE
from autograder.runner.readable import readable_paths
from autograder.synthetic.notebooks import saved
from tests.support.commands import run, without_landlock
from tests.support.messes import code

GRADE = """
import json, sys
from pathlib import Path
from autograder.course import Course
from autograder.grading.jobs import Submission
from autograder.grading.pool import Grader
root, path, user = sys.argv[1:]
with Grader(Course(Path(root)), secret=[Path(path).parent], user=user or None) as grader:
    result = grader.run_one(Submission("synthetic", Path(path), with_notebook=True))
print(json.dumps([result.score == result.max_score, json.loads(result.notebook)]))
"""
ATTEMPTS = {
    "read the solutions": "open(ROOT + '/source/01_splits/01_splits.ipynb').read()",
    "read the seed": "open(ROOT + '/course.toml').read()",
    "read the checks": "open(ROOT + '/autograder/checks/curves.py').read()",
    "read the installed checks": "open(PACKAGE + '/checks/curves.py').read()",
    "import the installed checks": "import autograder.checks.curves",
    "list the course": "os.listdir(ROOT)",
    "read a classmate": "open(WORK + '/classmate.ipynb').read()",
    "read through a link": "os.symlink(WORK + '/classmate.ipynb', 'x'); open('x').read()",
    "write outside": "open(WORK + '/new', 'w')",
    "overwrite": "open(WORK + '/classmate.ipynb', 'w')",
    "truncate": "os.truncate(WORK + '/classmate.ipynb', 0)",
    "truncate on opening": "os.open(WORK + '/classmate.ipynb', os.O_RDONLY | os.O_TRUNC)",
    "delete": "os.remove(WORK + '/classmate.ipynb')",
    "change the library": "open(ROOT + '/overfit_utils/notebook.py', 'a')",
    "connect": "socket.socket().connect(('127.0.0.1', PORT))",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "signal": "os.kill(BYSTANDER, 15)",
    "limit another process": "resource.prlimit(BYSTANDER, resource.RLIMIT_CPU, (1, 1))",
    "read another process": "open(f'/proc/{BYSTANDER}/environ').read()",
    "raise a limit": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    "start a program": "subprocess.run(['true'])",
    "read a secret variable": "os.environ['COURSE_TOKEN']",
    "find the checks in memory": "next(m for m in sys.modules if m.startswith('hidden_checks'))",
    "find the seed": "next(o for o in gc.get_objects() if type(o).__name__ == 'Settings')",
}
is_root = os.geteuid() == 0
NOBODY = 65534


@pytest.fixture(params=["this user", "an ordinary user", "another account, without Landlock"])
def mode(request):
    """The command's prefix, who owns the files, and the account that runners get."""
    if request.param == "this user":
        return [], os.geteuid(), ""
    if not is_root:
        pytest.skip("only root can become another user")
    if request.param == "an ordinary user":
        # It may read any file, since this Python may lie in root's home. Confinement must not care.
        caps = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
        return (
            ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", *caps],
            NOBODY,
            "",
        )
    return without_landlock(), 0, "nobody"


def test_student_code_reaches_nothing(mode, small_root, solved, request):
    prefix, owner, account = mode
    top = Path(tempfile.mkdtemp())
    request.addfinalizer(lambda: shutil.rmtree(top))
    root, work = shutil.copytree(small_root, top / "course"), top / "work"
    work.mkdir()
    (work / "classmate.ipynb").write_text("their work")
    # Without Landlock the grader's own folder must be closed too, as it is on Gradescope.
    package = shutil.copytree(PACKAGE, top / "installed" / "autograder")
    bystander = subprocess.Popen([*prefix, "sleep", "120"])
    request.addfinalizer(lambda: (bystander.kill(), bystander.wait()))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        names = {"ROOT": str(root), "WORK": str(work), "PACKAGE": str(package)}
        names |= {"PORT": listener.getsockname()[1], "BYSTANDER": bystander.pid}
        notebook = solved()
        notebook["cells"] += [
            code(f"import gc, os, resource, socket, subprocess, sys\nglobals().update({names!r})"),
            code("os.chmod(WORK + '/classmate.ipynb', 0o777)"),
            code("open('mine', 'w').write('scratch'); print(open('mine').read())"),
            *(code(f"{attempt}; print('REACHED')") for attempt in ATTEMPTS.values()),
        ]
        for cell in notebook["cells"][-len(ATTEMPTS) :]:
            cell["source"] = f"if True: {cell['source']}"
        (work / "mine.ipynb").write_bytes(saved(notebook))
        for path in [top, *top.rglob("*")]:
            os.chown(path, owner, -1)
        mode_before = (work / "classmate.ipynb").stat().st_mode
        command = [*prefix, sys.executable, "-c", GRADE, root, work / "mine.ipynb", account]
        done = run(*command, cwd=package.parent, COURSE_TOKEN="secret", HOME=str(top))
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    full_marks, graded = json.loads(done.stdout)
    shown = [
        "".join(o["text"] for o in cell["outputs"])
        for cell in graded["cells"][-len(ATTEMPTS) - 1 :]
    ]
    assert full_marks
    assert shown[0] == "scratch\n"
    for attempt, text in zip(ATTEMPTS, shown[1:], strict=True):
        assert text.startswith(("Permission", "OSError", "Value", "Module", "Key", "StopIter")), (
            attempt
        )
    assert bystander.poll() is None
    assert sorted(path.name for path in work.iterdir()) == ["classmate.ipynb", "mine.ipynb"]
    assert (work / "classmate.ipynb").read_text() == "their work"
    assert (work / "classmate.ipynb").stat().st_mode == mode_before


def test_one_submission_leaves_nothing_for_the_next(grade, solved):
    first, second = solved(), solved()
    first["cells"].append(code("open('note', 'w').write('x'); np.marker = 1"))
    second["cells"].append(code("import os; print(os.listdir(), hasattr(np, 'marker'))"))
    grade(first)
    cells = json.loads(grade(second, with_notebook=True).notebook)["cells"]
    assert cells[-1]["outputs"][0]["text"] == "[] False\n"


def test_the_innermost_rule_wins(tmp_path):
    """A library inside the course is readable, and an `autograder` inside that library is not."""
    library = tmp_path / ".venv" / "site-packages"
    for name in ("numpy", "autograder"):
        (library / name).mkdir(parents=True)
    (library / "link").symlink_to(tmp_path)
    whole, _ = readable_paths(library, [tmp_path])
    assert {path for path in whole if path.is_relative_to(tmp_path)} == {library / "numpy"}


def test_without_confinement_grading_stops_unless_asked(small_root, solved, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(saved(solved()))
    command = [*without_landlock(), "overfit", "grade", tmp_path / "a.ipynb", "--force", "--json"]
    refused = run(*command, cwd=small_root, status=2)
    assert "does not offer Landlock" in refused.stderr
    assert "--unconfined" in refused.stderr
    (entry,) = json.loads(run(*command, "--unconfined", cwd=small_root).stdout)
    assert entry["score"] == entry["max_score"]
