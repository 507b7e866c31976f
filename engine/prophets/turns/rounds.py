"""A round: both sides throw and bump, and each 6 takes a chip from the Stakes."""

from itertools import zip_longest

from engine.chips import ChipsMoved, transfer
from engine.felt.pieces import Die
from engine.procedure import Events, OwedRoll, Procedure
from engine.prophets.bumps import NUMBER_OF_THE_BEST, Roll, cost_of_next_six, is_asked, rolled, sixes
from engine.prophets.layout import die_size, lane
from engine.prophets.options import RISING_TENSION
from engine.prophets.state import STAKES, ProphetsTable, prophet, rewards_pile
from engine.prophets.turn import Turn, completed
from engine.records import NOBODY, Event, SeatId

BLANKS_THROWN_BY_HAND = 2
DECISIVE_ROUND = 3
_MOST_EXTRA_DICE = 6


class Round(Roll, frozen=True, tag="round"):
    opposed = True


class RoundOpened(Event, frozen=True, tag="round-opened"):
    pass


class RoundSettled(Event, frozen=True, tag="round-settled"):
    narrator: SeatId
    """Nobody, if no chip was won."""
    taken: tuple[SeatId, ...]
    rest: int = 0
    """How many chips at the end of `taken` went to the leader of a decisive round, and not to a 6."""


def extra_dice(table: ProphetsTable) -> int:
    return min(table.frame(Turn).rounds, _MOST_EXTRA_DICE) if RISING_TENSION in table.options else 0


def is_decisive(table: ProphetsTable) -> bool:
    """Whether a side that leads after this round takes all that is left."""
    return RISING_TENSION in table.options and table.frame(Turn).rounds + 1 >= DECISIVE_ROUND


def leader(table: ProphetsTable) -> SeatId:
    """The side, if either, that has won more chips in this twist, counting the 6s on the felt."""
    turn = table.frame(Turn)
    won = [*turn.taken[turn.taken_before :], *(die.seat for die in winning_dice(table))]
    own, other = map(won.count, turn.sides)
    return NOBODY if own == other else turn.sides[other > own]


def leaders_rest(table: ProphetsTable) -> int:
    """The chips that no 6 takes, and that would go to the leader as the dice lie."""
    return table.count(STAKES) - len(winning_dice(table)) if is_decisive(table) and leader(table) else 0


def dice_of(table: ProphetsTable, seat: SeatId) -> int:
    return prophet(table, seat).dice(table.frame(Turn).trait(seat)) + extra_dice(table)


def winning_dice(table: ProphetsTable) -> list[Die]:
    """The 6s that would take a chip as the dice lie, the narrator's first."""
    # The sort is stable, so on equal 6s the Protagonist stays first.
    first, second = sorted((sixes(table, side) for side in table.frame(Turn).sides), key=len, reverse=True)
    in_alternation = [die for pair in zip_longest(first, second) for die in pair if die]
    return in_alternation[: table.count(STAKES)]


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    roll = table.frame(Round)
    return roll.to_throw or tuple(s for s in roll.rollers if is_asked(table, s, _useful_cost(table, s)))


def owed_roll(table: ProphetsTable, seat: SeatId) -> OwedRoll | None:
    if seat not in table.frame(Round).to_throw:
        return None
    turn = table.frame(Turn)
    return OwedRoll(
        dice_of(table, seat),
        lane(table, seat),
        size=die_size(sum(dice_of(table, side) for side in turn.sides)),
        automatic=turn.blanks >= BLANKS_THROWN_BY_HAND,
    )


def advance(table: ProphetsTable) -> Events:
    if waiting_on(table):
        return []
    winning, ahead, rest = winning_dice(table), leader(table), leaders_rest(table)
    taken = (*(die.seat for die in winning), *[ahead] * rest)
    return [
        *(ChipsMoved(STAKES, rewards_pile(die.seat), 1, die=die.id) for die in winning),
        *transfer(STAKES, rewards_pile(ahead), rest),
        RoundSettled(taken[0] if taken else NOBODY, taken, rest),
    ]


def evolve(table: ProphetsTable, event: RoundOpened | RoundSettled) -> ProphetsTable:
    turn = table.frame(Turn)
    if isinstance(event, RoundOpened):
        return table.pushed(Round(turn.sides))
    table = table.with_frame(Turn, rounds=turn.rounds + 1)
    if event.narrator == NOBODY:
        return completed(table, "blank", blanks=turn.blanks + 1)
    return completed(table, "round", blanks=0, narrator=event.narrator, taken=turn.taken + event.taken)


def _useful_cost(table: ProphetsTable, seat: SeatId) -> int | None:
    """A side that already takes every chip has nothing to bump for, but ascension."""
    sweeps = sum(die.seat == seat for die in winning_dice(table)) == table.count(STAKES)
    return None if sweeps and dice_of(table, seat) < NUMBER_OF_THE_BEST else cost_of_next_six(table, seat)


PROCEDURE = Procedure(
    Round,
    events=RoundOpened | RoundSettled,
    waiting_on=waiting_on,
    evolve=evolve,
    advance=advance,
    owed_roll=owed_roll,
    rolled=rolled,
)
