"""Which of a course's Python files some code needs, going by its imports."""

import ast
import contextlib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path, PurePosixPath

from overfit_utils.checking.catalogue import HIDDEN
from overfit_utils.checking.names import imported_modules


def files_used(start: Iterable[str], files: Mapping[str, Path]) -> dict[str, Path]:
    """Those in `start` and all that they import, of `files`. Names are paths from the root."""
    pending, used = list(start), {}
    for name in pending:  # it grows
        if name in files and name not in used and name.endswith(".py"):
            used[name] = files[name]
            pending += [f"{folder}/__init__.py" for folder in PurePosixPath(name).parents]
            pending += _imports_of(files[name].read_bytes(), name)
    return dict(sorted(used.items()))


@lru_cache(1024)
def _imports_of(source: bytes, name: str) -> list[str]:
    with contextlib.suppress(SyntaxError, ValueError):  # running it will show that
        return list(files_imported(ast.parse(source), name))
    return []


def files_imported(tree: ast.AST, importer: str = "") -> Iterator[str]:
    """The paths that the imports in `tree` may mean."""
    imports = list(_import_statements(tree))
    for node in imports:
        if isinstance(node, ast.ImportFrom) and node.level:
            package = importer.split("/")[: -node.level]
            node.module, node.level = ".".join([*package, *filter(None, [node.module])]), 0
    for dotted in imported_modules(ast.Module(imports, [])):
        top, *rest = dotted.split(".")
        parts = ["autograder", "checks", *rest] if top == HIDDEN else [top, *rest]
        for depth in range(2, len(parts) + 1):
            yield from ("/".join(parts[:depth]) + end for end in (".py", "/__init__.py"))


def _import_statements(node: ast.AST) -> Iterator[ast.stmt]:
    """Expressions hold none, and are nearly all of a tree, so they are not entered."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    for block in ("body", "handlers", "cases", "orelse", "finalbody"):
        if isinstance(statements := getattr(node, block, None), list):
            for statement in statements:
                yield from _import_statements(statement)
