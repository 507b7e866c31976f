"""Grapheme clusters, line breaking and direction, for text in any script."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby

import regex
from bidi import algorithm as bidi

_UNDRAWABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_SURROGATES = re.compile("[\ud800-\udfff]")
_CLUSTER = regex.compile(r"\X")
_RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}]")
_LEFT_TO_RIGHT = regex.compile(r"\p{bc=L}")
_RIGHT_TO_LEFT_PHRASE = regex.compile(r"(?:[\p{bc=R}\p{bc=AL}]\P{bc=L}*)?[\p{bc=R}\p{bc=AL}]\p{M}*")
_DIRECTION_CONTROLS = regex.compile(r"[\p{bc=BN}\p{Cn}\u202a-\u202e\u2066-\u2069]")
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_NEVER_FIRST = "、。，．！？：；）」』】〕〉》ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ…,.!?"
_NEVER_LAST = "（「『【〔〈《"
_WORD = re.compile(f"(?:[{_NEVER_LAST}]*[{_WIDE}][{_NEVER_FIRST}]*|[^ {_WIDE}-]+-*|-+) *| +")

# The shaper joins letters only when it is told their script.
_SHAPED = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "SYRIAC": "Syrc",
    "THAANA": "Thaa",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "GURMUKHI": "Guru",
    "GUJARATI": "Gujr",
    "ORIYA": "Orya",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "KANNADA": "Knda",
    "MALAYALAM": "Mlym",
    "SINHALA": "Sinh",
    "THAI": "Thai",
    "LAO": "Laoo",
    "TIBETAN": "Tibt",
    "MYANMAR": "Mymr",
    "KHMER": "Khmr",
}

Range = tuple[int, int]
Measure = Callable[[int, int], int]


def drawable(text: str) -> str:
    """The same length of text, without the characters that make the renderer raise."""
    return _SURROGATES.sub("\ufffd", _UNDRAWABLE.sub(" ", text))


def script_of(text: str) -> str:
    if text.isascii():
        return ""
    names = (unicodedata.name(char, "").partition(" ")[0] for char in text)
    return next((_SHAPED[name] for name in names if name in _SHAPED), "")


def continues(text: str, index: int) -> bool:
    """Whether the character at `index` belongs to the one before, as an accent or a skin tone does."""
    return 0 < index < len(text) and not text[index].isascii() and index not in _cluster_starts(text)


@lru_cache(maxsize=64)
def _cluster_starts(text: str) -> frozenset[int]:
    return frozenset(cluster.start() for cluster in _CLUSTER.finditer(text))


def break_lines(text: str, width: int, measure: Measure) -> list[Range]:
    """Ranges that cover all of `text` but its newlines. Trailing spaces may hang past `width`."""
    lines: list[Range] = []
    start = 0
    for paragraph in text.split("\n"):
        end = start + len(paragraph)
        lines += _break_paragraph(text, start, end, width, measure) or [(start, end)]
        start = end + 1
    return lines


def _break_paragraph(text: str, start: int, end: int, width: int, measure: Measure) -> list[Range]:
    def fits(first: int, last: int) -> bool:
        return measure(first, first + len(text[first:last].rstrip(" "))) <= width

    stops = [word.end() for word in _WORD.finditer(text, start, end)]
    lines, word = [], 0
    while start < end:
        # Adding up words, whose widths are cached, gets close; the real line then decides.
        last, total = word, measure(start, stops[word])
        while last + 1 < len(stops) and total <= width:
            total += measure(stops[last], stops[last + 1])
            last += 1
        while last + 1 < len(stops) and fits(start, stops[last + 1]):
            last += 1
        while last >= word and not fits(start, stops[last]):
            last -= 1
        stop = stops[last] if last >= word else _split_word(text, start, stops[word], fits)
        lines.append((start, stop))
        start, word = stop, last + 1 if last >= word else word + (stop == stops[word])
    return lines


def _split_word(text: str, start: int, end: int, fits: Callable[[int, int], bool]) -> int:
    best = None
    for stop in range(start + 1, end + 1):
        if stop == end or not continues(text, stop):
            if best is not None and not fits(start, stop):
                break
            best = stop
    return best or end


def direction_levels(text: str) -> list[int]:
    """A level for each character, odd for right to left."""
    # As accents, controls go with their neighbour: a name cannot turn round the sentence that it is in.
    text = _DIRECTION_CONTROLS.sub("\u0300", text)
    # Unicode goes by the first letter, which scrambles English that opens with an Arabic name.
    if len(_RIGHT_TO_LEFT.findall(text)) > 3 * len(_LEFT_TO_RIGHT.findall(text)):
        return _right_to_left_levels(text)
    levels = [0] * len(text)
    for phrase in _RIGHT_TO_LEFT_PHRASE.finditer(text):
        levels[phrase.start() : phrase.end()] = _right_to_left_levels(phrase[0])
    return levels


def _right_to_left_levels(text: str) -> list[int]:
    """The library's steps short of reordering, since the shaper needs each run in the order it is read."""
    paragraph = bidi.get_empty_storage() | {"base_level": 1, "base_dir": "R"}
    bidi.get_embedding_levels(text, paragraph)
    for step in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
    ):
        step(paragraph, False)
    return [char["level"] for char in paragraph["chars"]]


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of runs with these levels, from left to right."""
    order = list(range(len(levels)))
    for level in (2, 1):
        groups = [(deep, list(run)) for deep, run in groupby(order, lambda index: levels[index] >= level)]  # noqa: B023
        order = [index for deep, run in groups for index in (reversed(run) if deep else run)]
    return order
