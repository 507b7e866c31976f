"""Options that several commands share."""

import contextlib
import math
from collections.abc import Callable
from pathlib import Path

import click
from click.core import ParameterSource
from click.decorators import FC

from engine.games import GAME_KEYS, game_named

_DAY = 86_400
FILE = click.Path(dir_okay=False, readable=False, path_type=Path)

game = click.option(
    "--game",
    type=click.Choice(GAME_KEYS, case_sensitive=False),
    default=GAME_KEYS[0],
    show_default=True,
    is_eager=True,
    help="What to play.",
)


def _checked_preset(context: click.Context, _: click.Parameter, preset: str | None) -> str:
    """It is checked before any window opens."""
    try:
        if preset:
            game_named(context.params["game"]).preset_options(preset)
    except ValueError as fault:
        raise click.UsageError(str(fault)) from None
    return preset or ""


preset = click.option(
    "--preset",
    type=click.Choice(("party", "classic", "campaign"), case_sensitive=False),
    callback=_checked_preset,
    help="The options of a new Dark Prophets table: a whole story in one sitting, the designer’s game,"
    " or many evenings.  [default: classic]",
)
setup = click.option(
    "--setup",
    metavar="NAME|FILE",
    help="Open the sandbox with a setup: yacht, liars-dice, poker-chips, farkle, rpg-dice, free-play,"
    " one in your library, or a file.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def number(
    flag: str, least: int, most: int | None, help: str, default: int | None = None
) -> Callable[[FC], FC]:
    kind = _ranged(int, least, most)
    return click.option(flag, type=kind, default=default, show_default=bool(default), metavar="N", help=help)


def seconds(flag: str, help: str, least: int = 0, default: float | None = None) -> Callable[[FC], FC]:
    kind = _ranged(float, least, _DAY)
    return click.option(flag, type=kind, default=default, show_default=True, metavar="SECONDS", help=help)


def was_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.COMMANDLINE


def _ranged(kind: Callable[[str], float], least: int, most: int | None) -> Callable[[str], float]:
    """click's own ranges speak in formulas, and let NaN through."""

    def convert(text: str) -> float:
        with contextlib.suppress(ValueError):
            if least <= (given := kind(text)) <= (math.inf if most is None else most):
                return given
        span = f"of {least} or more" if most is None else f"from {least} to {most}"
        raise click.BadParameter(f"“{text}” is not a {'whole ' * (kind is int)}number {span}.")

    return convert
