"""The table's colours."""

from typing import NamedTuple

from engine.felt.pieces import CHIP_RADIUS
from game.colours import Mood, Rgb

Rgba = tuple[int, int, int, int]

GOLD: Rgb = (226, 190, 108)
STEEL: Rgb = (168, 198, 222)
PARCHMENT: Rgb = (234, 220, 184)
INK: Rgb = (44, 30, 22)
SHADOW: Rgb = (0, 5, 5)
WHITE: Rgb = (255, 255, 255)


class DieStyle(NamedTuple):
    body: Rgb
    pips: Rgb
    glow: float = 0.0
    """How much light seems to pass through the resin."""
    clear: bool = False
    """A casino die: sharp-edged and translucent, with its spots filled flush."""


DIE_STYLES = {
    "ivory": DieStyle((250, 242, 222), (30, 22, 24), 0.05),
    "crimson": DieStyle((192, 16, 36), (255, 248, 236), 0.4),
    "onyx": DieStyle((44, 42, 52), (250, 210, 116), 0.5),
    "sapphire": DieStyle((28, 84, 204), (255, 255, 255), 0.4),
    "amber": DieStyle((240, 158, 30), (44, 20, 8), 0.3),
    "violet": DieStyle((122, 54, 184), (255, 240, 200), 0.4),
    "jade": DieStyle((92, 204, 156), (8, 40, 30), 0.25),
    "silver": DieStyle((172, 182, 198), (16, 22, 44), 0.1),
    "casino-red": DieStyle((226, 14, 34), WHITE, 0.9, clear=True),
    "casino-green": DieStyle((0, 170, 90), WHITE, 0.9, clear=True),
    "casino-blue": DieStyle((22, 104, 240), WHITE, 0.9, clear=True),
    "casino-amber": DieStyle((244, 132, 10), WHITE, 0.9, clear=True),
}
DIE_COLOURS = tuple(DIE_STYLES)


class ChipStyle(NamedTuple):
    clay: Rgb
    spots: Rgb
    inlay: Rgb
    ink: Rgb
    sigil: str
    radius: int = CHIP_RADIUS
    """As drawn. Placing and physics keep to `CHIP_RADIUS`, so wider chips overlap where they touch."""


_BONE: Rgb = (240, 231, 208)
_GILT: Rgb = (240, 204, 116)
CHIP_STYLES = {
    "plot": ChipStyle((98, 48, 150), _BONE, (36, 18, 60), _GILT, "eye", 25),
    "rewards": ChipStyle((224, 170, 52), (74, 36, 20), (250, 238, 204), (126, 66, 12), "sun", 25),
    "stakes": ChipStyle((172, 26, 40), _GILT, (54, 10, 18), _GILT, "flame", 28),
    "kitty": ChipStyle((30, 138, 160), (228, 238, 244), (12, 34, 48), (190, 232, 244), "lattice"),
    "xp": ChipStyle((226, 112, 38), (34, 38, 50), (244, 238, 226), (150, 60, 14), "star"),
    "white": ChipStyle((230, 224, 208), (40, 80, 164), (248, 243, 230), (34, 64, 136), "moon"),
    "red": ChipStyle((182, 30, 38), _BONE, _BONE, (150, 20, 30), "heart"),
    "blue": ChipStyle((34, 80, 172), _BONE, _BONE, (24, 56, 132), "waves"),
    "green": ChipStyle((30, 134, 76), _BONE, _BONE, (16, 88, 50), "leaf"),
    "black": ChipStyle((40, 40, 47), _BONE, (20, 20, 25), _GILT, "key"),
    "purple": ChipStyle((102, 48, 146), _GILT, _BONE, (78, 32, 116), "crown"),
}
CHIP_KINDS = tuple(CHIP_STYLES)


def ink(mood: Mood) -> Rgb:
    """The colour of what is printed on the cloth."""
    return STEEL if mood == "corporate" else GOLD


def die_style(colour: str) -> DieStyle:
    # Names come from other machines and old saves, so an unknown one is drawn plainly.
    return DIE_STYLES.get(colour, DIE_STYLES["ivory"])


def chip_style(kind: str) -> ChipStyle:
    return CHIP_STYLES.get(kind, CHIP_STYLES["white"])
