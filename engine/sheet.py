"""Checks that the sheets of both games share."""

import unicodedata
from collections.abc import Iterable

from engine.records import Record, Refusal
from engine.text import TEXT_LIMIT

Checks = dict[str, Refusal | None]
"""What is wrong with each field of a sheet, by the field's key in a library file."""


class Sheet(Record, frozen=True):
    """Something that a player fills in, which can say what is wrong with it."""

    def checks(self) -> Checks:
        raise NotImplementedError

    def problem(self) -> Refusal | None:
        return first_problem(self.checks().values())


def folded(text: str) -> str:
    """The text without its case, spacing or Unicode form, for comparing."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return "".join(c for c in plain if not c.isspace() and unicodedata.category(c) not in ("Cc", "Cf"))


def text_problem(label: str, text: str, limit: int = TEXT_LIMIT, *, needed: bool = True) -> Refusal | None:
    if len(text) > limit:
        return f"{label} may have at most {limit:,} characters, not {len(text):,}."
    if needed and not folded(text):
        return f"{label} is missing."
    return None


def first_problem(problems: Iterable[Refusal | None]) -> Refusal | None:
    return next(filter(None, problems), None)


def range_problem(label: str, value: int, lowest: int, highest: int) -> Refusal | None:
    return (
        None if lowest <= value <= highest else f"{label} must be from {lowest} to {highest:,}, not {value}."
    )
