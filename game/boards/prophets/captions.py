"""Marks on the cloth: the Stakes, the bank, how each side stands, its 6s, and a vote to come."""

from engine.felt.layout import Layout
from engine.felt.pieces import Box, Die, Point
from engine.prophets.break_time.breaks import Break
from engine.prophets.bumps import Roll
from engine.prophets.layout import lane
from engine.prophets.state import STAKES
from engine.prophets.turn import Turn
from engine.prophets.turns.intervention import Intervention
from engine.prophets.turns.traits import ShowingTraits
from engine.records import SeatId
from game.art import ink, palette
from game.boards.painter import FeltPen, painted
from game.boards.prophets.cards import STAGE
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prophets.gestures import around
from game.prompts.prophets.votes.vote import vote_to_come
from game.prompts.wording import shortened

_LONGEST_NAME = 12
_HALO_REACH = 16


def captions(at: Context) -> list[Prop]:
    layout, stakes = at.table.felt.layout, at.table.count(STAKES)
    x = layout.home(STAKES)[0]
    found = [
        _stakes(layout, stakes),
        _caption("bank", (x, layout.rack.y - 6), 96, "Bank", 11),
    ]
    turn = at.table.find_frame(Turn)
    for seat in turn.sides if turn and turn.antagonist else ():
        where = lane(at.table, seat)[0], layout.tray.bottom - 16
        found.append(_caption(f"side:{seat}", where, 310, _standing(at, seat), 13))
    if agenda := at.table.rules.agenda:
        found.append(_caption("agenda", (x, STAGE.bottom - 10), 940, vote_to_come(at, agenda[0]), 13))
    return [*found, *map(_halo, _scoring_sixes(at))]


def _stakes(layout: Layout, count: int) -> Prop:
    box, text = layout.ring.caption if layout.ring else layout.rack, f"Stakes {count}" if count else "Stakes"

    def paint(pen: FeltPen) -> None:
        pen.plate(box, (8, 30, 22, 235), (*palette.GOLD, 200), radius=10)
        pen.text(text, box.centre, 14, palette.GOLD, anchor="centre", width=box.width, bold=True)

    return painted("stakes", box, paint, text)


def _scoring_sixes(at: Context) -> list[Die]:
    """Dice that have yet to be thrown show any face, and a try at advancing is not about 6s."""
    roll, break_ = at.table.find_frame(Roll), at.table.find_frame(Break)
    if break_ and break_.attempts:
        return []
    return [die for die in at.table.felt.dice if die.face == 6 and not (roll and die.seat in roll.to_throw)]


def _halo(die: Die) -> Prop:
    centre, radius = (die.x, die.y - die.size // 8), die.size * 7 // 10

    def paint(pen: FeltPen) -> None:
        pen.sprite(ink.disc(radius, pen.scale, (*palette.GOLD, 70)), centre)
        pen.sprite(ink.glow_circle(radius, pen.scale), centre)

    return painted(f"six:{die.id}", around(centre, radius + _HALO_REACH), paint, centre)


def _standing(at: Context, seat: SeatId) -> str:
    turn, war = at.table.frame(Turn), at.table.find_frame(Intervention)
    words = [shortened(at.table.name(seat), _LONGEST_NAME)]
    if war and war.leader == seat:
        words.append(f"bids {war.bid.total}")
    elif at.table.felt.dice or at.table.find_frame(ShowingTraits):
        words.append(turn.trait(seat).title())
    if turn.taken:
        allies = turn.score[1] - turn.taken.count(seat) if seat == turn.antagonist else 0
        words.append(f"won {turn.taken.count(seat)}" + (f", others {allies}" if allies else ""))
    return " · ".join(words) if len(words) > 1 else ""


def _caption(key: str, centre: Point, width: int, text: str, size: int) -> Prop:
    box = Box(centre[0] - width // 2, centre[1] - 10, width, 20)

    def paint(pen: FeltPen) -> None:
        pen.text(text, box.centre, size, palette.GOLD, anchor="centre", width=box.width, bold=True)

    return painted(key, box, paint, text)
