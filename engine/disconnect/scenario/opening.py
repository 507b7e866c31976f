"""The Scenario Test: rolled by everyone to open a Scenario, and again on their turn by those who failed."""

from typing import assert_never

from engine.dice import clear_dice
from engine.disconnect import keeping
from engine.disconnect.layout import middle_of
from engine.disconnect.pegging import peg
from engine.disconnect.state import DisconnectTable, PoolDie, play_of, with_entrant, with_play
from engine.disconnect.successes import Faces, count_successes
from engine.felt.pieces import Die
from engine.procedure import Events, OwedRoll, Procedure
from engine.records import Event, Frame, SeatId

_DIE_SIZES = (42, 42, 42, 34, 34, 28, 28, 26, 26)
"""By how many Agents throw at once."""


class ScenarioTest(Frame, frozen=True, tag="scenario-test"):
    rollers: tuple[SeatId, ...]
    opening: bool
    rolled: tuple[SeatId, ...] = ()


class ScenarioTestBegan(Event, frozen=True, tag="scenario-test-began"):
    rollers: tuple[SeatId, ...]
    opening: bool


class ScenarioTestRolled(Event, frozen=True, tag="scenario-test-rolled"):
    seat: SeatId
    faces: Faces


class PoolKept(Event, frozen=True, tag="pool-kept"):
    seat: SeatId
    pool: tuple[PoolDie, ...]


class ScenarioTestEnded(Event, frozen=True, tag="scenario-test-ended"):
    pass


ScenarioTestEvent = ScenarioTestBegan | ScenarioTestRolled | PoolKept | ScenarioTestEnded


def begin_turn(table: DisconnectTable, seat: SeatId) -> Events:
    return [*keeping.clear_tray(table), ScenarioTestBegan((seat,), opening=False)]


def waiting_on(table: DisconnectTable) -> list[SeatId]:
    """The opening roll is made for an away player, but a turn is skipped."""
    test = table.frame(ScenarioTest)
    there = table.playing if test.opening else table.present
    return [seat for seat in test.rollers if seat in there and seat not in test.rolled]


def owed_roll(table: DisconnectTable, seat: SeatId) -> OwedRoll | None:
    if seat not in waiting_on(table):
        return None
    test = table.frame(ScenarioTest)
    at = keeping.before_place(table, seat) if test.opening else middle_of(table).tray.centre
    return keeping.roll_of(table, seat, play_of(table).entrant(seat).dice, at, _DIE_SIZES[len(test.rollers)])


def rolled(table: DisconnectTable, seat: SeatId, dice: tuple[Die, ...]) -> Events:
    faces = keeping.faces_of(dice)
    return [ScenarioTestRolled(seat, faces), *peg(seat, count_successes(faces))]


def advance(table: DisconnectTable) -> Events:
    """Once all have rolled, those with a Success keep their dice."""
    if waiting_on(table):
        return []
    test = table.frame(ScenarioTest)
    rolls = {seat: table.felt.loose_dice(seat) for seat in test.rolled if seat in table.playing}
    kept = [seat for seat, dice in rolls.items() if count_successes(keeping.faces_of(dice))]
    if rolls and not kept and not test.opening:
        return [*keeping.sort_in_tray(table, list(rolls.values())), ScenarioTestEnded()]
    failed = clear_dice(die for die in keeping.tray_dice(table) if die.seat not in kept)
    return [*failed, *(PoolKept(seat, keeping.best_split(rolls[seat])) for seat in kept), ScenarioTestEnded()]


def evolve(table: DisconnectTable, event: ScenarioTestEvent) -> DisconnectTable:
    match event:
        case ScenarioTestBegan():
            table = table.pushed(ScenarioTest(event.rollers, event.opening))
            return table if event.opening else with_play(table, turn=event.rollers[0])
        case ScenarioTestRolled():
            return table.with_frame(ScenarioTest, rolled=(*table.frame(ScenarioTest).rolled, event.seat))
        case PoolKept():
            return with_entrant(table, event.seat, pool=event.pool)
        case ScenarioTestEnded():
            return table.popped()
        case _:
            assert_never(event)


PROCEDURE = Procedure(
    ScenarioTest,
    events=ScenarioTestEvent,
    waiting_on=waiting_on,
    evolve=evolve,
    advance=advance,
    owed_roll=owed_roll,
    rolled=rolled,
)
