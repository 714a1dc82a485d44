"""Decides which statements to run, and at which points an answer may be read.

All of the student's statements run. A provided cell runs only if their code uses a name that it
sets: the rest only draw and explain, which takes far longer than grading does.
"""

import ast
import copy
import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from autograder.runner.wire import Place, Program
from overfit_utils.checking.names import Unit, Uses, needed, union
from overfit_utils.checking.statements import Statement, split_cell

FIRST: Place = (-1, 0)
# Later imports may depend on these, though no name shows it.
_PREPARES_IMPORTS = re.compile(r"\s*(%%writefile|%%file|%run|sys\.path\b)")


@dataclass(eq=False)
class Step(Unit):
    place: Place = FIRST
    checks: set[str] = field(default_factory=set)  # the exercises that it calls `check` on
    rebound: set[str] = field(default_factory=set)  # the names that running it gave another object


def plan(program: Program) -> list[Step]:
    """What to run, in order."""
    imports: list[Step] = []
    steps: list[Step] = []
    for index, cell in enumerate(program.cells):
        if not cell.source:
            continue
        if not cell.provided:
            lines = cell.source.split("\n")
            statements = split_cell(index, cell.source)
            steps += [_own_step(statement, lines, program) for statement in statements]
            continue
        parts, rest = read_provided(cell.source)
        # The course's imports also go first, wherever their cell was moved to.
        imports += [_step_from(part, index, FIRST) for part in parts]
        if checked := union(_checked_by(s, program) for s in rest.statements):
            steps.append(Step([], True, True, reads=checked, place=(index, 0), checks=checked))
        elif rest.statements and not cell.slow:
            parts = [*parts, rest]
        steps += [_step_from(part, index, (index, 0)) for part in parts]
    modules = union(u.binds for u in imports + steps if any(map(_is_import, u.statements)))
    for step in steps:
        step.changes = step.changes - modules
    chosen = set(needed([*steps], set(program.exercises)))
    return imports + [step for step in steps if step in chosen]


@lru_cache(2048)
def read_provided(source: str) -> tuple[list[Step], Step]:
    """A provided cell's imports, and the rest of it. These are shared: change only a copy."""
    statements = split_cell(0, source)
    imports = [Step([s]) for s in statements if _is_import(s)]
    return imports, Step([s for s in statements if not _is_import(s)])


def _step_from(part: Step, cell: int, place: Place) -> Step:
    step = copy.copy(part)
    step.statements = [replace(statement, cell=cell) for statement in part.statements]
    step.place, step.always, step.provided = place, place == FIRST, place != FIRST
    step.rebound = set()
    return step


def earlier_readings(steps: list[Step], uses: Uses, exercise: str, defined: Step) -> list[Place]:
    """Where the answer was checked, if what ran afterwards may have changed how it behaves.

    The first check after its definition counts, and so does the last. Without any, the end of its
    own cell does.
    """
    since = steps[steps.index(defined) :]
    checks = [step for step in since if exercise in step.checks]
    points = checks or [step for step in since if step.place[0] == defined.place[0]][-1:]
    used = uses.when_called({exercise})
    ends = [*dict.fromkeys([since.index(points[0]), since.index(points[-1])]), len(since)]
    return [
        since[point].place
        for point, following in zip(ends, ends[1:], strict=False)
        if any(
            (step.acts and not step.checks) or step.rebound & used
            for step in since[point + 1 : following + 1]
        )
    ]


def _own_step(statement: Statement, lines: list[str], program: Program) -> Step:
    prepares = _PREPARES_IMPORTS.match("".join(lines[statement.line - 1 : statement.line]))
    essential = _is_import(statement) or not statement.node or bool(prepares)
    checked = _checked_by(statement, program)
    return Step(
        [statement],
        essential or not program.essentials_only,
        reads=set(checked),
        place=(statement.cell, statement.line),
        checks=checked,
    )


def _checked_by(statement: Statement, program: Program) -> set[str]:
    match statement.node:
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name))])):
            return {name} & set(program.exercises)
    return set()


def _is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)
