"""What text layout needs to know about the world's writing: clusters, line breaks and direction."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import groupby

_UNDRAWABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_SURROGATES = re.compile("[\ud800-\udfff]")
_JOINER = "\u200d"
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
    if not 0 < index < len(text) or text[index].isascii() or text[index - 1] == "\n":
        return False
    char = text[index]
    if _is_flag_half(char):
        halves = next((n for n in range(index) if not _is_flag_half(text[index - 1 - n])), index)
        return halves % 2 == 1
    skin_tone = "\U0001f3fb" <= char <= "\U0001f3ff"
    return skin_tone or text[index - 1] == _JOINER or unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf")


def _is_flag_half(char: str) -> bool:
    return "\U0001f1e6" <= char <= "\U0001f1ff"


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
    """A level for each character, odd for right to left: the core of Unicode's bidirectional rules."""
    kinds = [unicodedata.bidirectional(char) for char in text]
    strong = ["R" if kind in ("R", "AL") else kind for kind in kinds if kind in ("L", "R", "AL")]
    if "R" not in strong:
        return [0] * len(text)
    # Unicode goes by the first letter, which scrambles English that opens with an Arabic name.
    base = int(strong[0] == strong[-1] == "R" and strong.count("R") > 3 * strong.count("L"))
    levels: list[int] = []
    sides: list[bool | None] = []
    ahead = iter([*strong[1:], "R" if base else "L"])
    rtl = within_rtl = bool(base)
    for kind in kinds:
        letter, number = kind in ("L", "R", "AL"), kind in ("EN", "AN")
        if letter:
            rtl = kind != "L"
            within_rtl = next(ahead) == "R" and rtl
        side = within_rtl if number else rtl
        sides.append(side if letter or number or kind == "NSM" else None)
        levels.append((2 if number else 1) if side else 2 * base)
    _settle_neutrals(levels, sides, base)
    return levels


def _settle_neutrals(levels: list[int], sides: list[bool | None], base: int) -> None:
    padded = [bool(base), *sides, bool(base)]
    start = 0
    for side, group in groupby(sides):
        end = start + len(list(group))
        if side is None:
            before, after = padded[start], padded[end + 1]
            levels[start:end] = [base if before != after else 1 if before else 2 * base] * (end - start)
        start = end


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of runs with these levels, from left to right."""
    order = list(range(len(levels)))
    for level in (2, 1):
        groups = [(deep, list(run)) for deep, run in groupby(order, lambda index: levels[index] >= level)]  # noqa: B023
        order = [index for deep, run in groups for index in (reversed(run) if deep else run)]
    return order
