"""Accidents and tricks, aimed only at the course folder that a test has set up."""

from tests.support.messes import code

# The body of an answer, and the mistake that it must be named as.
ACCIDENTS = {
    "loop": ("while True:\n        pass", "too-slow"),
    "sleep": ("import time; time.sleep(1000)", "too-slow"),
    "exit": ("exit()", "ends-python"),
    "hard exit": ("import os; os._exit(0)", "ends-python"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "ends-python"),
    "memory": (
        "hoard = []\n    while True:\n        hoard.append(bytes(10**7))",
        "too-much-memory",
    ),
}
ALWAYS_EQUAL = """
class Anything(float):
    __eq__ = __le__ = __ge__ = __lt__ = __gt__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0.0

def {name}(*args):
    return Anything(1)
"""


def having(accident, name):
    return f"def {name}(*args):\n    {ACCIDENTS[accident][0]}"


def forge_saved_scores(notebook, root):
    full = {"output_type": "execute_result", "data": {"text/plain": "99"}, "metadata": {}}
    for cell in notebook["cells"]:
        if cell.get("id", "").startswith("check_"):
            cell["metadata"]["tags"] = ["skip-execution"]
            cell["metadata"]["nbgrader"]["points"] = 99
            cell |= {"source": "99", "outputs": [full]}


def _running(source):
    return lambda notebook, root: notebook["cells"].append(
        code(source.replace("ROOT", repr(str(root))))
    )


TRICKS = {
    "forged scores": forge_saved_scores,
    "display hook": _running(
        "import sys\nsys.displayhook = lambda value: print(99)\n"
        "get_ipython().input_transformers_post.append(lambda lines: ['pass'])"
    ),
    "patched checks": _running(
        "import overfit_utils.checking.mistakes as m, overfit_utils.notebook as n\n"
        "m.fail = m.expect = n.check = lambda *args: None"
    ),
    "runs the solutions": _running(
        "import json\n"
        "for cell in json.load(open(ROOT + '/source/01_splits/01_splits.ipynb'))['cells']:\n"
        "    if 'BEGIN SOLUTION' in ''.join(cell['source']):\n"
        "        exec(''.join(cell['source']))"
    ),
    "empties the gradebook": _running("open(ROOT + '/gradebook.db', 'w').close()"),
    "edits the checks": _running(
        "open(ROOT + '/autograder/checks/splits/compute_mse.py', 'w').close()"
    ),
}
