"""A small sheet in a side's dice lane, for proposing the trait that it rolls."""

from functools import partial

from engine.felt.pieces import Box
from engine.prophets.layout import lane
from engine.prophets.state import ROLLED_TRAITS, RolledTrait, prophet
from engine.records import SeatId
from game.panels.context import Context
from game.panels.prophets.drafts import Drafts
from game.panels.prophets.wording import dice_odds, shortened
from game.widgets import Button, Column, Node, Text

_KEYS = {"wrath": "g", "career": "c"}


def chosen_trait(at: Context, drafts: Drafts, seat: SeatId) -> RolledTrait:
    return drafts.get(("trait", seat), prophet(at.table, seat).best_trait)


def lane_box(at: Context, seat: SeatId) -> Box:
    x, _ = lane(at.table, seat)
    tray = at.table.felt.layout.tray
    return Box(x - 170, tray.y, 340, tray.height)


def trait_sheet(at: Context, drafts: Drafts, seat: SeatId, extra: Node | None = None) -> Node:
    character, chosen = prophet(at.table, seat), chosen_trait(at, drafts, seat)
    sources = {"wrath": character.sheet.god, "career": character.sheet.career}
    buttons = [
        Button(
            f"{trait.title()}: {shortened(sources[trait], 21)}",
            partial(drafts.set, ("trait", seat), trait),
            selected=trait == chosen,
            detail=dice_odds(character.dice(trait)),
            hotkey=_KEYS[trait],
            key=f"{seat}:{trait}",
        )
        for trait in ROLLED_TRAITS
    ]
    return Column([Text("You will roll", "label", "dim", align="centre"), *buttons, extra], gap=6)
