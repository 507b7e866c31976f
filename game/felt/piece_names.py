"""The text that describes a piece, shown on hover and on keyboard focus."""

from collections import Counter
from collections.abc import Sequence

from engine.chips import kind_of, owner_of
from engine.dice_looks import look_name
from engine.felt.pieces import Die, Stack
from engine.games import game_of
from engine.state import AnyTable

_NAMES = {"xp": "Experience"}


def describe(table: AnyTable, piece: Stack | Die) -> str:
    if isinstance(piece, Die):
        kind = {"d6": "die", "dF": "Fate die"}.get(piece.kind, piece.kind)
        return f"{look_name(piece.colour)} {kind} showing {piece.label}"
    return describe_chips(table, piece.chips)


def describe_chips(table: AnyTable, chips: Sequence[str]) -> str:
    counts, owner = Counter(map(kind_of, chips)), owner_of(chips[0])
    if game_of(table).free_play:
        text = ", ".join(f"{count} {kind}" for kind, count in counts.items())
        text += " chip" if len(chips) == 1 else " chips"
        text += f", worth {worth:,}" if (worth := table.felt.worth(chips)) else ""
    else:
        kind = kind_of(chips[0])
        name = "Reward" if (kind, len(chips)) == ("rewards", 1) else _NAMES.get(kind, kind.capitalize())
        text = f"{len(chips)} {name}" if owner else f"{len(chips)} in the {name}"
    return f"{table.name(owner)}: {text}" if owner else text


def cutting_hint(stack: Stack, cut: int) -> str:
    """What the pointer would do where it is."""
    if cut == 1:
        return f"Tap to {'spin' if stack.count == 1 else 'riffle'} · double-tap to restack"
    return "Slide it, and push other stacks" if cut == stack.count else f"Take the top {cut}"
