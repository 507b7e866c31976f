"""Words on the cloth: the Stakes, the bank, and how each side stands."""

from engine.felt.pieces import Box, Point
from engine.prophets.intervention import Intervention
from engine.prophets.layout import lane
from engine.prophets.state import STAKES
from engine.prophets.traits import ShowingTraits
from engine.prophets.turn import Turn
from engine.records import SeatId
from game.art import palette
from game.felt.scene import Prop
from game.panels.context import Context
from game.panels.wording import name
from game.table.painting import painted
from game.table.pen import Pen


def captions(at: Context) -> list[Prop]:
    layout, stakes = at.table.felt.layout, at.table.count(STAKES)
    x, y = layout.home(STAKES)
    found = [
        _caption("stakes", (x, y + 41), 96, f"Stakes {stakes}" if stakes else "Stakes", 14),
        _caption("bank", (x, layout.rack.y - 10), 96, "Bank", 11),
    ]
    turn = at.table.find_frame(Turn)
    for seat in turn.sides if turn and turn.antagonist else ():
        where = lane(at.table, seat)[0], layout.tray.bottom - 16
        found.append(_caption(f"side:{seat}", where, 310, _standing(at, seat), 13))
    return found


def _standing(at: Context, seat: SeatId) -> str:
    turn, war = at.table.frame(Turn), at.table.find_frame(Intervention)
    words = [name(at, seat)]
    if war and war.leader == seat:
        words.append(f"bids {war.bid.total}")
    elif at.table.felt.dice or at.table.find_frame(ShowingTraits):
        words.append(turn.trait(seat).title())
    if turn.taken:
        own, against = turn.score
        words.append(f"{own} for the plan" if seat == turn.protagonist else f"{against} against")
    return " · ".join(words) if len(words) > 1 else ""


def _caption(key: str, centre: Point, width: int, text: str, size: int) -> Prop:
    box = Box(centre[0] - width // 2, centre[1] - 10, width, 20)

    def paint(pen: Pen) -> None:
        pen.text(text, box.centre, size, palette.GOLD, anchor="centre", width=box.width, bold=True)

    return painted(key, box, paint, text)
