"""Moving an amount between holders, with change from the rack where the chips do not come out even."""

from engine.chips import BANK, ChipsMoved
from engine.records import Event, Refusal, SeatId
from engine.sandbox.accounts import WorthMoved
from engine.sandbox.holders import holder_name, pile_of, worth, worth_of
from engine.sandbox.setup import MOST_CHIPS, Setup
from engine.sandbox.state import SandboxTable

Counts = dict[str, int]


def fewest_chips(setup: Setup, amount: int, below: int = 0) -> Counts:
    """The amount in the largest chips that fit, or in the largest that are worth less than `below`."""
    chips = {}
    for colour in reversed(setup.colours):
        if not below or setup.value(colour) < below:
            chips[colour], amount = divmod(amount, setup.value(colour))
    return chips


def moved(chips: Counts, source: str, target: str) -> list[Event]:
    return [ChipsMoved(pile_of(c, source), pile_of(c, target), count) for c, count in chips.items() if count]


def handed(table: SandboxTable, seat: SeatId, chips: Counts, source: str, target: str) -> list[Event]:
    """Move these very chips, and tell of it."""
    amount = worth_of(table, chips)
    return [*moved(chips, source, target), WorthMoved(seat, source, target, amount)] if amount else []


def paid(setup: Setup, seat: SeatId, held: Counts, amount: int, source: str, target: str) -> list[Event]:
    """Pay out of `held`, which is left as what remains. At most one chip is broken."""
    chips, owed = {}, amount
    for colour in reversed(setup.colours):
        chips[colour] = min(held[colour], owed // setup.value(colour))
        held[colour] -= chips[colour]
        owed -= chips[colour] * setup.value(colour)
    events = moved(chips, source, target)
    if owed:
        broken = next(colour for colour in setup.colours if held[colour])
        change = fewest_chips(setup, setup.value(broken) - owed)
        held[broken] -= 1
        held.update({colour: held[colour] + count for colour, count in change.items()})
        events += moved({broken: 1}, source, BANK) + moved(change, BANK, source)
        events += moved(fewest_chips(setup, owed), BANK, target)
    return [*events, WorthMoved(seat, source, target, amount)] if amount else []


def amount_problem(table: SandboxTable, amount: int, source: str) -> Refusal | None:
    setup = table.rules.setup
    smallest = setup.value(setup.colours[0])
    if amount < smallest or amount % smallest:
        if smallest == 1:
            return "Give an amount of at least 1."
        return f"The smallest chip is worth {smallest}: give a multiple of that."
    if source != BANK and amount > worth(table, source):
        name = holder_name(table, source)
        return f"{name[:1].upper()}{name[1:]} has only {worth(table, source):,}."
    return None


def crowding_problem(table: SandboxTable, events: list[Event]) -> Refusal | None:
    """Whether these events would take more chips from the rack than the felt holds."""
    moves = [event for event in events if isinstance(event, ChipsMoved)]
    more = sum(event.count * ((event.source == BANK) - (event.target == BANK)) for event in moves)
    if more > 0 and sum(table.chips.piles.values()) + more > MOST_CHIPS:
        return f"The felt holds at most {MOST_CHIPS} chips: return some to the rack, or change them up."
    return None
