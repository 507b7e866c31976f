"""A small sheet in a side's dice lane, for proposing the trait that it rolls."""

from functools import partial

from engine.felt.pieces import FELT, Box
from engine.prophets.layout import lane
from engine.prophets.state import ROLLED_TRAITS, RolledTrait, prophet
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Grow, Node, Row, Text
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.wording import dice_odds
from game.prompts.wording import shortened

_BELOW_THE_STAGE = 24
TRAIT_KEYS = {"wrath": "g", "career": "c"}


def chosen_trait(at: Context, drafts: Drafts, seat: SeatId) -> RolledTrait:
    return drafts.get(("trait", seat), prophet(at.table, seat).best_trait)


def lane_box(at: Context, seat: SeatId) -> Box:
    x, _ = lane(at.table, seat)
    tray = at.table.felt.layout.tray
    if at.compact:  # Large text does not fit in a lane.
        return Box(tray.x, tray.y, tray.width, FELT.bottom - tray.y)
    return Box(x - 156, tray.y + _BELOW_THE_STAGE, 312, tray.height - _BELOW_THE_STAGE)


def trait_sheet(at: Context, drafts: Drafts, seat: SeatId, extra: Node | None = None) -> Node:
    character, chosen = prophet(at.table, seat), chosen_trait(at, drafts, seat)
    sources = {"wrath": character.sheet.god, "career": character.sheet.career}
    buttons = [
        Button(
            trait.title() if at.compact else f"{trait.title()}: {shortened(sources[trait], 20)}",
            partial(drafts.set, ("trait", seat), trait),
            selected=trait == chosen,
            detail=dice_odds(character.dice(trait)),
            hotkey=TRAIT_KEYS[trait],
            key=f"{seat}:{trait}",
        )
        for trait in ROLLED_TRAITS
    ]
    if at.compact:
        return Column([Row([Grow(button) for button in buttons], wrap=False, align="stretch"), extra], gap=4)
    return Column([Text("You will roll", "label", "dim", align="centre"), *buttons, extra], gap=6)
