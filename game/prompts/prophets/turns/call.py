"""Twist or pass, and buying screen time."""

from functools import partial

from engine.prophets.state import plot_pile
from engine.prophets.turn import Turn
from engine.prophets.turns import call
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.nodes import Button, Node
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.flock import open_hand
from game.prompts.prophets.gestures import into_ring, plan_card, pushed, ring_target
from game.prompts.prophets.playing_cards import offer_twist, twist_problem
from game.prompts.prophets.wording import step_text
from game.prompts.targets import Lift, Target
from game.prompts.wording import capital, does, hotkey, waiting, whose


def prompt(at: Context, drafts: Drafts) -> Prompt:
    turn = at.table.frame(Turn)
    if at.table.spoken:
        _take_antes(at, drafts)
    # Someone who sits this turn out is not waited for, but may still change their mind.
    able = at.awaited or [seat for seat in at.seats if not at.why_not(seat, call.OfferTwist())]
    rows = [Choices(seat, _controls(at, drafts, seat)) for seat in able]
    step = f" on {step_text(turn)}" if turn.twists else ""
    bids = f"{capital(does(at, turn.protagonist, 'bid'))} {turn.bid}{step}."
    if not at.awaited:
        return Prompt(
            f"{bids} Will anyone twist {whose(at, turn.protagonist)} plan? {waiting(at)}", rows, "twist"
        )
    sentence = f"{bids} Match it with {turn.bid} Plot to twist, or let {_rest(turn)} go ahead."
    line = (
        "Twisting is how you win chips in others’ turns: you both roll, and each 6 takes one from the ring."
    )
    return Prompt(sentence, rows, "twist", Tip("twist", line, into_ring(at, at.awaited[0])))


def targets(at: Context, lift: Lift) -> list[Target]:
    if lift.pile != plot_pile(lift.seat):
        return []
    found = [] if at.why_not(lift.seat, call.OfferTwist()) else [ring_target(at, "Twist")]
    if not at.why_not(lift.seat, call.BuyScreenTime()):
        label = "Buy screen time"
        found.append(
            Target(
                plan_card(at),
                label,
                lambda held: at.send(held.seat, call.BuyScreenTime(held.count), held.stack),
            )
        )
    return found


def _take_antes(at: Context, drafts: Drafts) -> None:
    """An ante has only one size, so the chip that completes it needs no confirming."""
    for seat in at.seats:
        ready = pushed(at, seat) >= at.table.frame(Turn).bid
        was_ready = drafts.get(("ante", seat), ready)
        drafts.set(("ante", seat), ready)
        if ready and not was_ready and not at.why_not(seat, call.OfferTwist()):
            offer_twist(at, drafts, seat)


def _rest(turn: Turn) -> str:
    left = len(turn.steps_left)
    if left > 1:
        return "both steps" if left == 2 else f"all {left} steps"
    return "it" if turn.twists else "the plan"


def _controls(at: Context, drafts: Drafts, seat: SeatId) -> list[Node]:
    turn, roomy = at.table.frame(Turn), len(at.seats) < 4
    ready = pushed(at, seat) > 0
    label = f"Confirm: twist for {turn.bid}" if ready else f"Twist for {turn.bid}" if roomy else "Twist"
    controls: list[Node] = [
        Button(
            label,
            partial(offer_twist, at, drafts, seat),
            disabled=at.why_not(seat, call.OfferTwist()),
            primary=True,
            hotkey=hotkey(at, seat, "space" if ready else "t"),
            key=f"{seat}:twist",
        )
    ]
    if seat not in at.awaited:
        return controls
    if roomy and drafts.flocks.hand(at, seat) and not twist_problem(at, seat):
        controls.append(
            Button(
                "With my Flock…",
                partial(open_hand, at, drafts, seat),
                hotkey=hotkey(at, seat, "m"),
                key=f"{seat}:flock",
            )
        )
    controls.append(at.button("Pass", seat, call.PassTwist(), hotkey=hotkey(at, seat, "n")))
    if len(turn.steps) - turn.twists > 1:
        label, hint = "Sit this turn out" if roomy else "Sit out", "Pass on the plan’s later steps too"
        controls.append(at.button(label, seat, call.PassTwist(True), hotkey=hotkey(at, seat, "s"), hint=hint))
    if call.sells_screen_time(at.table):
        label = "Screen time: 1 Plot" if roomy else "Screen time"
        hint = "Buys one fact this turn that nobody can object to"
        controls.append(at.button(label, seat, call.BuyScreenTime(), hotkey=hotkey(at, seat, "b"), hint=hint))
    return controls
