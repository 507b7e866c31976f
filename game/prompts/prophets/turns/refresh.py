"""Moving Rewards back to Plot, and claims about Commandments."""

from functools import partial

from engine.prophets.break_time import feeding
from engine.prophets.options import SECOND_WIND
from engine.prophets.questions import OnBreak
from engine.prophets.state import plot, plot_pile, prophet, rewards_pile
from engine.prophets.turn import Turn, facts_bought
from engine.prophets.turns import refresh
from engine.records import SeatId
from engine.text import counted
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Text
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import amount_buttons, chips_at
from game.prompts.prophets.votes.facts import open_statement
from game.prompts.targets import Lift, Target, pile_box
from game.prompts.wording import capital, hotkey, shortened, told, waiting


def prompt(at: Context, drafts: Drafts) -> Prompt:
    rows = [Choices(seat, _controls(at, drafts, seat)) for seat in at.awaited]
    if buyer := next((seat for seat in at.awaited if facts_bought(at.table, seat)), None):
        order = f"state the {counted(facts_bought(at.table, buyer), 'fact')} that you paid for."
        return Prompt(f"Screen time ends with this turn. {told(at, buyer, order)}", rows, "screen-time")
    seat = next((seat for seat in at.awaited if refresh.most_refreshed(at.table, seat)), None)
    if seat is None:
        hero = shortened(prophet(at.table, at.table.frame(Turn).protagonist).sheet.name, 24)
        question = f"Did {hero} keep a Commandment at a cost, or break one?"
        rest = question if rows else f"Players may turn Rewards back into Plot. {waiting(at)}"
        return Prompt(f"The turn is over. {rest}", rows, "commandments-bite" if rows else "refresh")
    character = prophet(at.table, seat)
    if character.ascended and len(rows) == 1:
        order = "drag them to another player’s place to give them away first."
        leaving = f"{shortened(character.sheet.name, 24)} leaves now, and their chips go to the bank."
        return Prompt(f"{leaving} {told(at, seat, order)}", rows, "ascension")
    order = "drag Rewards to your Plot to bid with them, or save them for the break."
    order = told(at, seat, order) if len(rows) == 1 else capital(order)
    if _is_break_proposed(at):
        opening = "A break is proposed, and Plot is lost at a break."
    elif _has_plot_to_come(at, seat) or len(rows) > 1:
        opening = "The turn is over."
    else:
        opening = "With no Plot you cannot plan or twist."
    needed = sum(
        character.score(trait).maximum - (trait == "prophecy") for trait in feeding.hungry_traits(at.table)
    )
    line = f"At the break your traits drain, and it takes {needed} Rewards to fill them again."
    gesture = chips_at(at, seat, "rewards"), at.table.felt.layout.home(plot_pile(seat))
    return Prompt(f"{opening} {order}", rows, "refresh", Tip("refresh", line, gesture))


def targets(at: Context, lift: Lift) -> list[Target]:
    """Of a larger handful, as many move as may."""
    if lift.pile != rewards_pile(lift.seat):
        return []
    command = refresh.Refresh(
        max(min(lift.count, refresh.most_refreshed(at.table, lift.seat)), 1), done=False
    )
    box = pile_box(at.table.felt.layout, plot_pile(lift.seat))
    refusal = at.why_not(lift.seat, command)
    return [
        Target(box, "Make it Plot", lambda held: at.send(held.seat, command, held.stack), refusal=refusal)
    ]


def _is_break_proposed(at: Context) -> bool:
    return any(isinstance(question, OnBreak) for question in at.table.rules.agenda)


def _has_plot_to_come(at: Context, seat: SeatId) -> bool:
    return plot(at.table, seat) > 0 or SECOND_WIND in at.table.options


def _controls(at: Context, drafts: Drafts, seat: SeatId) -> list[Node]:
    most = 0 if prophet(at.table, seat).ascended else refresh.most_refreshed(at.table, seat)
    label = "Move {}" if len(at.awaited) > 1 else "Move {} to Plot"
    controls = amount_buttons(at, drafts, seat, label, range(1, most + 1), refresh.Refresh)
    if refresh.may_claim(at.table):
        claim = partial(at.open_dialog, partial(_claim_dialog, seat))
        controls.append(Button("Commandment…", claim, hotkey=hotkey(at, seat, "c"), key=f"{seat}:claim"))
    if paid := facts_bought(at.table, seat):
        state = partial(open_statement, at, seat)
        controls.insert(0, Button("State my fact…", state, primary=True, key=f"{seat}:fact"))
    done = at.button(
        "Keep my Rewards" if most and len(at.awaited) < 3 else "Done",
        seat,
        refresh.Refresh(0),
        primary=not paid and (not most or _has_plot_to_come(at, seat) or _is_break_proposed(at)),
        hotkey=hotkey(at, seat, "space"),
        key=f"{seat}:done",
    )
    return [*controls, done]


def _claim_dialog(seat: SeatId, at: Context) -> Dialog | None:
    if not refresh.may_claim(at.table):
        return None
    sheet = prophet(at.table, at.table.frame(Turn).protagonist).sheet
    rows = [
        Row(
            [
                Grow(Text(text, italic=True, max_lines=3)),
                at.button(
                    "Kept it at a cost", seat, refresh.ClaimCommandment(index, True), key=f"kept-{index}"
                ),
                at.button("Broke it", seat, refresh.ClaimCommandment(index, False), key=f"broke-{index}"),
            ],
            wrap=False,
        )
        for index, text in enumerate(sheet.commandments)
    ]
    stakes = Text("If all agree, keeping one earns 1 Reward, and breaking one costs 1 Wrath.", "small", "dim")
    return at.dialog(f"{sheet.name}’s Commandments", Column([*rows, stakes]))
