"""Handles on kept dice, for sliding a Success forward or choosing another fifteen."""

from functools import partial

from engine.disconnect.layout import apron
from engine.disconnect.scenario import fifteen as fifteens
from engine.disconnect.scenario.aspects import NarratingAspect
from engine.disconnect.state import Entrant, PoolDie
from engine.disconnect.successes import rating_of
from engine.felt.pieces import Box
from engine.records import NOBODY, SeatId
from game.art.palette import STEEL
from game.boards.painter import FeltPen, painted
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.disconnect.drafts import TurnDraft
from game.prompts.disconnect.scenario import fifteen
from game.prompts.disconnect.scenario.aspects import DIE_PROP, chosen_die, open_narration, spent_with
from game.prompts.disconnect.words import bonus


def props(at: Context, turn: TurnDraft) -> list[Prop]:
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


def _box(at: Context, seat: SeatId, die: PoolDie) -> Box | None:
    lying, place = at.table.felt.die(die.id), at.table.felt.layout.place(seat)
    return Box(lying.x - 16, apron(place).y, 32, apron(place).height) if lying and place else None


def _handle(at: Context, turn: TurnDraft, seat: SeatId, die: PoolDie, box: Box) -> Prop:
    chosen = die == chosen_die(at, turn, seat)

    def paint(pen: FeltPen) -> None:
        pen.plate(box, (255, 226, 150, 190 if chosen else 70), (*STEEL, 255) if chosen else None, radius=6)

    label = f"Use this {die.face}: {bonus(rating_of(die.face))}"
    slide = partial(open_narration, at, turn, seat, die)
    return painted(
        f"{DIE_PROP}{die.id}", box, paint, chosen, label=label, on_tap=slide, dragged_by=seat, die=die.id
    )


def _of_fifteen(
    at: Context, turn: TurnDraft, entrant: Entrant, die: PoolDie, box: Box, narrating: bool
) -> list[Prop]:
    """The lesser dice slide like the highest, so the fifteen is one handle, wide enough for a finger."""
    seat, highest = entrant.seat, spent_with(entrant, die)
    handle = partial(Prop, f"{DIE_PROP}{die.id}", box, dragged_by=seat if narrating else NOBODY, die=die.id)
    if len(fifteens.choices(at.table, seat)) > 1:
        return [handle(label="Choose another fifteen", on_tap=partial(fifteen.open_sheet, at, seat))]
    return [handle(on_tap=partial(open_narration, at, turn, seat, highest))] if narrating else []
