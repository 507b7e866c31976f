"""The interface between the engine and a game: `Game`, and the `Procedure`s that make its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from engine.felt.die_kinds import DieKind
from engine.felt.layout import Layout
from engine.felt.pieces import DIE_SIZE, Die, Point, Stack
from engine.records import Command, Event, Frame, Record, Refusal, SeatId
from engine.secrets import SecretRules
from engine.state import AnyTable
from engine.story.entries import StoryEntry

Events = Sequence[Event]


@dataclass(frozen=True)
class OwedRoll:
    """Dice that a seat must throw. They are laid out around `at` for the player to pick up."""

    count: int
    at: Point
    colour: str = "ivory"
    size: int = DIE_SIZE
    automatic: bool = False
    """The host throws them, as it always does for a seat that is away or likes automatic throws."""
    kind: DieKind = "d6"


@dataclass(frozen=True)
class Timer:
    """The host makes this move once the present prompt has been open for so long."""

    seconds: float
    command: Command


def _none(*_: object) -> None:
    return None


def _nothing(*_: object) -> tuple[()]:
    return ()


def _unchanged(table: AnyTable, _event: Event) -> AnyTable:
    return table


@dataclass(frozen=True)
class Procedure:
    """One piece of the rules. With a `frame`, it is consulted only while that is on top of the stack."""

    frame: type[Frame] | None = None
    commands: Any = None
    """Its command class, or the union of them."""
    events: Any = None
    waiting_on: Callable[[AnyTable], Iterable[SeatId]] = _nothing
    check: Callable[[AnyTable, SeatId, Any], Refusal | None] = _none
    decide: Callable[[AnyTable, SeatId, Any], Events] = _nothing
    evolve: Callable[[AnyTable, Any], AnyTable] = _unchanged
    advance: Callable[[AnyTable], Events] = _nothing
    """The next step that needs nobody's move, if there is one."""
    owed_roll: Callable[[AnyTable, SeatId], OwedRoll | None] = _none
    rolled: Callable[[AnyTable, SeatId, tuple[Die, ...]], Events] = _nothing
    timer: Callable[[AnyTable], Timer | None] = _none

    def applies_to(self, top: type) -> bool:
        return self.frame in (None, top)


def own_pieces_only(table: AnyTable, seat: SeatId, piece: Stack | Die) -> Refusal | None:
    if isinstance(piece, Die):
        if piece.seat != seat:
            return f"Those dice are {table.name(piece.seat)}’s."
        return "That die is set aside." if piece.kept else None
    if not piece.owner:
        return "Only the rules move those chips."
    return None if piece.owner == seat else f"Those chips are {table.name(piece.owner)}’s."


def members(union: Any) -> tuple[Any, ...]:
    """The classes of a union, which may also be one class or None."""
    return get_args(union) or ((union,) if union else ())


@dataclass(frozen=True)
class Option:
    """A rule that a table can switch on or off."""

    key: str
    title: str
    line: str
    default: bool = False
    group: str = ""
    """At most one option of a group is on."""


@dataclass(frozen=True)
class Preset:
    """A set of options that suits one way of playing."""

    title: str
    line: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class BotsTurn:
    """Play in which no person has a part, so that the host hurries it."""

    number: int
    """Tells one such turn from the next."""
    skipped: bool


@dataclass(frozen=True)
class TypedRolls:
    """What a game does with a roll such as "3d6+2", which throws dice that were not on the felt."""

    dice: Callable[[AnyTable, SeatId, str], tuple[Die, ...]] = _nothing
    replaced: Callable[[AnyTable, SeatId], Sequence[Die]] = _nothing
    """The dice that go to make room."""
    rolled: Callable[[AnyTable, SeatId, tuple[Die, ...], str], Events] = _nothing


@dataclass(frozen=True, eq=False)
class Game:
    """Everything that the engine needs to run one game."""

    key: str
    title: str
    blurb: str
    opening: Record
    """The rules' state at a new table."""
    procedures: tuple[Procedure, ...]
    """In the order in which they are asked to advance."""
    layout: Callable[[AnyTable], Layout]
    """Called after every event of the rules, so it should be cached."""
    tell: Callable[[AnyTable, Any, AnyTable], Iterable[StoryEntry]]
    """The story's entries for an event, given the table before and after it."""
    finished: Callable[[AnyTable], bool] = lambda _: False
    options: tuple[Option, ...] = ()
    presets: Mapping[str, Preset] = field(default_factory=dict)
    fewest_players: int = 2
    scores: Callable[[AnyTable, SeatId], dict[str, int]] = lambda _table, _seat: {}
    """The numbers on a seat's sheet, for programs."""
    keeps_seats: Callable[[AnyTable], bool] = lambda table: table.started
    """Whether players have something to lose, so that a seat waits for one who is long disconnected."""
    follow_up: Callable[[AnyTable, SeatId, Command, Events, AnyTable], Events] = _nothing
    """What a seat's command leads to, given the table before it, its events and the table after them."""
    secrets: SecretRules = field(default_factory=SecretRules)
    typed_rolls: TypedRolls = field(default_factory=TypedRolls)
    bots_turn: Callable[[AnyTable], BotsTurn | None] = _none
    pause_reason: Callable[[AnyTable], Refusal | None] = _none
    """Why play must wait for somebody, beyond the reasons that all games share."""
    free_play: bool = False
    """No lobby and no turns: anyone who comes is seated, and dice are thrown at will."""
    may_move: Callable[[AnyTable, SeatId, Stack | Die], Refusal | None] = own_pieces_only
    """Why a seat may not move a piece, or None if it may."""

    def preset_options(self, key: str) -> tuple[str, ...]:
        """Raises `ValueError`, with a sentence for the user."""
        if key not in self.presets:
            known = f"choose from {', '.join(self.presets)}" if self.presets else "leave it out"
            raise ValueError(f"{self.title} has no preset called “{key}”: {known}.")
        return self.presets[key].options
