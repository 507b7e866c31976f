"""Measures, wraps and draws text in any script. Nothing a player can type makes it raise."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame

from game.art.cache import Store
from game.colours import Rgb
from game.prompts.nodes import Align
from game.widgets import fonts, unicode_text
from game.widgets.theme import Face

UNBOUNDED = 16_000
"""Wider than any window, and narrower than the largest surface."""
_LINES = Store(16_000_000)


class Pen(NamedTuple):
    """The size, colour and face of text."""

    size: int
    colour: Rgb = (255, 255, 255)
    face: Face = "text"
    bold: bool = False
    italic: bool = False

    @property
    def line_height(self) -> int:
        return max(1, round(self.size * 1.38))

    @property
    def oversample(self) -> int:
        """Small glyphs snap to whole pixels, which spaces words unevenly, so we draw large and shrink."""
        return 3 if self.size < 20 else 2 if self.size < 36 else 1


Spans = tuple[tuple[str, Pen], ...]


class TextRun(NamedTuple):
    """Text in one font and one direction. `start` is its place in the line."""

    start: int
    text: str
    pen: Pen
    path: str
    rtl: bool

    @property
    def font(self) -> pygame.Font:
        bold = self.pen.bold and not fonts.is_bitmap(self.path)
        size = max(1, self.pen.size) * self.pen.oversample
        return fonts.open_font(self.path, size, bold, self.rtl, unicode_text.script_of(self.text))

    @property
    def spaced(self) -> str:
        """Literata's own space, a fifth of an em, lets small words run together."""
        return self.text.replace(" ", "\N{FOUR-PER-EM SPACE}")

    @property
    def zoom(self) -> float:
        if fonts.is_bitmap(self.path):
            return self.pen.size * 1.1 / self.font.get_height()
        return 1 / self.pen.oversample

    def width(self, length: int | None = None) -> int:
        try:
            return round(self.font.size(self.spaced[:length])[0] * self.zoom)
        except pygame.error:
            return 0


