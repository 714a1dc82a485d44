"""The messages between checker and runner.

The checker is trusted, and sends pickles. The runner is not: its messages are MessagePack, read
into fixed types, and hold plain data only.
"""

import math
import struct
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

import msgspec
import numpy as np

from overfit_utils.checking.host import Reply
from overfit_utils.checking.plain import ARRAY_KINDS, MAX_DEPTH, Reference
from overfit_utils.checking.tables import Table

T = TypeVar("T")
Place = tuple[int, int]  # a cell and a line
MAX_MESSAGE_MB = 4
MAX_MESSAGE = MAX_MESSAGE_MB * 2**20
HEADER = struct.Struct(">I")
CONFINED = "confined"  # a runner's first message, sent before it has seen any student's code
OUT_OF_MEMORY = 77  # a runner's exit status
_ARRAY, _REFERENCE, _TABLE = 1, 2, 3
_PLAIN = (int, float, str, type(None), np.ndarray, Reference, Table)
_ARRAY_PARTS = msgspec.msgpack.Decoder(tuple[str, list[int], bytes])
_REFERENCE_PARTS = msgspec.msgpack.Decoder(tuple[int, str])
_TABLE_PARTS = msgspec.msgpack.Decoder(Table)


class Garbled(Exception):
    """The runner sent something that is not a message."""


@dataclass
class ProgramCell:
    source: str
    provided: bool = False
    slow: bool = False


@dataclass
class Program:
    """A notebook's code, and how to run it."""

    cells: list[ProgramCell]
    exercises: list[str]
    keep_outputs: bool = False
    skipped: dict[Place, str] = field(default_factory=dict)  # and why
    essentials_only: bool = False
    files: dict[str, bytes] = field(default_factory=dict)  # by their paths in the scratch folder
    folder: str = "."  # the notebook's, among them
    modules: list[str] = field(default_factory=list)  # the libraries that it may import
    memory_mb: float = math.inf


@dataclass
class Advance:
    """Asks the runner to go on through the notebook, to a place or to its end."""

    until: Place | None


@dataclass
class Output:
    kind: Literal["text", "error", "picture"]
    content: bytes


@dataclass
class Event:
    """Progress through the notebook."""

    kind: Literal["statement", "output", "finished"]
    cell: int = 0
    line: int = 0
    output: Output | None = None
    readings: dict[str, list[Place]] = field(default_factory=dict)  # see `earlier_readings`
    failed: list[Place] = field(default_factory=list)  # the statements that raised an error


def frame(body: bytes) -> bytes:
    return HEADER.pack(len(body)) + body


def encode(message: Any) -> bytes:
    """A runner's message."""
    if isinstance(message, Reply):
        message = _mark_references(vars(message))
    return msgspec.msgpack.encode(message, enc_hook=_encode_array)


def decode(body: bytes, kind: type[T]) -> T:
    """A runner's message, which must be of the given kind."""
    try:
        message = msgspec.msgpack.decode(body, type=kind, ext_hook=_decode_extension)
        if isinstance(message, Reply):
            _require_plain([message.value, message.args, message.records], MAX_DEPTH + 4)
    except (msgspec.MsgspecError, ValueError, TypeError, OverflowError, RecursionError) as error:
        raise Garbled from error
    return message


def _mark_references(value: Any) -> Any:
    if isinstance(value, Reference):
        return msgspec.msgpack.Ext(_REFERENCE, encode([value.number, value.type_name]))
    if isinstance(value, Table):
        return msgspec.msgpack.Ext(_TABLE, encode(value))
    if isinstance(value, list):
        return [_mark_references(item) for item in value]
    if isinstance(value, dict):
        return {key: _mark_references(item) for key, item in value.items()}
    return value


def _encode_array(array: Any) -> msgspec.msgpack.Ext:
    return msgspec.msgpack.Ext(_ARRAY, encode([array.dtype.str, array.shape, array.tobytes()]))


def _decode_extension(code: int, data: memoryview) -> Any:
    if code == _REFERENCE:
        return Reference(*_REFERENCE_PARTS.decode(data))
    if code == _TABLE:
        return _decode_table(data)
    if code != _ARRAY:
        raise ValueError("unknown extension")
    name, shape, content = _ARRAY_PARTS.decode(data)
    if (
        len(name) < 3
        or name[0] not in "<>|"
        or name[1] not in ARRAY_KINDS
        or not name[2:].isdigit()
    ):
        raise ValueError("not a plain array")
    # An empty array may claim any other lengths, and a loop over them would not end.
    if not 0 < len(shape) <= 8 or math.prod(max(1, size) for size in shape) > MAX_MESSAGE:
        raise ValueError("not a plausible shape")
    array = np.frombuffer(content, np.dtype(name)).reshape(shape).copy()
    if array.dtype.kind == "U":
        content.decode("utf-32-be" if name[0] == ">" else "utf-32-le")  # NumPy does not check
    return array


def _decode_table(data: memoryview) -> Table:
    table = _TABLE_PARTS.decode(data)
    try:
        table.restored()
    except Exception as error:  # pandas has many ways to refuse, and none may reach a check
        raise ValueError("not a table") from error
    return table


def _require_plain(value: Any, depth: int) -> None:
    if depth < 0:
        raise ValueError("nested too deeply")
    if isinstance(value, (list, dict)):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _require_plain(item, depth - 1)
    elif not isinstance(value, _PLAIN):
        raise ValueError("not plain data")
