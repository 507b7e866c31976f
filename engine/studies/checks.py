"""Checks and report lines that the studies of all games share."""

from collections.abc import Mapping
from typing import Any

from engine.state import AnyTable


def chips_unaccounted(table: AnyTable) -> int:
    """How far the chips on the felt are from those that the bank has given out."""
    on_the_felt = sum(stack.count for stack in table.felt.stacks)
    return abs(table.chips.drawn - table.chips.returned - on_the_felt)


def summary(result: Mapping[str, Any], games: str = "games") -> list[str]:
    return [
        f"{result['finished']:,} of {result['games']:,} {games} finished, in {result['moves']:,} moves.",
        f"Chips made or lost: {result['chips_unaccounted']}.",
    ]
