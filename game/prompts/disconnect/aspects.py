"""Narrating an Aspect: slide a Success die forward, and say what the scene holds."""

from functools import partial

from engine.disconnect.layout import apron, is_far, middle_of
from engine.disconnect.scenario import fifteen as fifteens
from engine.disconnect.scenario.aspects import NarrateAspect, NarratingAspect
from engine.disconnect.scenes import scene_of
from engine.disconnect.state import Entrant, PoolDie, play_of
from engine.disconnect.successes import RATING_NAMES, rating_of
from engine.felt.pieces import WIDTH, Box
from engine.records import NOBODY, SeatId
from game.art.palette import STEEL
from game.boards.painter import Pen, painted
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.disconnect import fifteen
from game.prompts.disconnect.drafts import Turn
from game.prompts.disconnect.words import bonus
from game.prompts.forms.decks import disconnect_deck
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.targets import Lift, Target
from game.prompts.text_entry import line_choices
from game.prompts.wording import dice, name, told
from game.widgets import Button, Column, Dialog, Grow, Node, Text

_DIE = "die:"
_TIP = (
    "Slide a lit die forward and add something to the scene. Any Agent can exploit it later for extra dice."
)


def prompt(at: Context, turn: Turn, frame: NarratingAspect) -> Prompt:
    seat = frame.seat
    if seat not in at.seats:
        return Prompt(f"{name(at, seat)} spends a Success to add an Aspect to the scene.", topic="aspects")
    die, lying = _chosen(at, turn, seat), at.table.felt.die(_chosen(at, turn, seat).id)
    rating = rating_of(die.face)
    sentence = (
        f"say what your corporation found out here. Your {die.face} makes it a {RATING_NAMES[rating]} Aspect."
    )
    tip = Tip("disconnect:aspect", _TIP, (lying.at, middle_of(at.table).tray.centre)) if lying else None
    controls = [*_die_button(at, turn, seat), *_lines(at, seat, die, 3)]
    return Prompt(told(at, seat, sentence), [Choices(seat, controls)], "aspects", tip)


def props(at: Context, turn: Turn) -> list[Prop]:
    """A handle on each kept die that means something to touch."""
    play, top = at.table.rules.play, at.table.top
    laid = []
    for entrant in (each for each in play.entrants if each.seat in at.seats) if play else ():
        seat = entrant.seat
        narrating = isinstance(top, NarratingAspect) and top.seat == seat
        for die in entrant.part("fifteen") + entrant.part("lone"):
            box = _box(at, seat, die)
            if box and narrating and die in entrant.unused:
                laid.append(_handle(at, turn, seat, die, box))
            elif box and die.part == "fifteen":
                laid += _of_fifteen(at, turn, entrant, die, box, narrating)
    return laid


def targets(at: Context, turn: Turn, lift: Lift) -> list[Target]:
    top, place = at.table.top, at.table.felt.layout.place(lift.seat)
    if not (isinstance(top, NarratingAspect) and lift.prop.startswith(_DIE) and place):
        return []
    entrant = play_of(at.table).entrant(top.seat)
    edge, parts = apron(place), middle_of(at.table)
    top_y, bottom_y = (edge.bottom, parts.tray.bottom) if is_far(place) else (parts.board.y, edge.y)
    forward = Box(4, top_y, WIDTH - 8, bottom_y - top_y)
    spent = [_spent_with(entrant, die) for die in entrant.pool if lift.prop == f"{_DIE}{die.id}"]
    return [
        Target(
            forward,
            f"Narrate an Aspect: {bonus(rating_of(die.face))}",
            partial(_slid, at, turn, top.seat, die),
        )
        for die in spent
    ]


def _spent_with(entrant: Entrant, die: PoolDie) -> PoolDie:
    """Any die of the fifteen stands for its highest."""
    return die if die.part != "fifteen" else next(each for each in entrant.unused if each.part == "fifteen")


def _chosen(at: Context, turn: Turn, seat: SeatId) -> PoolDie:
    unused = play_of(at.table).entrant(seat).unused
    return next((die for die in unused if die.id == turn.die), unused[0])


def _die_button(at: Context, turn: Turn, seat: SeatId) -> list[Node]:
    unused, die = play_of(at.table).entrant(seat).unused, _chosen(at, turn, seat)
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


def _lines(at: Context, seat: SeatId, die: PoolDie, count: int) -> list[Node]:
    lines = disconnect_deck().aspects(at.random(), scene_of(at.table, seat), count)
    return line_choices(
        at,
        seat,
        "aspect",
        "An Aspect of the scene",
        lines,
        lambda text: at.send(seat, NarrateAspect(die.id, text)),
    )


def _slid(at: Context, turn: Turn, seat: SeatId, die: PoolDie, _lift: Lift | None = None) -> None:
    def dialog(now: Context) -> Dialog | None:
        if now.table.prompt_opened != at.table.prompt_opened:
            return None
        choices = _lines(now, seat, die, 5)
        worth = f"What did your corporation find out? It will add {dice(rating_of(die.face))} to a test."
        body = Column(
            [Text(worth, "small", "dim"), *(each.child for each in choices if isinstance(each, Grow))]
        )
        buttons = [
            Button("Back", now.close_dialog),
            *(each for each in choices if not isinstance(each, Grow)),
        ]
        return Dialog(f"A {RATING_NAMES[rating_of(die.face)]} Aspect", body, buttons, now.close_dialog)

    turn.die = die.id
    at.open_dialog(dialog)


def _box(at: Context, seat: SeatId, die: PoolDie) -> Box | None:
    lying, place = at.table.felt.die(die.id), at.table.felt.layout.place(seat)
    return Box(lying.x - 16, apron(place).y, 32, apron(place).height) if lying and place else None


def _handle(at: Context, turn: Turn, seat: SeatId, die: PoolDie, box: Box) -> Prop:
    chosen = die == _chosen(at, turn, seat)

    def paint(pen: Pen) -> None:
        pen.plate(box, (255, 226, 150, 190 if chosen else 70), (*STEEL, 255) if chosen else None, radius=6)

    label = f"Use this {die.face}: {bonus(rating_of(die.face))}"
    slide = partial(_slid, at, turn, seat, die)
    return painted(
        f"{_DIE}{die.id}", box, paint, chosen, label=label, on_tap=slide, dragged_by=seat, die=die.id
    )


def _of_fifteen(
    at: Context, turn: Turn, entrant: Entrant, die: PoolDie, box: Box, narrating: bool
) -> list[Prop]:
    """The lesser dice slide like the highest, so the fifteen is one handle, wide enough for a finger."""
    seat, highest = entrant.seat, _spent_with(entrant, die)
    handle = partial(Prop, f"{_DIE}{die.id}", box, dragged_by=seat if narrating else NOBODY, die=die.id)
    if len(fifteens.choices(at.table, seat)) > 1:
        return [handle(label="Choose another fifteen", on_tap=partial(fifteen.open_sheet, at, seat))]
    return [handle(on_tap=partial(_slid, at, turn, seat, highest))] if narrating else []
