"""Safe terminal output, and stop signals for commands that keep running."""

import contextlib
import json
import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence

import click

from game.signals import on_stop_request

_JOINERS = "\u200c\u200d"


def plain(text: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    return "".join("?" if _is_control(each) else each for each in " ".join(text.split()))


def complain(text: str) -> None:
    # A table must go on even if nobody is reading any more.
    with contextlib.suppress(OSError):
        click.echo(f"prophets: {plain(text)}", err=True)


def drop_unwritable_output() -> None:
    """Python would try it again on the way out, print a fault of its own and change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with contextlib.suppress(OSError):
                stream.close()


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def print_rows(rows: Sequence[Sequence[str]]) -> None:
    from wcwidth import wcswidth

    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True))
        click.echo("  ".join(cells).rstrip())


@contextlib.contextmanager
def stop_requests() -> Iterator[Callable[[], bool]]:
    """Gives a test of whether Ctrl-C or a request to terminate has come."""
    received: list[bool] = []
    with on_stop_request(lambda: received.append(True)):
        yield lambda: bool(received)


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") and character not in _JOINERS
