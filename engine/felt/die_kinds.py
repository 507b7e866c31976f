"""The kinds of die, and what each face counts for and shows. Their geometry is in `throwing.solids`."""

from typing import Literal, NamedTuple

DieKind = Literal["d4", "d6", "d8", "d10", "d%", "d12", "d20", "dF"]


class DieFace(NamedTuple):
    value: int
    label: str


def _numbered(sides: int) -> tuple[DieFace, ...]:
    return tuple(DieFace(number, str(number)) for number in range(1, sides + 1))


_MINUS, _BLANK, _PLUS = DieFace(-1, "−"), DieFace(0, "0"), DieFace(1, "+")
FACES: dict[DieKind, tuple[DieFace, ...]] = {
    "d4": _numbered(4),
    "d6": _numbered(6),
    "d8": _numbered(8),
    "d10": _numbered(10),
    "d%": tuple(DieFace(tens % 100, f"{tens % 100:02}") for tens in range(10, 101, 10)),
    "d12": _numbered(12),
    "d20": _numbered(20),
    "dF": (_MINUS, _MINUS, _BLANK, _BLANK, _PLUS, _PLUS),
}
"""Face 1 comes first. Saves store a face's number, so the order never changes."""
DIE_KINDS = tuple(FACES)
_HIDDEN = DieFace(0, "?")


def face_of(kind: DieKind, face: int) -> DieFace:
    """Face 0 is one that may not be seen."""
    return FACES[kind][face - 1] if 1 <= face <= len(FACES[kind]) else _HIDDEN
