"""Narrating an Aspect: slide a Success die forward, and say what the scene holds."""

from functools import partial

from engine.disconnect.layout import apron, is_far, middle_of
from engine.disconnect.options import SUITED_ASPECTS
from engine.disconnect.roles import agent_of
from engine.disconnect.scenario.aspects import NarrateAspect, NarratingAspect
from engine.disconnect.scenes import scene_of
from engine.disconnect.state import SKILLS, Entrant, PoolDie, Skill, best_skill, play_of
from engine.disconnect.successes import RATING_NAMES, rating_of
from engine.felt.pieces import WIDTH, Box
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.disconnect.drafts import TurnDraft
from game.prompts.disconnect.words import bonus
from game.prompts.forms.decks import disconnect_deck
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Text
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.targets import Lift, Target
from game.prompts.text_entry import line_choices
from game.prompts.wording import dice, name, told

DIE_PROP = "die:"
_TIP = (
    "Slide a lit die forward and add something to the scene. Any Agent can exploit it later for extra dice."
)


def prompt(at: Context, turn: TurnDraft, frame: NarratingAspect) -> Prompt:
    seat = frame.seat
    if seat not in at.seats:
        return Prompt(f"{name(at, seat)} spends a Success to add an Aspect to the scene.", topic="aspects")
    die = chosen_die(at, turn, seat)
    lying, rating = at.table.felt.die(die.id), rating_of(die.face)
    sentence = (
        f"say what your corporation found out here. Your {die.face} makes it a {RATING_NAMES[rating]} Aspect."
    )
    if skill := _skill(at, turn, seat):
        sentence = (
            f"say what your corporation found out. Your {die.face} makes it {RATING_NAMES[rating]}:"
            f" +{rating + 1} to your {skill.title()} test, +{rating} to a rival’s."
        )
    tip = Tip("disconnect:aspect", _TIP, (lying.at, middle_of(at.table).tray.centre)) if lying else None
    controls = [
        *_die_button(at, turn, seat),
        *_skill_button(at, turn, seat),
        *(
            [_slide_button(at, turn, seat, die)]
            if at.table.spoken
            else _lines(at, turn, seat, die, 2 if skill else 3)
        ),
    ]
    return Prompt(told(at, seat, sentence), [Choices(seat, controls)], "aspects", tip)


def targets(at: Context, turn: TurnDraft, lift: Lift) -> list[Target]:
    top, place = at.table.top, at.table.felt.layout.place(lift.seat)
    if not (isinstance(top, NarratingAspect) and lift.prop.startswith(DIE_PROP) and place):
        return []
    entrant = play_of(at.table).entrant(top.seat)
    edge, parts = apron(place), middle_of(at.table)
    top_y, bottom_y = (edge.bottom, parts.tray.bottom) if is_far(place) else (parts.board.y, edge.y)
    forward = Box(4, top_y, WIDTH - 8, bottom_y - top_y)
    spent = [spent_with(entrant, die) for die in entrant.pool if lift.prop == f"{DIE_PROP}{die.id}"]
    return [
        Target(
            forward,
            f"Narrate an Aspect: {bonus(rating_of(die.face))}",
            partial(open_narration, at, turn, top.seat, die),
        )
        for die in spent
    ]


def spent_with(entrant: Entrant, die: PoolDie) -> PoolDie:
    """Any die of the fifteen stands for its highest."""
    return die if die.part != "fifteen" else next(each for each in entrant.unused if each.part == "fifteen")


def chosen_die(at: Context, turn: TurnDraft, seat: SeatId) -> PoolDie:
    unused = play_of(at.table).entrant(seat).unused
    return next((die for die in unused if die.id == turn.die), unused[0])


def _die_button(at: Context, turn: TurnDraft, seat: SeatId) -> list[Node]:
    unused, die = play_of(at.table).entrant(seat).unused, chosen_die(at, turn, seat)
    if len(unused) == 1:
        return []
    following = unused[(unused.index(die) + 1) % len(unused)]
    return [
        Button(
            "Other die",
            partial(setattr, turn, "die", following.id),
            compact=True,
            hotkey="d",
            key=f"{seat}:die",
        )
    ]


def _skill(at: Context, turn: TurnDraft, seat: SeatId) -> Skill | None:
    return turn.skill or best_skill(agent_of(at.table, seat)) if SUITED_ASPECTS in at.table.options else None


def _skill_button(at: Context, turn: TurnDraft, seat: SeatId) -> list[Node]:
    if not (skill := _skill(at, turn, seat)):
        return []
    following = SKILLS[(SKILLS.index(skill) + 1) % len(SKILLS)]
    hint = f"The one skill that this Aspect will help. Press for {following.title()}."
    change = partial(setattr, turn, "skill", following)
    return [
        Button(f"Suits {skill.title()}", change, compact=True, hotkey="k", hint=hint, key=f"{seat}:suits")
    ]


def _slide_button(at: Context, turn: TurnDraft, seat: SeatId, die: PoolDie) -> Node:
    spend = NarrateAspect(die.id, "", turn.skill)
    return at.button(
        f"Slide the {die.face} forward", seat, spend, primary=True, hotkey="space", key=f"{seat}:slide"
    )


def _lines(at: Context, turn: TurnDraft, seat: SeatId, die: PoolDie, count: int) -> list[Node]:
    lines = disconnect_deck().aspects(at.random(), scene_of(at.table, seat), count)
    return line_choices(
        at,
        seat,
        "aspect",
        "An Aspect of the scene",
        lines,
        lambda text: at.send(seat, NarrateAspect(die.id, text, turn.skill)),
    )


def open_narration(
    at: Context, turn: TurnDraft, seat: SeatId, die: PoolDie, _lift: Lift | None = None
) -> None:
    def dialog(now: Context) -> Dialog:
        choices = [*_skill_button(now, turn, seat), *_lines(now, turn, seat, die, 5)]
        own = ", and one more to yours" if _skill(now, turn, seat) else ""
        worth = f"What did your corporation find out? It will add {dice(rating_of(die.face))} to a test{own}."
        body = Column(
            [Text(worth, "small", "dim"), *(each.child for each in choices if isinstance(each, Grow))]
        )
        return now.dialog(
            f"A {RATING_NAMES[rating_of(die.face)]} Aspect",
            body,
            *(each for each in choices if not isinstance(each, Grow)),
            width=560,
        )

    turn.die = die.id
    if at.table.spoken:
        at.send(seat, NarrateAspect(die.id, "", turn.skill))
    else:
        at.open_for_this_prompt(dialog)
