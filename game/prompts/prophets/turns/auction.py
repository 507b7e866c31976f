"""Bidding for the Antagonist's role."""

from engine.prophets.state import plot, plot_pile
from engine.prophets.turn import Turn
from engine.prophets.turns import auction
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.nodes import Node
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import amount_buttons, into_ring, pushed, ring_target, take_back
from game.prompts.targets import Lift, Target
from game.prompts.wording import does, told, waiting


def prompt(at: Context, drafts: Drafts) -> Prompt:
    sale, ante = at.table.frame(auction.Auction), at.table.frame(Turn).bid
    holder, asked = sale.rivals[:2]
    standing = f"Only one can twist, and {does(at, holder, 'have')} the role for {ante + sale.bid} Plot."
    rows = [Choices(asked, _controls(at, drafts, asked))] if asked in at.seats else []
    if holder in at.seats and not sale.bid:
        rows.append(Choices(holder, [at.button("Give way", holder, auction.GiveWay())]))
    if asked not in at.seats:
        return Prompt(f"{standing} {waiting(at)}", rows, "auction")
    tip = Tip("auction", "Only the winner pays, and it all goes into the Stakes.", into_ring(at, asked))
    return Prompt(
        f"{standing} {told(at, asked, 'push more into the ring, or give way.')}", rows, "auction", tip
    )


def targets(at: Context, lift: Lift) -> list[Target]:
    bidding = lift.seat in at.table.frame(auction.Auction).rivals and lift.pile == plot_pile(lift.seat)
    return [ring_target(at, "Raise")] if bidding else []


def witness(at: Context, event: auction.WayGiven) -> None:
    """The rules give way for a rival who cannot raise, who would otherwise never learn why."""
    turn = at.table.find_frame(Turn)
    if turn and event.seat in at.seats and plot(at.table, event.seat) <= turn.bid:
        at.notify(f"Only one can twist, and {does(at, event.seat, 'have')} no Plot to outbid a rival.")


def _controls(at: Context, drafts: Drafts, seat: SeatId) -> list[Node]:
    """Amounts are shown with the ante in them, since that is what lies in the ring."""
    ante = at.table.frame(Turn).bid
    totals = range(
        ante + at.table.frame(auction.Auction).bid + 1, ante + auction.highest_raise(at.table, seat) + 1
    )
    if (count := pushed(at, seat)) >= totals[0]:
        raising = auction.Raise(count - ante)
        offers = [
            at.button(f"Confirm: offer {count}", seat, raising, primary=True, hotkey="space"),
            take_back(at, seat),
        ]
    else:
        offers = amount_buttons(
            at, drafts, seat, "Offer {}", totals, lambda total: auction.Raise(total - ante)
        )
    return [*offers, at.button("Give way", seat, auction.GiveWay(), hotkey="n")]
