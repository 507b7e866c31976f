"""The command that builds folders for machines with no Python."""

import sys
from pathlib import Path

import click

from game.cli.terminal import plain
from game.pack.systems import SYSTEMS, USUAL_SYSTEMS, PackError
from net.errors import cause


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--system",
    "systems",
    multiple=True,
    type=click.Choice(list(SYSTEMS), case_sensitive=False),
    help=f"What to build for. Give it once for each.  [default: {', '.join(USUAL_SYSTEMS)}]",
)
def pack(folder: Path, systems: tuple[str, ...]) -> None:
    """Build folders and zips that play with nothing installed."""
    try:
        from game.pack.build import STEPS, build, check_free
    except ModuleNotFoundError as missing:
        raise click.ClickException(
            f"Packing needs {missing.name}, from the “pack” extra: in the project’s folder, run "
            "“uv run --extra pack prophets pack FOLDER”, or install “.[pack]”."
        ) from None
    names = list(dict.fromkeys(systems or USUAL_SYSTEMS))
    watched = sys.stderr and sys.stderr.isatty()
    try:
        for name in names:
            check_free(folder, name)
        for name in names:
            with click.progressbar(
                build(folder, name),
                STEPS,
                f"{name:<11}",
                hidden=not watched,
                show_eta=False,
                item_show_func=lambda step: step,
                file=sys.stderr,
            ) as steps:
                for _ in steps:
                    pass
            size = (folder / f"{name}.zip").stat().st_size
            launcher = folder / name / SYSTEMS[name].launchers[0]
            click.echo(plain(f"Built {launcher}, and {name}.zip ({size / 1e6:.0f} MB)."))
    except PackError as error:
        raise click.ClickException(str(error)) from None
    except OSError as fault:
        raise click.ClickException(
            f"Cannot build in {folder} ({cause(fault)[:300]}): make room, or choose another folder."
        ) from None
