"""Editing keys, wrapping and drawing for a text field."""

import contextlib
import sys
from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache

import pygame

from game.prompts.nodes import TextField
from game.widgets import shapes, unicode_text
from game.widgets.controls import RADIUS
from game.widgets.editor import Editor
from game.widgets.events import Key, Point
from game.widgets.text import UNBOUNDED, Pen, caret_x, draw_line, line_width, wrap
from game.widgets.theme import Theme

_MAC = sys.platform == "darwin"
_SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_UPRIGHT = {pygame.K_UP: -1, pygame.K_DOWN: 1}
_ERASING = {pygame.K_BACKSPACE: -1, pygame.K_DELETE: 1}
# By key, Shift and Ctrl.
_OLDER_SHORTCUTS = {
    (pygame.K_INSERT, True, False): pygame.K_v,
    (pygame.K_INSERT, False, True): pygame.K_c,
    (pygame.K_DELETE, True, False): pygame.K_x,
}


def field_height(node: TextField, theme: Theme) -> int:
    return max(theme.target, node.lines * _pen(theme).line_height + theme.px(14))


def _pen(theme: Theme) -> Pen:
    return Pen(theme.text_px(16), theme.colour("ink"))


@lru_cache(maxsize=16)
def _break(text: str, pen: Pen, width: int) -> list[unicode_text.Range]:
    return unicode_text.break_lines(text, width, lambda start, end: line_width(((text[start:end], pen),)))


