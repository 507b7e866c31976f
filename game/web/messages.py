"""What a phone's page may send, as JSON. Anything else ends its connection."""

from typing import Annotated

from msgspec import Meta, Struct, json

from game.library import FlockEntry

LONGEST = 128 * 1024
"""Bytes in one message: the longest field, a typed Mission, with every letter escaped."""
MOST_FLOCK_CARDS = 40

Number = Annotated[int, Meta(ge=0, le=2**53)]
Short = Annotated[str, Meta(max_length=2000)]
Share = Annotated[float, Meta(ge=0, le=1)]
Speed = Annotated[float, Meta(ge=-100, le=100)]
Pieces = Annotated[tuple[Number, ...], Meta(max_length=100)]


class SignIn(Struct, frozen=True, tag="hello"):
    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    """Made by the phone and kept in its browser. The seat's token is derived from it."""
    name: Short = ""
    flock: Annotated[tuple[FlockEntry, ...], Meta(max_length=MOST_FLOCK_CARDS)] = ()
    """The browser keeps these too, since a host stores no private card."""


class StillHere(Struct, frozen=True, tag="ping"):
    pass


class ShakeDice(Struct, frozen=True, tag="shake"):
    """Where a finger holds the dice, as shares of the phone's screen. With no dice it has let go."""

    x: Share
    y: Share
    dice: Pieces = ()


class LiftChips(Struct, frozen=True, tag="pick-up"):
    """Ask where these chips may go. With a count of 0 they are put down again."""

    pile: Short
    count: Annotated[int, Meta(ge=0, le=1000)]


class Numbered(Struct, frozen=True):
    """Sent again on each new connection until it is acknowledged, and acted on once."""

    number: Number
    prompt: Number
    """The table's prompt when the player acted."""


class Work(Numbered, frozen=True, tag="work"):
    """Press a control, or give it a value."""

    key: Short
    label: Short = ""
    """What the control said, in case its key has come to mean something else."""
    value: bool | int | str | None = None


class FingerRelease(Numbered, frozen=True):
    """Where across the screen a finger lets go, and its speed in the screen's shorter sides a second."""

    x: Share
    vx: Speed
    vy: Speed


class DropChips(FingerRelease, frozen=True, tag="drop"):
    pile: Short
    count: Annotated[int, Meta(ge=1, le=1000)]
    target: Short = ""
    """Without one they go over the top edge, onto the table."""


class FlickDice(FingerRelease, frozen=True, tag="flick"):
    pass


class TapDie(Numbered, frozen=True, tag="tap"):
    die: Number


FromPhone = SignIn | StillHere | ShakeDice | LiftChips | Work | DropChips | FlickDice | TapDie
decode = json.Decoder(FromPhone).decode
