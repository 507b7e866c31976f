"""The refresh step: Rewards go back to Plot, and the Protagonist's Commandments may be judged.

The table waits only for players with something new to decide. So that nobody loses by that, a refresh
stays open until the next plan is stated.
"""

from typing import assert_never

from engine.chips import BANK, transfer
from engine.dice import clear_dice
from engine.procedure import Events, Procedure
from engine.prophets.acts import is_last_turn
from engine.prophets.options import COMMANDMENTS_BITE, SECOND_WIND
from engine.prophets.questions import OnCommandment, QuestionRaised
from engine.prophets.sheet import COMMANDMENTS
from engine.prophets.state import (
    ProphetsFrame,
    ProphetsTable,
    player_problem,
    players,
    plot,
    plot_pile,
    present_players,
    prophet,
    rewards,
    rewards_pile,
    with_prophet,
    with_score,
)
from engine.prophets.turn import Turn, completed, facts_bought
from engine.prophets.turns.plan import Planning, next_protagonist
from engine.records import Command, Count, Event, Refusal, SeatId

_NO_MORE = "You can move no more Rewards until the next turn ends."


class Refreshing(ProphetsFrame, frozen=True, tag="refreshing"):
    calm = True
    done: tuple[SeatId, ...] = ()
    claimed: bool = False


class Refresh(Command, frozen=True, tag="refresh"):
    """Move so many Rewards to Plot."""

    timing = "free"
    count: Count
    done: bool = True


class ClaimCommandment(Command, frozen=True, tag="claim-commandment"):
    commandment: Count
    kept: bool


class RefreshOpened(Event, frozen=True, tag="refresh-opened"):
    pass


class Refreshed(Event, frozen=True, tag="refreshed"):
    seat: SeatId
    count: int
    done: bool


class CommandmentJudged(Event, frozen=True, tag="commandment-judged"):
    seat: SeatId
    commandment: int
    kept: bool
    upheld: bool


class RefreshClosed(Event, frozen=True, tag="refresh-closed"):
    pass


RefreshEvent = RefreshOpened | Refreshed | CommandmentJudged | RefreshClosed


def begin(table: ProphetsTable) -> Events:
    return [*clear_dice(table.felt.dice), RefreshOpened()]


def is_open(table: ProphetsTable) -> bool:
    """At the refresh step, and between turns. Gifts are made then too."""
    return isinstance(table.top, Refreshing | Planning)


def most_refreshed(table: ProphetsTable, seat: SeatId) -> int:
    return min(prophet(table, seat).may_refresh, rewards(table, seat))


def may_claim(table: ProphetsTable) -> bool:
    unclaimed = isinstance(table.top, Refreshing) and not table.top.claimed
    return unclaimed and COMMANDMENTS_BITE in table.options and table.frame(Turn).twists > 0


def judgement(claim: OnCommandment, upheld: bool) -> Events:
    reward = transfer(BANK, rewards_pile(claim.protagonist), 1) if upheld and claim.kept else []
    return [CommandmentJudged(claim.protagonist, claim.commandment, claim.kept, upheld), *reward]


def waiting_on(table: ProphetsTable) -> list[SeatId]:
    undone = (seat for seat in present_players(table) if seat not in table.frame(Refreshing).done)
    return [
        seat
        for seat in undone
        if may_claim(table) or facts_bought(table, seat) or _has_a_new_choice(table, seat)
    ]


def check_refresh(table: ProphetsTable, seat: SeatId, command: Refresh) -> Refusal | None:
    if problem := player_problem(table, seat):
        return problem
    if not is_open(table):
        return "Rewards go back to Plot only at the end of a turn."
    if command.count > rewards(table, seat):
        return "You do not have that many Rewards."
    if command.count > (allowed := prophet(table, seat).may_refresh):
        return f"Your Prophecy lets you move only {allowed} more now." if allowed else _NO_MORE
    awaited = isinstance(table.top, Refreshing) and seat in waiting_on(table)
    return None if command.count or (command.done and awaited) else "Move at least one chip."


def decide_refresh(table: ProphetsTable, seat: SeatId, command: Refresh) -> Events:
    moved = transfer(rewards_pile(seat), plot_pile(seat), command.count)
    return [*moved, Refreshed(seat, command.count, command.done)]


def check_claim(table: ProphetsTable, seat: SeatId, command: ClaimCommandment) -> Refusal | None:
    if not may_claim(table):
        return "One claim is allowed after a twisted turn, with Commandments bite on."
    unknown = command.commandment >= COMMANDMENTS
    return player_problem(table, seat) or ("Name one of the three Commandments." if unknown else None)


def decide_claim(table: ProphetsTable, seat: SeatId, command: ClaimCommandment) -> Events:
    return [
        QuestionRaised(OnCommandment(seat, table.frame(Turn).protagonist, command.commandment, command.kept))
    ]


def advance(table: ProphetsTable) -> Events:
    return [] if waiting_on(table) else [RefreshClosed()]


def evolve(table: ProphetsTable, event: RefreshEvent) -> ProphetsTable:
    match event:
        case RefreshOpened():
            for seat in players(table):
                table = with_prophet(table, seat, may_refresh=prophet(table, seat).prophecy.current)
            return table.pushed(Refreshing())
        case Refreshed():
            return _refreshed(table, event)
        case CommandmentJudged(seat=seat):
            if event.upheld and not event.kept:
                table = with_score(
                    table, seat, "wrath", current=max(prophet(table, seat).wrath.current - 1, 0)
                )
            return table.with_frame(Refreshing, claimed=True)
        case RefreshClosed():
            return completed(table, "refresh")
        case _:
            assert_never(event)


def _has_a_new_choice(table: ProphetsTable, seat: SeatId) -> bool:
    if not most_refreshed(table, seat) or is_last_turn(table):
        return False
    stranded = not plot(table, seat) and SECOND_WIND not in table.options
    must_pass = stranded and seat == next_protagonist(table, table.frame(Turn).protagonist)
    return must_pass or prophet(table, seat).content_with != (plot(table, seat), rewards(table, seat))


def _refreshed(table: ProphetsTable, event: Refreshed) -> ProphetsTable:
    seat = event.seat
    table = with_prophet(table, seat, may_refresh=prophet(table, seat).may_refresh - event.count)
    if event.done or not most_refreshed(table, seat):
        stopped_by_cap = event.count and not prophet(table, seat).may_refresh
        held = plot(table, seat), rewards(table, seat)
        table = with_prophet(table, seat, content_with=None if stopped_by_cap else held)
    if event.done and isinstance(table.top, Refreshing):
        table = table.with_frame(Refreshing, done=(*table.top.done, seat))
    return table


MOVING = Procedure(commands=Refresh, check=check_refresh, decide=decide_refresh)
PROCEDURE = Procedure(
    Refreshing, ClaimCommandment, RefreshEvent, waiting_on, check_claim, decide_claim, evolve, advance
)
