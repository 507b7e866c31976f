"""Drawing the chips that move, and the rake."""

from collections.abc import Sequence

from game.art import chips
from game.felt.animation.flights import MovingChips, Rake
from game.felt.projection import Projection
from game.felt.render.pieces import ALOFT, Mover

_LEAST_TILT = 5
_RAKE_DEGREES = 5


def chip_movers(moving: Sequence[MovingChips], view: Projection) -> list[Mover]:
    movers = []
    for kinds, x, y, lift, seed, layer, shadow, tilt, heading, foot in moving:
        if tilt > _LEAST_TILT:
            piece = chips.tilted(kinds[0], view.scale, tilt, heading, lift)
        else:
            piece = chips.stack(kinds, view.scale, seed, lift)
        at = view.to_window((x, y))
        # Of chips on one spot, the higher is drawn later.
        depth = at[1] + ((foot or y) - y) * view.scale + layer * ALOFT + lift / 3
        movers.append(Mover(depth, piece.shadow.placed(at) if shadow else None, piece.body.placed(at)))
    return movers


def rake_mover(rake: Rake, now: float, view: Projection) -> Mover:
    blade, lift = rake.blade(now)
    piece = chips.rake(rake.half_width, round(rake.heading / _RAKE_DEGREES) * _RAKE_DEGREES, view.scale)
    at, raised = view.to_window(blade), view.to_window((blade.x, blade.y - lift))
    return Mover(ALOFT * 1.5, piece.shadow.placed(at), piece.body.placed(raised))
