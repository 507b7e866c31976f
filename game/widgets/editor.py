"""The model behind a text field: immutable, and free of fonts, windows and clipboards."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, replace

from game.widgets.unicode_text import continues

_UNDO_DEPTH = 200

Snapshot = tuple[str, int, int]


@dataclass(frozen=True)
class Editor:
    """Text with a caret, a selection and undo. Each edit returns a new one."""

    text: str = ""
    caret: int = 0
    anchor: int = 0
    """The other end of the selection."""
    limit: int = 2000
    multiline: bool = False
    composing: str = ""
    """Shown at the caret, but not yet part of the text."""
    past: tuple[Snapshot, ...] = ()
    future: tuple[Snapshot, ...] = ()
    in_word: bool = False
    """Whether the last edit typed a letter, so that undo takes back a word at a time."""

    @classmethod
    def holding(cls, text: str, limit: int = 2000, multiline: bool = False) -> Editor:
        """Text that is already too long is kept whole: the limit only stops it growing."""
        text = _clean(text, multiline)
        return cls(text, len(text), len(text), limit, multiline)

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def move_to(self, index: int, select: bool = False) -> Editor:
        index = max(0, min(index, len(self.text)))
        while continues(self.text, index):
            index -= 1
        return replace(self, caret=index, anchor=self.anchor if select else index, in_word=False)

    def move(self, direction: int, select: bool = False, by_word: bool = False) -> Editor:
        if self.selected and not select and not by_word:
            return self.move_to(self.span[direction > 0])
        return self.move_to(self._beyond(direction, by_word), select)

    def select_all(self) -> Editor:
        return self.move_to(0).move_to(len(self.text), select=True)

    def select_word(self, index: int) -> Editor:
        start = end = self.move_to(index).caret
        while start > 0 and self._is_letter(start - 1):
            start -= 1
        while end < len(self.text) and self._is_letter(end):
            end += 1
        return self.move_to(start).move_to(end, select=True)

    def insert(self, typed: str) -> Editor:
        start, end = self.span
        room = max(0, self.limit - len(self.text) + end - start)
        typed = _clean(typed, self.multiline)[:room]
        if not typed:
            return self.compose("")
        letter = len(typed) == 1 and not typed.isspace()
        edited = self._replace(start, end, typed)
        same_word = letter and self.in_word and start == end
        return replace(edited, past=self.past if same_word else edited.past, in_word=letter)

    def erase(self, direction: int, by_word: bool = False) -> Editor:
        start, end = self.span if self.selected else sorted((self.caret, self._beyond(direction, by_word)))
        return self._replace(start, end, "") if start < end else self

    def compose(self, text: str) -> Editor:
        return replace(self, composing=_clean(text, multiline=False))

    def undo(self) -> Editor:
        if not self.past:
            return self
        return self._restore(self.past[-1], self.past[:-1], (*self.future, self._snapshot))

    def redo(self) -> Editor:
        if not self.future:
            return self
        return self._restore(self.future[-1], (*self.past, self._snapshot), self.future[:-1])

    @property
    def _snapshot(self) -> Snapshot:
        return self.text, self.caret, self.anchor

    def _restore(self, to: Snapshot, past: tuple[Snapshot, ...], future: tuple[Snapshot, ...]) -> Editor:
        return Editor(*to, self.limit, self.multiline, past=past, future=future)

    def _replace(self, start: int, end: int, new: str) -> Editor:
        # An accent that arrives after its letter, as some dead keys send it, joins that letter.
        head = self.text[:start] + new
        head = min(unicodedata.normalize("NFC", head), head, key=len)
        past = (*self.past, self._snapshot)[-_UNDO_DEPTH:]
        return self._restore((head + self.text[end:], len(head), len(head)), past, ())

    def _is_letter(self, index: int) -> bool:
        return self.text[index].isalnum() or self.text[index] in "'’_" or continues(self.text, index)

    def _beyond(self, direction: int, by_word: bool) -> int:
        index, ahead = self.caret, min(direction, 0)
        if by_word:
            for letters in (False, True):
                while 0 <= index + ahead < len(self.text) and self._is_letter(index + ahead) == letters:
                    index += direction
            return index
        index += direction
        while continues(self.text, index):
            index += direction
        return max(0, min(index, len(self.text)))


def _clean(text: str, multiline: bool) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    if not multiline:
        text = text.replace("\n", " ")
    return "".join(char for char in text if char == "\n" or unicodedata.category(char) not in ("Cc", "Cs"))