@dataclass(frozen=True)
class Block:
    """Wrapped text, ready to draw."""

    lines: tuple[Spans, ...]
    width: int
    line_height: int

    @property
    def height(self) -> int:
        return len(self.lines) * self.line_height

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, align: Align = "left") -> None:
        clip = surface.get_clip()
        for number, line in enumerate(self.lines):
            top = rect.top + number * self.line_height
            if line and clip.top - self.line_height < top < clip.bottom:
                spare = rect.width - line_width(line)
                draw_line(
                    surface, line, rect.left + {"left": 0, "centre": spare // 2, "right": spare}[align], top
                )


@lru_cache(maxsize=4096)
def wrap(spans: Spans, width: int = UNBOUNDED, max_lines: int | None = None) -> Block:
    spans = tuple((unicode_text.drawable(text), pen) for text, pen in spans)
    whole = "".join(text for text, _ in spans)
    ranges = unicode_text.break_lines(whole, width, lambda start, end: line_width(_cut(spans, start, end)))
    lines = [_cut(spans, a, a + len(whole[a:b].rstrip(" "))) for a, b in ranges[:max_lines]]
    if lines and len(lines) < len(ranges):
        lines[-1] = _shorten(spans, whole, ranges[len(lines) - 1][0], width)
    line_height = max((pen.line_height for _, pen in spans), default=0)
    return Block(tuple(lines), max(map(line_width, lines), default=0), line_height)


@lru_cache(maxsize=16384)
def line_width(line: Spans) -> int:
    return sum(piece.width() for piece in pieces(line))


def pieces(line: Spans) -> list[TextRun]:
    """The line split by pen, font and direction, from left to right."""
    whole = "".join(text for text, _ in line)
    levels = None if whole.isascii() else unicode_text.direction_levels(whole)
    found: list[tuple[int, TextRun]] = []
    start = 0
    for text, pen in line:
        if levels is None:
            found.append((0, TextRun(start, text, pen, fonts.own_font(pen.face, pen.italic), False)))
            start += len(text)
            continue
        for (path, level), group in groupby(zip(_font_paths(text, pen), levels[start:], strict=False)):
            end = start + len(list(group))
            found.append((level, TextRun(start, whole[start:end], pen, path, level % 2 == 1)))
            start = end
    order = range(len(found)) if levels is None else unicode_text.visual_order([level for level, _ in found])
    return [found[index][1] for index in order]


def caret_x(text: str, pen: Pen, index: int) -> int:
    """How far from a line's left edge the caret stands when it is before character `index`."""
    left = 0
    for piece in pieces(((text, pen),)):
        end = piece.start + len(piece.text)
        if piece.start <= index < end or index == end == len(text):
            before = piece.width(index - piece.start)
            return left + (piece.width() - before if piece.rtl else before)
        left += piece.width()
    return left


def draw_line(surface: pygame.Surface, line: Spans, left: int, top: int) -> None:
    if line:
        surface.blit(_render_line(line), (left, top - _overhang(line[0][1])))


@lru_cache(maxsize=384)
def render_text(
    text: str,
    size: int,
    colour: Rgb,
    face: Face = "text",
    bold: bool = False,
    italic: bool = False,
    width: int | None = None,
    max_lines: int | None = None,
    align: Align = "left",
) -> pygame.Surface:
    """A picture of `text`, no wider than it needs to be. It is shared, so copy it before changing it."""
    spans = ((text, Pen(size, colour, face, bold, italic)),)
    block = wrap(spans, UNBOUNDED if width is None else width, max_lines)
    picture = pygame.Surface((max(1, block.width), max(1, block.height)), pygame.SRCALPHA)
    block.draw(picture, picture.get_rect(), align)
    return picture


def _font_paths(text: str, pen: Pen) -> list[str]:
    paths: list[str] = []
    for index, char in enumerate(text):
        attached = unicode_text.continues(text, index)
        paths.append(paths[-1] if attached else fonts.font_for(char, pen.face, pen.italic))
    return paths


def _cut(spans: Spans, start: int, end: int) -> Spans:
    kept = []
    for text, pen in spans:
        if part := text[max(0, start) : max(0, end)]:
            kept.append((part, pen))
        start, end = start - len(text), end - len(text)
    return tuple(kept)


def _shorten(spans: Spans, whole: str, start: int, width: int) -> Spans:
    """As much as fits of the paragraph from `start`, and an ellipsis."""
    rest = whole[start:].partition("\n")[0]

    def ending_at(length: int) -> Spans:
        while unicode_text.continues(rest, length):
            length -= 1
        kept = _cut(spans, start, start + len(rest[:length].rstrip(" ")))
        return (*kept, ("…", (kept or spans)[-1][1]))

    low, high = 0, len(rest)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if line_width(ending_at(middle)) <= width else (low, middle - 1)
    return ending_at(low)


def _overhang(pen: Pen) -> int:
    """Room above and below the line for tall scripts."""
    return pen.size // 4


@_LINES.cached
def _render_line(line: Spans) -> pygame.Surface:
    pen = line[0][1]
    size = (min(line_width(line) + 1, UNBOUNDED), pen.line_height + 2 * _overhang(pen))
    picture = pygame.Surface(size, pygame.SRCALPHA)
    left, baseline = 0, _overhang(pen) + round(pen.size * 1.04)
    for piece in pieces(line):
        try:
            glyphs, ascent = _render_piece(piece)
        except pygame.error:
            continue  # The piece has no width.
        picture.blit(glyphs, (left, baseline - ascent))
        left += piece.width()
    return picture


def _render_piece(piece: TextRun) -> tuple[pygame.Surface, int]:
    """Its picture, and how far down that its baseline is."""
    glyphs, ascent = piece.font.render(piece.spaced, True, piece.pen.colour), piece.font.get_ascent()
    if fonts.is_bitmap(piece.path):
        return pygame.transform.smoothscale_by(glyphs, piece.zoom), round(ascent * piece.zoom)
    times = piece.pen.oversample
    drop = -ascent % times  # A baseline between two rows of pixels would blur.
    width, height = glyphs.width // times + 1, (glyphs.height + drop) // times + 1
    large = pygame.Surface((width * times, height * times), pygame.SRCALPHA)
    large.fill((*piece.pen.colour, 0))
    large.blit(glyphs, (0, drop), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(large, (width, height)), (ascent + drop) // times
