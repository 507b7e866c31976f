"""Throws at a free table: which dice go, typed rolls, and counting the result."""

from engine.dice import TypedRoll
from engine.dice_looks import look_of
from engine.felt.pieces import Die
from engine.procedure import Events, Procedure, TypedRolls
from engine.records import Event, Refusal, SeatId
from engine.sandbox.dice import open_dice, room_problem
from engine.sandbox.notation import notation_problem, parse, total_of
from engine.sandbox.setup import MOST_ROLLS
from engine.sandbox.state import Result, SandboxTable


class ThrowCounted(Event, frozen=True, tag="throw-counted"):
    seat: SeatId
    faces: tuple[int, ...]
    result: Result | None = None
    """Without one, the faces are those of plain six-sided dice."""


def offered_rolls(table: SandboxTable, most: int = MOST_ROLLS) -> list[str]:
    """The setup's own rolls, which stay where they are, and then the recent ones. Two of those always fit."""
    own = list(dict.fromkeys(str(parse(roll)) for roll in table.rules.setup.rolls))
    recent = [roll for roll in table.rules.recent_rolls if roll not in own]
    return [*own[: most - len(recent[:2])], *recent][:most]


def check(table: SandboxTable, seat: SeatId, command: TypedRoll) -> Refusal | None:
    if problem := notation_problem(command.notation):
        return problem
    return room_problem(table, len(parse(command.notation).kinds) - len(replaced_dice(table, seat)))


def replaced_dice(table: SandboxTable, seat: SeatId) -> list[Die]:
    return [
        die for die in open_dice(table) if die.id in table.rules.typed_dice.get(seat, ()) and not die.kept
    ]


def typed_dice(table: SandboxTable, seat: SeatId, notation: str) -> tuple[Die, ...]:
    """New dice for a typed roll, at the thrower's side of the felt."""
    layout = table.felt.layout
    x, y = layout.tray.inset(60).clamp((layout.place(seat) or layout.tray).centre)
    return tuple(
        Die(table.felt.next_id + index, seat, x, y, 1, colour=look_of(table, seat), kind=kind)
        for index, kind in enumerate(parse(notation).kinds)
    )


def rolled(table: SandboxTable, seat: SeatId, dice: tuple[Die, ...], notation: str = "") -> Events:
    faces = tuple(die.face for die in dice)
    if notation:
        roll = parse(notation)
        total, dropped = roll.counted(dice)
        return [ThrowCounted(seat, faces, Result(seat, dice, total, str(roll), dropped))]
    kept = [die for die in open_dice(table) if die.kept and die.id not in {each.id for each in dice}]
    return [ThrowCounted(seat, faces, Result(seat, (*dice, *kept), total_of([*dice, *kept])))]


def evolve(table: SandboxTable, event: ThrowCounted) -> SandboxTable:
    plain = tuple(Die(0, event.seat, 0, 0, face) for face in event.faces)
    result, rules = event.result or Result(event.seat, plain, sum(event.faces)), table.rules
    if result.notation:
        recent = rules.recent_rolls
        # A roll that is thrown again stays where it is, so that its button does not move.
        recent = recent if result.notation in recent else (result.notation, *recent)[:MOST_ROLLS]
        typed = {**rules.typed_dice, event.seat: tuple(die.id for die in result.dice)}
        table = table.with_rules(recent_rolls=recent, typed_dice=typed)
    return table.with_rules(result=result, throws=1 + rules.throws * (rules.seat == event.seat))


TYPED_ROLLS = TypedRolls(typed_dice, replaced_dice, rolled)
PROCEDURE = Procedure(commands=TypedRoll, events=ThrowCounted, check=check, evolve=evolve, rolled=rolled)
