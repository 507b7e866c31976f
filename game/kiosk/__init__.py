"""The unattended kiosk. Imports wait until they are needed, so that the supervisor never loads pygame."""

from pathlib import Path


def run(idle: float | None, config: Path | None) -> None:
    """Keeps a kiosk window open until staff leave or a signal comes. Raises `click.ClickException`."""
    import click

    from game.kiosk.config import read_config, with_pin
    from game.kiosk.supervisor import CannotStart, Supervisor
    from game.library import FileProblem

    try:
        written = read_config(config, idle)
        booth = with_pin(written)
        pin = "your PIN" if written.pin else f"the PIN {booth.pin}"
        click.echo(f"To leave the kiosk, hold the top left corner for 3 seconds and enter {pin}.")
        Supervisor(booth.encoded()).run_until_signalled()
    except (FileProblem, ValueError, CannotStart) as problem:
        raise click.ClickException(str(problem)) from None


def report() -> None:
    """Prints the counts as CSV. Raises `click.ClickException`."""
    import csv
    import sys

    import click

    from game.kiosk.usage import counts_path, read_counts, report_rows
    from game.library import FileProblem

    try:
        csv.writer(sys.stdout, lineterminator="\n").writerows(report_rows(read_counts(counts_path())))
    except FileProblem as problem:
        raise click.ClickException(str(problem)) from None
