"""Free play, the setup of a sandbox for which none was chosen. `SetOut` needs it, so it is no file."""

from engine.sandbox.setup import ChipGroup, DiceGroup, Setup

_STACKS = (
    ("black", 10, (92, 474)),
    ("green", 8, (140, 466)),
    ("red", 10, (188, 480)),
    ("purple", 4, (114, 540)),
    ("white", 6, (164, 548)),
    ("blue", 1, (228, 552)),
    ("blue", 10, (804, 478)),
    ("red", 7, (852, 464)),
    ("black", 9, (900, 476)),
    ("white", 5, (828, 546)),
    ("green", 3, (878, 540)),
    ("purple", 1, (762, 548)),
)
_DICE = (
    ("ivory", 5, 20, (396, 338)),
    ("crimson", 3, 65, (468, 306)),
    ("ivory", 6, 350, (540, 334)),
    ("ivory", 2, 40, (448, 396)),
    ("crimson", 4, 10, (522, 408)),
    ("crimson", 1, 305, (604, 378)),
)

FREE_PLAY = Setup(
    blurb="Chips and dice, to stack, flick and throw.",
    how=(
        "Drag a chip, or hold for the whole stack, and flick to toss it."
        " Hold a die to scoop up its colour, then shake and throw.",
        "Games has other setups. There you can also add places, a pot, cups, markers or a score pad"
        " to this table, and keep it as a setup of your own.",
    ),
    dice=tuple(DiceGroup("d6", 1, colour, at, face, turned) for colour, face, turned, at in _DICE),
    chips=tuple(ChipGroup(*stack) for stack in _STACKS),
)
