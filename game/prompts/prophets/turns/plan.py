"""Stating a plan."""

from functools import partial

from engine.prophets.deck import SuggestedPlan
from engine.prophets.state import plot_pile, prophet
from engine.prophets.turns import plan
from engine.prophets.turns.bid import PlaceBid, highest_bid
from engine.records import SeatId
from engine.text import TEXT_LIMIT, clean, counted, mid_sentence
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Stepper, Text, TextField
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import into_ring, pushed, ring_target, take_back
from game.prompts.prophets.playing_cards import card_title, chosen_card, with_card
from game.prompts.prophets.wording import that_fit
from game.prompts.targets import Lift, Target
from game.prompts.wording import name, shortened, told

_TIP = "On your turn you are the Protagonist: you name a goal, and the others may get in its way."
_MOST_BID_BUTTONS = 5
_GOALS = {
    "person": ("Win {} over", "Find out what {} is hiding", "Get {} out of the way"),
    "flock": ("Settle the score with {}", "Turn {} to my own God", "Find out who sent {}"),
    "place": ("Take control of {}", "Get into {} unseen", "Save {} from ruin"),
    "thing": ("Get hold of {}", "Destroy {} for good", "Sell {} to the highest bidder"),
    "fact": ("Make use of this: {}", "Put an end to this: {}"),
}


def prompt(at: Context, drafts: Drafts) -> Prompt:
    seat = at.table.frame(plan.Planning).seat
    hero = shortened(prophet(at.table, seat).sheet.name, 24)
    if seat not in at.seats:
        return Prompt(f"It is {name(at, seat)}’s turn to say what {hero} sets out to do.", topic="plan")
    card = chosen_card(at, drafts)
    number = card.number if card else 0
    write = Button("Write…", partial(_write, at, drafts, seat), hotkey="w", key=f"{seat}:write")
    others = [*([write] if at.typing else []), at.button("Pass", seat, plan.PassTurn(), hotkey="n")]
    if at.table.spoken and not drafts.get("ideas", False):
        order = f"say what {hero} sets out to do{with_card(card)}, and push Plot into the ring to bet on it."
        ideas = Button("Ideas", partial(drafts.set, "ideas", True), hotkey="i", key=f"{seat}:ideas")
        row = Choices(seat, [*_bids(at, drafts, seat, number), ideas, *others])
        return Prompt(told(at, seat, order), [row], "plan", Tip("spoken-plan", _TIP, into_ring(at, seat)))
    if card:
        plans = [
            SuggestedPlan(goal.format(mid_sentence(card_title(card)).rstrip(".")), ("",))
            for goal in _GOALS[card.kind]
        ]
    else:
        plans = prophets_deck().plans(at.random(), drafts.scenes.about(at.table, seat))
    controls: list[Node] = [
        Grow(
            at.button(
                each.goal,
                seat,
                plan.StatePlan(*each, number),
                compact=True,
                hint=f"{counted(len(each.steps), 'step')}: {'; '.join(each.steps)}" * any(each.steps),
                hotkey=str(digit),
                key=f"{seat}:line-{digit}",
            ),
            minimum=190,
        )
        for digit, each in enumerate(plans[: len(that_fit(at, [each.goal for each in plans], 1))], 1)
    ]
    aloud = at.button("Said it aloud", seat, plan.StatePlan("", card=number), hotkey="a", key=f"{seat}:aloud")
    sentence = told(at, seat, f"it is your turn. What does {hero} set out to do{with_card(card)}?")
    return Prompt(
        sentence, [Choices(seat, [*controls, *others[:-1], aloud, others[-1]])], "plan", Tip("plan", _TIP)
    )


def targets(at: Context, lift: Lift) -> list[Target]:
    mine = lift.pile == plot_pile(at.table.frame(plan.Planning).seat)
    return [ring_target(at, "Bid")] if mine and at.table.spoken else []


def _bids(at: Context, drafts: Drafts, seat: SeatId, card: int) -> list[Node]:
    """At a table that talks, the bid is what states the plan."""
    most = highest_bid(at.table, seat)

    def bid(count: int) -> None:
        drafts.ahead[seat, at.table.rules.chapter + 1, 0] = PlaceBid(count)
        at.send(seat, plan.StatePlan("", card=card))

    if count := pushed(at, seat):
        too_many = f"Bid at most {most}: nobody could match more." if count > most else None
        confirm = Button(
            f"Confirm: bid {count}",
            partial(bid, count),
            primary=True,
            disabled=too_many,
            hotkey="space",
            key=f"{seat}:bid",
        )
        return [confirm, take_back(at, seat)]
    counts = range(1, min(most, _MOST_BID_BUTTONS) + 1)
    return [Button(f"Bid {n}", partial(bid, n), hotkey=str(n), key=f"{seat}:bid-{n}") for n in counts]


def _write(at: Context, drafts: Drafts, seat: SeatId) -> None:
    fields = [f"draft:{seat}:plan:{number}" for number in range(plan.MOST_STEPS + 1)]

    def dialog(now: Context) -> Dialog | None:
        if not (isinstance(now.table.top, plan.Planning) and now.table.top.seat == seat):
            return None
        count = drafts.get("steps", 1)

        def state(_: str = "") -> None:
            goal, *steps = (clean(now.texts.text(field)) for field in fields[: count + 1])
            now.close_dialog()
            now.send(seat, plan.StatePlan(goal, tuple(steps), drafts.get("card", 0)))
            for field in fields:
                now.texts.forget(field)

        steps = [TextField(fields[n], f"Step {n} (optional)", limit=200) for n in range(1, count + 1)]
        body = Column(
            [
                TextField(
                    fields[0],
                    "The goal, or say it aloud",
                    lines=2,
                    limit=TEXT_LIMIT,
                    on_submit=state,
                    autofocus=True,
                    teller=seat,
                ),
                Stepper("Steps", count, partial(drafts.set, "steps"), 1, plan.MOST_STEPS),
                Text(
                    "Each step can be twisted once, so more steps mean more to win or lose.", "small", "dim"
                ),
                *(steps if count > 1 else ()),
            ]
        )
        return now.dialog("Your plan", body, Button("State the plan", state, primary=True))

    at.open_dialog(dialog)
