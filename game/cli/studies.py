"""The command that plays many games between bots."""

import sys
from importlib import import_module

import click

from engine.games import MOST_SEATS
from game.cli import options
from game.cli.terminal import print_json

_USUAL_PLAYERS = 4


@click.command()
@options.game
@options.preset
@options.number(
    "--players",
    1,
    MOST_SEATS,
    f"Bots at each table.  [default: 2 to 8 in Dark Prophets, else {_USUAL_PLAYERS}]",
)
@options.number("--games", 1, None, "How many to play.", default=100)
@click.option(
    "--seed",
    type=int,
    default=1,
    show_default=True,
    metavar="S",
    help="One seed always gives the same games.",
)
@click.option(
    "--option",
    "chosen",
    multiple=True,
    metavar="NAME",
    help="Turn a table option on, and those not named off. With --preset, it is added.",
)
@options.as_json
def simulate(
    game: str,
    preset: str,
    players: int | None,
    games: int,
    seed: int,
    chosen: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play games between bots, and report how they went."""
    import assets
    from engine.games import game_named
    from engine.options import switched

    rules = game_named(game)
    if players is not None and players < rules.fewest_players:
        raise click.UsageError(
            f"{rules.title} needs at least {rules.fewest_players} players: raise --players."
        )
    keys = [option.key for option in rules.options]
    wanted = ["-".join(name.lower().replace("_", " ").split()) for name in chosen]
    for name in wanted:
        if name not in keys:
            known = f"choose from {', '.join(keys)}" if keys else "leave --option out"
            raise click.UsageError(f"{rules.title} has no option called “{name}”: {known}.")
    on = rules.preset_options(preset) if preset else ()
    for name in wanted:
        on = switched(rules.options, on, name, True)
    seats = players or (None if game == "prophets" else _USUAL_PLAYERS)
    study = import_module(f"engine.studies.{game}")
    watched = sys.stderr and sys.stderr.isatty()
    with click.progressbar(length=games, label="Playing", file=sys.stderr, hidden=not watched) as bar:
        result = study.study(seats, games, seed, on or None, assets.deck, lambda: bar.update(1))
    if as_json:
        print_json(result)
    else:
        click.echo(study.report(result))
