"""A story of one to three acts. Each act is a game session in which every player has one turn."""

from engine.procedure import Events, Procedure
from engine.prophets.ending import Ending
from engine.prophets.options import act_count
from engine.prophets.state import ProphetsTable, players
from engine.prophets.turn import Turn
from engine.records import Event, SeatId

# Rough figures for people who talk their turns through. A bot's turn is over in seconds.
MINUTES_TO_SET_UP = 5
_MINUTES_A_TURN = 4
_MINUTES_A_BOTS_TURN = 1
_MINUTES_A_BREAK = 2
_MINUTES_FOR_THE_FINALE = 3


class FinaleReached(Event, frozen=True, tag="finale-reached"):
    pass


def yet_to_play(table: ProphetsTable) -> list[SeatId]:
    """Whose turn in this act has not ended."""
    return [seat for seat in players(table) if seat not in table.rules.had_turn]


def is_act_over(table: ProphetsTable) -> bool:
    return bool(act_count(table.options) and table.rules.had_turn and not yet_to_play(table))


def is_last_turn(table: ProphetsTable) -> bool:
    """Whether the turn being played ends an act."""
    return bool(act_count(table.options)) and set(yet_to_play(table)) <= {table.frame(Turn).protagonist}


def is_last_act(table: ProphetsTable) -> bool:
    return 0 < act_count(table.options) <= table.rules.session


def minutes_of_play(table: ProphetsTable, acts: int) -> int:
    """Roughly how long a story of so many acts takes the players now seated, from its first turn."""
    return _rounded(_minutes(table, table.playing * acts, acts - 1))


def progress_text(table: ProphetsTable) -> str:
    """For example "Act 1 of 2 · turn 3 of 4 · about 20 min left". Empty without acts."""
    rules, cast = table.rules, players(table)
    if not (act_count(table.options) and rules.session):
        return ""
    if table.find_frame(Ending):
        return "The finale"
    acts = max(act_count(table.options), rules.session + (not rules.in_session))
    to_play, later = yet_to_play(table) if rules.in_session else [], acts - rules.session
    left = f"about {_rounded(_minutes(table, (*to_play, *cast * later), later))} min left"
    if not rules.in_session:
        return f"Break after act {rules.session} of {acts} · {left}"
    turn = min(len(cast) - len(to_play) + 1, len(cast))
    return f"Act {rules.session} of {acts} · turn {turn} of {len(cast)} · {left}"


def advance(table: ProphetsTable) -> Events:
    rules = table.rules
    between_turns = table.top is None and rules.in_session and not (rules.finish_agreed or rules.finale_told)
    return [FinaleReached()] if between_turns and is_last_act(table) and is_act_over(table) else []


def evolve(table: ProphetsTable, event: FinaleReached) -> ProphetsTable:
    return table.with_rules(finish_agreed=True, finale_told=True)


def _minutes(table: ProphetsTable, turns: tuple[SeatId, ...], breaks: int) -> int:
    play = sum(_MINUTES_A_BOTS_TURN if table.seat(seat).bot else _MINUTES_A_TURN for seat in turns)
    return play + breaks * _MINUTES_A_BREAK + _MINUTES_FOR_THE_FINALE


def _rounded(minutes: int) -> int:
    return max(5 * round(minutes / 5), 5)


PROCEDURE = Procedure(events=FinaleReached, evolve=evolve, advance=advance)
