"""What a Dark Prophets bot works out before it spends a chip."""

from fractions import Fraction
from functools import cache

from engine.odds import chance_of_sixes
from engine.prophets.state import ROLLED_TRAITS, ProphetsTable, ProphetState, present_players, prophet
from engine.records import SeatId


def best_dice(character: ProphetState) -> int:
    return character.dice(character.best_trait)


@cache
def chance_to_lead(own: int, other: int) -> Fraction:
    """The chance of more 6s than the other side in a round that is not blank, a tie counting as half."""

    def exactly(dice: int, sixes: int) -> Fraction:
        return chance_of_sixes(dice, sixes) - chance_of_sixes(dice, sixes + 1)

    ahead = sum((exactly(other, n) * chance_of_sixes(own, n + 1) for n in range(other + 1)), Fraction())
    level = sum((exactly(other, n) * exactly(own, n) for n in range(1, other + 1)), Fraction())
    return (ahead + level / 2) / chance_of_sixes(own + other)


def edge(table: ProphetsTable, seat: SeatId, opponent: SeatId) -> Fraction:
    return chance_to_lead(best_dice(prophet(table, seat)), best_dice(prophet(table, opponent)))


def edge_over_the_table(table: ProphetsTable, seat: SeatId) -> Fraction:
    edges = [edge(table, seat, other) for other in present_players(table) if other != seat]
    return sum(edges, Fraction()) / len(edges) if edges else Fraction(1)


def upkeep(character: ProphetState) -> int:
    """The Rewards that a full refill costs at the break."""
    return sum(character.score(trait).maximum for trait in ROLLED_TRAITS)
