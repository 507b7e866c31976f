"""The commands that open a table, or look for one."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine.games import MOST_SEATS
from game.cli import options
from game.cli.terminal import complain, plain, print_json, print_rows

if TYPE_CHECKING:
    from engine.sandbox.setup import Setup


@click.command()
@options.game
@options.preset
@options.setup
@options.number("--bots", 0, MOST_SEATS - 1, "Start at once against N bots.")
def play(game: str, preset: str, setup: str | None, bots: int | None) -> None:
    """Play on this machine only, with no network."""
    game, laid = _with_setup(game, preset, setup)
    from game import launch

    launch.play(game, bots, preset, laid)


@click.command()
@options.game
@options.preset
@options.setup
@click.option("--title", default="", help="What the table is called in the list.")
@click.option("--save", type=options.FILE, help="The save to write. If it exists, it is resumed.")
@click.option("--bind", metavar="ADDR", help="Listen on this address only.")
@options.number("--port", 0, 65535, "Listen on this port, not a free one.")
@click.option("--code", default="", help="A code that newcomers must give.")
@click.option("--no-announce", is_flag=True, help="Keep the table out of the list: players type its address.")
@options.number("--bots", 0, MOST_SEATS, "Seat N bots at a new table.", default=0)
@click.option("--headless", is_flag=True, help="Run with no window. The first player to join owns the table.")
@options.number("--players", 1, MOST_SEATS, "Start once N seats are ready, bots included.")
@click.option("--no-phones", is_flag=True, help="Serve no page for phones.")
@options.number("--web-port", 0, 65535, "Serve phones on this port.")
def host(
    game: str,
    preset: str,
    setup: str | None,
    title: str,
    save: Path | None,
    bind: str | None,
    port: int | None,
    code: str,
    no_announce: bool,
    bots: int,
    headless: bool,
    players: int | None,
    no_phones: bool,
    web_port: int | None,
) -> None:
    """Open a table on the LAN."""
    from game.web.service import PhoneOptions

    if no_phones and web_port is not None:
        raise click.UsageError("--web-port is for phones: use it or --no-phones, not both.")
    phones = None if no_phones else PhoneOptions(bind, web_port)
    game, laid = _with_setup(game, preset, setup)
    if save and save.is_file() and (laid or options.was_given("game")):
        _check_game_of(save, game)
    if headless:
        from game.cli.headless import host_headless as open_table
    else:
        from game.launch import host as open_table
    open_table(
        game,
        phones,
        title=title,
        save=save,
        bind=bind,
        port=port,
        code=code,
        announce=not no_announce,
        bots=bots,
        players=players or 0,
        preset=preset,
        setup=laid,
    )


@click.command()
@click.argument("target", metavar="[HOST[:PORT] | TITLE]", required=False)
@click.option("--name", help="Your name. Coming back under it gives you your seat again.")
@click.option("--code", default="", help="The table’s code, if it has one.")
@click.option("--watch", is_flag=True, help="Watch without a seat, as for a projector.")
@click.option("--save", type=options.FILE, help="Where to keep your copy of the table.")
@click.option("--bot", is_flag=True, help="Let a program play the seat, with no window.")
@options.number("--moves", 0, None, "With --bot: leave after N accepted moves.")
@options.seconds("--pace", "With --bot: the pause between moves.  [default: 1]")
@click.option("--json", "as_json", is_flag=True, help='With --bot: print {"seq": N} for each accepted move.')
def join(
    target: str | None,
    name: str | None,
    code: str,
    watch: bool,
    save: Path | None,
    bot: bool,
    moves: int | None,
    pace: float | None,
    as_json: bool,
) -> None:
    """Join a table by its address or title. With neither, choose from the list."""
    if bot and watch:
        raise click.UsageError("A watcher makes no moves: use --bot or --watch, not both.")
    if not bot and (moves is not None or pace is not None or as_json):
        raise click.UsageError("--moves, --pace and --json are for a bot: add --bot.")
    if bot:
        from game.cli.headless import join_as_bot

        name, pace = "Bot" if name is None else name, 1.0 if pace is None else pace
        join_as_bot(target or "", name, code, save, moves, pace, as_json)
        return
    from game import launch

    launch.join(target, name, code, watch, save)


@click.command()
@options.seconds("--wait", "How long to listen.", default=2)
@options.as_json
def tables(wait: float, as_json: bool) -> None:
    """List the tables on the LAN."""
    from net.browse import Browser
    from net.transport.addresses import typed

    browser = Browser()
    try:
        time.sleep(wait)
        found = browser.tables
    finally:
        browser.close()
    if as_json:
        fields = "title", "game", "players", "address", "port"
        print_json([{field: getattr(table, field) for field in fields} for table in found])
    elif not found:
        complain(f"No tables were found. {browser.hint}")
    else:
        rows = [("Table", "Game", "Players", "Address", "")]
        for table in found:
            marks = {"in play": table.started, "locked": table.locked, "needs a code": table.coded}
            notes = table.problem or ", ".join(mark for mark, applies in marks.items() if applies)
            address = typed((table.address, table.port))
            rows.append((plain(table.title), table.game, str(table.players), address, notes))
        print_rows(rows)


@click.command()
@options.seconds("--idle", "Forget an idle visitor after so long.  [default: 60]", least=1)
@click.option("--config", type=options.FILE, help="The exhibitor’s settings, as a TOML file.")
@click.option("--report", is_flag=True, help="Print the visits by hour as CSV, and open no window.")
def kiosk(idle: float | None, config: Path | None, report: bool) -> None:
    """Run unattended at a booth, full screen and with no network."""
    from game import kiosk

    if report:
        kiosk.report()
    else:
        kiosk.run(idle, config)


def _with_setup(game: str, preset: str, name: str | None) -> "tuple[str, Setup | None]":
    """The game to open, and the setup that `--setup` names."""
    if name is None:
        return game, None
    if preset or (game != "sandbox" and options.was_given("game")):
        raise click.UsageError("A setup is for the sandbox: leave out --game and --preset, or --setup.")
    from game.library import FileProblem
    from game.library.setups import find_setup

    try:
        entry = find_setup(name)
    except FileProblem as problem:
        raise click.ClickException(str(problem)) from None
    if entry.note:
        complain(str(entry.note))
    return "sandbox", entry.item


def _check_game_of(save: Path, game: str) -> None:
    from net.storage.saves import read_header

    if (saved := read_header(save)[0].game) != game:
        raise click.ClickException(
            f"{save} is a game of {saved}, not {game}: leave out --game to resume it, or choose another file."
        )
