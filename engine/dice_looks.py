"""Which dice each player throws. No two players have the same, so a die shows whose it is."""

from msgspec.structs import replace

from engine.procedure import Events, Procedure
from engine.records import Command, Event, Refusal, SeatId
from engine.seats import target_problem
from engine.state import AnyTable

RESIN_LOOKS = ("ivory", "crimson", "onyx", "sapphire", "amber", "violet", "jade", "silver")
"""In the order of the seats' colours."""
CASINO_LOOKS = ("casino-red", "casino-green", "casino-blue", "casino-amber")
LOOKS = RESIN_LOOKS + CASINO_LOOKS


class ChooseDice(Command, frozen=True, tag="choose-dice"):
    timing = "free"
    look: str


class DiceChosen(Event, frozen=True, tag="dice-chosen"):
    seat: SeatId
    look: str


def look_of(table: AnyTable, seat: SeatId) -> str:
    """What the player chose, or else the dice of their seat's colour, or else the first that nobody has."""
    player = table.find_seat(seat)
    if player is None or player.dice_look:
        return player.dice_look if player else LOOKS[0]
    seated = [each for each in table.seats if each.status != "left" or each is player]
    chosen = {each.dice_look for each in seated}
    usual = {each.id: RESIN_LOOKS[each.colour % len(RESIN_LOOKS)] for each in seated if not each.dice_look}
    if usual[seat] not in chosen:
        return usual[seat]
    displaced = [each for each, look in usual.items() if look in chosen]
    return [look for look in LOOKS if look not in chosen and look not in usual.values()][
        displaced.index(seat)
    ]


def look_name(look: str) -> str:
    return look.replace("-", " ").capitalize()


def check(table: AnyTable, seat: SeatId, command: ChooseDice) -> Refusal | None:
    if command.look not in LOOKS:
        return f"Choose one of these dice: {', '.join(LOOKS)}."
    for other in table.seats:
        # In the lobby a bot gives way.
        keeps = other.status != "left" and (table.started or not other.bot)
        if other.id != seat and keeps and look_of(table, other.id) == command.look:
            return f"{other.name} has those dice."
    return target_problem(table, seat)


def decide(table: AnyTable, seat: SeatId, command: ChooseDice) -> Events:
    # A player who was given spare dice keeps them, even if this frees the ones of their own colour.
    spare = [
        DiceChosen(other.id, look)
        for other in table.seats
        if other.id != seat
        and other.status != "left"
        and not other.dice_look
        and (table.started or not other.bot)
        if (look := look_of(table, other.id)) != RESIN_LOOKS[other.colour % len(RESIN_LOOKS)]
    ]
    return [*spare, DiceChosen(seat, command.look)]


def evolve(table: AnyTable, event: DiceChosen) -> AnyTable:
    old = event.seat, look_of(table, event.seat)
    dice = (replace(d, colour=event.look) if (d.seat, d.colour) == old else d for d in table.felt.dice)
    return replace(
        table.with_seat(event.seat, dice_look=event.look), felt=replace(table.felt, dice=tuple(dice))
    )


PROCEDURE = Procedure(commands=ChooseDice, events=DiceChosen, check=check, decide=decide, evolve=evolve)
