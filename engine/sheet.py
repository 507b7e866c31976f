"""Checks that the sheets of both games share."""

import unicodedata

from engine.records import Refusal
from engine.text import NAME_LIMIT, TEXT_LIMIT


def folded(text: str) -> str:
    """The text without its case, spacing or Unicode form, for comparing."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return "".join(c for c in plain if not c.isspace() and unicodedata.category(c) not in ("Cc", "Cf"))


def name_problem(label: str, text: str) -> Refusal | None:
    return text_problem(label, text, NAME_LIMIT)


def text_problem(label: str, text: str, limit: int = TEXT_LIMIT, *, needed: bool = True) -> Refusal | None:
    if len(text) > limit:
        return f"{label} may have at most {limit:,} characters, not {len(text):,}."
    if needed and not folded(text):
        return f"{label} is missing."
    return None


def first_problem(*problems: Refusal | None) -> Refusal | None:
    return next(filter(None, problems), None)
