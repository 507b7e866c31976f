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
    """Each run of capitalised words inside a sentence, and whether it follows a word like "in"."""
    words, found, start = _WORD.findall(text), [], 1
    while start < len(words):
        end = start
        while end < len(words) and words[end][0].isupper():
            end += 1
        before = words[start - 1]
        name = re.sub(r"['’]s$", "", " ".join(words[start:end]))
        opens = before in '.!?:“"' or (before[0].isupper() and before != "The")
        if len(name) > 2 and not opens and not name.startswith(("I'", "I’")):
            article = before.lower() == "the"
            lead = words[start - 2] if article and start > 1 else before
            found.append((f"the {name}" if article else name, lead.lower() in _PLACE_WORDS))
        start = max(end, start + 1)
    return found


def _quotable(texts: list[str]) -> Lines:
    fit = (text for text in texts if text and len(text) <= _LONGEST_QUOTE and not {"“", "\n"} & set(text))
    return tuple(text.rstrip(".!") for text in fit)
