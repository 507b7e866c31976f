"""The text that describes a piece, shown on hover and on keyboard focus."""

from engine.chips import kind_of, owner_of
from engine.dice_looks import look_name
from engine.felt.pieces import Die, Stack
from engine.state import AnyTable

_NAMES = {"xp": "Experience"}


def describe(table: AnyTable, piece: Stack | Die) -> str:
    if isinstance(piece, Die):
        kind = {"d6": "die", "dF": "Fate die"}.get(piece.kind, piece.kind)
        return f"{look_name(piece.colour)} {kind} showing {piece.label}"
    kind, owner = kind_of(piece.pile), owner_of(piece.pile)
    if piece.pile in table.felt.layout.shared:
        return f"{piece.count} {kind} {'chip' if piece.count == 1 else 'chips'}"
    name = _NAMES.get(kind, kind.capitalize())
    name = "Reward" if (kind, piece.count) == ("rewards", 1) else name
    return f"{table.name(owner)}: {piece.count} {name}" if owner else f"{piece.count} in the {name}"
