"""The column beside the felt: the story, a first-time tip, notices, and the buttons that are always there."""

from collections.abc import Sequence
from dataclasses import replace

from game.panels.view import Tip
from game.widgets import Button, Column, Grow, Node, Panel, Row, Text


def side_column(story: Node, tip: Tip | None, buttons: Sequence[Button], tools: Sequence[Button]) -> Node:
    hint = (
        Panel(Text(tip.line, "small", italic=True), padding=8, fill="well", border="accent") if tip else None
    )
    body = Column([Grow(story), hint, _shelf(buttons, 112) if buttons else None, _shelf(tools, 70)], gap=4)
    return Panel(body, padding=8, radius=4)


def _shelf(buttons: Sequence[Button], narrowest: float) -> Node:
    cells = [Grow(replace(button, compact=True), minimum=narrowest) for button in buttons]
    return Row(cells, gap=4, align="stretch")
