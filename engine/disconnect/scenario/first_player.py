"""Who plays first: most Successes, then the highest of one more die."""

from typing import assert_never

from engine.disconnect import keeping
from engine.disconnect.state import DisconnectTable, PoolDie, play_of, with_entrant, with_play
from engine.felt.pieces import Die
from engine.procedure import Events, OwedRoll, Procedure
from engine.records import Event, Frame, SeatId

_DIE_SIZE = 40


class TieBreak(Frame, frozen=True, tag="tie-break"):
    tied: tuple[SeatId, ...]
    rolls: tuple[tuple[SeatId, PoolDie], ...] = ()


class TieBreakBegan(Event, frozen=True, tag="tie-break-began"):
    tied: tuple[SeatId, ...]


class TieBreakRolled(Event, frozen=True, tag="tie-break-rolled"):
    seat: SeatId
    die: PoolDie


class TieBreakEnded(Event, frozen=True, tag="tie-break-ended"):
    pass


class FirstPlayerFound(Event, frozen=True, tag="first-player-found"):
    seat: SeatId
    added: tuple[PoolDie, ...] = ()
    """The die that broke a tie, which is a Success of its own."""


FirstPlayerEvent = TieBreakBegan | TieBreakRolled | TieBreakEnded | FirstPlayerFound


def begin(table: DisconnectTable, seats: tuple[SeatId, ...]) -> Events:
    leaders = _highest({seat: len(play_of(table).entrant(seat).unused) for seat in seats})
    return [TieBreakBegan(leaders) if len(leaders) > 1 else FirstPlayerFound(leaders[0])]


def waiting_on(table: DisconnectTable) -> list[SeatId]:
    tie = table.frame(TieBreak)
    return [seat for seat in tie.tied if seat in table.playing and seat not in dict(tie.rolls)]


def owed_roll(table: DisconnectTable, seat: SeatId) -> OwedRoll | None:
    if seat not in waiting_on(table):
        return None
    return keeping.roll_of(table, seat, 1, keeping.before_place(table, seat), _DIE_SIZE)


def rolled(table: DisconnectTable, seat: SeatId, dice: tuple[Die, ...]) -> Events:
    return [TieBreakRolled(seat, PoolDie(dice[0].id, dice[0].face, "lone"))]


def advance(table: DisconnectTable) -> Events:
    if waiting_on(table):
        return []
    rolls = {seat: die for seat, die in table.frame(TieBreak).rolls if seat in table.playing}
    highest = _highest({seat: die.face for seat, die in rolls.items()})
    if len(highest) != 1:
        return [*keeping.clear_tray(table), TieBreakEnded(), *([TieBreakBegan(highest)] if highest else [])]
    die = rolls[highest[0]]
    beaten = [each for each in keeping.tray_dice(table) if each.id != die.id]
    return [*keeping.discard(table, beaten), TieBreakEnded(), FirstPlayerFound(highest[0], (die,))]


def evolve(table: DisconnectTable, event: FirstPlayerEvent) -> DisconnectTable:
    match event:
        case TieBreakBegan():
            return table.pushed(TieBreak(event.tied))
        case TieBreakRolled():
            return table.with_frame(TieBreak, rolls=(*table.frame(TieBreak).rolls, (event.seat, event.die)))
        case TieBreakEnded():
            return table.popped()
        case FirstPlayerFound():
            pool = play_of(table).entrant(event.seat).pool + event.added
            return with_play(with_entrant(table, event.seat, pool=pool), first=event.seat)
        case _:
            assert_never(event)


def _highest(scores: dict[SeatId, int]) -> tuple[SeatId, ...]:
    return tuple(seat for seat, score in scores.items() if score == max(scores.values()))


PROCEDURE = Procedure(
    TieBreak,
    events=FirstPlayerEvent,
    waiting_on=waiting_on,
    evolve=evolve,
    advance=advance,
    owed_roll=owed_roll,
    rolled=rolled,
)
