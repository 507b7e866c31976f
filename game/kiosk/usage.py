"""Count the kiosk's use, in the only file that it keeps."""

import logging
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from game.library.problem import FileProblem
from game.library.reading import Document, write_toml
from net import folders

log = logging.getLogger(__name__)
VERSION = 1
_Count = Annotated[int, msgspec.Meta(ge=0)]


class Counts(msgspec.Struct, frozen=True):
    version: Annotated[int, msgspec.Meta(ge=1, le=VERSION)] = VERSION
    visits: _Count = 0
    finished_games: _Count = 0


class UsageFile:
    """The counts on disk. A file that cannot be read or written never stops the kiosk: staff are told."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or folders.data() / "kiosk-counts.toml"
        self.counts = Counts()
        self.problem = ""
        self._may_write = True
        if self.path.exists():
            self._load()

    def add(self, what: Literal["visits", "finished_games"]) -> None:
        self.counts = msgspec.structs.replace(self.counts, **{what: getattr(self.counts, what) + 1})
        if self._may_write:
            try:
                write_toml(self.path, msgspec.to_builtins(self.counts))
            except FileProblem as problem:
                self._report(f"The counts are not being kept. {problem}")

    def _load(self) -> None:
        try:
            document = Document.open(self.path)
            version = document.get("version")
            if isinstance(version, int) and version > VERSION:
                self._may_write = False
                self._report(f"{self.path.name} is from a newer release, so these counts are not being kept.")
            else:
                self.counts = document.convert(Counts)
        except FileProblem as problem:
            self._set_aside(problem)

    def _set_aside(self, problem: FileProblem) -> None:
        names = (self.path.with_stem(f"{self.path.stem}-broken-{number}") for number in count(1))
        try:
            kept = self.path.rename(next(name for name in names if not name.exists()))
        except OSError:
            self._may_write = False
            self._report(f"The counts are not being kept. {problem}")
        else:
            self._report(f"Counting began afresh, and the old file is now {kept.name}. {problem}")

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            log.warning("%s", problem)
        self.problem = problem
