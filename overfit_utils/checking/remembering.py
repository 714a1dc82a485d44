"""Work that need not be done twice: an answer's calls, and a check's problems and references."""

import copy
import functools
import hashlib
import io
import pickle
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ParamSpec, TypeVar

import numpy as np

from overfit_utils.checking.host import Reply, Request
from overfit_utils.checking.plain import Reference

P = ParamSpec("P")
T = TypeVar("T")
MOST_RESULTS = 2048  # for each function


class SharedCalls:
    """A transport that gives an earlier reply again when the same call is asked for."""

    def __init__(self, transport: Any) -> None:
        self.define, self._transport = transport.define, transport
        self._replies: dict[tuple[bytes, bool], Reply] = {}

    def handle(self, request: Request) -> Reply:
        if not isinstance(request.target, str):
            return self._transport.handle(request)
        call = fingerprint(replace(request, echo_args=False))
        if reply := self._replies.get((call, True)) or self._replies.get((call, request.echo_args)):
            return _copied(reply)
        reply = self._transport.handle(request)
        # A model stays with the student's code, where a later call may fit it again.
        if not reply.raised and not _holds_objects(reply.value):
            self._replies[call, request.echo_args] = _copied(reply)
        return reply


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Work out each result once in a process, since a whole class meets the same problems.

    The result must depend on the arguments alone. Positional ones must pickle, and keywords must
    hash. Each caller gets a copy of its own, and a generator moves on as if it had been drawn from.
    """
    results: OrderedDict[Any, tuple[T, list[Any]]] = OrderedDict()

    @functools.wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        key = fingerprint(args), *kwargs.items()
        generators = [arg.bit_generator for arg in args if isinstance(arg, np.random.Generator)]
        if key not in results:
            results[key] = copy.deepcopy(function(*args, **kwargs)), [g.state for g in generators]
            if len(results) > MOST_RESULTS:
                results.popitem(last=False)
        result, states = results[key]
        for generator, state in zip(generators, states, strict=True):
            generator.state = state
        return copy.deepcopy(result)

    return recall


def fingerprint(value: Any) -> bytes:
    """Values with one fingerprint are equal. Equal values that were built alike have one."""
    pickler = pickle.Pickler(stream := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.fast = True  # so that it does not matter which equal parts are one object
    try:
        pickler.dump(value)
    except (ValueError, RecursionError):  # it refers to itself
        return hashlib.sha256(pickle.dumps(value)).digest()
    return hashlib.sha256(stream.getbuffer()).digest()


def _copied(reply: Reply) -> Reply:
    return pickle.loads(pickle.dumps(reply, pickle.HIGHEST_PROTOCOL))


def _holds_objects(value: Any) -> bool:
    if isinstance(value, list | dict):
        return any(map(_holds_objects, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Reference)
