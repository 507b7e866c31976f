"""Built-in content, as plain data. Results are cached and shared, so do not change them."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any


@cache
def deck(game: str) -> dict[str, Any]:
    """Every file in a game's folder as one table, their lists joined in the order of the file names."""
    joined: dict[str, Any] = {}
    for file in sorted((resources.files(__name__) / game).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for key, value in tomllib.loads(file.read_text(encoding="utf-8")).items():
                joined[key] = joined[key] + value if key in joined else value
    return joined
