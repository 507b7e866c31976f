"""Messages to bytes and back: each is msgpack after a four-byte length."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Generic, TypeVar

import msgpack
import msgspec

from engine.records import Command, Record
from engine.schema import schema
from net.protocol import limits
from net.protocol.messages import ToClient, ToHost

_PREFIX = 4
_LONGEST_LIST = 1024
_T = TypeVar("_T")
_FAULTS = (ValueError, TypeError, RecursionError, msgspec.MsgspecError, msgpack.UnpackException)

encode = msgspec.msgpack.Encoder().encode


class Malformed(Exception):
    """Bytes that are not a message. The text never quotes them."""


def framed(message: Record) -> bytes:
    payload = encode(message)
    return len(payload).to_bytes(_PREFIX, "big") + payload


def decode_command(game: str, data: bytes) -> Command:
    command: Command = _decode(data, _command_envelope(game))
    return command


class MessageReader(Generic[_T]):
    """Turns a stream, however it is cut up, back into messages."""

    def __init__(self, envelope: Any, longest: int) -> None:
        self._envelope = envelope
        self._longest = longest
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[_T]:
        """Raises `Malformed`, after which the stream is of no more use."""
        buffer = self._buffer
        buffer += data
        while len(buffer) >= _PREFIX:
            length = int.from_bytes(buffer[:_PREFIX], "big")
            if length > self._longest:
                raise Malformed(f"a message is at most {self._longest // 1024} KiB")
            if len(buffer) < _PREFIX + length:
                return
            payload = buffer[_PREFIX : _PREFIX + length]
            del buffer[: _PREFIX + length]
            yield _decode(payload, self._envelope)


def host_reader() -> MessageReader[ToHost]:
    return MessageReader(_envelope(ToHost), limits.CLIENT_FRAME)


def client_reader() -> MessageReader[ToClient]:
    return MessageReader(_envelope(ToClient), limits.HOST_FRAME)


def _decode(payload: bytes | bytearray, envelope: Any) -> Any:
    try:
        # Without these caps a few bytes could claim, and be given, megabytes of list.
        plain = msgpack.unpackb(
            payload, max_array_len=_LONGEST_LIST, max_map_len=_LONGEST_LIST, max_ext_len=0
        )
        return msgspec.convert((plain,), envelope, builtin_types=(bytes,)).content
    except _FAULTS:
        raise Malformed("that was not a Prophets’ Table message") from None


@cache
def _command_envelope(game: str) -> Any:
    return _envelope(schema(game).command)


@cache
def _envelope(union: Any) -> Any:
    """A union converts twenty times faster inside a struct, which caches its type."""
    return msgspec.defstruct("Envelope", [("content", union)], array_like=True)
