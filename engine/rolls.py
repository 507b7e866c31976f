"""Deal the dice that a seat must throw, check its throw, and report the result to the rules."""

from collections.abc import Callable
from dataclasses import replace as changed
from functools import reduce

from msgspec.structs import replace

from engine import spilling
from engine.dice import MOST_THROWN, DiceThrown, LandDice, Throw, TypedRoll, clear_dice, deal_dice
from engine.dice_looks import look_of
from engine.felt.pieces import DIE_SIZE, Die, Spill
from engine.games import active_procedures, game_of
from engine.handling import moving_problem
from engine.procedure import Events, OwedRoll, Procedure
from engine.records import NOBODY, Refusal, SeatId
from engine.state import AnyTable
from engine.throwing.throw import ThrowRequest

_GENTLE_SPEED = 520


def owed_roll(table: AnyTable, seat: SeatId) -> OwedRoll | None:
    for procedure in active_procedures(table):
        if roll := procedure.owed_roll(table, seat):
            player = table.seat(seat)
            automatic = roll.automatic or not player.present or "auto-throw" in player.habits
            return changed(roll, colour=look_of(table, seat), automatic=automatic)
    return None


def plain_throw(table: AnyTable, seat: SeatId, dice: tuple[int, ...] = ()) -> Throw:
    """A throw without a flick, as by a key or a bot: from where the dice lie, towards open felt."""
    if game_of(table).free_play:
        dice = dice or tuple(die.id for die in dice_to_throw(table))
    return _gentle_throw(table, _dice(table, seat, dice), dice)


def dice_to_throw(table: AnyTable) -> list[Die]:
    """In free play, the dice that go if none are named: those in no cup and not kept, or all once all are."""
    dice = [die for die in table.felt.dice if not die.cup]
    return [die for die in dice if not die.kept] or dice


def _gentle_throw(table: AnyTable, held: tuple[Die, ...], dice: tuple[int, ...] = ()) -> Throw:
    tray = table.felt.layout.dice_room
    x, y = tray.centre
    if held:
        x, y = sum(die.x for die in held) // len(held), sum(die.y for die in held) // len(held)
    # With a ring in the middle, each side keeps to its own lane by throwing at its own end of the tray.
    ring = table.felt.layout.ring
    outwards = ring is not None and tray.holds((ring.x, ring.y))
    rightwards = (x > tray.centre[0]) == outwards
    if outwards:
        x = tray.centre[0] + (170 if rightwards else -170)
    return Throw(x, y, _GENTLE_SPEED if rightwards else -_GENTLE_SPEED, tray.centre[1] - y, dice)


def throw_request(table: AnyTable, seat: SeatId, throw: Throw, draw: Callable[[int], int]) -> ThrowRequest:
    """Draw the faces of a throw that has passed its check. `draw(n)` is uniform on 0 to n - 1."""
    felt, held = table.felt, _dice(table, seat, throw.dice)
    gone = set(held)
    if isinstance(throw, TypedRoll):
        typed = game_of(table).typed_rolls
        held, gone = typed.dice(table, seat, throw.notation), set(typed.replaced(table, seat))
        throw = throw if throw.vx or throw.vy else _gentle_throw(table, held)
    dice = tuple(_in_the_air(die, seat, draw(die.sides) + 1) for die in held)
    felt = replace(felt, dice=tuple(die for die in felt.dice if die not in gone))
    return ThrowRequest.on(felt, dice, throw.x, throw.y, throw.vx, throw.vy, draw(2**31))


def landing(throw: Throw, dice: tuple[Die, ...], spills: tuple[Spill, ...] = ()) -> LandDice:
    """The host's answer to a throw, once its dice have stopped."""
    return LandDice(dice, throw.notation if isinstance(throw, TypedRoll) else "", spills)


def check(table: AnyTable, seat: SeatId, command: Throw | LandDice) -> Refusal | None:
    ids = command.dice if isinstance(command, Throw) else tuple(die.id for die in command.dice)
    if not game_of(table).free_play:
        if table.find_seat(seat) is None or owed_roll(table, seat) is None:
            return "You have no roll to make now."
        owed = sorted(die.id for die in table.felt.loose_dice(seat))
        return None if isinstance(command, Throw) or sorted(ids) == owed else "Those dice have been cleared."
    if seat not in table.playing:
        return "Only seated players can throw."
    if isinstance(command, LandDice) and command.notation:
        return None
    if len(ids) > MOST_THROWN:
        return f"A throw is at most {MOST_THROWN} dice."
    if not ids or len(_dice(table, seat, ids)) != len(ids):
        return "Pick up some dice that are on the felt."
    return next(filter(None, (moving_problem(table, seat, die) for die in _dice(table, seat, ids))), None)


def decide(table: AnyTable, seat: SeatId, command: Throw | LandDice) -> Events:
    if isinstance(command, Throw):
        raise TypeError("a Throw becomes a move only once it has its faces: see throw_request")
    # The chips go first, or they would be moved out from under dice that have pushed them away.
    knocked = spilling.spilled(table.felt, command.spills)
    return [*knocked, *_landed(reduce(spilling.evolve, knocked, table), seat, command)]


def _landed(table: AnyTable, seat: SeatId, command: LandDice) -> Events:
    if command.notation:
        # Other pieces may have taken these ids while the throw was worked out.
        dice = tuple(replace(die, id=table.felt.next_id + index) for index, die in enumerate(command.dice))
        typed = game_of(table).typed_rolls
        gone = clear_dice(typed.replaced(table, seat))
        return [*gone, DiceThrown(seat, dice), *typed.rolled(table, seat, dice, command.notation)]
    free = game_of(table).free_play
    owing = next(each for each in active_procedures(table) if free or each.owed_roll(table, seat))
    return [DiceThrown(seat, command.dice), *owing.rolled(table, seat, command.dice)]


def advance(table: AnyTable) -> Events:
    """Lay out the dice of each owed roll, unless the right ones lie there already."""
    for seat in () if game_of(table).free_play else table.seats:
        roll, loose = owed_roll(table, seat.id), table.felt.loose_dice(seat.id)
        if roll and [(die.size, die.colour) for die in loose] != [(roll.size, roll.colour)] * roll.count:
            return clear_dice(loose) or [deal_dice(table.felt, seat.id, roll)]
    return []


def _in_the_air(die: Die, seat: SeatId, face: int) -> Die:
    """A thrown die is no longer kept, nor in a cup, beside which dice are smaller."""
    return replace(die, seat=seat, face=face, kept=False, cup=NOBODY, size=DIE_SIZE if die.cup else die.size)


def _dice(table: AnyTable, seat: SeatId, ids: tuple[int, ...]) -> tuple[Die, ...]:
    if game_of(table).free_play:
        return tuple(die for die in table.felt.dice if die.id in ids)
    return table.felt.loose_dice(seat)


PROCEDURE = Procedure(commands=Throw | LandDice, check=check, decide=decide)
