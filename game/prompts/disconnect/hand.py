"""Where the dice for a test are gathered. A card dropped there adds its own."""

from engine.disconnect.layout import middle_of
from engine.disconnect.state import play_of
from engine.felt.pieces import Box
from game.prompts.context import Context
from game.prompts.disconnect.dossier import AspectChoice, card_number
from game.prompts.targets import Lift, Target

KEY = "hand"


def hand_box(at: Context) -> Box:
    tray = middle_of(at.table).tray
    return Box(tray.centre[0] - 210, tray.bottom - 106, 420, 100)


def card_targets(at: Context, picking: AspectChoice, lift: Lift) -> list[Target]:
    aspect, place = play_of(at.table).aspect(card_number(lift.prop)), at.table.felt.layout.place(picking.seat)
    if aspect is None:
        return []
    boxes = filter(None, (hand_box(at), place))
    return [
        Target(box, f"Exploit it: +{aspect.rating}", lambda _: picking.pick(aspect.number)) for box in boxes
    ]
