"""The cold colours of what is printed on the cloth."""

from game.art.palette import RGB, RGBA, STEEL

BRIGHT: RGB = (232, 240, 248)
DIM: RGB = (150, 172, 192)
NAVY: RGB = (22, 34, 52)
WELL: RGBA = (0, 0, 0, 70)
FAINT_LINE: RGBA = (*STEEL, 60)
LINE: RGBA = (*STEEL, 170)
