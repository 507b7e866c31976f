"""The tutorial's steps for throwing and bumping."""

from engine.dice_looks import look_of
from engine.prophets.bumps import Bump, FinishBumping, cost_of_next_six, nearest_to_six, sixes
from engine.prophets.payment import plot_first, rewards_first
from engine.prophets.state import STAKES, chips
from engine.prophets.turns.rounds import Round
from engine.records import SeatId
from engine.rolls import owed_roll, plain_throw
from engine.table import waiting_on
from engine.text import counted
from game.tutorial.step import ScriptedMove, Step, StepChoice, StepContext, at_once

_SIXES_WIN = "Every 6 wins a red chip from the ring, which turns to gold."
WATCHING = Step("Come on, 6s!", _SIXES_WIN, "Throw")
_MOST_BUMPS = 2
"""Among friends, so that one of them does not hold the screen."""
_RIVALS_RESERVE = 4
"""The chips that the rival keeps, for a plan of its own and a loan."""


def throwing(now: StepContext, roll: Round) -> Step:
    table, people = now.table, [seat for seat in roll.to_throw if seat != now.rival]
    if all(owed.automatic for seat in roll.to_throw if (owed := owed_roll(table, seat))):
        return Step("Still no 6, so the dice throw themselves", _SIXES_WIN)
    if not people:
        return WATCHING  # The host throws for the rival.
    if now.turn.blanks:
        words = "no 6s at all. Throw again!"
    elif now.turn.taken:
        words = f"{counted(table.count(STAKES), 'chip')} left to win. Throw again!"
    else:
        words = "fling your dice!"
    choices = tuple(
        StepChoice(_for(now, seat, people, "Throw for me", "throw"), seat, plain_throw(table, seat))
        for seat in people
    )
    middle = table.felt.layout.tray.centre
    die = min(table.felt.loose_dice(people[0]), key=lambda die: abs(die.x - middle[0]))
    fling = (die.x, die.y), (die.x + (280 if die.x < middle[0] else -280), middle[1] - 70)
    line = _SIXES_WIN
    if now.rival not in now.turn.sides:
        whose = (f"{now.god(side)} has the {look_of(table, side)} dice" for side in now.turn.sides)
        line = f"{', and '.join(whose)}. Every 6 wins a chip."
    return Step(now.order(people, words), line, "Throw", choices, gesture=fling, topic="round")


def bumping(now: StepContext) -> Step:
    awaited = waiting_on(now.table)
    people = [seat for seat in awaited if seat != now.rival]
    if asked := [seat for seat in people if _has_cause_to_bump(now, seat)]:
        return _offer_bumps(now, asked)
    if people:
        return at_once(people[0], FinishBumping())
    die = nearest_to_six(now.table, now.rival)
    blank = not any(sixes(now.table, side) for side in now.turn.sides)
    if blank and die and die.face == 5 and chips(now.table, now.rival) > _RIVALS_RESERVE:
        bump = ScriptedMove(now.rival, Bump(die.id, rewards_first(now.table, now.rival, 1)), 1.8)
        return Step(
            f"{now.name(now.rival)} bumps a 5 up to a 6", "The chip that pays for it goes to you.", move=bump
        )
    return Step(move=ScriptedMove(now.rival, FinishBumping(), 0.4))


def _has_cause_to_bump(now: StepContext, seat: SeatId) -> bool:
    """Once the lesson is learnt, a roll that has its 6 is simply kept."""
    if now.in_company and now.progress.bumps[seat] >= _MOST_BUMPS:
        return cost_of_next_six(now.table, seat) == 1 and seat not in now.progress.made_a_six
    return seat not in now.progress.made_a_six or not sixes(now.table, seat)


def _offer_bumps(now: StepContext, seats: list[SeatId]) -> Step:
    table, choices = now.table, []
    best = {seat: die for seat in seats if (die := nearest_to_six(table, seat))}
    for seat, die in best.items():
        bump = Bump(die.id, plot_first(table, seat, 1))
        choices.append(StepChoice(_for(now, seat, seats, "Bump for me", "bump"), seat, bump))
        choices.append(
            StepChoice(_for(now, seat, seats, "Keep my roll", "keep"), seat, FinishBumping(), "decline")
        )
    first, die = seats[0], best[seats[0]]
    if len(seats) > 1:
        words, line = "drop a chip on a die to bump it", "Each chip adds 1, and goes to your opponent."
    else:
        words = f"drop a chip on your {die.face} to make it a {die.face + 1}"
        more = cost_of_next_six(table, first) or 0
        cost = f"With {more} chips it would be a 6. They go" if more > 1 else "Only 6s win. The chip goes"
        line = f"{cost} to your opponent."
    gesture = now.chip_at(first, now.handiest_kind(first)), (die.x, die.y)
    return Step(now.order(seats, words), line, "Bump", tuple(choices), gesture, topic="bump")


def _for(now: StepContext, seat: SeatId, seats: list[SeatId], alone: str, verb: str) -> str:
    return alone if len(seats) == 1 else f"{now.god(seat)}: {verb}"
