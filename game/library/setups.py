"""Setup files for the free table: the player's own, and those that come with the game."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

import assets
from engine.felt.die_kinds import DieKind
from engine.records import Count
from engine.sandbox.free_play import FREE_PLAY
from engine.sandbox.setup import CHIP_COLOURS, CHIP_VALUES, ChipGroup, DiceGroup, Setup, Spot
from engine.sheet import folded
from engine.text import one_line
from game.library.formats import LibraryFile
from game.library.problem import FileProblem
from game.library.reading import Document
from game.library.shelf import Shelf, ShelfEntry

_SHIPPED = ("yacht", "liars-dice", "poker-chips", "farkle", "rpg-dice")


class _Dice(msgspec.Struct, omit_defaults=True):
    kind: DieKind = "d6"
    count: Count = 1
    colour: str = "ivory"
    at: Spot | None = None
    face: Count = 0
    turned: Count = 0


class _Chips(msgspec.Struct, omit_defaults=True):
    colour: str
    count: Count
    at: Spot | None = None


class _ByColour(msgspec.Struct):
    """A number for some colours. As fields, they get the reader's respelling and its hints."""

    white: Count | None = None
    red: Count | None = None
    blue: Count | None = None
    green: Count | None = None
    black: Count | None = None
    purple: Count | None = None

    def given(self) -> tuple[tuple[str, int], ...]:
        return tuple((colour, n) for colour in CHIP_COLOURS if (n := getattr(self, colour)) is not None)


class _SetupFile(LibraryFile):
    name: str
    blurb: str = ""
    how: tuple[str, ...] = ()
    values: _ByColour | None = None
    dice: tuple[_Dice, ...] = ()
    chips: tuple[_Chips, ...] = ()
    places: bool | None = None
    buy_in: _ByColour = msgspec.field(default_factory=_ByColour)
    pot: bool = False
    cup: tuple[_Dice, ...] = ()
    markers: tuple[str, ...] = ()
    pad: tuple[str, ...] = ()
    pad_grows: bool = False
    points: tuple[Count, ...] = ()
    rolls: tuple[str, ...] = ()


def _read(document: Document) -> Setup:
    file = document.convert(_SetupFile)
    buy_in = tuple(ChipGroup(colour, count) for colour, count in file.buy_in.given() if count)
    setup = Setup(
        name=one_line(file.name),
        blurb=one_line(file.blurb),
        how=_lines(file.how),
        values=file.values.given() if file.values else CHIP_VALUES,
        dice=_dice(file.dice),
        chips=tuple(ChipGroup(folded(each.colour), each.count, each.at) for each in file.chips),
        places=bool(buy_in) if file.places is None else file.places,
        buy_in=buy_in,
        pot=file.pot,
        cup=_dice(file.cup),
        markers=_lines(file.markers),
        pad=_lines(file.pad),
        pad_grows=file.pad_grows,
        points=file.points,
        rolls=_lines(file.rolls),
    )
    for keys, problem in setup.faults():
        raise document.problem(problem, *keys)
    return setup


def _lines(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(one_line, texts))


def _dice(groups: tuple[_Dice, ...]) -> tuple[DiceGroup, ...]:
    return tuple(
        DiceGroup(
            each.kind, each.count, folded(each.colour).replace(" ", "-"), each.at, each.face, each.turned
        )
        for each in groups
    )


def _table(setup: Setup) -> dict[str, Any]:
    table = msgspec.structs.asdict(setup) | {
        "values": dict(setup.values),
        "buy_in": {group.colour: group.count for group in setup.buy_in},
        "chips": [_Chips(*msgspec.structs.astuple(group)) for group in setup.chips],
        "dice": [_Dice(*msgspec.structs.astuple(group)) for group in setup.dice],
        "cup": [_Dice(*msgspec.structs.astuple(group)) for group in setup.cup],
    }
    return {key: msgspec.to_builtins(value) for key, value in table.items() if value}


SETUPS: Shelf[Setup] = Shelf("setup", "setups", lambda setup: setup.name, Setup.problem, _read, _table)


@cache
def shipped() -> dict[str, Setup]:
    folder = Path(assets.__file__).with_name("setups")
    return {"free-play": FREE_PLAY} | {key: SETUPS.read(folder / f"{key}.toml") for key in _SHIPPED}


def find_setup(name: str) -> ShelfEntry[Setup]:
    """A shipped setup, a file, or one in the library, by its name or its file's. Raises `FileProblem`."""
    path, wanted = Path(name), _letters(name)
    own = [ShelfEntry(Path(key), setup) for key, setup in shipped().items()]
    if name not in shipped() and (path.is_file() or path.suffix.lower() == ".toml" or path.name != name):
        return SETUPS.open(path)
    listing = SETUPS.list()
    for entry in (*own, *listing.entries):
        if wanted in (_letters(entry.path.stem), _letters(entry.item.name)):
            return entry
    for problem in listing.problems:
        if _letters(problem.path.stem) == wanted:
            raise problem
    names = ", ".join(entry.path.stem for entry in (*own, *listing.entries))
    raise FileProblem(path, f"there is no such setup or file; the setups are {names}")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name))) or name
