"""Tells ordinary code from code that could act on an answer without any name showing it.

Ordinary code computes with the usual libraries, and changes only what it has a name for. It sets
no option of a library, writes no file, replaces no attribute, and runs no text as code. A false
alarm costs only time, so each pattern is wide.
"""

import ast
import re
from collections.abc import Iterable

_LIBRARIES = """bisect collections copy dataclasses fractions functools heapq itertools joblib
    lightgbm math matplotlib numbers numpy optuna overfit_utils pandas random scipy sklearn
    statistics time tqdm typing warnings"""
_BUILTINS = re.compile(
    r"__(?!name__).*|eval|exec|compile|open|globals|locals|vars|dir|(get|set|del)attr|get_ipython"
)
# Of a module, or of anything in one.
_PARTS = re.compile(
    r"""\* | _(?!_name__).* | os | sys | builtins | eval | query | (gi|tb|cr|ag)_frame
    | set(?!(_params|_index|_output|_verbosity|_title|_[xy].*|default|diff1d|xor1d)$).*
    | reset(?!_index$).* | .*(config|option|register|patch|cache|storage|wrap|backend).*
    | rc(?!ond$).* | style | use | filters | .*save.* | print_.* | load | .*pickle.* | externals
    | dump.* | write.* | tofile | .*memmap | .*(File|Writer|Store|Memory) | io | lib | testing
    | to_(?!(numpy|frame|list|dict|series|string|numeric|datetime|timedelta|period)$).*
    | experimental | checks | checking | explorers | environment | prepare | ready | run_.*""",
    re.VERBOSE,
)
_CONSTANT = re.compile(r"[A-Z][A-Z\d_]+")  # it may be a list, which the library reads too
_FILE_OPTIONS = ("buf", "memory", "storage")
_LABELS = ("columns", "index")


def reaches_far(own: Iterable[ast.stmt], provided_imports: Iterable[ast.stmt]) -> bool:
    """Whether any of the statements in `own` is more than ordinary code."""
    risky = {name for node in provided_imports for name in _risky_imports(node)}
    nodes = [node for top in own if not _is_skipped_magic(top) for node in ast.walk(top)]
    return any(_is_risky(node, risky) for node in nodes)


def _is_risky(node: ast.AST, risky: set[str]) -> bool:
    match node:
        case ast.Name(name):
            return name in risky or bool(_BUILTINS.fullmatch(name))
        case ast.Attribute(ast.Name("self"), name):
            return name.startswith("__")
        case ast.Attribute(_, name, ast.Load()):
            return bool(_PARTS.fullmatch(name) or _CONSTANT.fullmatch(name))
        case ast.Attribute(_, name):
            return name not in _LABELS
        case ast.keyword(name):
            return name in _FILE_OPTIONS
        case ast.Import() | ast.ImportFrom():
            return bool(_risky_imports(node))
    return isinstance(node, ast.Global)


def _risky_imports(node: ast.AST) -> list[str]:
    """The names that `node` gives to anything but an ordinary part of a usual library."""
    risky = []
    for name, path in imports_in(node):
        library, *parts = path.split(".")
        own_constant = library == "overfit_utils" and any(map(_CONSTANT.fullmatch, parts))
        if library not in _LIBRARIES.split() or own_constant or any(map(_PARTS.fullmatch, parts)):
            risky.append(name)
    return risky


def imports_in(node: ast.AST | None) -> list[tuple[str, str]]:
    """Each name that an import sets, with the dotted path that it loads."""
    if isinstance(node, ast.ImportFrom):
        module = "." * node.level + (node.module or "")
        return [(alias.asname or alias.name, f"{module}.{alias.name}") for alias in node.names]
    if isinstance(node, ast.Import):
        return [(alias.asname or alias.name.partition(".")[0], alias.name) for alias in node.names]
    return []


def _is_skipped_magic(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(
            ast.Call(
                ast.Attribute(ast.Call(ast.Name("get_ipython"), [], []), "run_line_magic"),
                [ast.Constant("matplotlib" | "pip"), ast.Constant()],
                [],
            )
        ):
            return True
    return False
