"""Read and check the exhibitor's TOML file."""

import re
import secrets
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import click
import msgspec
from msgspec import Meta
from msgspec.structs import replace

from engine.games import GAME_KEYS
from engine.text import one_line
from game.library.reading import Document

DEFAULT_TITLE = "Prophets’ Table"
SHORTEST_IDLE, LONGEST_IDLE = 1, 86_400
LONGEST_PIN = 12
_OTHER_NAMES = {"darkprophets": "prophets", "chipsanddice": "sandbox"}
_LONGEST_TITLE = 60
_LONGEST_LINK = 200
"""In bytes. A longer one makes a code too fine to scan from a screen."""
_Percent = Annotated[int, Meta(ge=0, le=100)]


class KioskConfig(msgspec.Struct, frozen=True):
    """The exhibitor's settings. Each field is a key of the file."""

    version: Annotated[int, Meta(ge=1, le=1)] = 1
    title: str = DEFAULT_TITLE
    link: str = ""
    idle_seconds: Annotated[float, Meta(ge=SHORTEST_IDLE, le=LONGEST_IDLE)] = 60
    longest_visit_minutes: Annotated[float, Meta(ge=0, le=1440)] = 15
    """0 is no limit."""
    pin: str = ""
    volume: _Percent = 50
    attract_volume: _Percent = 0
    games: tuple[str, ...] = GAME_KEYS
    """What is offered after the guided turns."""
    typing: bool = False
    text_size: Annotated[int, Meta(ge=100, le=200)] = 100
    reduced_motion: bool = False

    def encoded(self) -> bytes:
        return msgspec.json.encode(self)


def read_config(path: Path | None, idle: float | None = None) -> KioskConfig:
    """`idle` overrides the file. Raises FileProblem for the file, and ValueError for `idle`."""
    config = _checked(Document.open(path)) if path else KioskConfig()
    if idle is None:
        return config
    if not SHORTEST_IDLE <= idle <= LONGEST_IDLE:
        raise ValueError(f"--idle must be from {SHORTEST_IDLE} to {LONGEST_IDLE:,} seconds, not {idle:g}.")
    return replace(config, idle_seconds=idle)


def with_pin(config: KioskConfig) -> KioskConfig:
    return config if config.pin else replace(config, pin=f"{secrets.randbelow(10**6):06}")


def _checked(document: Document) -> KioskConfig:
    config = document.convert(KioskConfig)
    if document.note:
        click.echo(document.note, err=True)
    title, pin = one_line(config.title), "".join(config.pin.split())
    if len(title) > _LONGEST_TITLE:
        raise document.problem(f"“title” is at most {_LONGEST_TITLE} characters", "title")
    if pin and not re.fullmatch(rf"[0-9]{{4,{LONGEST_PIN}}}", pin):
        raise document.problem(f"“pin” should be 4 to {LONGEST_PIN} digits", "pin")
    if 0 < config.longest_visit_minutes < 1:
        cause = "“longest_visit_minutes” should be at least 1, or 0 for no limit"
        raise document.problem(cause, "longest_visit_minutes")
    link, games = _link(document, config.link), _games(document, config.games)
    return replace(config, title=title or DEFAULT_TITLE, pin=pin, link=link, games=games)


def _link(document: Document, written: str) -> str:
    link = one_line(written)
    if link and not re.match(r"(?i)[a-z][a-z0-9+-]*:(?!\d)", link):
        link = f"https://{link}"
    if len(link.encode()) > _LONGEST_LINK:
        raise document.problem(f"“link” is at most {_LONGEST_LINK} bytes, for the code to scan", "link")
    if link and not _is_address(link):
        raise document.problem("“link” should be an address, such as https://example.org/booth", "link")
    return link


def _is_address(link: str) -> bool:
    try:
        parts = urlsplit(link)
    except ValueError:
        return False
    return " " not in link and bool(
        parts.hostname if parts.scheme.startswith("http") else parts.path or parts.netloc
    )


def _games(document: Document, written: tuple[str, ...]) -> tuple[str, ...]:
    keys = []
    for name in filter(str.strip, re.split("[,;]", ",".join(written))):
        plain = re.sub(r"[\W_]", "", name).casefold()
        keys.append(_OTHER_NAMES.get(plain, plain))
        if keys[-1] not in GAME_KEYS:
            raise document.problem(
                f"“{name.strip()[:40]}” is no game; the games are {', '.join(GAME_KEYS)}", "games"
            )
    return tuple(dict.fromkeys(keys))
