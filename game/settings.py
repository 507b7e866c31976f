"""What a player has chosen on this device, and the file that remembers it."""

from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec

from game.library.problem import FileProblem
from game.library.reading import Document, write_toml
from net import folders

VERSION = 1


class Settings(msgspec.Struct, frozen=True):
    version: Annotated[int, msgspec.Meta(ge=1, le=VERSION)] = VERSION
    name: str = ""
    text_size: Annotated[int, msgspec.Meta(ge=100, le=200)] = 100
    reduced_motion: bool = False
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 70
    full_screen: bool = False
    tips_seen: tuple[str, ...] = ()


class SettingsFile:
    """Loads and saves the settings. A broken file never stops the game."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or folders.config() / "settings.toml"
        self.problem: str | None = None
        """Why the file could not be read."""
        self.note: FileProblem | None = None

    def load(self) -> Settings:
        """The defaults, if the file is missing or broken."""
        self.problem = None
        try:
            if not self.path.exists():
                return Settings()
            document = Document.open(self.path)
            self.note = document.note
            return document.convert(Settings)
        except (FileProblem, OSError) as problem:
            self.problem = f"The usual settings are in use. {problem}"
            return Settings()

    def save(self, settings: Settings) -> str | None:
        """Returns anything that the player should be told. A broken file is kept under another name."""
        news = None
        try:
            self.load()
            if self.problem:
                news = f"The settings file that could not be read is kept as {self._set_aside()}."
            write_toml(self.path, msgspec.to_builtins(settings))
        except (FileProblem, OSError) as error:
            return f"Your settings apply now, but could not be saved: {error}"
        return news

    def _set_aside(self) -> Path:
        names = (self.path.with_name(f"settings-broken-{number}.toml") for number in count(1))
        return self.path.rename(next(name for name in names if not name.exists()))
