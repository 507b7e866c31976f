"""Waiting for Prophets: at the start, after an ascension, or when too few are left."""

from engine.procedure import Events, Procedure
from engine.prophets.state import ProphetsFrame, ProphetsTable, players, present_players
from engine.records import Event, SeatId


class Casting(ProphetsFrame, frozen=True, tag="casting"):
    pass


class CastingOpened(Event, frozen=True, tag="casting-opened"):
    pass


class CastingClosed(Event, frozen=True, tag="casting-closed"):
    pass


def is_needed(table: ProphetsTable) -> bool:
    """A latecomer who is still making a Prophet holds nobody up, but a player whose own ascended does."""
    bereft = {each.seat for each in table.rules.characters if each.ascended}
    return _too_few(table) or any(seat in bereft for seat in _uncast(table, table.present))


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    """People have the first pick of the Gods."""
    uncast = _uncast(table, table.present) or (_uncast(table, table.playing) if _too_few(table) else ())
    return tuple(seat for seat in uncast if not table.seat(seat).bot) or uncast


def advance(table: ProphetsTable) -> Events:
    return [] if waiting_on(table) else [CastingClosed()]


def evolve(table: ProphetsTable, event: CastingOpened | CastingClosed) -> ProphetsTable:
    return table.pushed(Casting()) if isinstance(event, CastingOpened) else table.popped()


def _too_few(table: ProphetsTable) -> bool:
    return len(players(table)) < 2 or not present_players(table)


def _uncast(table: ProphetsTable, seats: tuple[SeatId, ...]) -> tuple[SeatId, ...]:
    cast = players(table)
    return tuple(seat for seat in seats if seat not in cast)


PROCEDURE = Procedure(
    Casting, events=CastingOpened | CastingClosed, waiting_on=waiting_on, evolve=evolve, advance=advance
)
