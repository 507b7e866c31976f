"""Writes a table's story to files, and says where they are."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path

import click

import net
from engine.fold import Move, story_of
from engine.story.chronicle import to_html, to_markdown
from game.app import App
from game.prompts.nodes import Button, Column, Dialog, Text
from game.screens.background import in_background
from net import folders
from net.files import file_stem, write_whole
from net.storage.saves import read_save


def export_chronicle(app: App, save: Path) -> None:
    def write() -> Path:
        reading = read_save(save)
        return _write(reading.header.game, reading.header.title, reading.moves())

    _show_writing(app, write)


def save_chronicle(app: App, game: str, title: str, moves: Iterable[Move]) -> None:
    so_far = list(moves)  # The game goes on while they are being written.
    _show_writing(app, lambda: _write(game, title, so_far))


def _write(game: str, title: str, moves: Iterable[Move]) -> Path:
    """Returns the web page. The Markdown lies beside it."""
    entries = story_of(game, title, moves)
    page = folders.data() / "chronicles" / f"{file_stem(title, game)}-{datetime.now():%Y-%m-%d-%H%M%S}.html"
    page.parent.mkdir(parents=True, exist_ok=True)
    write_whole(page, to_html(title, game, entries).encode())
    write_whole(page.with_suffix(".md"), to_markdown(title, game, entries).encode())
    return page


def _show_writing(app: App, write: Callable[[], Path]) -> None:
    # A long campaign takes seconds to replay, and the table must go on answering meanwhile.
    writing = in_background(write, app.wake)
    app.open_dialog(lambda: _dialog(app, writing))


def _dialog(app: App, writing: Future[Path]) -> Dialog:
    close = Button("Close", app.close_dialog, hotkey="escape")
    if not writing.done():
        return Dialog("The chronicle", Text("Writing it down…", colour="dim"), [close], app.close_dialog)
    try:
        page = writing.result()
    except (OSError, net.TableError) as error:
        return Dialog("The chronicle", Text(f"It could not be written: {error}"), [close], app.close_dialog)
    body = [
        Text("The story so far is saved as a web page, with a Markdown copy beside it."),
        Text(str(page), "small", "dim"),
    ]
    buttons = [
        close,
        Button("Open the folder", lambda: click.launch(str(page.parent))),
        Button("Open it", lambda: click.launch(str(page)), primary=True),
    ]
    return Dialog("The chronicle", Column(body), buttons, app.close_dialog)
