"""Writing to a terminal, and being told to stop."""

import contextlib
import json
import signal
import unicodedata
from collections.abc import Callable, Iterator, Sequence

import click


def plain(text: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    return "".join(
        "?" if unicodedata.category(each) in ("Cc", "Cs") else each for each in " ".join(text.split())
    )


def complain(text: str) -> None:
    click.echo(f"prophets: {plain(text)}", err=True)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def print_rows(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(_width(cell) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo(
            "  ".join(
                cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
            ).rstrip()
        )


@contextlib.contextmanager
def stop_requests() -> Iterator[Callable[[], bool]]:
    """Gives a test of whether Ctrl-C or a request to terminate has come."""
    received: list[int] = []
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
    usual = [signal.signal(number, lambda number, _: received.append(number)) for number in numbers]
    try:
        yield lambda: bool(received)
    finally:
        for number, handler in zip(numbers, usual, strict=True):
            signal.signal(number, handler)


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF")
        for each in text
    )
