"""Gather the people, places and things that a table has made up, so that suggestions can be about them."""

import re
from dataclasses import dataclass

from engine.lines import Lines
from engine.prophets import cards
from engine.prophets.state import ProphetsTable
from engine.sheet import folded

_LONGEST_QUOTE = 64
_PLACE_WORDS = ("in", "at", "across", "under", "beneath", "inside", "near", "around")
_WORD = re.compile(r"\w[\w'’-]*|[^\w\s]")


@dataclass(frozen=True)
class Lore:
    people: Lines = ()
    places: Lines = ()
    things: Lines = ()
    names: Lines = ()
    """Of any kind, or of none that is known."""
    facts: Lines = ()
    won: Lines = ()
    """The goals of earlier chapters that were reached."""
    lost: Lines = ()
    prophets: Lines = ()


def lore_of(table: ProphetsTable) -> Lore:
    rules = table.rules
    sheets = [each.sheet for each in rules.characters if each.status == "playing"]
    prose = [sheet.situation for sheet in sheets]
    prose += [rules.world.setting, rules.world.theme] if rules.world else []
    known = {folded(word) for sheet in sheets for word in (sheet.name, sheet.god)}
    found = {name: place for text in prose for name, place in proper_names(text) if folded(name) not in known}
    return Lore(
        people=tuple(cards.names(table, "person", "flock")),
        places=(*cards.names(table, "place"), *(name for name, is_place in found.items() if is_place)),
        things=tuple(cards.names(table, "thing")),
        names=(*cards.names(table, "person", "flock", "place", "thing"), *found),
        facts=_quotable([c.text for c in rules.cards if c.kind == "fact" and not table.seat(c.seat).bot]),
        won=_quotable([chapter.goal for chapter in rules.past if chapter.reached]),
        lost=_quotable([chapter.goal for chapter in rules.past if not chapter.reached]),
        prophets=tuple(sheet.name for sheet in sheets),
    )


def proper_names(text: str) -> list[tuple[str, bool]]:
    """Each capitalised phrase inside a sentence, "of" and all, and whether it follows a word like "in"."""
    words, found, start = _WORD.findall(text), [], 1
    while start < len(words):
        end = start
        while end < len(words) and words[end][0].isupper():
            joined = words[end + 1 : end + 2] == ["of"] and "".join(words[end + 2 : end + 3])[:1].isupper()
            end += 2 if joined else 1
        if name := _named(words[:start], " ".join(words[start:end])):
            found.append(name)
        start = max(end, start + 1)
    return found


def _named(before: list[str], capitals: str) -> tuple[str, bool] | None:
    """In "the old Doge's" it is "the Doge", and "a pretty English village" has none."""
    *_, third, second, last = ["", "", *(word.lower() for word in before)]
    name = re.sub(r"['’]s$", "", capitals)
    opens = last in '.!?:“"' or (before[-1][0].isupper() and last != "the")
    if (
        opens
        or len(name) < 3
        or name.startswith(("I'", "I’"))
        or name.endswith("day")
        or {last, second} & {"a", "an"}
    ):
        return None
    if "the" in (last, second):
        return f"the {name}", (second if last == "the" else third) in _PLACE_WORDS
    return name, last in _PLACE_WORDS


def _quotable(texts: list[str]) -> Lines:
    fit = (text for text in texts if text and len(text) <= _LONGEST_QUOTE and not {"“", "\n"} & set(text))
    return tuple(text.rstrip(".!") for text in fit)
