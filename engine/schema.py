"""Every command, event and frame that a game knows, for dispatching and for decoding."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from engine import (
    chips,
    dice,
    dice_looks,
    handling,
    lobby,
    options,
    ownership,
    presence,
    rolls,
    seats,
    spilling,
    takeback,
    talk,
)
from engine.games import game_named
from engine.procedure import Procedure, members
from engine.records import Command, Event, Frame
from engine.state import AnyTable, Table

SHARED = tuple(
    module.PROCEDURE
    for module in (
        seats,
        presence,
        talk,
        ownership,
        lobby,
        options,
        takeback,
        chips,
        dice,
        dice_looks,
        rolls,
        handling,
        spilling,
    )
)


@dataclass(frozen=True)
class Schema:
    """A game's dispatch tables and decoding types."""

    by_command: dict[type[Command], Procedure]
    by_event: dict[type[Event], Procedure]
    own: frozenset[type]
    """The commands and events that are this game's rather than every table's."""
    command: Any
    """Types for msgspec to decode to: two tagged unions, and the table."""
    event: Any
    table: Any


@cache
def schema(key: str) -> Schema:
    game = game_named(key)
    procedures = SHARED + game.procedures
    by_command = {kind: each for each in procedures for kind in members(each.commands)}
    by_event = {kind: each for each in procedures for kind in members(each.events)}
    own = frozenset(
        kind for each in game.procedures for kind in members(each.commands) + members(each.events)
    )
    frames = [each.frame for each in game.procedures if each.frame] or [Frame]
    table: Any = Table
    return Schema(
        by_command,
        by_event,
        own,
        _union(by_command),
        _union(by_event),
        table[type(game.opening), _union(frames)],
    )


def make_command(table: AnyTable, tag: str, /, **fields: object) -> Command:
    """A command by its tag, for programs that may not rely on where its class is. Raises `ValueError`."""
    kinds = {kind.__struct_config__.tag: kind for kind in schema(table.game).by_command}
    if tag not in kinds:
        raise ValueError(f"{game_named(table.game).title} has no command {tag!r}")
    try:
        # A constructor checks no value, and converting does.
        return msgspec.convert(msgspec.to_builtins(kinds[tag](**fields)), kinds[tag])
    except (TypeError, msgspec.ValidationError) as fault:
        known = ", ".join(kinds[tag].__struct_fields__) or "none"
        raise ValueError(f"{fault}; the fields of {tag!r} are: {known}") from None


def digest(table: AnyTable) -> str:
    """A hash that is equal on two machines exactly when their states are."""
    return hashlib.sha256(msgspec.msgpack.encode(table)).hexdigest()


def _union(kinds: Iterable[Any]) -> Any:
    return reduce(or_, kinds)
