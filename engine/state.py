"""The state of a table, as rebuilt from its journal's events."""

from typing import Any, Generic, Literal, Self, TypeVar

from msgspec.structs import replace

from engine.felt.state import Felt
from engine.records import NOBODY, Frame, Record, SeatId, required
from engine.story.entries import StoryEntry

HOST = ""
"""The device of the host's own moves, and of the bots that it runs."""

R_co = TypeVar("R_co", covariant=True)
F_co = TypeVar("F_co", bound=Frame, covariant=True)
_Wanted = TypeVar("_Wanted", bound=Frame)

Habit = Literal["auto-throw", "never-bump"]


class Seat(Record, frozen=True):
    """A player's or bot's place in the turn order."""

    id: SeatId
    name: str
    device: str
    """The hash of the token that holds this seat. Several seats on one device are hot-seat players."""
    colour: int = 0
    """Which of the eight colours and sigils is this seat's."""
    status: Literal["waiting", "playing", "left"] = "playing"
    bot: bool = False
    ready: bool = False
    away: bool = False
    habits: tuple[Habit, ...] = ()
    dice_look: str = ""
    """The dice that the player chose, if they did: see `dice_looks.look_of`."""

    @property
    def present(self) -> bool:
        return self.status == "playing" and not self.away


class Chips(Record, frozen=True):
    piles: dict[str, int] = {}  # noqa: RUF012 - msgspec copies an empty default
    drawn: int = 0
    returned: int = 0


class Checkpoint(Record, Generic[R_co, F_co], frozen=True):
    """The game as it stood before `seat` moved."""

    seat: SeatId
    moves: int
    rules: R_co
    stack: tuple[F_co, ...]
    chips: Chips
    felt: Felt
    options: tuple[str, ...]
    told: int
    minor: bool = False
    """The move only handled pieces, which the first release could not take back by itself."""


class TakeBack(Record, frozen=True):
    seat: SeatId
    moves: int
    agreed: tuple[SeatId, ...]
    with_minor: bool = False


class Table(Record, Generic[R_co, F_co], frozen=True):
    """Everything that is true at a table, with helpers to read it and to make changed copies."""

    game: str
    title: str
    rules: R_co
    felt: Felt
    stack: tuple[F_co, ...] = ()
    """The procedures in progress; the last one is being played."""
    chips: Chips = Chips()
    seats: tuple[Seat, ...] = ()
    """In turn order."""
    seats_made: int = 0
    owner: SeatId = NOBODY
    options: tuple[str, ...] = ()
    started: bool = False
    locked: bool = False
    moves: int = 0
    """The journal's length."""
    prompt: int = 0
    """Rises whenever the question before the table is a new one, or is revised."""
    prompt_opened: int = 0
    """What `prompt` was when the present question was first put."""
    prompt_on_hold: int = 0
    """The `prompt_opened` of the question that a vote or a take-back has interrupted."""
    story: tuple[StoryEntry, ...] = ()
    checkpoints: tuple[Checkpoint[R_co, F_co], ...] = ()
    take_back: TakeBack | None = None
    spoken: bool = False
    """Whether lines are said aloud by default, so that play moves on with the next gesture."""

    def count(self, pile: str) -> int:
        return self.chips.piles.get(pile, 0)

    def find_seat(self, seat: SeatId) -> Seat | None:
        return next((each for each in self.seats if each.id == seat), None)

    def seat(self, seat: SeatId) -> Seat:
        return required(self.find_seat(seat), f"no seat {seat}")

    def speaks(self, seat: SeatId) -> bool:
        """Whether this seat tells its lines aloud, so that play need not wait for them."""
        return self.spoken and not self.seat(seat).bot

    def name(self, seat: SeatId) -> str:
        """What the table calls a seat. Once play begins, rules with a `name_of` may give it a character's."""
        found, name_of = self.find_seat(seat), getattr(self.rules, "name_of", None)
        if found is None:
            return "The host"
        return (name_of(seat) if name_of and self.started else "") or found.name

    @property
    def playing(self) -> tuple[SeatId, ...]:
        """The seats in the game, away or not, in turn order."""
        return tuple(seat.id for seat in self.seats if seat.status == "playing")

    @property
    def present(self) -> tuple[SeatId, ...]:
        """The seats in the game that are not away, in turn order."""
        return tuple(seat.id for seat in self.seats if seat.present)

    def after(self, seat: SeatId) -> tuple[SeatId, ...]:
        """The other seats in the game, clockwise from this one, which may itself have left."""
        index = self.seats.index(self.seat(seat))
        around = self.seats[index + 1 :] + self.seats[:index]
        return tuple(each.id for each in around if each.status == "playing")

    def seats_of(self, device: str) -> tuple[SeatId, ...]:
        return tuple(seat.id for seat in self.seats if seat.device == device and seat.status != "left")

    def with_seat(self, seat: SeatId, **changes: Any) -> Self:
        seats = tuple(replace(each, **changes) if each.id == seat else each for each in self.seats)
        return replace(self, seats=seats)

    def with_rules(self, **changes: Any) -> Self:
        rules: Any = self.rules
        return replace(self, rules=replace(rules, **changes))

    @property
    def top(self) -> F_co | None:
        return self.stack[-1] if self.stack else None

    @property
    def interrupted(self) -> bool:
        return self.take_back is not None or (self.top is not None and self.top.interrupts)

    def uninterrupted(self) -> Self:
        """The table as it would stand if the vote or take-back were dropped."""
        stack = tuple(frame for frame in self.stack if not frame.interrupts)
        return replace(self, stack=stack, take_back=None, prompt_opened=self.prompt_on_hold)

    def find_frame(self, kind: type[_Wanted]) -> _Wanted | None:
        """The innermost procedure of this kind that is in progress."""
        return next((frame for frame in reversed(self.stack) if isinstance(frame, kind)), None)

    def frame(self, kind: type[_Wanted]) -> _Wanted:
        return required(self.find_frame(kind), f"no {kind.__name__} is in progress")

    def with_frame(self, kind: type[Frame], **changes: Any) -> Self:
        old = self.frame(kind)
        return replace(self, stack=tuple(replace(old, **changes) if f is old else f for f in self.stack))

    def pushed(self, frame: Frame) -> Self:
        return replace(self, stack=(*self.stack, frame))

    def popped(self) -> Self:
        return replace(self, stack=self.stack[:-1])


AnyTable = Table[Any, Any]
