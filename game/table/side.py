"""The column beside the felt: the story, a first-time tip, notices, and the buttons that are always there."""

from collections.abc import Sequence

from game.panels.view import Tip
from game.widgets import Button, Column, Grow, Node, Panel, Row, Space, Text


def side_column(
    story: Node | None, tip: Tip | None, buttons: Sequence[Button], tools: Sequence[Button]
) -> Node:
    """Without a story it is folded."""
    hint = (
        Panel(Text(tip.line, "small", italic=True), padding=8, fill="well", border="accent") if tip else None
    )
    toolbar = Row([Grow(tool, minimum=70) for tool in tools], gap=4)
    body = Column([Grow(story or Space()), hint, *buttons, toolbar], gap=6)
    return Panel(body, padding=8, radius=4)
