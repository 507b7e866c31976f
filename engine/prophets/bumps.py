"""Bumping dice with chips, and ascending on six 6s. Every kind of roll shares this."""

from typing import ClassVar, assert_never

from engine.dice import DieTipped
from engine.felt.pieces import Die
from engine.procedure import Events, Procedure
from engine.prophets.pause import Pause
from engine.prophets.payment import Payment, paid, payment_problem
from engine.prophets.state import ProphetsFrame, ProphetsTable, chips, is_absent, prophet, with_prophet
from engine.prophets.turn import Turn
from engine.records import NOBODY, Command, Count, Event, Refusal, SeatId

NUMBER_OF_THE_BEST = 6


class Roll(ProphetsFrame, frozen=True):
    """A roll in progress: who must throw, who has thrown and who has finished bumping."""

    opposed: ClassVar[bool] = False
    """Then bumping starts once both sides have thrown, and its chips go to the opponent."""
    past_six: ClassVar[bool] = False

    rollers: tuple[SeatId, ...]
    thrown: tuple[SeatId, ...] = ()
    done: tuple[SeatId, ...] = ()
    extra: tuple[SeatId, ...] = ()
    """A seat for each bump past 6."""

    @property
    def to_throw(self) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self.rollers if seat not in self.thrown)

    @property
    def step(self) -> bool:
        """Bumping against an opponent is a new question."""
        return self.opposed and not self.to_throw

    def may_bump(self, seat: SeatId) -> bool:
        return seat in self.thrown and (self.step if self.opposed else seat not in self.done)


class Bump(Command, frozen=True, tag="bump"):
    """Add 1 to a die for each chip paid."""

    die: Count
    payment: Payment


class FinishBumping(Command, frozen=True, tag="finish-bumping"):
    timing = "confirm"


class Rolled(Event, frozen=True, tag="rolled"):
    seat: SeatId
    faces: tuple[int, ...]


class Bumped(Event, frozen=True, tag="bumped"):
    revises_prompt = True
    seat: SeatId
    was: int
    now: int


class BumpedAlone(Event, frozen=True, tag="bumped-alone"):
    """A bump at a break, which is nobody else's concern."""

    seat: SeatId
    was: int
    now: int


class BumpingFinished(Event, frozen=True, tag="bumping-finished"):
    seat: SeatId


class Ascended(Event, frozen=True, tag="ascended"):
    seat: SeatId


BumpEvent = Rolled | Bumped | BumpedAlone | BumpingFinished | Ascended


def sixes(table: ProphetsTable, seat: SeatId) -> list[Die]:
    return [die for die in table.felt.loose_dice(seat) if die.face == 6]


def nearest_to_six(table: ProphetsTable, seat: SeatId) -> Die | None:
    below = (die for die in table.felt.loose_dice(seat) if die.face < 6)
    return max(below, key=lambda die: die.face, default=None)


def cost_of_next_six(table: ProphetsTable, seat: SeatId) -> int | None:
    die = nearest_to_six(table, seat)
    return 6 - die.face if die else None


def value_of(table: ProphetsTable, die: Die) -> int:
    return die.face + table.frame(Roll).extra.count(die.seat)


def is_asked(table: ProphetsTable, seat: SeatId, cost: int | None, *, despite_habit: bool = False) -> bool:
    """Whether the table waits for this roller, to whom the next useful bump would cost so many chips."""
    roll = table.frame(Roll)
    willing = not is_absent(table, seat) and (despite_habit or "never-bump" not in table.seat(seat).habits)
    able = cost is not None and 0 < cost <= chips(table, seat)
    return willing and able and roll.may_bump(seat) and seat not in roll.done


def would_ascend(table: ProphetsTable, seat: SeatId, bump: Bump) -> bool:
    die = table.felt.die(bump.die)
    makes_six = die is not None and die.face < 6 <= die.face + bump.payment.total
    return (
        makes_six and len(sixes(table, seat)) == NUMBER_OF_THE_BEST - 1 and not prophet(table, seat).ascended
    )


def rolled(table: ProphetsTable, seat: SeatId, dice: tuple[Die, ...]) -> Events:
    return [Rolled(seat, tuple(die.face for die in dice))]


def check(table: ProphetsTable, seat: SeatId, command: Bump | FinishBumping) -> Refusal | None:
    roll = table.top
    if not isinstance(roll, Roll) or seat not in roll.thrown:
        return "You have no roll to bump."
    if not roll.may_bump(seat):
        return "Bumping starts once both sides have thrown." if roll.opposed else "You have kept that roll."
    if isinstance(command, FinishBumping):
        return "You have already kept this roll." if seat in roll.done else None
    die = table.felt.die(command.die)
    if die is None or die.seat != seat:
        return "You can bump only your own dice."
    if not roll.past_six and die.face + command.payment.total > 6:
        return "A die stops at 6."
    return payment_problem(table, seat, command.payment)


def decide(table: ProphetsTable, seat: SeatId, command: Bump | FinishBumping) -> Events:
    if isinstance(command, FinishBumping):
        return [BumpingFinished(seat)]
    (die,) = (die for die in table.felt.dice if die.id == command.die)
    opposed, count, was = table.frame(Roll).opposed, command.payment.total, value_of(table, die)
    return [
        *(DieTipped(die.id) for _ in range(min(count, 6 - die.face))),
        *paid(seat, table.frame(Turn).opponent(seat) if opposed else NOBODY, command.payment, die.id),
        (Bumped if opposed else BumpedAlone)(seat, was, was + count),
    ]


def advance(table: ProphetsTable) -> Events:
    """An ascension stops the table, so it waits until no dice are in the air."""
    thrown = table.top.thrown if isinstance(table.top, Roll) and not table.top.to_throw else ()
    best = (seat for seat in thrown if len(sixes(table, seat)) >= NUMBER_OF_THE_BEST)
    return [Ascended(seat) for seat in best if not prophet(table, seat).ascended][:1]


def evolve(table: ProphetsTable, event: BumpEvent) -> ProphetsTable:
    roll = table.frame(Roll)
    match event:
        case Rolled():
            return table.with_frame(Roll, thrown=(*roll.thrown, event.seat))
        case Bumped():
            return table.with_frame(Roll, done=())
        case BumpedAlone():
            return table.with_frame(Roll, extra=roll.extra + (event.seat,) * (event.now - max(event.was, 6)))
        case BumpingFinished():
            return table.with_frame(Roll, done=(*roll.done, event.seat))
        case Ascended():
            return with_prophet(table, event.seat, ascended=True).pushed(Pause(event.seat))
        case _:
            assert_never(event)


PROCEDURE = Procedure(
    None, Bump | FinishBumping, BumpEvent, check=check, decide=decide, evolve=evolve, advance=advance
)
