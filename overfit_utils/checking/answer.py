"""The check's side of an answer: the same object whether the function is local or confined."""

import contextlib
import copy
import pickle
import time
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from overfit_utils.checking.cases import Made
from overfit_utils.checking.host import Definition, Host, Raised, Reply, Request, Witnessed
from overfit_utils.checking.mistakes import (
    MISSING_LIBRARY,
    RETURNS_NOTHING,
    STUB_LEFT_IN,
    TAMPERS,
    CheckFailed,
    Mend,
    Mistake,
    fail,
)
from overfit_utils.checking.plain import Reference
from overfit_utils.checking.remembering import SharedCalls
from overfit_utils.checking.shortcuts import shortcuts
from overfit_utils.checking.tables import as_plain, is_table, restored


class Transport(Protocol):
    """Carries requests to wherever the student's functions are."""

    def define(self, name: str) -> Definition: ...

    def handle(self, request: Request) -> Reply: ...


class LocalTransport(Host):
    """Serves functions in this process, on copies of the arguments as the grader does."""

    def handle(self, request: Request) -> Reply:
        from overfit_utils.checking.one_core import one_core

        # As when grading. Work in other processes would go unrecorded.
        with one_core(), shortcuts():
            return super().handle(pickle.loads(pickle.dumps(request)))


class Metered:
    """A transport that keeps count of what passes through it."""

    def __init__(self, transport: Transport) -> None:
        self.define, self._transport = transport.define, transport
        self.calls: list[float] = []  # the seconds that each call of the answer took
        self.seconds = 0.0  # with those of its models' methods
        self.libraries: set[str] = set()  # that could not be imported

    def handle(self, request: Request) -> Reply:
        start = time.perf_counter()
        reply = self._transport.handle(request)
        self.seconds += (seconds := time.perf_counter() - start)
        self.calls += [seconds] * isinstance(request.target, str)
        if reply.raised and reply.raised.library:
            self.libraries.add(reply.raised.library)
        return reply


class AnswerError(CheckFailed):
    """The student's code raised. A check may catch this to name the cause."""

    def __init__(self, what: str, raised: Raised, records: list[dict[str, Any]]) -> None:
        where = f" at {raised.where[:250]}" if raised.where else ""
        detail = f": {raised.message[:600]}" if raised.message else "."
        stub = raised.kind == "NotImplementedError" and not raised.message
        super().__init__(
            f"{what} raised {raised.kind[:80]}{where}{detail}",
            STUB_LEFT_IN if stub else MISSING_LIBRARY if raised.library else None,
        )
        self.kind, self.message, self.records = raised.kind, raised.message, records


class AnswerStopped(Exception):
    """The code looped, crashed or passed a limit, which ends the exercise. Do not catch this."""

    def __init__(self, seen: str, mistake: Mistake | None = None) -> None:
        super().__init__(seen)
        self.mistake = mistake


@dataclass
class Call:
    """A call's result, with what was observed on the way."""

    value: Any
    args: list[Any]  # the positional arguments as the function left them, if asked for
    records: list[dict[str, Any]]
    made: Made

    def events(self, name: str) -> list[dict[str, Any]]:
        """The records of one kind of event, in order."""
        return [entry for entry in self.records if entry.get("event") == name]


class Answer:
    """A student's function. Calling it gives plain data, with a `Handle` for any other object.

    Tuples, sets and generators arrive as lists, pandas objects as arrays, NumPy scalars as
    Python numbers. Arguments may be anything that pickles and that students can import.
    A DataFrame or a Series among the positional arguments travels as plain data, and that call
    gets its pandas results back as pandas objects, with their labels.
    """

    def __init__(self, name: str, transport: Transport) -> None:
        self.name = name
        self.transport = transport
        self.calls: list[Made] = []
        self.mends: list[Mend] = []  # each undoes a slip that has already been counted
        self.keep_prints = False
        self.data_positions: set[int] = set()  # of the arguments that were arrays
        self._shared_calls = SharedCalls(transport)

    @property
    def shared(self) -> "Answer":
        """This answer, for a call that several checks want. Only the first of them makes it.

        Each gets its own copy of the result, and finds the call in `calls`. A call that is
        repeated on purpose must go to the answer itself, which always makes it.
        """
        view = copy.copy(self)
        view.transport = self._shared_calls
        return view

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.observe(*args, **kwargs).value

    def read(self) -> Any:
        """What the name holds, where the answer is a value and not a function."""
        return _send(self.transport, Request(self.name, None, None), f"`{self.name}`").value

    def observe(
        self,
        *args: Any,
        during: AbstractContextManager[Any] | None = None,
        echo_args: bool = False,
        **kwargs: Any,
    ) -> Call:
        """Call the function inside the context `during`, and collect what `record` notes."""
        self.data_positions.update(
            i for i, arg in enumerate(args) if isinstance(arg, np.ndarray) or is_table(arg)
        )
        watcher = during and Witnessed(during)
        request = Request(self.name, None, args, kwargs, watcher, echo_args, self.keep_prints)
        self.calls.append(made := Made(self.name, args, kwargs))
        call = _send(self.transport, request, f"`{self.name}`", made)
        if during and not call.events(Witnessed.EVENT):
            raise AnswerStopped("Your notebook kept this check from watching the call.", TAMPERS)
        if call.value is None:
            fail(f"`{self.name}` returned None.", RETURNS_NOTHING)
        for mend in self.mends:
            with contextlib.suppress(ArithmeticError, LookupError, TypeError, ValueError):
                call.value = mend(call.value, args)
        return call


class Handle:
    """An object that stays with the student's code, such as a fitted model."""

    def __init__(self, reference: Reference, transport: Transport) -> None:
        self.type_name = reference.type_name[:80]
        self._number = reference.number
        self._transport = transport

    def __repr__(self) -> str:
        return f"<{self.type_name}>"

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        """Call one of the object's methods."""
        request = Request(self._number, method, args, kwargs)
        return _send(self._transport, request, f"`{method}` of your {self.type_name}").value

    def get(self, attribute: str, default: Any = None) -> Any:
        """Read one of the object's attributes, or `default` if it has none of that name."""
        try:
            return _send(self._transport, Request(self._number, attribute, None), attribute).value
        except AnswerError:
            return default


def _send(transport: Transport, request: Request, what: str, made: Made | None = None) -> Call:
    made = made or Made(what, request.args or (), request.kwargs)
    if request.args:
        request = replace(request, args=tuple(map(as_plain, request.args)))
    reply = transport.handle(request)
    made.printed, made.result = reply.printed[:1000], reply.raised or reply.value
    if reply.raised:
        raise AnswerError(what, reply.raised, reply.records)
    args = [restored(arg) for arg in reply.args]
    return Call(_with_handles(reply.value, transport), args, reply.records, made)


def _with_handles(value: Any, transport: Transport) -> Any:
    if isinstance(value, Reference):
        return Handle(value, transport)
    if isinstance(value, list):
        return [_with_handles(item, transport) for item in value]
    if isinstance(value, dict):
        return {key: _with_handles(item, transport) for key, item in value.items()}
    return restored(value)
