"""Answering the twist, or calling on one's God instead."""

from dataclasses import replace
from functools import partial

from engine.prophets.options import DIVINE_INTERVENTION
from engine.prophets.payment import plot_first
from engine.prophets.state import ROLLED_TRAITS, prophet
from engine.prophets.turn import Turn
from engine.prophets.turns import intervention
from engine.prophets.turns.answer import AnswerTwist
from engine.records import Refusal, SeatId
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.nodes import Button
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import ring_target
from game.prompts.prophets.trait_choice import TRAIT_KEYS, chosen_trait, lane_box, trait_sheet
from game.prompts.prophets.turns import intervention as intervention_panel
from game.prompts.prophets.wording import dice_odds, that_fit
from game.prompts.targets import Lift, Target
from game.prompts.text_entry import line_choices
from game.prompts.wording import name, shortened, told

_TIP = "Use your God’s power (Wrath) or your job’s skills (Career). That decides your dice."


def prompt(at: Context, drafts: Drafts) -> Prompt:
    seat = at.table.frame(Turn).protagonist
    hero = shortened(prophet(at.table, seat).sheet.name, 24)
    if seat not in at.seats:
        return Prompt(f"{name(at, seat)} is working out how {hero} gets around the twist.", topic="answer")
    problem = _intervention_problem(at, seat)
    if not problem and (drafts.get("intervening", False) or intervention_panel.in_ring(at, seat).total):
        return intervention_panel.opening_prompt(at, drafts, seat)
    trait = chosen_trait(at, drafts, seat)
    lines = [
        each.text
        for each in prophets_deck().answers(at.random(), drafts.scenes.of_turn(at.table), trait=trait)
    ]
    controls = line_choices(
        at,
        seat,
        "answer",
        "Your answer",
        that_fit(at, lines),
        lambda text: at.send(seat, AnswerTwist(text, trait)),
    )
    call = Button(
        "Divine Intervention…",
        partial(drafts.set, "intervening", True),
        detail="Bid chips instead of rolling",
        disabled=problem,
        hotkey="d",
    )
    if at.table.spoken and not drafts.get("ideas", False):
        ideas = Button("Ideas", partial(drafts.set, "ideas", True), hotkey="i", key=f"{seat}:ideas")
        divine = [replace(call, detail="")] if DIVINE_INTERVENTION in at.table.options else []
        order = told(at, seat, f"say how {hero} gets around it, and choose the trait that fits.")
        return Prompt(
            order, [Choices(seat, [*_dice_buttons(at, seat), *divine, ideas])], "answer", Tip("answer", _TIP)
        )
    sheet = trait_sheet(at, drafts, seat, call if DIVINE_INTERVENTION in at.table.options else None)
    tip = Tip("answer", _TIP)
    sentence = told(at, seat, f"answer the twist: how does {hero} get around it?")
    return Prompt(sentence, [Choices(seat, controls)], "answer", tip, sheet, lane_box(at, seat))


def targets(at: Context, lift: Lift) -> list[Target]:
    return [] if _intervention_problem(at, lift.seat) else [ring_target(at, "Divine Intervention")]


def _dice_buttons(at: Context, seat: SeatId) -> list[Button]:
    hero = prophet(at.table, seat)
    return [
        at.button(
            f"{trait.title()}: {dice_odds(hero.dice(trait))}",
            seat,
            AnswerTwist("", trait),
            primary=trait == hero.best_trait,
            hotkey=TRAIT_KEYS[trait],
            key=f"{seat}:{trait}",
        )
        for trait in ROLLED_TRAITS
    ]


def _intervention_problem(at: Context, seat: SeatId) -> Refusal | None:
    lowest = plot_first(at.table, seat, intervention.lowest_bid(at.table))
    return at.why_not(seat, intervention.Intervene(lowest, 0))
