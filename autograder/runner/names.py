"""Which global names statements read and set, and so which statements others need."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field

from autograder.runner.statements import Statement

_DEFERRED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(eq=False)
class Unit:
    """Statements that run together or not at all, and the global names that they use."""

    statements: list[Statement]
    always: bool
    provided: bool = False
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)  # when a function that it defines is called

    def __post_init__(self) -> None:
        for statement in self.statements:
            if statement.node:
                self._note(statement.node)

    def _note(self, statement: ast.stmt) -> None:
        binds: set[str] = set()
        reads: set[str] = set()
        pending: list[ast.AST] = [statement]
        while pending:
            node = pending.pop()
            if isinstance(node, _DEFERRED + _COMPREHENSIONS):
                free = _free_names(node)
                (self.reads_later if isinstance(node, _DEFERRED) else reads).update(free)
                binds.update([node.name] if hasattr(node, "name") else [])
                continue
            if isinstance(node, ast.Name):
                (reads if isinstance(node.ctx, ast.Load) else binds).add(node.id)
            elif isinstance(node, ast.alias):
                binds.add(node.asname or node.name.partition(".")[0])
            elif isinstance(node, ast.AugAssign):
                reads.update(_root_name(node.target))
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                if isinstance(node.value.func, ast.Attribute):  # as in model.fit(X, y)
                    self.changes.update(_root_name(node.value.func))
            elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(
                node.ctx, ast.Store
            ):
                self.changes.update(_root_name(node))
            pending.extend(ast.iter_child_nodes(node))
        if isinstance(statement, ast.For):
            reads -= {n.id for n in ast.walk(statement.target) if isinstance(n, ast.Name)}
        self.reads |= reads - self.binds
        self.binds |= binds


def needed(units: list[Unit], wanted: set[str]) -> list[Unit]:
    """The units that always run or set a `wanted` name, and all that those depend on."""
    # A provided cell that happens to reuse the name of a student's helper must not replace it.
    own = union(unit.binds for unit in units if not unit.provided)
    while True:
        theirs = wanted - own
        chosen: list[Unit] = []
        live: set[str] = set()
        for unit in reversed(units):
            sets = unit.binds | unit.changes
            if unit.always or sets & live or sets & (theirs if unit.provided else wanted):
                chosen.append(unit)
                live -= unit.binds
                live |= unit.reads
        # What is still live was read before anything set it: the cells were run out of order.
        also_wanted = live | union(unit.reads_later for unit in chosen)
        if also_wanted <= wanted:
            return chosen[::-1]
        wanted |= also_wanted


def _free_names(scope: ast.AST) -> set[str]:
    loaded: set[str] = set()
    local: set[str] = set()
    for node in ast.walk(scope):
        if isinstance(node, ast.Name):
            (loaded if isinstance(node.ctx, ast.Load) else local).add(node.id)
        elif isinstance(node, ast.arg):
            local.add(node.arg)
        elif isinstance(node, ast.FunctionDef) and isinstance(scope, ast.FunctionDef):
            local.add(node.name)
    arguments = getattr(scope, "args", None)
    defaults = filter(None, [*arguments.defaults, *arguments.kw_defaults]) if arguments else []
    return (loaded - local) | union(_free_names(default) for default in defaults)


def _root_name(node: ast.expr) -> list[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []


def union(sets: Iterable[set[str]]) -> set[str]:
    return set().union(*sets)
