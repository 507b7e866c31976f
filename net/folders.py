"""Where a user's files live. `PROPHETS_HOME` puts them all under one folder."""

import os
from pathlib import Path

import platformdirs

APP = "prophets-table"


def data() -> Path:
    return _real(home() or platformdirs.user_data_path(APP, appauthor=False))


def cache() -> Path:
    chosen = home()
    return _real(chosen / "cache" if chosen else platformdirs.user_cache_path(APP, appauthor=False))


def saves() -> Path:
    return data() / "saves"


def config() -> Path:
    return _real(home() or platformdirs.user_config_path(APP, appauthor=False))


def library() -> Path:
    return data() / "library"


def home() -> Path | None:
    chosen = os.environ.get("PROPHETS_HOME")
    return Path(chosen).expanduser() if chosen else None


def _real(folder: Path) -> Path:
    """Python from the Microsoft Store is given private folders, which other programs know by another path."""
    return Path(os.path.realpath(folder))
