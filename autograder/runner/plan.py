"""Decides which statements to run.

All of the student's do. A provided cell runs only if their code uses a name that it sets: the
rest only draw and explain, which takes far longer than grading does.
"""

import ast

from autograder.runner.names import Unit, needed, union
from autograder.runner.statements import Statement, split_cell
from autograder.runner.wire import Program


def plan(program: Program) -> list[Unit]:
    """What to run, in order."""
    imports: list[Unit] = []
    units: list[Unit] = []
    for index, cell in enumerate(program.cells):
        statements = split_cell(index, cell.source)
        if cell.provided:
            # The course's imports go first, wherever their cell was moved to.
            imports += [Unit([s], True) for s in statements if _is_import(s)]
            if not cell.slow:
                units.append(
                    Unit([s for s in statements if not _is_import(s)], False, provided=True)
                )
        else:
            whole = not program.essentials_only
            units += [Unit([s], whole or _is_import(s) or not s.node) for s in statements]
    modules = union(u.binds for u in imports + units if any(map(_is_import, u.statements)))
    for unit in units:
        unit.changes -= modules
    return imports + needed(units, set(program.exercises))


def _is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)
