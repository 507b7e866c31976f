"""Read and check the exhibitor's TOML file."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import click
import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from engine.prophets.sheet import DetailKind, World, WorldDetail
from engine.sandbox.setup import Setup
from engine.text import one_line
from game.kiosk import pictures
from game.kiosk.links import address_meant
from game.kiosk.offers import OFFERS, USUAL_OFFERS
from game.library.reading import Document
from game.library.setups import find_setup

T = TypeVar("T")
DEFAULT_TITLE = "Prophets’ Table"
SHORTEST_IDLE, LONGEST_IDLE = 1, 86_400
LONGEST_PIN = 12
_LONGEST_TITLE = 60
_MOST_WORLDS = 20
_MOST_SETUPS = 8
_Percent = Annotated[int, Meta(ge=0, le=100)]


class _Settings(msgspec.Struct, frozen=True):
    """The keys that the kiosk uses as they are written."""

    version: Annotated[int, Meta(ge=1, le=1)] = 1
    title: str = DEFAULT_TITLE
    link: str = ""
    idle_seconds: Annotated[float, Meta(ge=SHORTEST_IDLE, le=LONGEST_IDLE)] = 60
    longest_visit_minutes: Annotated[float, Meta(ge=0, le=1440)] = 15
    """0 is no limit."""
    pin: str = ""
    volume: _Percent = 50
    attract_volume: _Percent = 0
    games: tuple[str, ...] = USUAL_OFFERS
    typing: bool = False
    grown_up: bool = False
    text_size: Annotated[int, Meta(ge=100, le=200)] = 100
    reduced_motion: bool = False


class _WorldTable(msgspec.Struct):
    """One `[[worlds]]` section."""

    title: str
    setting: str = ""
    theme: str = ""
    people: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    things: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()

    def world(self) -> World:
        lists: dict[DetailKind, tuple[str, ...]] = {
            "person": self.people,
            "place": self.places,
            "thing": self.things,
            "fact": self.facts,
        }
        details = tuple(WorldDetail(kind, one_line(text)) for kind, texts in lists.items() for text in texts)
        return World(one_line(self.title), one_line(self.setting), one_line(self.theme), details)


class _File(_Settings, frozen=True):
    logo: str = ""
    chip_mark: str = ""
    felt_colour: str = ""
    worlds: tuple[_WorldTable, ...] = ()
    setups: tuple[str, ...] = ()


class KioskConfig(_Settings, frozen=True):
    """The exhibitor's settings, with what the files that they name hold, so that a restart reads none."""

    logo: bytes = b""
    chip_mark: bytes = b""
    felt_colour: tuple[int, int, int] | None = None
    worlds: tuple[World, ...] = ()
    setups: tuple[Setup, ...] = ()

    def encoded(self) -> bytes:
        return msgspec.msgpack.encode(self)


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
    file = document.convert(_File)
    if document.note:
        click.echo(document.note, err=True)

    def read(key: str, meaning: Callable[[str], T], absent: T) -> T:
        written = one_line(getattr(file, key))
        try:
            return meaning(written) if written else absent
        except ValueError as fault:
            raise document.problem(f"“{key}” {fault}", key) from None

    def picture(name: str) -> bytes:
        try:
            return pictures.shrunk_picture(document.path.parent / name)
        except ValueError as fault:
            raise ValueError(f"names {name[-60:]}, which {fault}") from None

    if 0 < file.longest_visit_minutes < 1:
        cause = "“longest_visit_minutes” should be at least 1, or 0 for no limit"
        raise document.problem(cause, "longest_visit_minutes")
    checked: dict[str, Any] = {
        "title": read("title", _title, DEFAULT_TITLE),
        "pin": read("pin", _pin, ""),
        "link": read("link", address_meant, ""),
        "logo": read("logo", picture, b""),
        "chip_mark": read("chip_mark", picture, b""),
        "felt_colour": read("felt_colour", pictures.felt_colour, None),
        "games": _games(document, file.games),
        "worlds": _worlds(document, file.worlds),
        "setups": _setups(document, file.setups),
    }
    return KioskConfig(**asdict(file) | checked)


def _title(written: str) -> str:
    if len(written) > _LONGEST_TITLE:
        raise ValueError(f"is at most {_LONGEST_TITLE} characters")
    return written


def _pin(written: str) -> str:
    if not re.fullmatch(rf"[0-9]{{4,{LONGEST_PIN}}}", pin := "".join(written.split())):
        raise ValueError(f"should be 4 to {LONGEST_PIN} digits")
    return pin


def _games(document: Document, written: tuple[str, ...]) -> tuple[str, ...]:
    def plain(name: str) -> str:
        return re.sub(r"[\W_]|\band\b", "", name.casefold()).removeprefix("the")

    known = {
        plain(name): key
        for key, offer in reversed(OFFERS.items())
        for name in (key, offer.label, *offer.other_names)
    }
    keys = []
    for name in filter(str.strip, re.split("[,;]", ",".join(written))):
        if plain(name) not in known:
            raise document.problem(
                f"“{name.strip()[:40]}” is no game; the games are {', '.join(OFFERS)}", "games"
            )
        keys.append(known[plain(name)])
    return tuple(key for key in dict.fromkeys(keys) if key != "story" or "prophets" not in keys) or ("story",)


def _worlds(document: Document, tables: tuple[_WorldTable, ...]) -> tuple[World, ...]:
    if len(tables) > _MOST_WORLDS:
        raise document.problem(f"a booth has at most {_MOST_WORLDS} worlds", "worlds", _MOST_WORLDS)
    worlds = tuple(each.world() for each in tables)
    for index, world in enumerate(worlds):
        for key, problem in world.checks().items():
            if problem:
                raise document.problem(problem, "worlds", index, key)
    return worlds


def _setups(document: Document, names: tuple[str, ...]) -> tuple[Setup, ...]:
    if len(names) > _MOST_SETUPS:
        raise document.problem(f"a booth has at most {_MOST_SETUPS} setups", "setups")
    folder = document.path.parent.absolute()
    is_file = re.compile(r"(?i).*\.(toml|txt)").fullmatch
    entries = [find_setup(str(folder / name) if is_file(name) else name) for name in map(one_line, names)]
    for note in filter(None, (entry.note for entry in entries)):
        click.echo(note, err=True)
    return tuple(entry.item for entry in entries)
