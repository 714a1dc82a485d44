"""Runs a notebook's statements, as far as it is asked to, and keeps the answers that they set."""

import __future__

import ast
import asyncio
import inspect
import linecache
import os
from collections import deque
from collections.abc import Callable

from autograder.assignment import definition_of
from autograder.runner.answers import Answers
from autograder.runner.outputs import Outputs
from autograder.runner.plan import FIRST, Step, earlier_readings, plan
from autograder.runner.randomness import bookmark
from autograder.runner.stand_ins import install_stand_ins
from autograder.runner.wire import OUT_OF_MEMORY, Event, Place, Program
from overfit_utils.checking.host import Raised, describe_error, is_stub
from overfit_utils.checking.names import ANY_NAME, Uses, union
from overfit_utils.checking.statements import Statement

_UNSET = object()


class NotebookRun:
    """`answers` has each exercise's function, and `problems` says why one has none."""

    def __init__(self, program: Program, send: Callable[[Event], None]) -> None:
        self.problems: dict[str, str] = {}
        self.failed: set[Place] = set()
        self._program, self._send = program, send
        self._cell = self._future_flags = 0
        self._outputs = Outputs(lambda output: send(Event("output", self._cell, 0, output)))
        self._namespace = vars(install_stand_ins(self._outputs))
        self.answers = Answers(program.exercises, self._namespace)
        self._steps = plan(program)
        self._uses = Uses(self._steps)
        self._waiting = deque(self._steps)
        self._last_in_cell = {s.cell: s for step in self._steps for s in step.statements}
        self._too_early: list[tuple[Step, Statement]] = []
        self._unset: dict[str, Raised] = {}  # names whose statement failed, and how
        self._resume_randomness: Callable[[], None] = lambda: None

    def run(self, until: Place | None) -> dict[str, list[Place]]:
        """Go on to `until`, or to the end. There, say where else each answer should be read."""
        self._cell = -1
        self._resume_randomness()  # a stop on the way must not change what later statements draw
        while self._waiting and (until is None or self._waiting[0].place <= until):
            self._run_step(self._waiting.popleft())
        self._outputs.start_cell(keep=False)
        if until is not None:
            self._resume_randomness = bookmark()
        else:
            # In Jupyter these worked, because the student ran the cells in another order.
            for step, statement in self._too_early:
                if step.binds and not any(self._is_set(name) for name in step.binds):
                    self._attempt(step, statement, show=False, draw=True)
            self.answers.finish()
        return {
            name: earlier_readings(self._steps, self._uses, name, step)
            for name, step in self.answers.defined_in.items()
            if until is None
        }

    def failures_behind(self, exercise: str) -> list[Raised]:
        """What went wrong in the statements that should have set the names that it uses."""
        steps = [step for step in self._uses.behind([exercise]) if not step.provided]
        used = union(step.reads | step.reads_later for step in steps) | {exercise, ANY_NAME}
        return list({id(r): r for name, r in self._unset.items() if name in used}.values())[:10]

    def _run_step(self, step: Step) -> None:
        for statement in step.statements:
            if statement.cell != self._cell:
                self._start_cell(statement.cell)
            last = statement is self._last_in_cell[statement.cell] and step.place != FIRST
            quiet_end = self._program.cells[statement.cell].source.rstrip().endswith(";")
            if self._attempt(step, statement, show=last and not quiet_end, draw=last):
                self._too_early.append((step, statement))
        for name in step.checks:
            self.answers.at_check(name)

    def _start_cell(self, index: int) -> None:
        self._cell, cell = index, self._program.cells[index]
        name = _file_name(index)
        linecache.cache[name] = (len(cell.source), None, cell.source.splitlines(True), name)
        self._outputs.start_cell(keep=self._program.keep_outputs and not cell.provided)

    def _attempt(self, step: Step, statement: Statement, *, show: bool, draw: bool) -> bool:
        """Run one statement, and return whether it met a name that was not set."""
        raised = None
        before = {name: self._namespace.get(name, _UNSET) for name in step.binds}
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
                self.failed.add((statement.cell, statement.line))
                raised = describe_error(error, [self._namespace])
                place = f" at {raised.where}" if raised.where else ""
                problem = f"{raised.kind}{place}: {raised.message}"
        step.rebound |= {
            name for name, old in before.items() if self._namespace.get(name, _UNSET) is not old
        }
        self.answers.after_statement(step)
        if not step.provided:
            for name in step.binds - {ANY_NAME}:
                self._unset.pop(name, None)
            if problem:
                self._unset |= dict.fromkeys(step.binds, raised or Raised("", problem.rstrip(".")))
        if problem:
            self._outputs.error(problem)
            for name in self._program.exercises:
                if name in step.binds or definition_of(name).search(statement.text):
                    self.problems[name] = f"`{name}` could not be defined. {problem}"
        return raised is not None and raised.kind == "NameError"

    def _execute(self, node: ast.stmt, file: str, show: bool) -> None:
        flags = self._future_flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        if show and isinstance(node, ast.Expr):
            code = compile(ast.Expression(node.value), file, "eval", flags)
        else:
            code = compile(ast.Module([node], []), file, "exec", flags)
            self._future_flags |= code.co_flags & __future__.annotations.compiler_flag
        value = eval(code, self._namespace)
        if code.co_flags & inspect.CO_COROUTINE:
            value = asyncio.run(value)
        if value is not None:
            self._outputs.display(value)

    def _is_set(self, name: str) -> bool:
        return name in self._namespace and not is_stub(self._namespace[name])


def _file_name(cell: int) -> str:
    return f"cell-{cell}"
