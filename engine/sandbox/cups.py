"""Dice cups. Shaking draws nothing, a peek draws and seals the faces, and lifting shows them to all."""

from math import ceil
from typing import assert_never

from msgspec.structs import replace

from engine.dice import DiceLaid, DiceRevealed
from engine.felt.pieces import Die
from engine.procedure import Events, Procedure
from engine.records import NOBODY, Command, Count, Event, Refusal, SeatId
from engine.sandbox.dice import taking_problem
from engine.sandbox.layout import cup_dice_box
from engine.sandbox.setup import MOST_IN_CUP
from engine.sandbox.state import SandboxTable
from engine.secrets import Draw, Known, Secret, SecretRules, drawn_secret

_LARGEST_DIE = 38


class PutInCup(Command, frozen=True, tag="put-in-cup"):
    dice: tuple[Count, ...]


class ShakeCup(Command, frozen=True, tag="shake-cup"):
    """Shake one's cup and set it down over its dice."""


class Peek(Command, frozen=True, tag="peek"):
    """Look under one's cup. The host answers it with `SealFaces`."""


class LiftCup(Command, frozen=True, tag="lift-cup"):
    """Lift one's own cup, or that of a `target` who is away. The host answers it with `RevealFaces`."""

    target: Count = 0


class SealFaces(Command, frozen=True, tag="seal-faces"):
    host_only = True
    seal: bytes


class RevealFaces(Command, frozen=True, tag="reveal-faces"):
    host_only = True
    target: Count
    secret: Secret


class CupShaken(Event, frozen=True, tag="cup-shaken"):
    seat: SeatId


class CupPeeked(Event, frozen=True, tag="cup-peeked"):
    final = True
    seat: SeatId
    seal: bytes


class CupLifted(Event, frozen=True, tag="cup-lifted"):
    """With the salt and the faces just revealed, anyone can check the seal of the peek."""

    seat: SeatId
    target: SeatId
    salt: bytes


class CupRolledAgain(Event, frozen=True, tag="cup-rolled-again"):
    """Neither the host nor the cup's holder had the sealed faces any more."""

    seat: SeatId


CupCommand = PutInCup | ShakeCup | Peek | LiftCup | SealFaces | RevealFaces
CupEvent = CupShaken | CupPeeked | CupLifted | CupRolledAgain


def cup_dice(table: SandboxTable, seat: SeatId) -> list[Die]:
    """In the order of a secret's values."""
    return sorted((die for die in table.felt.dice if die.cup == seat), key=lambda die: die.id)


def is_down(table: SandboxTable, seat: SeatId) -> bool:
    return any(die.covered for die in cup_dice(table, seat))


