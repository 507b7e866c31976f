"""Stating a plan."""

from functools import partial

from engine.prophets.state import prophet
from engine.prophets.turns import plan
from engine.records import SeatId
from engine.text import TEXT_LIMIT, clean, counted
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Stepper, Text, TextField
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.wording import name, shortened, told


def prompt(at: Context, drafts: Drafts) -> Prompt:
    seat = at.table.frame(plan.Planning).seat
    hero = shortened(prophet(at.table, seat).sheet.name, 24)
    if seat not in at.seats:
        return Prompt(f"It is {name(at, seat)}’s turn to say what {hero} sets out to do.", topic="plan")
    plans = prophets_deck().plans(at.random(), drafts.scenes.about(at.table, seat))
    controls: list[Node] = [
        Grow(
            at.button(
                each.goal,
                seat,
                plan.StatePlan(*each),
                compact=True,
                hint=f"{counted(len(each.steps), 'step')}: {'; '.join(each.steps)}",
                hotkey=str(number),
                key=f"{seat}:line-{number}",
            ),
            minimum=190,
        )
        for number, each in enumerate(plans, 1)
    ]
    if at.typing:
        controls.append(Button("Write…", partial(_write, at, drafts, seat), hotkey="w", key=f"{seat}:write"))
    controls += [
        at.button("Said it aloud", seat, plan.StatePlan(""), hotkey="a", key=f"{seat}:aloud"),
        at.button("Pass", seat, plan.PassTurn(), hotkey="n"),
    ]
    tip = Tip(
        "plan", "On your turn you are the Protagonist: you name a goal, and the others may get in its way."
    )
    sentence = told(at, seat, f"it is your turn. What does {hero} set out to do?")
    return Prompt(sentence, [Choices(seat, controls)], "plan", tip)


def _write(at: Context, drafts: Drafts, seat: SeatId) -> None:
    fields = [f"draft:{seat}:plan:{number}" for number in range(plan.MOST_STEPS + 1)]

    def dialog(now: Context) -> Dialog | None:
        if not (isinstance(now.table.top, plan.Planning) and now.table.top.seat == seat):
            return None
        count = drafts.get("steps", 1)

        def state(_: str = "") -> None:
            goal, *steps = (clean(now.texts.text(field)) for field in fields[: count + 1])
            now.close_dialog()
            now.send(seat, plan.StatePlan(goal, tuple(steps)))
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
