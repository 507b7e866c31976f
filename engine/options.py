"""The table's options, which the lobby sets and a game's rules may change."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from engine.procedure import Option, Procedure
from engine.records import Event, Refusal
from engine.state import AnyTable


class OptionsSet(Event, frozen=True, tag="options-set"):
    options: tuple[str, ...]
    """The keys of all options that are now on."""


def options_problem(known: Sequence[Option], keys: Sequence[str]) -> Refusal | None:
    if not set(keys) <= {option.key for option in known}:
        return f"The options are: {', '.join(option.key for option in known) or 'none'}."
    for one, other in combinations((option for option in known if option.key in keys), 2):
        if one.group and one.group == other.group:
            return f"Choose “{one.title}” or “{other.title}”, not both."
    return None


def switched(known: Sequence[Option], keys: Sequence[str], key: str, on: bool) -> tuple[str, ...]:
    """The options with one switched. Switching it on puts out the others of its group."""
    group = next(option.group for option in known if option.key == key)
    ousted = {option.key for option in known if on and group and option.group == group} | {key}
    return (*(each for each in keys if each not in ousted), *([key] if on else []))


def evolve(table: AnyTable, event: OptionsSet) -> AnyTable:
    return replace(table, options=event.options)


PROCEDURE = Procedure(events=OptionsSet, evolve=evolve)
