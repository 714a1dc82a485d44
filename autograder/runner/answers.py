"""The function that answers each exercise, and the globals that it was written against."""

import builtins
import types
from typing import Any

from overfit_utils.checking.host import is_stub


class Answers:
    """Follows the notebook as it runs.

    A student checks each answer as they write it, so a later cell that happens to reuse the name
    of its helper, or says `for round in ...`, must not break it.
    """

    def __init__(self, exercises: list[str], namespace: dict[str, Any]) -> None:
        self.functions: dict[str, Any] = {}
        self._exercises, self._namespace = exercises, namespace
        self._in_this_cell: set[str] = set()
        self._written_against: dict[str, tuple[dict[str, Any], set[str]]] = {}
        self._set_in_scratch: set[str] = set()
        self._final: dict[str, Any] = {}
        self._replaced: set[str] = set()

    def after_statement(self) -> None:
        """The last function wins, but a leftover placeholder never replaces an answer."""
        for name in self._exercises:
            function = self._namespace.get(name)
            if callable(function) and function is not self.functions.get(name):
                if name in self.functions and is_stub(function):
                    self._namespace[name] = self.functions[name]
                else:
                    self.functions[name] = function
                    self._in_this_cell.add(name)

    def after_cell(self, binds: set[str], *, provided: bool) -> None:
        for name in self._in_this_cell:
            self._written_against[name] = vars(builtins) | self._namespace, binds
        if provided or self._in_this_cell:
            self._set_in_scratch -= binds
        else:
            self._set_in_scratch |= binds
        self._in_this_cell.clear()

    def finish(self) -> None:
        self._namespace.update(self.functions)
        self._final = vars(builtins) | self._namespace

    def turn_to(self, exercise: str) -> None:
        """Put back what later cells took from this exercise's function."""
        self._namespace.update({name: self._final.get(name) for name in self._replaced})
        then, own = self._written_against.get(exercise, ({}, set()))
        self._replaced = {
            name
            for name, value in then.items()
            if name not in self.functions
            and (now := self._final.get(name)) is not value
            and self._was_clobbered(name, value, now, own)
        }
        self._namespace.update({name: then[name] for name in self._replaced})

    def _was_clobbered(self, name: str, then: Any, now: Any, own: set[str]) -> bool:
        if name in own:  # unless the student went on to mend the helper in a cell of its own
            return not (callable(now) and name in self._set_in_scratch)
        return _is_tool(then) and not _is_tool(now)


def _is_tool(value: Any) -> bool:
    return callable(value) or isinstance(value, types.ModuleType)
