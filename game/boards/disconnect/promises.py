"""The chip at a place that stands for a promised share of the Kitty."""

from functools import partial

from engine.disconnect.scenario.promises import open_offers
from engine.disconnect.state import KITTY
from engine.felt.layout import Place
from engine.felt.pieces import Box
from engine.text import counted
from game.art.chips import chip_icon
from game.boards.disconnect.inks import BRIGHT, FAINT_LINE, LINE, NAVY
from game.boards.painter import FeltPen, painted
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.disconnect.scenario.promises import OFFER_PROP, answer_dialog
from game.prompts.wording import name


def props(at: Context, place: Place) -> list[Prop]:
    """A chip by a player's Experience stands for what they are offered, or else are promised."""
    play = at.table.rules.play
    offers = [offer for offer in open_offers(at.table) if offer.taker == place.seat]
    promised = (
        [share for share in play.promises if share.taker == place.seat] if play and not play.over else []
    )
    shares = offers[:1] or promised
    if not shares:
        return []
    box, text = Box(place.box.right - 68, place.box.y + 27, 60, 26), f"{sum(each.chips for each in shares)}"
    look = f"{text}?" if offers else text, bool(offers)
    verb = "offers" if offers else "promises"
    label = "; ".join(f"{name(at, each.giver)} {verb} {counted(each.chips, 'chip')}" for each in shares)
    chip = partial(painted, f"{OFFER_PROP}{place.seat}", box, partial(_paint, *look), look, label=label)
    if offers and place.seat in at.seats:
        return [
            chip(on_tap=partial(at.open_dialog, partial(answer_dialog, offers[0])), dragged_by=place.seat)
        ]
    return [chip()]


def _paint(text: str, offered: bool, pen: FeltPen) -> None:
    box = pen.box
    pen.plate(box, (*BRIGHT, 235) if offered else (0, 0, 0, 90), LINE if offered else FAINT_LINE, radius=13)
    pen.sprite(chip_icon(KITTY, 11, pen.scale), (box.x + 13, box.centre[1]))
    pen.text(text, (box.x + 40, box.centre[1]), 13, NAVY if offered else BRIGHT, anchor="centre", bold=True)
