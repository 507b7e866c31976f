"""Where a user's files live. `PROPHETS_HOME` puts them all under one folder."""

from pathlib import Path

import platformdirs

from net.folders import APP, cache, data, home, saves

__all__ = ["cache", "config", "data", "library", "saves"]


def config() -> Path:
    return home() or platformdirs.user_config_path(APP, appauthor=False)


def library() -> Path:
    return data() / "library"
