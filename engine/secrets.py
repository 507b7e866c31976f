"""Values that one seat may see before the rest. The journal holds only their seal until they are shown."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NoReturn

import msgspec

from engine.records import NOBODY, Command, Count, Record, SeatId
from engine.state import AnyTable

SALT_BYTES = 16
_MOST_REMEMBERED = 64

Draw = Callable[[int], int]
"""`draw(n)` is uniform on 0 to n - 1."""


class Secret(Record, frozen=True):
    """Drawn values, with a salt so that trying every possible value does not find them from the seal."""

    values: Annotated[tuple[Count, ...], msgspec.Meta(max_length=64)]
    salt: Annotated[bytes, msgspec.Meta(max_length=SALT_BYTES)]

    @property
    def seal(self) -> bytes:
        return hashlib.sha256(msgspec.msgpack.encode(self)).digest()


Known = Mapping[bytes, Secret]
"""Secrets by their seals."""


def _no_secret(*_: object) -> NoReturn:
    raise TypeError("this game has no secrets")


@dataclass(frozen=True)
class SecretRules:
    """How a game uses secrets. The host and the clients carry them without knowing what they mean."""

    seals: Callable[[AnyTable], Mapping[bytes, SeatId]] = lambda _: {}
    """Each seal that is closed at the table, and the seat that may see behind it."""
    whose: Callable[[SeatId, Command], SeatId] = lambda _seat, _command: NOBODY
    """The seat whose secret a seat's command needs, if it needs one."""
    resolve: Callable[[AnyTable, SeatId, Any, Known, Draw], tuple[Command, Secret]] = _no_secret
    """The host's command that carries such a command out, with that seat's secret: a known one, or a new."""
    unveil: Callable[[AnyTable, Known], AnyTable] = lambda table, _: table
    """The table as somebody who knows these secrets sees it."""


def remembered(known: Known, secret: Secret) -> dict[bytes, Secret]:
    """The latest secrets, opened ones too, since a take-back can close an earlier seal again."""
    return dict([*known.items(), (secret.seal, secret)][-_MOST_REMEMBERED:])


def drawn_secret(sides: list[int], draw: Draw) -> Secret:
    """A fair face for each die with so many sides."""
    return Secret(tuple(draw(each) + 1 for each in sides), bytes(draw(256) for _ in range(SALT_BYTES)))
