"""Clean and limit the text that players type, and word counts and lists."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, TypeGuard, TypeVar

import msgspec

from engine.records import Refusal, Wordless

NAME_LIMIT = 40
TEXT_LIMIT = 2000

# Joiners shape emoji and several scripts. Other format characters hide or reorder what a reader sees.
_JOINERS = "\u200c\u200d"
_Value = TypeVar("_Value")


def clean(text: str) -> str:
    """Normalise text and strip it of control characters. Line breaks stay."""
    lines = ("".join(filter(_is_kept, line.replace("\t", " "))).rstrip() for line in text.splitlines())
    kept = unicodedata.normalize("NFC", "\n".join(lines)).strip()
    return kept if any(not (each.isspace() or each in _JOINERS) for each in kept) else ""


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def name_problem(name: str) -> Refusal | None:
    if not one_line(name):
        return "A name is needed."
    if len(name) > NAME_LIMIT:
        return f"A name is at most {NAME_LIMIT} characters."
    return None


def cleaned(value: _Value) -> _Value:
    """The same record with every string in it cleaned."""
    changed: Any = value
    if isinstance(value, str):
        changed = clean(value)
    elif isinstance(value, tuple):
        changed = tuple(map(cleaned, value))
    elif _has_words(value):
        changed = type(value)(*map(cleaned, msgspec.structs.astuple(value)))
    return changed  # type: ignore[no-any-return]


def length_problem(value: object) -> Refusal | None:
    if any(len(text) > TEXT_LIMIT for text in _strings(value)):
        return f"A text is at most {TEXT_LIMIT:,} characters."
    return None


def counted(count: int, one: str, many: str = "") -> str:
    """For example "1 chip", "2 chips" or "3 dice"."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def mid_sentence(name: str) -> str:
    """For example "the Auditor" for "The Auditor"."""
    return name[0].lower() + name[1:] if name.startswith(("The ", "A ", "An ")) else name


def listed(names: Sequence[str]) -> str:
    """For example "Ada, Bo and Cy"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _has_words(value: object) -> TypeGuard[msgspec.Struct]:
    return isinstance(value, msgspec.Struct) and not isinstance(value, Wordless)


def _is_kept(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif _has_words(value):
        yield from _strings(msgspec.structs.astuple(value))
    elif isinstance(value, tuple):
        for item in value:
            yield from _strings(item)
