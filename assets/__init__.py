"""Built-in content, as plain data. Results are cached and shared, so do not change them."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any, NamedTuple


@cache
def deck(game: str) -> dict[str, Any]:
    """Every file in a game's folder as one table, their lists joined in the order of the file names."""
    joined: dict[str, Any] = {}
    for file in sorted((resources.files(__name__) / game).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for key, value in _read(f"{game}/{file.name}").items():
                joined[key] = joined[key] + value if key in joined else value
    return joined


class Topic(NamedTuple):
    """A page of help. `paragraphs` give the designer's rules, and `rulings` what this table adds to them."""

    key: str
    title: str
    paragraphs: tuple[str, ...]
    rulings: tuple[str, ...]


@cache
def help_topics(game: str) -> dict[str, Topic]:
    """A game's topics by key, in reading order, with the controls last."""
    tables = [table for name in (game, "controls") for table in _read(f"help/{name}.toml")["topics"]]
    return {
        table["key"]: Topic(
            table["key"], table["title"], tuple(table["paragraphs"]), tuple(table.get("rulings", ()))
        )
        for table in tables
    }


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((resources.files(__name__) / name).read_text(encoding="utf-8"))
