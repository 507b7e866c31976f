"""The dice that a player is gathering for a test."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.dice_looks import look_of
from engine.disconnect.roles import agent_of
from engine.disconnect.scenario.skill_tests import BASE_DICE
from engine.disconnect.state import Skill, play_of, rating
from engine.felt.pieces import Box
from engine.records import NOBODY, SeatId
from game.art.dice import die_icon
from game.boards.disconnect.inks import BRIGHT, DIM, FAINT_LINE, LINE, WELL
from game.boards.painter import FeltPen, painted
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.disconnect.scenario.dossier import HAND_PROP, hand_box

_PITCH, _GAP = 32, 22
_EMPTY_SLOT = 112


@dataclass(frozen=True)
class _Look:
    heading: str
    colour: str
    groups: tuple[tuple[str, int], ...]
    wants_a_card: bool


def hand_prop(
    at: Context,
    seat: SeatId,
    skill: Skill,
    aspect: int,
    heading: str,
    on_tap: Callable[[], object] | None = None,
    *,
    movable: bool = False,
) -> Prop:
    play = play_of(at.table)
    card = play.aspect(aspect)
    groups = (
        ("Always", BASE_DICE),
        (skill.title(), rating(agent_of(at.table, seat), skill)),
        ("Aspect", card.dice(seat) if card else 0),
    )
    wants_a_card = card is None and bool(play.fresh_aspects(seat))
    look = _Look(heading, look_of(at.table, seat), tuple(g for g in groups if g[1]), wants_a_card)
    label, mover = "Your hand" if on_tap else "", seat if movable else NOBODY
    paint = partial(_paint, look)
    return painted(HAND_PROP, hand_box(at), paint, look, label=label, on_tap=on_tap, dragged_by=mover)


def _paint(look: _Look, pen: FeltPen) -> None:
    box = pen.box
    pen.plate(box, WELL, LINE, radius=10)
    top = box.centre[0], box.y + 11
    pen.text(look.heading, top, 14, BRIGHT, anchor="centre", width=box.width - 16, bold=True)
    widths = [_PITCH * count for _, count in look.groups] + [_EMPTY_SLOT] * look.wants_a_card
    left = box.centre[0] - (sum(widths) + _GAP * (len(widths) - 1)) // 2
    for label, count in look.groups:
        for index in range(count):
            pen.sprite(
                die_icon(index + 1, 25, look.colour, pen.scale), (left + _PITCH * (index + 0.5), box.y + 37)
            )
        pen.text(label, (left + _PITCH * count / 2, box.y + 61), 11, DIM, anchor="centre")
        left += _PITCH * count + _GAP
    if look.wants_a_card:
        slot = Box(left, box.y + 23, _EMPTY_SLOT, 29)
        pen.plate(slot, None, FAINT_LINE, radius=4)
        pen.text("Drop a card here", slot.centre, 11.5, DIM, anchor="centre", italic=True)
        pen.text("Aspect", (slot.centre[0], box.y + 61), 11, DIM, anchor="centre")
