"""The table's options, which the lobby sets and a game's rules may change."""

from msgspec.structs import replace

from engine.procedure import Procedure
from engine.records import Event
from engine.state import AnyTable


class OptionsSet(Event, frozen=True, tag="options-set"):
    options: tuple[str, ...]
    """The keys of all options that are now on."""


def evolve(table: AnyTable, event: OptionsSet) -> AnyTable:
    return replace(table, options=event.options)


PROCEDURE = Procedure(events=OptionsSet, evolve=evolve)
