"""Whose chips are: a seat's, a pot's, the rack's or nobody's, and what each holder's are worth."""

from engine.chips import BANK, pile
from engine.felt.pieces import Point
from engine.records import NOBODY, SeatId
from engine.sandbox.state import SandboxTable

LOOSE = ""
MOST_SIDE_POTS = 5
_POT = "pot"


def pot_holder(number: int) -> str:
    """The main pot is number 0."""
    return f"{_POT}{number or ''}"


def pots(table: SandboxTable) -> tuple[int, ...]:
    return (0, *table.rules.side_pots) if table.rules.setup.pot else ()


def own_holder(table: SandboxTable, seat: SeatId) -> str:
    """Where a seat's chips go: to its place, if there are places."""
    return str(seat) if table.rules.setup.places else LOOSE


def seat_of(holder: str) -> SeatId:
    return int(holder) if holder.isdigit() else NOBODY


def holder_at(table: SandboxTable, point: Point) -> str:
    holder = table.felt.layout.holder_at(point) or LOOSE
    return LOOSE if seat_of(holder) and not table.rules.setup.places else holder


def pile_of(colour: str, holder: str) -> str:
    return BANK if holder == BANK else pile(colour, holder)


def counts(table: SandboxTable, holder: str) -> dict[str, int]:
    """How many chips of each colour, from the lowest value up."""
    return {colour: table.count(pile_of(colour, holder)) for colour in table.rules.setup.colours}


def worth(table: SandboxTable, holder: str) -> int:
    return worth_of(table, counts(table, holder))


def worth_of(table: SandboxTable, chips: dict[str, int]) -> int:
    return sum(table.rules.setup.value(colour) * count for colour, count in chips.items())


def holder_name(table: SandboxTable, holder: str) -> str:
    if seat := seat_of(holder):
        people = (table.find_seat(seat), *(each for each in table.rules.accounts if each.seat == seat))
        return next((each.name for each in people if each), "a player who left")
    names = {BANK: "the rack", LOOSE: "the felt", _POT: "the pot"}
    return names.get(holder) or f"side pot {holder.removeprefix(_POT)}"
