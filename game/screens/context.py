"""Connects prompts to the window: its toasts, dialogs, settings and files."""

from collections.abc import Callable
from functools import partial

from engine.records import SeatId
from engine.state import AnyTable
from game.app import App
from game.prompts.context import Context, DialogBuilder, Texts
from game.screens.chronicle import save_chronicle
from game.screens.settings import open_settings, player_name
from game.web.service import serve_phones, serves_phones
from net.errors import TableError
from net.session import Session

_READING_LETTERS_A_SECOND = 15


def window_context(
    app: App,
    texts: Texts,
    session: Session,
    table: AnyTable,
    show_dialog: Callable[[DialogBuilder | None], None] = lambda _: None,
    throw: Callable[[SeatId], None] = lambda _: None,
    *,
    guest: bool = False,
    typing: bool = True,
) -> Context:
    """`show_dialog` is given None to close the dialog. A `guest` reads and writes no file."""
    may_invite = session.status.hosting and not guest and not serves_phones(session)
    return Context(
        table,
        session,
        texts,
        throw,
        open_dialog=show_dialog,
        close_dialog=lambda: show_dialog(None),
        notify=lambda text: app.toast(text, max(4, len(text) / _READING_LETTERS_A_SECOND)),
        confirm=app.confirm,
        leave=app.pop,
        compact=app.theme.text_scale > 1,
        text_scale=app.theme.text_scale,
        library=not guest,
        typing=typing,
        guest=guest,
        player_name=player_name(app),
        remember_name=lambda name: app.change_settings(name=name),
        save_chronicle=None
        if guest
        else lambda: save_chronicle(app, table.game, table.title, session.moves()),
        open_settings=lambda: open_settings(app),
        invite_phones=partial(_invite_phones, app, session) if may_invite else None,
    )


def _invite_phones(app: App, session: Session) -> None:
    try:
        serve_phones(session)
    except TableError as fault:
        app.toast(str(fault), 8)
