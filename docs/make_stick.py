"""Builds a folder for a USB stick, by way of `prophets pack`.

uv run python -m docs.make_stick FOLDER [--system linux]
"""

from pathlib import Path

import click

from game.cli.pack import pack
from game.pack.systems import PYTHON, SYSTEMS


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--system", "systems", multiple=True, type=click.Choice(list(SYSTEMS)), help="Default: all.")
@click.option("--python", multiple=True, help="No longer needed: Python is on the stick.")
@click.pass_context
def main(context: click.Context, folder: Path, systems: tuple[str, ...], python: tuple[str, ...]) -> None:
    if python:
        click.echo(f"--python makes no difference: the stick brings its own Python {PYTHON}.", err=True)
    context.invoke(pack, folder=folder, systems=systems or tuple(SYSTEMS))
    click.echo(f"{folder} is ready. Copy it to the stick.")


if __name__ == "__main__":
    main()
