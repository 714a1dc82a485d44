"""No bytes from a runner can crash or hang the checker."""

import contextlib
import os
import pickle
import socket

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from autograder.runner import process, wire
from autograder.runner.client import RemoteNotebook
from autograder.settings import Limits
from overfit_utils.checking.answer import AnswerStopped
from overfit_utils.checking.host import Definition, Reply, Request
from overfit_utils.checking.plain import to_plain

pack = msgspec.msgpack.encode
SCALARS = st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats() | st.text()
PLAIN = st.recursive(
    SCALARS | arrays(st.sampled_from([float, int, bool]), array_shapes(min_side=0, max_side=3)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=8,
)
FORGED_ARRAYS = st.builds(
    lambda *parts: pack({"value": msgspec.msgpack.Ext(1, pack(parts))}),
    st.sampled_from(["<f8", "|O8", "<U1", "<U0", "<U99999999999", "|V4", "<f8,<f8", "<f3", ""]),
    st.lists(st.integers(-2, 3) | st.just(2**62), max_size=40),
    st.binary(max_size=16),
)
EVENTS = st.builds(
    wire.Event,
    st.sampled_from(["statement", "output", "finished"]),
    st.integers(-9, 9),
    st.integers(-9, 9),
)
BODIES = (
    st.binary(max_size=60)
    | FORGED_ARRAYS
    | st.builds(wire.encode, st.builds(Reply, PLAIN) | EVENTS | st.just(Definition(True)))
    | st.sampled_from([b"\x81\xa5value" + b"\x91" * 10**5 + b"\0", b"\xdd\xff\xff\xff\xff"])
)


@given(PLAIN)
def test_plain_data_arrives_unchanged(value):
    np.testing.assert_equal(
        wire.decode(wire.encode(Reply(to_plain(value, []))), Reply).value, value
    )


@settings(max_examples=600)
@given(BODIES, st.integers(0, 99), st.binary(max_size=2))
def test_any_message_is_plain_data_or_garbled(body, position, damage):
    with contextlib.suppress(wire.Garbled):
        reply = wire.decode(body[:position] + damage + body[position + len(damage) :], Reply)
        kept = []
        to_plain(reply.value, kept)
        assert all(isinstance(item, wire.Reference) for item in kept)


def test_a_pickle_is_never_loaded():
    with pytest.raises(wire.Garbled):
        wire.decode(pickle.dumps(Reply(1)), Reply)


class Replay:
    """A launcher whose runners send the given bytes, and then hang up or fall silent."""

    def __init__(self, scratch, data, hang_up):
        self.scratch, self.data, self.hang_up = scratch, data, hang_up
        self.running = 0

    def start(self):
        near, self.far = socket.socketpair()
        self.far.sendall(wire.frame(wire.encode(wire.CONFINED)) + self.data[:50_000])
        if self.hang_up:
            self.far.shutdown(socket.SHUT_WR)
        self.running += 1
        return os.getpid(), near

    def stop(self):
        self.far.close()
        self.running -= 1
        return 0


@pytest.fixture
def quick_polls(monkeypatch):
    monkeypatch.setattr(process, "POLL_SECONDS", 0.002)


@pytest.mark.usefixtures("quick_polls")
@settings(max_examples=120)
@given(
    st.lists(BODIES.map(wire.frame) | st.binary(max_size=6), max_size=5),
    st.booleans(),
    st.booleans(),
)
def test_any_stream_ends_in_a_reply_or_a_stop(tmp_path_factory, chunks, well_begun, hang_up):
    start = [wire.frame(wire.encode(m)) for m in (wire.Event("finished"), Definition(True))]
    launcher = Replay(
        tmp_path_factory.mktemp("scratch"), b"".join(start * well_begun + chunks), hang_up
    )
    limits = Limits(call_seconds=0.004, cell_seconds=0.004, notebook_seconds=0.004)
    program = wire.Program([wire.ProgramCell("x")], ["f"])
    with (
        RemoteNotebook(launcher, limits, program, 0) as notebook,
        contextlib.suppress(AnswerStopped),
    ):
        definition = notebook.define("f")
        assert definition.problem or isinstance(notebook.handle(Request("f")), Reply)
    assert launcher.running == 0
