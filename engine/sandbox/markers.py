"""Markers, such as a dealer's button or whose turn it is. Each lies at one player's place."""

from engine.procedure import Events, Procedure
from engine.records import NOBODY, Command, Count, Event, Refusal, SeatId
from engine.sandbox.dice import released
from engine.sandbox.state import SandboxTable


class PassMarker(Command, frozen=True, tag="pass-marker"):
    """Give a marker to `target`, or to the next player. Kept dice are let go, as when dice are handed on."""

    marker: str
    target: Count = 0


class MarkerPassed(Event, frozen=True, tag="marker-passed"):
    marker: str
    target: SeatId


def marker_holder(table: SandboxTable, marker: str) -> SeatId:
    """The first player has a marker that nobody else at the table was given."""
    seat = table.rules.markers.get(marker, NOBODY)
    return seat if seat in table.playing else next(iter(table.playing), NOBODY)


def next_holder(table: SandboxTable, marker: str) -> SeatId:
    seat = marker_holder(table, marker)
    return next(iter(table.after(seat)), seat)


def check(table: SandboxTable, seat: SeatId, command: PassMarker) -> Refusal | None:
    markers = table.rules.setup.markers
    if command.marker not in markers:
        return f"The markers are: {', '.join(markers) or 'none'}."
    return None if command.target in (NOBODY, *table.playing) else "That player is no longer at the table."


def decide(table: SandboxTable, seat: SeatId, command: PassMarker) -> Events:
    return [
        *released(table),
        MarkerPassed(command.marker, command.target or next_holder(table, command.marker)),
    ]


def evolve(table: SandboxTable, event: MarkerPassed) -> SandboxTable:
    return table.with_rules(markers={**table.rules.markers, event.marker: event.target}, throws=0)


PROCEDURE = Procedure(commands=PassMarker, events=MarkerPassed, check=check, decide=decide, evolve=evolve)
