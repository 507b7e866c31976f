"""The ways in from the command line. Each opens the window, and returns when it closes."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.app import App
from game.art.props import window_icon
from game.screens.menu import MenuScreen
from game.screens.settings import player_name
from game.window import NoDisplayError

if TYPE_CHECKING:
    from engine.sandbox.setup import Setup
    from game.web.service import PhoneOptions
    from net.session import Session


def menu() -> None:
    _open_window().run()


def play(game: str, bots: int | None, preset: str = "", setup: "Setup | None" = None) -> None:
    """Without `bots`, it stops at the lobby."""
    import net
    from game.screens.opening import local_table

    app = _open_window()
    name = player_name(app)
    _run_table(
        app,
        "Laying the table",
        game,
        lambda _: (
            local_table(game, name, preset)
            if bots is None and setup is None
            else net.play(game, name=name, bots=bots or 0, preset=preset, setup=setup)
        ),
    )


def host(game: str, phones: "PhoneOptions | None", **terms: Any) -> None:
    """`terms` are those of `net.host`."""
    import net

    app = _open_window()
    name = player_name(app)
    _run_table(app, "Opening the table", game, lambda _: net.host(game, name=name, **terms), phones=phones)


def join(target: str | None, name: str | None, code: str, watch: bool, save: Path | None) -> None:
    """Without a `target`, it lists the tables on the network."""
    import net
    from game.screens.browser import BrowserScreen

    app = _open_window()
    if target is None:
        app.push(BrowserScreen(app, name, code, watch, save))
        app.run()
        return
    me = name or player_name(app)
    _run_table(
        app,
        f"Joining {target}",
        "prophets",
        lambda typed: net.join(target, name=me, code=typed or code, watch=watch, save=save),
    )


def main_menu(app: App) -> MenuScreen:
    def learn() -> None:
        from game.tutorial.learn import LearnScreen

        app.push(LearnScreen(app))

    return MenuScreen(app, learn)


def _open_window() -> App:
    try:
        app = App()
    except NoDisplayError as error:
        raise click.ClickException(str(error)) from error
    app.window.set_icon(window_icon())
    app.push(main_menu(app))
    return app


def _run_table(
    app: App, title: str, game: str, open_table: Callable[[str], "Session"], **options: Any
) -> None:
    """A table that does not open is the command's error. `options` are those of `OpeningScreen`."""
    from game.screens.opening import OpeningScreen

    errors: list[Exception] = []

    def fail(error: Exception) -> None:
        errors.append(error)
        app.quit()

    app.push(OpeningScreen(app, title, open_table, game, fail, **options))
    app.run()
    if errors:
        raise errors[0]
