"""How a Dark Prophets bot spends its chips."""

from fractions import Fraction
from functools import cache
from random import Random

from engine.odds import chance_of_sixes
from engine.prophets import bumps
from engine.prophets.break_time import advancement, feeding
from engine.prophets.options import SECOND_WIND
from engine.prophets.payment import plot_first, rewards_first
from engine.prophets.sheet import COMMANDMENTS
from engine.prophets.state import (
    ROLLED_TRAITS,
    STAKES,
    TRAITS,
    ProphetsTable,
    ProphetState,
    chips,
    players,
    plot,
    present_players,
    prophet,
    rewards,
)
from engine.prophets.turn import Turn
from engine.prophets.turns import auction, bid, call, intervention, refresh, rounds
from engine.prophets.votes.motions import is_stop_proposed
from engine.records import Command, SeatId
from engine.table import why_not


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


_LAPS_OF_REFRESHING = 2
"""After so many, a bot saves its Rewards for the break, which lets the game session run down."""


def opening_bid(table: ProphetsTable, seat: SeatId, random: Random) -> Command:
    ahead = table.frame(Turn).outcome == "reached"
    if bid.is_last_chip(table) and ahead and SECOND_WIND not in table.options:
        return bid.StopPlan()
    steps_left = len(table.frame(Turn).steps) - table.frame(Turn).twists
    bold = random.random() < edge_over_the_table(table, seat) and plot(table, seat) > steps_left
    return bid.PlaceBid(min(2 if bold else 1, bid.highest_bid(table, seat)))


def twist_or_pass(table: ProphetsTable, seat: SeatId, random: Random) -> Command:
    turn, offered = table.frame(Turn), table.frame(call.TwistCall).twisting
    spare = plot(table, seat) - turn.bid
    if call.sells_screen_time(table) and spare > 1 and seat not in turn.screen_time and random.random() < 0.2:
        return call.BuyScreenTime()
    # Plot is worth little at the break, so even an underdog twists; and a person's plan is never ignored.
    eagerness = 0.35 + float(edge(table, seat, turn.protagonist))
    if offered:
        eagerness /= 3
    elif not turn.twists and (SECOND_WIND in table.options or not table.seat(turn.protagonist).bot):
        eagerness = 1  # With Second wind, even a last chip comes back.
    elif table.seat(seat).bot and not all(table.seat(other).bot for other in call.waiting_on(table)):
        eagerness /= 2  # A person is still deciding, and should get the role more often than not.
    return call.OfferTwist() if spare >= 0 and random.random() < eagerness else call.PassTwist()


def raise_or_give_way(table: ProphetsTable, seat: SeatId, random: Random) -> Command:
    """A raise goes into the Stakes, of which the bot expects to win only its share."""
    turn, next_bid = table.frame(Turn), table.frame(auction.Auction).bid + 1
    expected = edge(table, seat, turn.protagonist) * (2 * turn.bid + next_bid)
    worth_it = expected >= (turn.bid + next_bid) * random.uniform(0.7, 1.2)
    return auction.Raise(next_bid) if worth_it and next_bid <= 2 else auction.GiveWay()


def intervention_opening(table: ProphetsTable, seat: SeatId, random: Random) -> Command | None:
    """Only with a bid that cannot be topped, and that costs less than the dice would."""
    rival = table.frame(Turn).antagonist
    price = max(intervention.lowest_bid(table), intervention.highest_bid(table, rival))
    opening = intervention.Intervene(plot_first(table, seat, price), random.randrange(COMMANDMENTS))
    gain = table.count(STAKES) * (1 - edge(table, seat, rival)) + 1
    return opening if price <= gain and random.random() < 0.5 and not why_not(table, seat, opening) else None


def invoke_or_concede(table: ProphetsTable, seat: SeatId, random: Random) -> Command:
    """Conceding collects the other side's bid, so raising is worth it only while the Stakes are greater."""
    price = intervention.lowest_bid(table)
    if table.count(STAKES) - price >= price - 1:
        return intervention.Invoke(plot_first(table, seat, price), random.randrange(COMMANDMENTS))
    return intervention.Concede()


def bump_or_keep(table: ProphetsTable, seat: SeatId, random: Random) -> Command:
    if isinstance(table.top, advancement.Advancement):
        (die,) = table.felt.loose_dice(seat)
        return bumps.Bump(die.id, rewards_first(table, seat, advancement.shortfall(table, seat)))
    nearest = bumps.nearest_to_six(table, seat)
    if nearest and _is_worth_a_six(table, seat, 6 - nearest.face, random):
        return bumps.Bump(nearest.id, plot_first(table, seat, 6 - nearest.face))
    return bumps.FinishBumping()


def refresh_step(table: ProphetsTable, seat: SeatId, random: Random) -> Command:
    early = table.rules.chapter - table.rules.session_began < _LAPS_OF_REFRESHING * len(players(table))
    spare = max(rewards(table, seat) - upkeep(prophet(table, seat)) - feeding.ADVANCE_COST, 0)
    wanted = max(2 - plot(table, seat), spare, 0) if early and not is_stop_proposed(table) else 0
    return refresh.Refresh(min(wanted, refresh.most_refreshed(table, seat)))


def feed(table: ProphetsTable, seat: SeatId, random: Random) -> Command:
    """A bot fills its best trait first, since that is the one it rolls, and raises the likeliest."""
    character = prophet(table, seat)
    lacking = feeding.lacking(table, seat)
    meal = feeding.even_meal if lacking <= rewards(table, seat) else feeding.best_meal
    if lacking:
        return feeding.Feed(meal(table, seat)) if meal(table, seat) else feeding.FinishFeeding()
    spare = rewards(table, seat) - feeding.ADVANCE_COST
    open_ = [trait for trait in TRAITS if not feeding.advance_problem(table, seat, trait)]
    likely = [trait for trait in open_ if character.score(trait).maximum - spare <= 3]
    if likely:
        return feeding.TryAdvance(max(likely, key=lambda trait: character.score(trait).maximum))
    return feeding.FinishFeeding()


def _is_worth_a_six(table: ProphetsTable, seat: SeatId, cost: int, random: Random) -> bool:
    own = len(bumps.sixes(table, seat))
    if cost > chips(table, seat):
        return False
    if own == bumps.NUMBER_OF_THE_BEST - 1:
        return True
    if not isinstance(table.top, rounds.Round):
        return plot(table, seat) - cost > own
    turn, stakes = table.frame(Turn), table.count(STAKES)
    other = len(bumps.sixes(table, turn.opponent(seat)))
    if own + other >= stakes and own > other:
        return False
    # One chip for one chip is a fair trade that wins the story. Two are paid only to catch up, from Plot.
    behind = turn.taken.count(seat) + own <= len(turn.taken) - turn.taken.count(seat) + other
    if cost == 1:
        return plot(table, seat) > 0 or behind
    return cost == 2 and behind and plot(table, seat) >= 2 and random.random() < 0.5
