import tracemalloc

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.procedure import members
from net.protocol import limits
from net.protocol.codec import Malformed, client_reader, decode_command, framed, host_reader
from net.protocol.messages import Heartbeat, ToClient, ToHost
from tests.net.arbitrary import values_of


def prefixed(payload):
    return len(payload).to_bytes(4, "big") + payload


@pytest.mark.parametrize(("union", "reader"), [(ToHost, host_reader), (ToClient, client_reader)])
@given(data=st.data())
def test_messages_survive_however_the_stream_is_cut(union, reader, data):
    messages = data.draw(st.lists(st.one_of([values_of(kind) for kind in members(union)]), max_size=4))
    stream, size = b"".join(map(framed, messages)), data.draw(st.integers(1, 40))
    reading = reader()
    pieces = [stream[start : start + size] for start in range(0, len(stream), size)]
    assert [message for piece in pieces for message in reading.feed(piece)] == messages


@given(
    st.binary(max_size=80)
    | st.recursive(
        st.none() | st.integers(-9, 2**62) | st.floats() | st.sampled_from(["knock", "hand", "submit", b""]),
        st.lists,
    ).map(msgspec.msgpack.encode)
)
def test_any_bytes_are_a_message_or_malformed(payload):
    try:
        messages = list(host_reader().feed(prefixed(payload)))
    except Malformed:
        return
    assert len(messages) == 1 and isinstance(messages[0], ToHost)


def test_an_oversized_frame_is_refused_from_its_length_alone():
    with pytest.raises(Malformed, match="64 KiB"):
        list(host_reader().feed((limits.CLIENT_FRAME + 1).to_bytes(4, "big")))


@pytest.mark.parametrize(
    "payload",
    [b"\x91" * 60_000, b"\xdc\xff\xff" * 20_000, b"\xdc\x04\x00" * 20_000, b"\xdd\xff\xff\xff\xff", b""],
)
def test_a_frame_that_claims_much_gets_little(payload):
    tracemalloc.start()
    with pytest.raises(Malformed):
        list(host_reader().feed(prefixed(payload)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


def test_messages_before_a_bad_one_are_still_read():
    messages = host_reader().feed(framed(Heartbeat()) + prefixed(b"\xc1"))
    assert next(messages) == Heartbeat()
    with pytest.raises(Malformed):
        next(messages)


@pytest.mark.parametrize(
    "plain", [["throw", 10**9, 0, 0, 0], ["throw", float("nan"), 0, 0, 0], ["nod"], ["throw"], 7]
)
def test_a_command_out_of_range_or_of_another_game_is_malformed(plain):
    with pytest.raises(Malformed):
        decode_command("sandbox", msgspec.msgpack.encode(plain))
