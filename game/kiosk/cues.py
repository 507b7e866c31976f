"""What the guide shows at one moment: a few words, and either things to do or a move that it makes itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from engine.felt.pieces import Box, Point
from engine.records import Command, SeatId

Skill = Literal["Bid", "Throw", "Bump", "Narrate", "Twist", "Buy a vote"]
SKILLS: tuple[Skill, ...] = ("Bid", "Throw", "Bump", "Narrate", "Twist", "Buy a vote")


@dataclass(frozen=True)
class Choice:
    label: str
    seat: SeatId
    command: Command
    kind: Literal["line", "instead", "decline"] = "instead"
    """A line of the story; the button that stands in for a gesture; or a way of saying no."""


@dataclass(frozen=True)
class Drop:
    """Where a seat's chip may go, and the move that each kind of chip makes there."""

    seat: SeatId
    box: Box
    label: str
    commands: Mapping[str, Command]
    round: bool = True


@dataclass(frozen=True)
class Deed:
    """A move of the rival's, or one that is made for a visitor, after so many seconds to read the cue."""

    seat: SeatId
    command: Command
    seconds: float = 0


@dataclass(frozen=True)
class Cue:
    headline: str = ""
    """Without one, the words of the last cue stay."""
    line: str = ""
    skill: Skill | None = None
    choices: tuple[Choice, ...] = ()
    drops: tuple[Drop, ...] = ()
    gesture: tuple[Point, Point] | None = None
    deed: Deed | None = None


def at_once(seat: SeatId, command: Command) -> Cue:
    return Cue(deed=Deed(seat, command))


def reading_time(text: str) -> float:
    return min(1.2 + len(text) / 28, 4.5)


def quoted(text: str) -> str:
    return f"“{text}”" if text else ""