class Draft:
    """The text of one field, with its wrapping, caret and scrolling."""

    def __init__(self, text: str) -> None:
        self.editor = Editor.holding(text, multiline=True)
        self._node = TextField("")
        self._theme = Theme()
        self._size = (1, 1)
        self._shift = pygame.Vector2()
        """How far the text has moved to keep the caret in view."""

    def fit(self, node: TextField, size: tuple[int, int], theme: Theme) -> None:
        self._node, self._size, self._theme = node, size, theme
        self.editor = replace(self.editor, limit=node.limit, multiline=node.lines > 1)

    def press(self, key: Key) -> bool:
        """Applies an editing key. False if it is not one."""
        letter = _OLDER_SHORTCUTS.get((key.key, key.shift, key.command), key.key if key.command else None)
        edited = self._shortcut(letter, key.shift) if letter else None
        edited = edited or self._edit(key)
        self.editor = edited or self.editor
        return edited is not None

    def index_at(self, pos: Point) -> int:
        """The place in the text nearest to `pos`, which is measured from the field's corner."""
        x, y = pygame.Vector2(pos) - self._inner.topleft + self._shift
        return self._index_in(int(y // _pen(self._theme).line_height), x)

    def caret_rect(self) -> pygame.Rect:
        """Where the caret is, from the field's corner, after bringing it into view."""
        pen, inner = _pen(self._theme), self._inner
        row, x = self._locate(self.editor.caret + len(self.editor.composing))
        caret = pygame.Rect(x, row * pen.line_height, 2 * self._theme.hairline, pen.line_height)
        spare_rows = max(0, len(self._lines) * pen.line_height - inner.height)
        self._shift.y = min(max(self._shift.y, caret.bottom - inner.height), caret.top, spare_rows)
        if self._node.lines == 1:
            spare = max(0, line_width(((self._shown, pen),)) + caret.width - inner.width)
            self._shift.x = min(max(self._shift.x, caret.right - inner.width), caret.left, spare)
        return caret.move(inner.topleft - self._shift)

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, focused: bool) -> None:
        theme, pen = self._theme, _pen(self._theme)
        border = theme.colour("accent" if focused else "line")
        shapes.plate(surface, rect, theme.colour("well"), border, theme.px(RADIUS), theme.hairline)
        inner, outer_clip = self._inner.move(rect.topleft), surface.get_clip()
        surface.set_clip(inner.inflate(theme.px(6), 0).clip(outer_clip))
        caret = self.caret_rect().move(rect.topleft)
        if not focused:
            self._shift = pygame.Vector2()
        if self._shown:
            self._draw_lines(surface, inner, focused)
        else:
            faint = pen._replace(colour=theme.mix("well", "dim", 0.8), italic=True)
            wrap(((self._node.placeholder, faint),), inner.width, self._node.lines).draw(surface, inner)
        if focused:
            surface.fill(theme.colour("accent"), caret.clip(surface.get_clip()))
        surface.set_clip(outer_clip)

    def _draw_lines(self, surface: pygame.Surface, inner: pygame.Rect, focused: bool) -> None:
        editor, pen, shown = self.editor, _pen(self._theme), self._shown
        first, last = (
            (editor.caret, editor.caret + len(editor.composing)) if editor.composing else editor.span
        )
        left, top = (int(each) for each in inner.topleft - self._shift)
        for row, (start, end) in enumerate(self._lines):
            line, y = shown[start:end], top + row * pen.line_height
            if not inner.top - pen.line_height < y < inner.bottom:
                continue
            if focused and max(first, start) < min(last, end):
                a, b = sorted(caret_x(line, pen, at - start) for at in (max(first, start), min(last, end)))
                self._mark(surface, pygame.Rect(left + a, y, b - a, pen.line_height))
            draw_line(surface, ((line, pen),), left, y)

    def _mark(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        """Underlines unfinished text, or highlights selected text."""
        theme = self._theme
        if self.editor.composing:
            rect = pygame.Rect(rect.left, rect.bottom - theme.px(2), rect.width, theme.px(2))
        colour = theme.mix("well", "accent", 1 if self.editor.composing else 0.38)
        surface.fill(colour, rect.clip(surface.get_clip()))

    @property
    def _inner(self) -> pygame.Rect:
        height = self._node.lines * _pen(self._theme).line_height
        if self._node.lines > 1:
            height = max(height, self._size[1] - self._theme.px(14))
        margin = self._theme.px(10)
        return pygame.Rect(margin, (self._size[1] - height) // 2, max(1, self._size[0] - 2 * margin), height)

    @property
    def _shown(self) -> str:
        editor = self.editor
        text = editor.text[: editor.caret] + editor.composing + editor.text[editor.caret :]
        return unicode_text.drawable(text if self._node.lines > 1 else text.replace("\n", " "))

    @property
    def _lines(self) -> list[unicode_text.Range]:
        width = self._inner.width if self._node.lines > 1 else UNBOUNDED
        return _break(self._shown, _pen(self._theme), width)

    def _locate(self, index: int) -> tuple[int, int]:
        lines = self._lines
        row = max(number for number, (start, _) in enumerate(lines) if start <= index)
        start, end = lines[row]
        return row, caret_x(self._shown[start:end], _pen(self._theme), index - start)

    def _index_in(self, row: int, x: float) -> int:
        lines, pen = self._lines, _pen(self._theme)
        if self._node.lines > 1 and not 0 <= row < len(lines):
            return 0 if row < 0 else len(self.editor.text)
        row = max(0, min(row, len(lines) - 1))
        start, end = lines[row]
        line = self._shown[start:end]
        wrapped = row + 1 < len(lines) and lines[row + 1][0] == end
        places = range(len(line) + (not wrapped))
        if not any(unicode_text.direction_levels(line)):
            after = bisect_left(places, x, key=lambda at: caret_x(line, pen, at))
            places = places[max(0, after - 1) : after + 1]
        return start + min(places, key=lambda at: abs(caret_x(line, pen, at) - x))

    def _edit(self, key: Key) -> Editor | None:
        editor = self.editor
        by_word = bool(key.mod & (pygame.KMOD_ALT if _MAC else pygame.KMOD_CTRL))
        row, x = self._locate(editor.caret)
        if key.key in _ERASING:
            return editor.erase(_ERASING[key.key], by_word)
        if key.key in (pygame.K_HOME, pygame.K_END) or (_MAC and key.command and key.key in _SIDEWAYS):
            return editor.move_to(self._edge(row, key), key.shift)
        if key.key in _SIDEWAYS:
            return editor.move(_SIDEWAYS[key.key], key.shift, by_word)
        if key.key in _UPRIGHT and editor.multiline:
            return editor.move_to(self._index_in(row + _UPRIGHT[key.key], x), key.shift)
        return None

    def _edge(self, row: int, key: Key) -> int:
        whole = key.command and key.key not in _SIDEWAYS
        start, end = (0, len(self.editor.text)) if whole else self._lines[row]
        if key.key in (pygame.K_HOME, pygame.K_LEFT):
            return start
        return end - (self._locate(end)[0] > row and not whole)

    def _shortcut(self, letter: int, shift: bool) -> Editor | None:
        editor = self.editor
        match letter:
            case pygame.K_a:
                return editor.select_all()
            case pygame.K_z:
                return editor.redo() if shift else editor.undo()
            case pygame.K_y:
                return editor.redo()
            case pygame.K_c | pygame.K_x if editor.selected:
                with contextlib.suppress(pygame.error):
                    pygame.scrap.put_text(editor.selected)
                    return editor.erase(1) if letter == pygame.K_x else editor
            case pygame.K_v:
                with contextlib.suppress(pygame.error, UnicodeError):
                    return editor.insert(pygame.scrap.get_text())
        return None