def laid_by_cup(table: SandboxTable, seat: SeatId, dice: list[Die]) -> list[Event]:
    """Set these dice out beside the seat's cup, unless they lie so already."""
    place = table.felt.layout.place(seat)
    if not (dice and place):
        return []
    box = cup_dice_box(table.rules.setup, place)

    def pitch_for(columns: int) -> int:
        return min(box.width // columns, box.height // ceil(len(dice) / columns), _LARGEST_DIE * 4 // 3)

    # Of the grids with the largest dice, the one with the fewest rows, and those as even as can be.
    rows = ceil(len(dice) / max(range(len(dice), 0, -1), key=pitch_for))
    columns = ceil(len(dice) / rows)
    pitch = pitch_for(columns)
    left, top = box.x + pitch // 2, box.centre[1] - (rows - 1) * pitch // 2 + pitch // 8
    laid = [
        replace(die, x=left + n % columns * pitch, y=top + n // columns * pitch, size=pitch * 3 // 4)
        for n, die in enumerate(replace(die, seat=seat, cup=seat, yaw=0, kept=False) for die in dice)
    ]
    return [] if all(die in table.felt.dice for die in laid) else [DiceLaid(tuple(laid))]


def check(table: SandboxTable, seat: SeatId, command: CupCommand) -> Refusal | None:
    if not table.rules.setup.cup or seat not in table.playing:
        return "This table has no cups."
    target = command.target or seat if isinstance(command, LiftCup | RevealFaces) else seat
    dice = cup_dice(table, target)
    match command:
        case PutInCup() if is_down(table, seat):
            return "Lift your cup first."
        case PutInCup() if len({*command.dice, *(die.id for die in dice)}) > MOST_IN_CUP:
            return f"A cup holds at most {MOST_IN_CUP} dice."
        case PutInCup():
            return taking_problem(table, seat, command.dice)
        case ShakeCup():
            return None if dice else "Your cup is empty: drop some dice into it."
    if not is_down(table, target):
        return "Shake your cup first." if target == seat else "That cup is not covering anything."
    if target != seat and not table.seat(target).away:
        return f"Only {table.name(target)} can lift that cup, unless they are away."
    if isinstance(command, RevealFaces) and len(command.secret.values) != len(dice):
        return "Those are not this cup’s dice."
    return None


def decide(table: SandboxTable, seat: SeatId, command: CupCommand) -> Events:
    match command:
        case PutInCup():
            dice = [die for die in table.felt.dice if die.cup == seat or die.id in command.dice]
            return laid_by_cup(table, seat, sorted(dice, key=lambda die: die.id))
        case ShakeCup():
            return [CupShaken(seat)]
        case SealFaces():
            return [*_rolled_again(table, seat, command.seal), CupPeeked(seat, command.seal)]
        case RevealFaces(target=target, secret=secret):
            faces = zip(cup_dice(table, target), secret.values, strict=True)
            shown = DiceRevealed(target, tuple(replace(die, face=face, covered=False) for die, face in faces))
            return [*_rolled_again(table, target, secret.seal), shown, CupLifted(seat, target, secret.salt)]
        case Peek() | LiftCup():
            raise TypeError("a peek or a lift becomes a move only once it has its secret: see resolve")
        case _:
            assert_never(command)


def evolve(table: SandboxTable, event: CupEvent) -> SandboxTable:
    rules = table.rules
    cup = event.target if isinstance(event, CupLifted) else event.seat
    others = {seat: seal for seat, seal in rules.seals.items() if seat != cup}
    match event:
        case CupShaken():
            dice = tuple(replace(d, face=0, covered=True) if d.cup == cup else d for d in table.felt.dice)
            return replace(table, felt=replace(table.felt, dice=dice)).with_rules(seals=others, lifted=())
        case CupPeeked():
            return table.with_rules(seals={**others, cup: event.seal})
        case CupLifted():
            return table.with_rules(seals=others, lifted=(*rules.lifted, cup), result=None)
        case CupRolledAgain():
            return table
        case _:
            assert_never(event)


def seals(table: SandboxTable) -> dict[bytes, SeatId]:
    return {seal: seat for seat, seal in table.rules.seals.items() if is_down(table, seat)}


def whose(seat: SeatId, command: Command) -> SeatId:
    if isinstance(command, LiftCup):
        return command.target or seat
    return seat if isinstance(command, Peek) else NOBODY


def resolve(
    table: SandboxTable, cup: SeatId, command: Peek | LiftCup, known: Known, draw: Draw
) -> tuple[Command, Secret]:
    sides = [die.sides for die in cup_dice(table, cup)]
    secret = known.get(table.rules.seals.get(cup, b"")) or drawn_secret(sides, draw)
    return SealFaces(secret.seal) if isinstance(command, Peek) else RevealFaces(cup, secret), secret


def unveil(table: SandboxTable, known: Known) -> SandboxTable:
    faces = {
        die.id: face
        for seal, seat in seals(table).items()
        if seal in known
        for die, face in zip(cup_dice(table, seat), known[seal].values, strict=False)
    }
    dice = tuple(replace(die, face=faces[die.id]) if die.id in faces else die for die in table.felt.dice)
    return replace(table, felt=replace(table.felt, dice=dice)) if faces else table


def _rolled_again(table: SandboxTable, seat: SeatId, seal: bytes) -> list[Event]:
    return [] if table.rules.seals.get(seat, seal) == seal else [CupRolledAgain(seat)]


SECRETS = SecretRules(seals, whose, resolve, unveil)
PROCEDURE = Procedure(commands=CupCommand, events=CupEvent, check=check, decide=decide, evolve=evolve)
