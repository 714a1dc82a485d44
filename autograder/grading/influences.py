"""Works out, from a notebook's code, all that each answer's outcome can depend on.

A step is *fixed* if it only imports, defines a plain function or names a constant. An answer that
rests on fixed steps alone has no state, so it depends on those steps and on nothing else.

The other answers may share a list, a model or a generator, or data that was drawn after another
statement drew some. They are *linked*: each depends on all of them, on all their checks, and on
every step that is not fixed. Where the code is not ordinary, every answer is linked to every line.
"""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from autograder.assignment import definition_of
from autograder.grading.ordinary_code import imports_in, reaches_far
from autograder.runner.plan import FIRST, Step, plan
from autograder.runner.wire import Place, Program
from autograder.storage import digest
from overfit_utils.checking.names import union
from overfit_utils.checking.statements import Statement

_LITERAL = (ast.Constant, ast.Tuple, ast.UnaryOp, ast.BinOp, ast.unaryop, ast.operator, ast.Load)
Readings = Mapping[str, list[Place]]


@dataclass(eq=False)
class _Part:
    """A step, and what the rest of the notebook can notice of it."""

    step: Step
    fixed: bool
    sets: set[str]
    uses: set[str]
    text: str
    imports: dict[str, str]  # what each name stands for, where the step is an import that worked


class Influences:
    """`failed` has the places of the statements that raised an error when `program` was run."""

    def __init__(self, program: Program, failed: Iterable[Place]) -> None:
        self._program, self._failed = program, set(failed)
        steps = plan(program)
        given = [s.node for step in steps if step.place == FIRST for s in step.statements if s.node]
        own = [
            statement.node
            for step in steps
            for statement in step.statements
            if statement.node and not (step.provided and imports_in(statement.node))
            if step.place != FIRST
        ]
        self._ordinary = not reaches_far(own, given)
        self._given = [ast.dump(node) for node in given]
        self._parts = [self._part(step) for step in steps] if self._ordinary else []
        self._setters: dict[str, list[_Part]] = {}
        for part in self._parts:
            for name in part.sets:
                self._setters.setdefault(name, []).append(part)
        self._behind = {name: self._parts_behind({name}) for name in program.exercises}
        self.linked = [
            name
            for name, parts in self._behind.items()
            if not (self._ordinary and all(part.fixed for part in parts))
        ]

    def keys(self, checks: Mapping[str, str], readings: Readings) -> dict[str, str]:
        """For each exercise, a digest that changes whenever its outcome could."""
        keys = dict.fromkeys(self.linked, self._linked_key(checks, readings))
        for name, parts in self._behind.items():
            if name not in keys:
                whole = _described(parts)
                # A reading after the last of its steps finds the answer as it is at the end.
                earlier = [_described(parts, place) for place in readings.get(name, [])]
                differing = [text for text in earlier if text != whole]
                keys[name] = digest([*self._given, checks[name], whole, *differing])
        return keys

    def _linked_key(self, checks: Mapping[str, str], readings: Readings) -> str:
        texts = [*self._given, *(f"{name} {checks[name]}" for name in self.linked)]
        if not self._ordinary:
            return digest([*texts, repr(self._program.cells)])
        # A value is read where it is checked.
        active = [p for p in self._parts if not p.fixed or p.step.checks & set(self.linked)]
        parts = self._parts_behind(set(self.linked) | union(p.uses for p in active), active)
        places = sorted(
            (place, name, turn)
            for name in self.linked
            for turn, place in enumerate(readings.get(name, []))
        )
        earlier = [f"{name} {turn} {_described(parts, place)}" for place, name, turn in places]
        return digest([*texts, _described(parts), *earlier])

    def _parts_behind(self, names: set[str], also: Iterable[_Part] = ()) -> list[_Part]:
        found, seen, pending = set(also), set(names), list(names)
        while pending:
            for part in self._setters.get(pending.pop(), []):
                found.add(part)
                pending += part.uses - seen
                seen |= part.uses
        return [part for part in self._parts if part in found]

    def _part(self, step: Step) -> _Part:
        exercises = self._program.exercises
        sets, uses = step.binds | step.changes, step.reads | step.reads_later
        fixed = all(self._is_fixed(statement, step) for statement in step.statements)
        if fixed and step.statements and (imports := _meanings(step.statements[0].node)):
            return _Part(step, True, sets, set(), "", imports)
        texts = [repr((step.provided, sorted(step.checks)))]
        for statement in step.statements:
            source = self._program.cells[statement.cell].source
            if not (node := statement.node):  # it is never run, but its error is quoted
                sets |= {name for name in exercises if definition_of(name).search(statement.text)}
                texts += [statement.error]
                continue
            nodes = list(ast.walk(node))
            # Feedback quotes a line and its number.
            texts += [ast.unparse(node), repr([getattr(each, "lineno", 0) for each in nodes])]
            if fixed:
                texts += source.splitlines()[node.lineno - 1 : node.end_lineno]
            else:
                texts += [source]
                uses |= {each.id for each in nodes if isinstance(each, ast.Name)}
                sets |= union(map(_also_set_by, nodes))
        return _Part(step, fixed, sets, uses, digest(texts), {})

    def _is_fixed(self, statement: Statement, step: Step) -> bool:
        if (statement.cell, statement.line) in self._failed:
            return False
        is_an_answer = not step.binds.isdisjoint(self._program.exercises)
        match statement.node:
            case None:
                return True
            case ast.FunctionDef(args=args, decorator_list=[], returns=returns):
                defaults = [*args.defaults, *filter(None, args.kw_defaults)]
                heading = [*ast.walk(args), *(ast.walk(returns) if returns else [])]
                acts = any(isinstance(node, ast.Call | ast.NamedExpr) for node in heading)
                # A default that is made here, such as a list, lasts from one call to the next.
                return not acts and all(isinstance(d, ast.Name) or _is_literal(d) for d in defaults)
            case ast.Assign([ast.Name()], value) | ast.Expr(value):
                return _is_literal(value) and not is_an_answer
        return bool(imports_in(statement.node)) and not is_an_answer


def _described(parts: list[_Part], until: Place | None = None) -> str:
    """A digest of those that have run by then, whichever cells they are in.

    Answers often repeat an import, so imports count only by what the names in use stand for.
    """
    texts: list[str] = []
    imported: dict[str, str] = {}
    used = union(part.uses for part in parts)
    for part in (part for part in parts if until is None or part.step.place <= until):
        imported |= {name: meaning for name, meaning in part.imports.items() if name in used}
        if not part.imports:
            texts += [repr(sorted(imported.items())), part.text]
            imported = {name: imported[name] for name in imported.keys() - part.sets}
    return digest([*texts, repr(sorted(imported.items()))])


def _meanings(node: ast.stmt | None) -> dict[str, str]:
    # `import a.b` and `import a.b as a` load the same, and give `a` different meanings.
    whole = ast.unparse(node) if isinstance(node, ast.Import) else ""
    return {name: whole or path for name, path in imports_in(node)}


def _is_literal(node: ast.expr) -> bool:
    return all(isinstance(part, _LITERAL) for part in ast.walk(node))


def _also_set_by(node: ast.AST) -> set[str]:
    """The rarer ways to set a name, which a plan does not follow."""
    match node:
        case (
            ast.NamedExpr(ast.Name(name))
            | ast.ExceptHandler(name=str(name))
            | ast.MatchAs(name=str(name))
            | ast.MatchStar(name=str(name))
            | ast.MatchMapping(rest=str(name))
        ):
            return {name}
    return set()
