"""Immutable base types for state, commands, events and frames.

Records are stored by position, so a released event may only gain fields at its end, with defaults.
"""

from typing import Annotated, ClassVar, Literal, TypeVar

import msgspec

_T = TypeVar("_T")

SeatId = int
NOBODY: SeatId = 0

Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]
Coordinate = Annotated[int, msgspec.Meta(ge=-100_000, le=100_000)]

Refusal = str
"""One sentence that tells a player why a move is not allowed."""
CHANGED: Refusal = "Something changed just before that: look again."


class Record(msgspec.Struct, frozen=True, array_like=True):
    """Immutable data with no floats and no sets, so that every machine reaches the same bytes."""


class Wordless(Record, frozen=True):
    """Holds nothing that a person typed, so no time is spent on cleaning its strings."""


class Command(Record, frozen=True):
    """What someone asks for. Each subclass has an explicit `tag`."""

    timing: ClassVar[Literal["free", "answer", "confirm"]] = "answer"
    """When it goes stale: never; once its prompt has closed; or once its prompt has changed at all."""

    host_only: ClassVar[bool] = False
    needs_seat: ClassVar[bool] = True
    """Otherwise a host with no seat may make it too."""

    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)


class Event(Record, frozen=True):
    """What happened. Each subclass has an explicit `tag`, whose meaning never changes."""

    final: ClassVar[bool] = False
    """Whether it stands for good, as a roll does: no move up to it can be taken back."""

    revises_prompt: ClassVar[bool] = False
    """Whether it cancels the "confirm" commands sent before it was seen, as a bump cancels Done."""


class Frame(Record, frozen=True):
    """A procedure in progress. A new prompt opens whenever the top frame, or its `step`, changes."""

    interrupts: ClassVar[bool] = False
    """Whether the question beneath it is put again, as the same prompt, once it ends."""


def required(found: _T | None, missing: str) -> _T:
    """The result of a search that must not fail. Raises `KeyError`."""
    if found is None:
        raise KeyError(missing)
    return found
