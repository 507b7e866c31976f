"""What a game asks of its players and offers them, as plain data."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path

from engine.felt.pieces import Box, Point
from engine.records import NOBODY, Event, SeatId
from game.colours import Mood
from game.prompts.context import Context
from game.prompts.hand import HandPieces
from game.prompts.nodes import Button, Node
from game.prompts.stage import Beat, FeltCard, Typists
from game.prompts.targets import Lift, Target

MIDDLE = Box(46, 126, 900, 360)
WHOLE_FELT = Box(26, 16, 940, 580)


@dataclass(frozen=True)
class Choices:
    """What one of this device's seats can do: its row in the prompt."""

    seat: SeatId
    controls: Sequence[Node]


@dataclass(frozen=True)
class Tip:
    """Shown the first time that a player meets a prompt: a reason, and a ghost hand making the gesture."""

    key: str
    line: str
    gesture: tuple[Point, Point] | None = None
    needs_felt: bool = False
    """Whether it speaks of something that a phone does not show."""
    flick: bool = False
    """Whether the hand lets go while it is still moving, as a throw needs."""


@dataclass(frozen=True)
class Prompt:
    sentence: str
    """What is happening, who is awaited and what this device's players can do, in about 130 characters."""
    choices: Sequence[Choices] = ()
    topic: str = "overview"
    """The help topic of the rule in play."""
    tip: Tip | None = None
    sheet: Node | None = None
    """Laid over the felt, for what needs more room than a row."""
    sheet_box: Box = MIDDLE
    asides: Sequence[Button] = ()
    """What a bystander can do meanwhile. None of it is the move that the table waits for."""


@dataclass(frozen=True)
class TraitTrack:
    label: str
    current: int
    maximum: int


@dataclass(frozen=True)
class PlaceFacts:
    """What a place shows besides its player's name, and whether the table is waiting on it."""

    character: str = ""
    allegiance: str = ""
    role: str = ""
    tracks: tuple[TraitTrack, ...] = ()
    piles: tuple[tuple[str, str], ...] = ()
    """Each pile's name in the engine, and its label."""
    marked: bool = False
    """Whether a marker lies above the first pile, so that the name must stop short of it."""
    total: str = field(default="", kw_only=True)
    """What its chips are worth."""
    sigil: str = ""
    """Worn in place of the seat's own."""


class GamePrompts(ABC):
    """One game's prompts for one device. It may hold drafts, and its methods are called on every change."""

    mood: Mood
    rack: tuple[str, ...]

    @abstractmethod
    def prompt(self, at: Context) -> Prompt: ...

    @cached_property
    def typists(self) -> Typists:
        """Give it every update from the session."""
        return Typists()

    def has_the_move(self, at: Context) -> bool:
        """Whether to call for the attention of this device's players."""
        return bool(at.awaited)

    def beat(self, at: Context) -> Beat | None:
        """What the stage shows."""
        return None

    def cards(self, at: Context) -> Sequence[FeltCard]:
        return ()

    def progress(self, at: Context) -> str:
        """How far the story has come."""
        return ""

    def place(self, at: Context, seat: SeatId) -> PlaceFacts:
        return PlaceFacts()

    def character_sheet(self, at: Context, seat: SeatId) -> Node | None:
        return None

    def targets(self, at: Context, lift: Lift) -> Sequence[Target]:
        return ()

    def hand(self, at: Context, seat: SeatId) -> HandPieces:
        return HandPieces(self.place(at, seat).piles, [die for die in at.table.felt.dice if die.seat == seat])

    def dice_lifted(self, at: Context, seat: SeatId) -> None:
        """A hand reached for a seat's dice while it owed no roll."""
        return

    def die_tapped(self, at: Context, seat: SeatId, die: int) -> None:
        """One die was tapped, in free play or on a phone."""
        return

    def throws_together(self, at: Context) -> bool:
        """Whether, in free play, flicking one die throws all that are not kept."""
        return False

    def acting_seat(self, at: Context) -> SeatId:
        """Which of this device's seats handles the pieces that any of them may."""
        return next(iter(at.seats), NOBODY)

    def standing_buttons(self, at: Context) -> Sequence[Button]:
        """Always beside the story, such as *State a fact*."""
        return ()

    def menu_items(self, at: Context) -> Sequence[Node]:
        """The game's own part of the table's menu."""
        return ()

    def lobby(self, at: Context) -> Node | None:
        """What can be settled before play, besides the options."""
        return None

    def open_file(self, at: Context, path: Path) -> None:
        """A file was dropped on the window."""
        return

    def witness(self, at: Context, event: Event) -> None:
        """An event has just been shown: the moment for a one-off reaction."""
        return


def prompts_for(game: str) -> GamePrompts:
    prompts: GamePrompts = getattr(import_module(f"game.prompts.{game}.prompts"), f"{game.title()}Prompts")()
    return prompts
