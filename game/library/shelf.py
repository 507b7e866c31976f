"""One folder of the library, holding one kind of thing, a file each."""

import itertools
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from engine.sheet import folded
from game.library.problem import FileProblem
from game.library.reading import Document, write_toml
from net import folders
from net.files import Signature, file_stem, signature

T = TypeVar("T")
VERSION = 1
# Notepad adds .txt to a name unless told not to.
_ENDINGS = (".toml", ".toml.txt")


@dataclass(frozen=True)
class ShelfEntry(Generic[T]):
    path: Path
    item: T
    note: FileProblem | None = None


@dataclass(frozen=True)
class Listing(Generic[T]):
    """The files on a shelf: those that read, and those that do not."""

    entries: list[ShelfEntry[T]]
    problems: list[FileProblem]

    @property
    def items(self) -> list[T]:
        return [entry.item for entry in self.entries]


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """Reading, saving and deleting raise FileProblem. Listing never does."""

    kind: str
    folder_name: str
    name_of: Callable[[T], str]
    problem_of: Callable[[T], str | None]
    from_document: Callable[[Document], T]
    to_table: Callable[[T], dict[str, Any]]
    _seen: dict[Path, tuple[Signature | None, ShelfEntry[T] | FileProblem]] = field(
        default_factory=dict, compare=False
    )

    @property
    def folder(self) -> Path:
        return folders.library() / self.folder_name

    def list(self) -> Listing[T]:
        """Only files that are new or changed are read."""
        listing: Listing[T] = Listing([], [])
        try:
            paths = sorted(self.folder.iterdir(), key=str) if self.folder.exists() else []
        except OSError as error:
            return Listing([], [FileProblem(self.folder, f"cannot be opened ({error.strerror})")])
        for path in paths:
            if path.name.lower().endswith(_ENDINGS) and not path.name.startswith("."):
                found = self._opened(path)
                if isinstance(found, FileProblem):
                    listing.problems.append(found)
                else:
                    listing.entries.append(found)
        listing.entries.sort(key=lambda entry: self.name_of(entry.item).casefold())
        return listing

    def open(self, path: Path) -> ShelfEntry[T]:
        document = Document.open(path)
        self._check_header(document)
        return ShelfEntry(path, self.from_document(document), document.note)

    def read(self, path: Path) -> T:
        return self.open(path).item

    def save(self, item: T, replacing: Path | None = None) -> Path:
        """Writes a new file, unless the item is already kept or `replacing` names a file that still reads."""
        if problem := self.problem_of(item):
            raise FileProblem(replacing or self.folder, problem)
        if replacing and self._reads(replacing):
            path = replacing
        elif kept := next((entry for entry in self.list().entries if entry.item == item), None):
            return kept.path
        else:
            path = self._free_path(self.name_of(item))
        write_toml(path, {"kind": self.kind, "version": VERSION, **self.to_table(item)})
        return path

    def delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise FileProblem(path, f"cannot be deleted ({error.strerror})") from None

    def _opened(self, path: Path) -> ShelfEntry[T] | FileProblem:
        now, seen = signature(path), self._seen.get(path)
        # A file that could not be opened may only have been locked, or have lacked a permission.
        if seen is None or seen[0] != now or (isinstance(seen[1], FileProblem) and not seen[1].line):
            try:
                seen = now, self.open(path)
            except FileProblem as problem:
                seen = now, problem.with_traceback(None)
            self._seen[path] = seen
        return seen[1]

    def _check_header(self, document: Document) -> None:
        if not (document.table or document.unquoted):
            raise document.problem("the file is empty")
        with suppress(TypeError, ValueError, OverflowError):  # Converting the file reports a bad version.
            if float(document.get("version")) > VERSION:
                raise document.problem("made by a newer Prophets’ Table; update to open it", "version")
        kind = folded(str(document.get("kind") or self.kind)).rstrip(".")
        if kind != self.kind:
            raise document.problem(f"its kind is “{kind[:40]}”, where “{self.kind}” is needed", "kind")

    def _reads(self, path: Path) -> bool:
        try:
            self.read(path)
        except FileProblem:
            return False
        return True

    def _free_path(self, name: str) -> Path:
        stem, taken = file_stem(name, self.kind), set()
        with suppress(OSError):  # Writing reports a folder that cannot be used.
            taken = {unicodedata.normalize("NFC", path.name).casefold() for path in self.folder.iterdir()}
        names = (f"{stem}.toml" if n == 1 else f"{stem}-{n}.toml" for n in itertools.count(1))
        return self.folder / next(name for name in names if name not in taken)
