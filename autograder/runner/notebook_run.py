"""Runs a notebook's statements and keeps the functions that they define."""

import __future__

import ast
import linecache
import os
from collections.abc import Callable
from itertools import groupby

from autograder.assignment import definition_of
from autograder.runner.answers import Answers
from autograder.runner.names import Unit, union
from autograder.runner.outputs import Outputs
from autograder.runner.plan import plan
from autograder.runner.stand_ins import install_stand_ins
from autograder.runner.statements import Statement
from autograder.runner.wire import OUT_OF_MEMORY, Event, Program
from overfit_utils.checking.host import describe_error, is_stub


class NotebookRun:
    """After `run`, `answers` has each exercise's function and `problems` says why one has none."""

    def __init__(self, program: Program, send: Callable[[Event], None]) -> None:
        self.problems: dict[str, str] = {}
        self._program, self._send = program, send
        self._cell = self._future_flags = 0
        self._outputs = Outputs(lambda output: send(Event("output", self._cell, 0, output)))
        self._namespace = vars(install_stand_ins(self._outputs))
        self.answers = Answers(program.exercises, self._namespace)

    def run(self) -> None:
        steps = [(unit, s) for unit in plan(self._program) for s in unit.statements]
        too_early: list[tuple[Unit, Statement]] = []
        for cell, group in groupby(steps, key=lambda step: step[1].cell):
            in_cell = list(group)
            self._start_cell(cell)
            quiet_end = self._program.cells[cell].source.rstrip().endswith(";")
            for step in in_cell:
                last = step is in_cell[-1]
                error = self._attempt(*step, show=last and not quiet_end, draw=last)
                if error == "NameError":
                    too_early.append(step)
            binds = union(unit.binds for unit, _ in in_cell)
            self.answers.after_cell(binds, provided=self._program.cells[cell].provided)
        # In Jupyter these worked, because the student ran the cells in another order.
        self._outputs.start_cell(keep=False)
        for unit, statement in too_early:
            if unit.binds and not any(self._is_set(name) for name in unit.binds):
                self._attempt(unit, statement, show=False, draw=True)
                self.answers.after_cell(unit.binds, provided=unit.provided)
        self.answers.finish()

    def _start_cell(self, index: int) -> None:
        self._cell, cell = index, self._program.cells[index]
        name = _file_name(index)
        linecache.cache[name] = (len(cell.source), None, cell.source.splitlines(True), name)
        self._outputs.start_cell(keep=self._program.keep_outputs and not cell.provided)

    def _attempt(self, unit: Unit, statement: Statement, *, show: bool, draw: bool) -> str | None:
        """Run one statement, and return the kind of exception that it raised."""
        kind = None
        problem = statement.error or self._program.skipped.get((statement.cell, statement.line))
        if statement.node and not problem:
            self._send(Event("statement", statement.cell, statement.line))
            try:
                self._execute(statement.node, _file_name(statement.cell), show)
                if draw:
                    self._outputs.show_figures()
            except MemoryError:
                os._exit(OUT_OF_MEMORY)  # start afresh, since what it took may still be held
            except BaseException as error:
                raised = describe_error(error, [self._namespace])
                place = f" at {raised.where}" if raised.where else ""
                kind, problem = raised.kind, f"{raised.kind}{place}: {raised.message}"
        if problem:
            self._outputs.error(problem)
        self.answers.after_statement()
        for name in self._program.exercises:
            if problem and (name in unit.binds or definition_of(name).search(statement.text)):
                self.problems[name] = f"`{name}` could not be defined. {problem}"
        return kind

    def _execute(self, node: ast.stmt, file: str, show: bool) -> None:
        flags = self._future_flags
        if show and isinstance(node, ast.Expr):
            value = eval(compile(ast.Expression(node.value), file, "eval", flags), self._namespace)
            if value is not None:
                self._outputs.display(value)
        else:
            code = compile(ast.Module([node], []), file, "exec", flags)
            self._future_flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, self._namespace)

    def _is_set(self, name: str) -> bool:
        return name in self._namespace and not is_stub(self._namespace[name])


def _file_name(cell: int) -> str:
    return f"cell-{cell}"
