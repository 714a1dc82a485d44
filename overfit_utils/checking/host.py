"""The student's side of a check: runs one request and describes the outcome as plain data."""

import contextlib
import dis
import inspect
import io
import sys
import traceback
import types
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from overfit_utils.checking.plain import to_plain
from overfit_utils.checking.tables import Table, restored

MAX_MESSAGE = 600
_records: list[dict[str, Any]] = []


def record(event: str, **details: Any) -> None:
    """Note what a stand-in estimator was asked to do. The check reads it in `Call.records`."""
    _records.append(to_plain({"event": event, **details}, []))


@dataclass
class Witnessed:
    """A watcher that signs off, so that silencing it does not pass for having nothing to report."""

    watcher: contextlib.AbstractContextManager[Any]
    EVENT = "watched"

    def __enter__(self) -> None:
        self.watcher.__enter__()

    def __exit__(self, *error: Any) -> bool | None:
        record(self.EVENT)
        return self.watcher.__exit__(*error)


@dataclass
class Request:
    """Calls, or just reads, `target` or one of its attributes."""

    target: str | int  # a function's name, or the number of a kept object
    attribute: str | None = None
    args: tuple[Any, ...] | None = ()  # None reads without calling
    kwargs: dict[str, Any] = field(default_factory=dict)
    during: contextlib.AbstractContextManager[Any] | None = None
    echo_args: bool = False
    keep_prints: bool = False


@dataclass
class Raised:
    """An exception, located in the student's own code."""

    kind: str
    message: str
    where: str = ""
    library: str = ""  # the one that could not be imported


@dataclass
class Reply:
    """What came of a `Request`."""

    value: Any = None
    raised: Raised | None = None
    args: list[Any] = field(default_factory=list)
    records: list[dict[str, Any]] = field(default_factory=list)
    printed: str = ""


@dataclass
class Definition:
    """What can be told about an exercise's function without calling it."""

    defined: bool = False
    stub: bool = False
    has_value: bool = False  # the name holds something, if not a function
    problem: str = ""  # why it is not defined, where the student did try
    failures: list[Raised] = field(default_factory=list)  # of the statements that it depends on
    unused_arguments: dict[int, str] = field(default_factory=dict)  # by position
    global_data: list[str] = field(default_factory=list)


class Host:
    """Serves requests on the functions of one notebook."""

    def __init__(self, functions: Mapping[str, Any]) -> None:
        self._functions = functions
        self._kept: list[Any] = []
        self._namespaces: list[Any] = []

    def define(self, name: str) -> Definition:
        """Describe the function called `name`, and let go of the last exercise's objects."""
        self._kept.clear()
        self._namespaces = [vars(sys.modules["__main__"])]  # never those of the last exercise
        function = self._functions.get(name, ...)
        if not callable(function):
            return Definition(has_value=function is not ...)
        if not inspect.isfunction(function):
            return Definition(defined=True)
        self._namespaces = [function.__globals__]
        code = function.__code__
        local_reads, global_reads = _names_read(code)
        return Definition(
            defined=True,
            stub=is_stub(function),
            unused_arguments={
                position: name
                for position, name in enumerate(code.co_varnames[: code.co_argcount])
                if name not in local_reads
            },
            global_data=sorted(
                name for name in global_reads if _is_data(function.__globals__.get(name))
            ),
        )

    def handle(self, request: Request) -> Reply:
        """Carry out `request`. Only an interrupt from the keyboard escapes."""
        reply = Reply()
        _records.clear()
        prints = _Prints(MAX_MESSAGE if request.keep_prints else 0)
        tables = any(isinstance(arg, Table) for arg in request.args or ())
        try:
            if tables:
                request = replace(request, args=tuple(map(restored, request.args or ())))
            with _quiet(prints), request.during or contextlib.nullcontext():
                reply.value = to_plain(self._evaluate(request), self._kept, tables=tables)
            if request.echo_args:
                reply.args = to_plain(request.args, self._kept, tables=tables)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            reply.raised = describe_error(error, self._namespaces)
        reply.records, reply.printed = list(_records), to_plain(prints.text, [])
        return reply

    def _evaluate(self, request: Request) -> Any:
        if isinstance(request.target, str):
            target = self._functions[request.target]
        else:
            target = self._kept[request.target]
        if request.attribute:
            target = getattr(target, request.attribute)
        return target if request.args is None else target(*request.args, **request.kwargs)


def is_stub(function: Any) -> bool:
    """Whether `function` is a placeholder: only `pass`, or only `raise NotImplementedError`."""
    function = inspect.unwrap(function) if inspect.isfunction(function) else None
    if not inspect.isfunction(function):
        return False
    steps = list(dis.get_instructions(function))
    if function.__code__.co_names == ("NotImplementedError",):
        return not any(step.opname.startswith(("RETURN", "STORE")) for step in steps)
    return all(step.argval is None or step.opname == "RESUME" for step in steps)


def describe_error(error: BaseException, namespaces: list[Any]) -> Raised:
    """The error with the deepest line that ran in one of the student's `namespaces`."""
    own = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if any(frame.f_globals is namespace for namespace in namespaces)
    ]
    where = ""
    if own:
        summary = traceback.StackSummary.extract(iter(own[-1:]))[0]
        where = f"line {summary.lineno} of its cell"
        if summary.line:
            where += f", `{summary.line[:160]}`"
    try:
        message = " ".join(str(error)[:MAX_MESSAGE].split())
    except Exception:
        message = ""
    causes = (error, error.__cause__, error.__context__)  # pandas raises an error of its own
    absent = next((e.name for e in causes if isinstance(e, ModuleNotFoundError)), None)
    library = absent if isinstance(absent, str) and absent.isidentifier() else ""
    return Raised(*to_plain([type(error).__name__, message, where, library], []))


def _names_read(code: types.CodeType) -> tuple[set[str], set[str]]:
    local_reads, global_reads = set(code.co_cellvars), set()
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:  # since 3.13 one step may load two names
            local_reads.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
        elif step.opname == "LOAD_GLOBAL":
            global_reads.add(step.argval)
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            global_reads |= _names_read(inner)[1]
    return local_reads, global_reads


def _is_data(value: Any) -> bool:
    return isinstance(shape := getattr(value, "shape", None), tuple) and len(shape) > 0


class _Prints(io.TextIOBase):
    def __init__(self, most: int) -> None:
        self.text, self._most = "", most

    def write(self, text: str) -> int:
        self.text += text[: self._most - len(self.text)]
        return len(text)


@contextlib.contextmanager
def _quiet(sink: Any) -> Iterator[None]:
    """Printing, warning and plotting are harmless, and would bury the feedback."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    figures = set(pyplot.get_fignums()) if pyplot else set()
    try:
        with (
            contextlib.redirect_stdout(sink),
            contextlib.redirect_stderr(sink),
            warnings.catch_warnings(),
        ):
            warnings.resetwarnings()  # scikit-learn installs each filter again for every fold
            warnings.simplefilter("ignore")
            yield
    finally:
        if pyplot:
            for number in set(pyplot.get_fignums()) - figures:
                pyplot.close(number)
