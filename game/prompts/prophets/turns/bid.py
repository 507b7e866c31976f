"""The Protagonist's bid."""

from engine.prophets.state import plot_pile
from engine.prophets.story import tally
from engine.prophets.turn import Turn
from engine.prophets.turns import bid
from game.prompts.context import Context
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import amount_buttons, into_ring, pushed, ring_target, take_back
from game.prompts.prophets.wording import step_text
from game.prompts.targets import Lift, Target
from game.prompts.wording import name, told


def prompt(at: Context, drafts: Drafts) -> Prompt:
    turn = at.table.frame(Turn)
    seat, most = turn.protagonist, bid.highest_bid(at.table, turn.protagonist)
    what = step_text(turn) if turn.twists else "the plan"
    if seat not in at.seats:
        return Prompt(f"{name(at, seat)} is deciding how much Plot to bet on {what}.", topic="plan")
    if count := pushed(at, seat):
        confirm = at.button(f"Confirm: bid {count}", seat, bid.PlaceBid(count), primary=True, hotkey="space")
        controls = [confirm, take_back(at, seat)]
    else:
        controls = amount_buttons(at, drafts, seat, "Bid {}", range(1, most + 1), bid.PlaceBid)
    if bid.is_last_chip(at.table):
        stop = at.button("Stop here, and keep it", seat, bid.StopPlan(), hotkey="n")
        order = f"bet your last Plot on {what}, or stop here ({tally(at.table)})."
        return Prompt(told(at, seat, order), [Choices(seat, [*controls, stop])], "plan")
    order = (
        "add chips or take some back, then confirm"
        if count
        else f"push up to {most} Plot chips into the ring"
    )
    sentence = told(at, seat, f"bet on {what}: {order}.")
    line = (
        "Whoever opposes you must match your bid, and you roll for the lot. If nobody does, you get it back."
    )
    return Prompt(sentence, [Choices(seat, controls)], "plan", Tip("bid", line, into_ring(at, seat)))


def targets(at: Context, lift: Lift) -> list[Target]:
    return [ring_target(at, "Bid")] if lift.pile == plot_pile(at.table.frame(Turn).protagonist) else []
