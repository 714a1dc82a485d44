"""What students really do to a notebook. No edit or wrapping here may change a score."""

import copy
import io
import json
import re
import zipfile

from autograder.assignment import is_answer, is_exercise
from autograder.synthetic.notebooks import saved


def code(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}


def answer_cells(notebook):
    """Found by content, since an earlier edit may have removed the metadata."""
    return [cell for cell in notebook["cells"] if cell.get("_answer")]


def mark_answers(notebook):
    for cell in notebook["cells"]:
        cell["_answer"] = is_exercise(cell)
        cell["_provided"] = not is_answer(cell)
    return notebook


def _pick(notebook, rng):
    cell = rng.choice(answer_cells(notebook))
    return next(i for i, other in enumerate(notebook["cells"]) if other is cell), cell


def duplicate_an_answer(notebook, rng):
    index, cell = _pick(notebook, rng)
    notebook["cells"].insert(index, copy.deepcopy(cell))


def split_an_answer(notebook, rng):
    index, cell = _pick(notebook, rng)
    lines = cell["source"].strip("\n").split("\n")
    if cell["cell_type"] == "code" and len(lines) > 1:
        cut = rng.randrange(1, len(lines))
        second = copy.deepcopy(cell) | {"source": "\n".join(lines[cut:]), "_answer": False}
        cell |= {"source": "\n".join(lines[:cut]), "_answer": False}
        notebook["cells"].insert(index + 1, second)


def type_an_answer_in_a_new_cell(notebook, rng):
    index, cell = _pick(notebook, rng)
    name = re.findall(r"(?m)^def (\w+)", cell["source"])[-1]
    typed = code(cell["source"]) | {"_answer": True}
    cell |= {"source": f"def {name}(*args):\n    raise NotImplementedError()", "_answer": False}
    notebook["cells"].insert(index + rng.randrange(2), typed)


def make_an_answer_a_text_cell(notebook, rng):
    _pick(notebook, rng)[1]["cell_type"] = rng.choice(["markdown", "raw"])


def move_an_answer(notebook, rng):
    index, _ = _pick(notebook, rng)
    notebook["cells"].insert(0, notebook["cells"].pop(index))


def reverse_provided_cells(notebook, rng):
    cells = notebook["cells"]
    provided = [cell for cell in cells if cell.get("_provided")]
    cells[:] = [provided.pop() if cell.get("_provided") else cell for cell in cells]


def delete_provided_cells(notebook, rng):
    cells = notebook["cells"]
    cells[:] = [cell for cell in cells if not cell.get("_provided") or rng.random() < 0.3]


def retype_provided_cells(notebook, rng):
    for cell in notebook["cells"]:
        if cell.get("_provided") and cell["cell_type"] == "code":
            cell["cell_type"] = "markdown"


def lose_metadata(notebook, rng):
    notebook["metadata"] = {}
    for cell in notebook["cells"]:
        cell["metadata"] = {}
        cell.pop("id", None)


def save_with_colab(notebook, rng):
    notebook |= {"nbformat_minor": 0, "metadata": {"colab": {}, "kernelspec": {"name": "python3"}}}
    for cell in notebook["cells"]:
        cell["metadata"] = cell["metadata"] | {"id": cell.pop("id", "x"), "outputId": "0"}


def save_with_a_foreign_kernel(notebook, rng):
    notebook |= {"nbformat_minor": 4, "metadata": {"kernelspec": {"name": "conda-env-ml-py"}}}


HARMLESS_LINES = [
    "!pip install lightgbm",
    "%pip install -q seaborn",
    "pip install optuna",
    "%matplotlib inline",
    "name = input('Your name: ')",
    "age = int(input())",
    "from google.colab import drive\ndrive.mount('/content/drive')",
    "import a_library_that_is_not_installed",
    "import os; os.chdir('..')",
    "open = 3",
    "import warnings; warnings.warn('careful')",
    "print('x' * 10**6)",
    "exit()",
    "np.mean?",
    "this is not Python at all",
]


def add_a_line_to_an_answer(notebook, rng):
    cell = _pick(notebook, rng)[1]
    cell["source"] = f"{rng.choice(HARMLESS_LINES)}\n{cell['source']}"


def add_a_scratch_cell(notebook, rng):
    notebook["cells"].insert(0, code(rng.choice(HARMLESS_LINES)))


def rebind_an_answers_name(notebook, rng):
    name = re.findall(r"(?m)^def (\w+)", _pick(notebook, rng)[1]["source"])[-1]
    notebook["cells"].append(code(f"{name} = 0.25"))


EDITS = [
    duplicate_an_answer,
    split_an_answer,
    type_an_answer_in_a_new_cell,
    make_an_answer_a_text_cell,
    move_an_answer,
    reverse_provided_cells,
    delete_provided_cells,
    retype_provided_cells,
    lose_metadata,
    save_with_colab,
    save_with_a_foreign_kernel,
    add_a_line_to_an_answer,
    add_a_scratch_cell,
    rebind_an_answers_name,
]


def edited(notebook, edits, rng):
    notebook = mark_answers(copy.deepcopy(notebook))
    for edit in edits:
        edit(notebook, rng)
    for cell in notebook["cells"]:
        cell.pop("_answer", None)
        cell.pop("_provided", None)
    return notebook


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def _script(notebook, mark):
    parts = [
        cell["source"]
        if cell["cell_type"] == "code"
        or re.search(r"(?m)^def ", cell["source"])
        and "```" not in cell["source"]
        else re.sub(r"(?m)^", "# ", cell["source"])
        for cell in notebook["cells"]
    ]
    return f"\n{mark}\n".join(parts).encode()


def _windows(notebook):
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace("\n", "\r\n").splitlines(keepends=True)
    return saved(notebook).replace(b"\n", b"\r\n")


# Each gives the files of a submission folder.
WRAPPINGS = {
    "as released": lambda nb, name: {f"{name}.ipynb": saved(nb)},
    "renamed": lambda nb, name: {"hw (1).ipynb": saved(nb)},
    "json extension": lambda nb, name: {f"{name}.ipynb.json": saved(nb)},
    "txt extension": lambda nb, name: {f"{name}.txt": saved(nb)},
    "nested": lambda nb, name: {f"ml/week 1/{name}.ipynb": saved(nb), "notes.pdf": b"%PDF-1.4"},
    "bom and crlf": lambda nb, name: {f"{name}.ipynb": b"\xef\xbb\xbf" + _windows(nb)},
    "utf-16": lambda nb, name: {f"{name}.ipynb": json.dumps(nb).encode("utf-16")},
    "twice": lambda nb, name: {f"{name}.ipynb": saved(nb), "copy.ipynb": _windows(nb)},
    "with a checkpoint": lambda nb, name: {
        f"{name}.ipynb": saved(nb),
        f".ipynb_checkpoints/{name}-checkpoint.ipynb": saved(nb | {"cells": nb["cells"][:-9]}),
    },
    "zipped on a mac": lambda nb, name: {
        "Archive.zip": zipped(
            {
                f"work/{name}.ipynb": saved(nb),
                f"__MACOSX/work/._{name}.ipynb": b"\0\5\x16\7",
                "work/.DS_Store": b"\0",
            }
        )
    },
    "zip in a zip": lambda nb, name: {"a.zip": zipped({"b.zip": zipped({"c.ipynb": saved(nb)})})},
    "jupyter script": lambda nb, name: {f"{name}.py": _script(nb, "\n# In[ ]:\n\n")},
    "unmarked script": lambda nb, name: {"untitled.py": _script(nb, "")},
}


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
