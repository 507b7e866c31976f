"""What a player has chosen on this device, and the file that remembers it."""

from itertools import count
from pathlib import Path
from typing import Annotated, Any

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
        self._in_use = Settings()
        """What this window last loaded or saved."""

    def load(self) -> Settings:
        """The defaults, if the file is missing or broken."""
        self._in_use = self._read()
        return self._in_use

    def save(self, settings: Settings) -> str | None:
        """Write only what this window has changed, since another may have changed the rest.

        Returns anything that the player should be told. A broken file is kept under another name.
        """
        from filelock import FileLock  # It is slow to load, and the menu should not wait for it.

        news = None
        try:
            with FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=2):
                stored = self._read()
                if self.problem:
                    stored = self._in_use
                    news = f"The settings file that could not be read is kept as {self._set_aside()}."
                write_toml(self.path, _merged(stored, self._in_use, settings))
        except (FileProblem, OSError) as error:
            return f"Your settings apply now, but could not be saved: {error}"
        self._in_use = settings
        return news

    def _read(self) -> Settings:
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

    def _set_aside(self) -> Path:
        names = (self.path.with_name(f"settings-broken-{number}.toml") for number in count(1))
        return self.path.rename(next(name for name in names if not name.exists()))


def _merged(stored: Settings, before: Settings, after: Settings) -> dict[str, Any]:
    table: dict[str, Any] = msgspec.to_builtins(stored)
    for key, new in msgspec.structs.asdict(after).items():
        old = getattr(before, key)
        if new != old and isinstance(new, tuple) and new:
            table[key] = [*new, *(each for each in table[key] if each not in old and each not in new)]
        elif new != old:
            table[key] = new
    return table
