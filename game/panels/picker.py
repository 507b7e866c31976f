"""A form for a character or a setting, shown over a game that goes on behind it."""

from game.panels.context import Context
from game.widgets import Dialog, Node, Sized

_HEIGHT = 540
_TITLE = 40
_WIDTH = 980


def form_dialog(at: Context, title: str, form: Node) -> Dialog:
    """It keeps one size while the form turns its pages. The form has the buttons."""
    # Heights grow with the text, and the form's buttons must stay in the window.
    body = Sized(form, height=_HEIGHT / at.app.theme.text_scale - _TITLE)
    return Dialog(title, body, on_close=at.close_dialog, width=_WIDTH)
