"""Opening a game session, and knowing when it is over."""

from msgspec.structs import replace

from engine.chips import BANK, transfer
from engine.procedure import Events, Procedure
from engine.prophets.acts import is_act_over
from engine.prophets.options import HUNGRY_PROPHECY, act_count
from engine.prophets.state import ProphetsTable, ProphetState, Score, players, plot, plot_pile, prophet
from engine.records import Event


class SessionOpened(Event, frozen=True, tag="session-opened"):
    number: int


def begin(table: ProphetsTable) -> Events:
    events: list[Event] = [SessionOpened(table.rules.session + 1)]
    for seat in players(table):
        short = _prophecy(table, prophet(table, seat)).current - plot(table, seat)
        events += transfer(BANK, plot_pile(seat), max(short, 0))
        events += transfer(plot_pile(seat), BANK, max(-short, 0))
    return events


def is_over(table: ProphetsTable) -> bool:
    if act_count(table.options):
        return is_act_over(table)
    return table.rules.break_agreed or all(seat in table.rules.idle for seat in players(table))


def evolve(table: ProphetsTable, event: SessionOpened) -> ProphetsTable:
    fresh = tuple(
        replace(each, prophecy=_prophecy(table, each), intervened=False, may_refresh=0, content_with=None)
        for each in table.rules.characters
    )
    return table.with_rules(
        characters=fresh,
        session=event.number,
        in_session=True,
        session_began=table.rules.chapter,
        idle=(),
        finish_declined=False,
        had_turn=(),
        finale_told=False,
        break_offered=False,
    )


def _prophecy(table: ProphetsTable, character: ProphetState) -> Score:
    """A Prophecy left hungry is whole again once that option is switched off."""
    score = character.prophecy
    return score if HUNGRY_PROPHECY in table.options else Score(score.maximum, score.maximum)


PROCEDURE = Procedure(events=SessionOpened, evolve=evolve)
