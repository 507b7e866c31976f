"""The bidding war of a Divine Intervention."""

from collections.abc import Callable
from functools import partial

from engine.handling import TidyChips
from engine.prophets.payment import Payment, plot_first, rewards_first
from engine.prophets.state import STAKES, prophet
from engine.prophets.story import chips_text
from engine.prophets.turn import Turn
from engine.prophets.turns import intervention
from engine.records import Command, SeatId
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Grow, Node, Stepper, Text, Toggle
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import into_ring, pushed, ring_target, take_back
from game.prompts.prophets.trait_choice import lane_box
from game.prompts.targets import Lift, Target
from game.prompts.wording import capital, does, shortened, told, waiting

_TOPIC = "divine-intervention"
_WHY = "The highest bidder takes all the Stakes, and pays the bid to the loser. Wrath is your limit."


def in_ring(at: Context, seat: SeatId) -> Payment:
    return Payment(pushed(at, seat, "plot"), pushed(at, seat, "rewards"))


def opening_prompt(at: Context, drafts: Drafts, seat: SeatId) -> Prompt:
    def back() -> None:
        drafts.set("intervening", False)
        if in_ring(at, seat).total:
            at.send(seat, TidyChips())

    sentence = told(
        at, seat, "call on your God, once a session: set your bid, then pick the Commandment to invoke."
    )
    return _bidding(
        at, drafts, seat, sentence, intervention.Intervene, Button("Roll instead", back, hotkey="n")
    )


def prompt(at: Context, drafts: Drafts) -> Prompt:
    war, (seat,) = at.table.frame(intervention.Intervention), intervention.waiting_on(at.table)
    god = shortened(prophet(at.table, war.leader).sheet.god, 16)
    bids = capital(does(at, war.leader, "bid"))
    standing = f"{bids} {war.bid.total} on {god} for Stakes of {at.table.count(STAKES)}."
    if seat not in at.seats:
        return Prompt(f"Divine Intervention! {standing} {waiting(at)}", topic=_TOPIC)
    order = told(at, seat, "top that by invoking a Commandment, or concede and take their bid.")
    concede = at.button("Concede", seat, intervention.Concede(), hotkey="n")
    return _bidding(at, drafts, seat, f"{standing} {order}", intervention.Invoke, concede)


def targets(at: Context, lift: Lift) -> list[Target]:
    return [ring_target(at, "Bid on your God")] if lift.seat in at.table.frame(Turn).sides else []


def _bidding(
    at: Context,
    drafts: Drafts,
    seat: SeatId,
    sentence: str,
    command: Callable[[Payment, int], Command],
    way_out: Node,
) -> Prompt:
    bid, sheet = _bid(at, drafts, seat)
    tenets = [
        at.button(
            shortened(text, 100),
            seat,
            command(bid, index),
            compact=True,
            hotkey=str(index + 1),
            key=f"{seat}:invoke-{index + 1}",
        )
        for index, text in enumerate(prophet(at.table, seat).sheet.commandments)
    ]
    row = Choices(seat, [*(Grow(tenet, minimum=190) for tenet in tenets), way_out])
    tip = Tip("intervention", _WHY, into_ring(at, seat))
    return Prompt(sentence, [row], _TOPIC, tip, sheet, lane_box(at, seat))


def _bid(at: Context, drafts: Drafts, seat: SeatId) -> tuple[Payment, Node]:
    """The chips in the ring if they are enough, and otherwise what the sheet is set to."""
    low, high = intervention.lowest_bid(at.table), intervention.highest_bid(at.table, seat)
    bid = in_ring(at, seat)
    controls: list[Node | None] = [take_back(at, seat)]
    if bid.total < low:
        total, saving = min(max(drafts.get("bid", low), low), high), drafts.get("rewards-first", False)
        bid = (rewards_first if saving else plot_first)(at.table, seat, total)
        either = plot_first(at.table, seat, total) != rewards_first(at.table, seat, total)
        controls = [
            Stepper("Bid", total, partial(drafts.set, "bid"), low, high) if low < high else None,
            Toggle("Pay Rewards first", saving, partial(drafts.set, "rewards-first")) if either else None,
        ]
    return bid, Column([Text(f"Your bid: {chips_text(bid)}", align="centre", bold=True), *controls])
