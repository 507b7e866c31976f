"""Winning a Scenario or the Mission: the Kitty is paid out, and the winner narrates the end."""

from typing import assert_never

from engine.chips import BANK, transfer
from engine.disconnect.roles import still_in
from engine.disconnect.state import KITTY, DisconnectTable, Share, experience_of, play_of, with_play
from engine.procedure import Events, Procedure
from engine.records import NOBODY, Command, Event, Frame, Refusal, SeatId


class NarratingEnding(Frame, frozen=True, tag="ending"):
    winner: SeatId
    mission: bool


class NarrateEnding(Command, frozen=True, tag="narrate-ending"):
    text: str = ""


class ScenarioWon(Event, frozen=True, tag="scenario-won"):
    """The winner is nobody if every Agent was out."""

    winner: SeatId
    mission: bool
    paid: tuple[Share, ...]
    kept: int


class EndingNarrated(Event, frozen=True, tag="ending-narrated"):
    text: str


class EndingSkipped(Event, frozen=True, tag="ending-skipped"):
    pass


WinningEvent = ScenarioWon | EndingNarrated | EndingSkipped


def win_scenario(table: DisconnectTable) -> Events:
    """The last Agent left wins. If several are left and all have left the table, the largest Pool does."""
    play = play_of(table)
    winner = max(still_in(table), key=lambda seat: len(play.entrant(seat).pool), default=NOBODY)
    return win(table, winner, mission=False)


def waiting_on(table: DisconnectTable) -> list[SeatId]:
    return [table.frame(NarratingEnding).winner]


def check(table: DisconnectTable, seat: SeatId, command: NarrateEnding) -> Refusal | None:
    winner = table.frame(NarratingEnding).winner
    return None if seat == winner else f"{table.name(winner)} won, and narrates the ending."


def decide(table: DisconnectTable, seat: SeatId, command: NarrateEnding) -> Events:
    return [EndingNarrated(command.text)]


def advance(table: DisconnectTable) -> Events:
    winner = table.frame(NarratingEnding).winner
    if winner not in table.present:
        return [EndingSkipped()]
    return [EndingNarrated("")] if table.speaks(winner) else []


def evolve(table: DisconnectTable, event: WinningEvent) -> DisconnectTable:
    match event:
        case ScenarioWon():
            table = with_play(table, over=True, offers=()).pushed(
                NarratingEnding(event.winner, event.mission)
            )
            table = table.with_rules(winner=event.winner, sharers=tuple(share.taker for share in event.paid))
            return table.with_rules(champion=event.winner, underway=False) if event.mission else table
        case EndingNarrated() | EndingSkipped():
            return table.popped()
        case _:
            assert_never(event)


def win(table: DisconnectTable, winner: SeatId, *, mission: bool) -> Events:
    """Promises are paid oldest first, until the Kitty is empty."""
    left, paid = table.count(KITTY), []
    for promise in play_of(table).promises:
        if promise.giver == winner and promise.taker in table.playing and left:
            paid.append(Share(winner, promise.taker, min(promise.chips, left)))
            left -= paid[-1].chips
    shares = [event for share in paid for event in transfer(KITTY, experience_of(share.taker), share.chips)]
    rest = transfer(KITTY, experience_of(winner) if winner in table.playing else BANK, left)
    return [ScenarioWon(winner, mission, tuple(paid), left), *shares, *rest]


PROCEDURE = Procedure(
    NarratingEnding, NarrateEnding, WinningEvent, waiting_on, check, decide, evolve, advance
)
