"""A form for a character or a setting, shown over a game that goes on behind it."""

from game.panels.context import Context
from game.widgets import Dialog, Node, Sized

_HEIGHT = 500
_WIDTH = 980


def form_dialog(at: Context, title: str, form: Node) -> Dialog:
    """It keeps one size while the form turns its pages. The form has the buttons."""
    return Dialog(title, Sized(form, height=_HEIGHT), on_close=at.close_dialog, width=_WIDTH)
