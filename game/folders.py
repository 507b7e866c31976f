"""Where a user's files live. `PROPHETS_HOME` puts them all under one folder."""

import os
from pathlib import Path

import platformdirs

_APP = "prophets-table"


def data() -> Path:
    return _home() or platformdirs.user_data_path(_APP, appauthor=False)


def config() -> Path:
    return _home() or platformdirs.user_config_path(_APP, appauthor=False)


def cache() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path(_APP, appauthor=False)


def saves() -> Path:
    return data() / "saves"


def library() -> Path:
    return data() / "library"


def _home() -> Path | None:
    home = os.environ.get("PROPHETS_HOME")
    return Path(home).expanduser() if home else None
