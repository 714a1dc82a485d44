"""Which global names statements read and set, and so which statements others need."""

import ast
import symtable
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from overfit_utils.checking.statements import Statement

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_RUN_AT_ONCE = (ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_CONDITIONAL = (ast.Try, ast.Match)
ANY_NAME = "*"  # what `from module import *` binds


@dataclass(eq=False)
class Unit:
    """Statements that run together or not at all, and the global names that they use."""

    statements: list[Statement]
    always: bool = False
    provided: bool = False
    binds: set[str] = field(default_factory=set)
    replaces: set[str] = field(default_factory=set)  # what it binds whatever happens
    changes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)  # when a function that it defines is called
    acts: bool = False  # whether it can do more than bind names

    def __post_init__(self) -> None:
        for statement in self.statements:
            if statement.node:
                self._note(statement.node)

    def _note(self, statement: ast.AST) -> None:
        if not isinstance(statement, ast.If | ast.For | ast.While | ast.With):
            self._note_whole(statement)
            return
        before = set(self.replaces)  # a block may not run, but within it the order holds
        for part in ("test", "iter", "target", "items", "body", "orelse"):
            if part == "orelse":
                self.replaces = set(before)
            nodes = getattr(statement, part, [])
            for node in nodes if isinstance(nodes, list) else [nodes]:
                self._note(node)
            if part == "body" and isinstance(statement, ast.For | ast.With):
                before = set(self.replaces)
        self.replaces = before

    def _note_whole(self, statement: ast.AST) -> None:
        binds: set[str] = set()
        reads: set[str] = set()
        pending: list[ast.AST] = [statement]
        while pending:
            node = pending.pop()
            if isinstance(node, _FUNCTIONS + _RUN_AT_ONCE):
                outside, inside = _globals_read(node)
                self.reads_later |= inside
                reads |= outside if isinstance(node, _FUNCTIONS) else outside | inside
                binds.update([node.name] if hasattr(node, "name") else [])
                self.acts |= bool(getattr(node, "decorator_list", 0)) or not hasattr(node, "name")
                continue
            if isinstance(node, ast.Name):
                reads.update([] if isinstance(node.ctx, ast.Store) else [node.id])
                binds.update([] if isinstance(node.ctx, ast.Load) else [node.id])
            elif isinstance(node, ast.alias):
                binds.add(node.asname or node.name.partition(".")[0])
            elif isinstance(node, ast.AugAssign):
                reads.update(_root_name(node.target))
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                if isinstance(node.value.func, ast.Attribute):  # as in model.fit(X, y)
                    self.changes.update(_root_name(node.value.func))
            elif isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(
                node.ctx, ast.Load
            ):
                self.changes.update(_root_name(node))
                self.acts = True
            self.acts |= isinstance(node, ast.Call | ast.AugAssign) or ANY_NAME in binds
            pending.extend(ast.iter_child_nodes(node))
        self.reads |= reads - self.replaces
        self.binds |= binds
        self.replaces |= set() if isinstance(statement, _CONDITIONAL) else binds


class Uses:
    """Follows names through the statements that set them, in whatever order those ran."""

    def __init__(self, units: Iterable[Unit]) -> None:
        self._setters: dict[str, list[Unit]] = {}
        for unit in units:
            for name in unit.binds | unit.changes:
                self._setters.setdefault(name, []).append(unit)

    def behind(self, names: Iterable[str]) -> set[Unit]:
        """The units that the values of `names` may have come from."""
        found: set[Unit] = set()
        seen, pending = set(names), list(names)
        while pending:
            for unit in self._setters.get(pending.pop(), []):
                found.add(unit)
                # The course's cells reuse X and y throughout, but keep no function in them.
                new = (unit.reads_later | (set() if unit.provided else unit.reads)) - seen
                seen |= new
                pending += new
        return found

    def when_called(self, names: set[str]) -> set[str]:
        """`names`, and the globals that are read when the functions in them are called."""
        return names | union(unit.reads_later for unit in self.behind(names))


def needed(units: list[Unit], wanted: set[str]) -> list[Unit]:
    """The units that always run or set a name that is `wanted` at the end, and all they need."""
    uses = Uses(units)
    # A provided cell that happens to reuse the name of a student's helper must not replace it.
    own = union(unit.binds for unit in units if not unit.provided)
    reads: dict[Unit, set[str]] = {}
    while True:
        wanted = uses.when_called(wanted)
        theirs = wanted - own
        chosen: list[Unit] = []
        live: set[str] = set()
        for unit in reversed(units):
            sets = unit.binds | unit.changes
            if unit.always or sets & live or sets & (theirs if unit.provided else wanted):
                chosen.append(unit)
                if unit not in reads:
                    reads[unit] = uses.when_called(unit.reads)
                live -= unit.replaces
                live |= reads[unit]
        # What is still live was read before anything set it: the cells were run out of order.
        if live <= wanted:
            return chosen[::-1]
        wanted |= live


def imports_within(tree: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
    """Every import, at any depth. No expression can hold one, so those are not searched."""
    pending = [tree]
    for node in pending:  # it grows
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield node
        elif not isinstance(node, ast.expr):
            pending += ast.iter_child_nodes(node)


def imported_modules(tree: ast.AST) -> Iterator[str]:
    """Each dotted name that an absolute import in `tree` may load."""
    for node in imports_within(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def union(sets: Iterable[set[str]]) -> set[str]:
    return set().union(*sets)


def _globals_read(scope: ast.AST) -> tuple[set[str], set[str]]:
    """Those read outside a scope's body, such as in a default, and those read inside it."""

    def within(table: symtable.SymbolTable) -> set[str]:
        read = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
        return read | union(map(within, table.get_children()))

    try:
        table = symtable.symtable(ast.unparse(scope), "cell", "exec")
    except (SyntaxError, RecursionError):  # running it will say so
        return set(), set()
    outside = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_referenced()}
    return outside, union(map(within, table.get_children()))


def _root_name(node: ast.expr) -> list[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []
