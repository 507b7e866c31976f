"""The prompt at the bottom of the table: one sentence, and a row of controls for each seat that can act."""

from game.art.palette import SEAT_COLOURS
from game.panels.context import Context
from game.panels.view import Choices, Prompt
from game.widgets import Column, Grow, Node, Panel, Row, Sized, Space, Text
from game.widgets.theme import Colour


def prompt_bar(at: Context, prompt: Prompt, your_move: bool) -> Node:
    offered = [choices for choices in prompt.choices if choices.controls]
    rows = [_row(at, choices, alone=len(offered) == 1) for choices in offered]
    sentence = Text(prompt.sentence, align="centre", bold=your_move and len(prompt.sentence) < 60)
    controls = rows[0] if len(rows) == 1 else Row(rows, gap=2, justify="centre") if rows else None
    body = Column([sentence, controls], gap=2, justify="centre")
    fill: Colour = at.app.theme.mix("panel", "accent", 0.13) if your_move else "panel"
    return Panel(body, padding=4, fill=fill, border="accent" if your_move else "line", radius=4)


def _row(at: Context, choices: Choices, alone: bool) -> Node:
    seat = at.table.find_seat(choices.seat)
    if seat is None or len(at.seats) < 2:
        return Row(choices.controls, gap=6, justify="centre", align="stretch")
    colour = SEAT_COLOURS[seat.colour]
    name = Text(seat.name, colour=colour, bold=True, max_lines=1)
    row = Row(
        [Space(6), Sized(name, width=104) if len(seat.name) > 10 else name, *choices.controls],
        gap=6,
        justify="centre",
    )
    if any(isinstance(control, Grow) for control in choices.controls):
        return Grow(row, minimum=1000)
    # A well shows whose buttons are whose, when several players' share a line.
    return row if alone else Panel(row, padding=2, fill="well", border=colour)
