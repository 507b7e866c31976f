"""The cold colours of what is printed on the cloth."""

from game.art.palette import STEEL, Rgba
from game.colours import Rgb

BRIGHT: Rgb = (232, 240, 248)
DIM: Rgb = (150, 172, 192)
NAVY: Rgb = (22, 34, 52)
WELL: Rgba = (0, 0, 0, 70)
FAINT_LINE: Rgba = (*STEEL, 60)
LINE: Rgba = (*STEEL, 170)
