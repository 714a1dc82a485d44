"""Makes small mechanical changes to a reference solution, to find what the checks let through."""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass

_OPERATORS: dict[type, type] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_COMPARISONS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_FUNCTIONS = {"min": "max", "max": "min", "argmin": "argmax", "argmax": "argmin", "mean": "sum"}
_FUNCTIONS |= {"sum": "mean", "std": "var", "var": "std", "sqrt": "abs", "logspace": "linspace"}
_ROLES = re.compile("train|val(?!u)|test")


@dataclass(frozen=True)
class Mutant:
    label: str  # "old -> new", as the bank's EQUIVALENT lists it
    source: str


def mutants_of(source: str) -> list[Mutant]:
    """Every version of `source` that has one operator, constant, index or argument changed."""
    tree = ast.parse(source)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    original = ast.unparse(tree)
    mutants: dict[str, Mutant] = {}
    for node in list(ast.walk(tree)):
        for changed in _changes(node, names):
            # Copying with this memo puts `changed` wherever `node` was.
            text = ast.unparse(copy.deepcopy(tree, {id(node): changed}))
            if text != original and text not in mutants:
                label = _difference(original, text)
                taken = sum(mutant.label.split("  #")[0] == label for mutant in mutants.values())
                mutants[text] = Mutant(f"{label}  #{taken + 1}" if taken else label, text)
    return list(mutants.values())


def _changes(node: ast.AST, names: set[str]) -> Iterator[ast.AST]:
    def but(**fields: object) -> ast.AST:
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in _OPERATORS:
            yield but(op=_OPERATORS[type(op)]())
        case ast.Compare(ops=[op]):
            yield from (but(ops=[other()]) for other in _COMPARISONS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield but(value=not value)
        case ast.Constant(value=int(value)):
            yield from (but(value=value + 1), but(value=value - 1))
        case ast.Constant(value=float(value)):
            yield from (but(value=value * 10 or 1.0), but(value=value / 10))
        case ast.Slice(lower=lower, upper=upper):
            yield but(lower=upper, upper=lower)
        case ast.Tuple(elts=[first, second, *rest], ctx=ast.Load()):
            yield but(elts=[second, first, *rest])
        case ast.Attribute(attr=name) if name in _FUNCTIONS:
            yield but(attr=_FUNCTIONS[name])
        case ast.Name(id="min" | "max" as name):
            yield but(id=_FUNCTIONS[name])
        case ast.Name(id=name, ctx=ast.Load()):
            others = {_ROLES.sub(role, name) for role in ("train", "val", "test")}
            yield from (but(id=other) for other in sorted(others & names - {name}))
        case ast.Call(args=args, keywords=keywords):
            yield from (but(keywords=[k for k in keywords if k is not gone]) for gone in keywords)
            if len(args) > 1:
                yield but(args=[args[1], args[0], *args[2:]])


def _difference(before: str, after: str) -> str:
    """The first line that differs, cut to the change and a few words around it."""
    old, new = next(
        (re.findall(r"\w+|\W", a), re.findall(r"\w+|\W", b))
        for a, b in zip(before.split("\n"), after.split("\n"), strict=False)
        if a != b
    )
    same = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(new))
    tail = 0
    while tail < min(len(old), len(new)) - same and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    start, spare = max(0, same - 4), max(0, tail - 2)
    return " -> ".join("".join(words[start : len(words) - spare]).strip() for words in (old, new))
