"""A seat's chips and cup at a free table, and the dice that anyone may throw."""

from engine.records import SeatId
from engine.sandbox.cups import cup_dice, is_down
from engine.sandbox.dice import open_dice
from engine.sandbox.holders import holder_name, own_holder, pile_of
from game.prompts.context import Context
from game.prompts.hand import CupInHand, HandPieces
from game.prompts.sandbox.cups import is_showing
from game.prompts.sandbox.drafts import SandboxDrafts
from game.prompts.targets import Target
from game.prompts.wording import name


def piles(at: Context, seat: SeatId) -> tuple[tuple[str, str], ...]:
    """A seat's piles, each with the label that goes before its count, as in "25s: 4"."""
    setup, holder = at.table.rules.setup, own_holder(at.table, seat)
    return tuple((pile_of(colour, holder), f"{setup.value(colour):,}s:") for colour in setup.colours)


def hand(at: Context, drafts: SandboxDrafts, seat: SeatId) -> HandPieces:
    table, setup, layout = at.table, at.table.rules.setup, at.table.felt.layout
    down, showing = is_down(table, seat), is_showing(at, drafts, seat)
    in_cup = cup_dice(table, seat)
    pots = [Target(zone.box, f"Into {holder_name(table, zone.holder)}") for zone in layout.zones]
    others = [Target(each.box, f"To {name(at, each.seat)}") for each in layout.places if each.seat != seat]
    return HandPieces(
        [(pile, label) for pile, label in piles(at, seat) if table.count(pile)],
        [*(in_cup if showing or not down else ()), *open_dice(table)],
        CupInHand(down, showing, "Shake", "Peek" if down else "Shake") if in_cup else None,
        tap_verb="Keep",
        destinations=[*pots, *(others if setup.places else ())],
        over_the_edge=pots[-1] if pots else None,
    )
