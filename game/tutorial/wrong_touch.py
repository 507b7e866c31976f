"""Say why touching a part of the felt that is only for show does nothing."""

from game.felt.input.hit_test import piece_at
from game.felt.view import FeltView
from game.tutorial.step import Step
from game.widgets import Event, Pointer


def why_nothing_happens(felt: FeltView, event: Event, step: Step) -> None:
    """Pieces that may not be lifted say why themselves."""
    if not (isinstance(event, Pointer) and event.phase == "down"):
        return
    table, at = felt.shown, felt.to_felt(event.pos)
    layout, point = table.felt.layout, (at.x, at.y)
    if piece_at(table.felt, at, event.touch) or not table.felt.box.holds(point):
        return
    place = next((place for place in layout.places if place.box.holds(point)), None)
    if layout.rack.holds(point):
        why = "That is the bank. Only the rules take chips from it."
    elif layout.ring and layout.ring.holds(point):
        why = "The ring holds the Stakes. Each 6 wins one."
    elif place:
        why = f"That is {table.name(place.seat)}’s place. Only chips and dice can be moved."
    elif step.gesture:
        why = "Start where the hand does."
    else:
        why = "Press one of the buttons to go on." if step.choices else "One moment: the story is moving on."
    felt.remark(why, at)
