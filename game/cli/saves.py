"""The commands that read a save."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli import options
from game.cli.terminal import complain, plain, print_json, print_rows
from net import folders
from net.errors import cause
from net.files import write_whole

if TYPE_CHECKING:
    from engine.fairness import FaceCounts
    from net.storage.saves import SaveContents

_FORMATS = {".md": "markdown", ".markdown": "markdown", ".txt": "markdown", ".html": "html", ".htm": "html"}
_WHERE = f"\b\nYour saves are in {folders.saves()}"  # The \b keeps click from wrapping the path.


@click.command(epilog=_WHERE)
@click.argument("save", type=options.FILE)
@click.option(
    "-o", "--output", type=options.FILE, metavar="OUT.md | OUT.html", help="Write here, not to the terminal."
)
def chronicle(save: Path, output: Path | None) -> None:
    """Write a saved game as a story, in Markdown or as one web page."""
    from engine.fold import story_of
    from engine.story.chronicle import to_html, to_markdown
    from net.storage.saves import read_save

    form = _FORMATS.get(output.suffix.lower()) if output else "markdown"
    if form is None:
        raise click.UsageError(f"The format of {output} cannot be told: end its name with .md or .html.")
    contents = read_save(save)
    if output and output.exists() and output.samefile(save):
        raise click.UsageError("That would overwrite the save: choose another file for the chronicle.")
    game, title = contents.header.game, contents.header.title
    page = (to_html if form == "html" else to_markdown)(title, game, story_of(game, title, contents.moves()))
    if output is None:
        # As bytes, so that a redirected chronicle is UTF-8 whatever the console's encoding.
        click.echo(page if sys.stdout and sys.stdout.isatty() else page.encode(), nl=False)
    else:
        try:
            write_whole(output, page.encode())
        except OSError as fault:
            raise click.ClickException(
                f"Cannot write {output} ({cause(fault)}): choose another place."
            ) from None
    if contents.damage:
        complain(f"In {save}, {contents.damage}. The chronicle stops there.")


@click.command(epilog=_WHERE)
@click.argument("save", type=options.FILE)
@options.as_json
def verify(save: Path, as_json: bool) -> None:
    """Check a save’s chain, replay it, and count each player’s dice."""
    from engine.dice import DiceThrown
    from engine.fairness import face_counts
    from engine.schema import digest
    from net.storage.saves import read_save

    contents = read_save(save, trust_cache=False)
    table, counts = contents.state.table, face_counts(contents.moves())
    rolls = sum(isinstance(event, DiceThrown) for move in contents.moves() for event in move.events)
    if as_json:
        dice = [{"seat": seat, "kind": kind, "faces": faces} for (seat, kind), faces in counts.items()]
        whole = not contents.damage
        print_json({"ok": whole, "moves": table.moves, "rolls": rolls, "state": digest(table), "dice": dice})
    else:
        outcome = "Damaged" if contents.damage else "Whole"
        click.echo(plain(f"{outcome}: “{table.title}” replays {table.moves:,} moves with {rolls:,} rolls."))
        click.echo(f"State: {digest(table)}")
        _print_dice(contents, counts)
    if contents.damage:
        cure = "Resuming it keeps all before that; another player’s copy may have the rest."
        raise click.ClickException(f"In {save}, {contents.damage}. {cure}")


def _print_dice(contents: "SaveContents", counts: "FaceCounts") -> None:
    from engine.fairness import verdict

    tables: dict[str, list[tuple[str, ...]]] = {}
    for (seat, kind), faces in counts.items():
        player, numbers = contents.state.table.find_seat(seat), list(faces.values())
        name, fair = plain(player.name) if player else f"Seat {seat}", sum(numbers) / len(numbers)
        rows = tables.setdefault(kind, [(kind, *faces, "Fair", "")])
        rows.append((name, *map(str, numbers), f"{fair:.1f}", verdict(numbers)))
    for rows in tables.values():
        click.echo()
        print_rows(rows)
