"""What goes into a chronicle, and in what order, whatever its format."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.story.entries import CARD_KINDS, Kind, StoryEntry, tale_of
from engine.story.honours import honours
from engine.text import clean, mid_sentence, one_line

EMPTY = "Nothing has happened yet."
_TITLES = {"prophets": "Dark Prophets", "disconnect": "Disconnect"}
_LEVELS: dict[Kind, int] = {"world": 1, "part": 1, "chapter": 2}
_LABELS: dict[Kind, str] = {
    "plan": "The plan",
    "twist": "The twist",
    "answer": "The answer",
    "aspect": "Aspect",
    "result": "The outcome",
    "fact": "It is known",
    "ascension": "Ascension",
    "epilogue": "Epilogue",
    "bribe": "Money talks",
    "advance": "A step up",
}


class Passage(NamedTuple):
    """A heading if it has a `level`, and then `label` is its title."""

    kind: Kind
    label: str
    who: str
    lines: tuple[str, ...]
    level: int = 0


class Outline(NamedTuple):
    game: str
    title: str
    subtitle: str
    setting: tuple[str, ...]
    cast: list[Passage]
    passages: list[Passage]
    ascended: list[str]
    cards: list[Passage]
    honours: list[Passage]


def outline(title: str, game: str, entries: Sequence[StoryEntry]) -> Outline:
    tale = tale_of(entries)
    # Dark Prophets has one world, which names the story. Disconnect has one for each Mission.
    world = next((entry for entry in tale if entry.kind == "world"), None) if game == "prophets" else None
    cast = {one_line(entry.who): entry for entry in tale if entry.kind == "cast"}
    return Outline(
        game=game,
        title=one_line(world.who if world else title) or "A chronicle",
        subtitle=f"A chronicle of {_TITLES[game]}" if game in _TITLES else "A chronicle",
        setting=_lines(world.text) if world else (),
        cast=[
            Passage("cast", "", name, _lines(entry.text) + _commandments(entry))
            for name, entry in cast.items()
        ],
        passages=_without_empty_headings(_joined(_passages([entry for entry in tale if entry is not world]))),
        ascended=[one_line(entry.who) for entry in tale if entry.kind == "ascension"],
        cards=[
            Passage("card", CARD_KINDS.get(entry.detail, ""), one_line(entry.title), _lines(entry.text))
            for entry in tale
            if entry.kind == "card"
        ],
        honours=[
            Passage("card", one_line(each.who), each.title, _lines(each.reason))
            for each in (honours(tale) if any(entry.kind == "epilogue" for entry in tale) else ())
        ],
    )


def _passages(tale: Sequence[StoryEntry]) -> Iterator[Passage]:
    begun = False
    for entry in tale:
        who, lines = one_line(entry.who), _lines(entry.text)
        # Each Mission names its cast again before its first chapter.
        begun = entry.kind == "chapter" or (begun and entry.kind != "world")
        if level := _LEVELS.get(entry.kind):
            yield Passage(entry.kind, who or one_line(entry.text), "", lines if who else (), level)
        elif entry.kind == "cast":
            if begun:
                yield Passage("cast", "", "", (f"{who} enters the story.",))
        elif entry.kind != "card" and (lines := _told(entry)):
            teller = "" if entry.kind in ("bribe", "advance") else who
            yield Passage(entry.kind, _LABELS.get(entry.kind, ""), teller, lines)


def _told(entry: StoryEntry) -> tuple[str, ...]:
    """A line said aloud and never captioned leaves only what the story needs of it, which may be nothing."""
    card, lines = one_line(entry.title), _lines(entry.words)
    if entry.kind == "narration" and card and not lines:
        return (f"{one_line(entry.who)} {card}.",)
    if entry.kind == "twist" and not lines:
        return (f"{card} gets in the way." if card else "Something gets in the way.",)
    if (
        entry.kind in ("plan", "twist")
        and card
        and card.casefold().removeprefix("the ") not in entry.words.casefold()
    ):
        lines = (
            (*lines, f"It concerns {mid_sentence(card).rstrip('.')}.")
            if entry.kind == "plan"
            else (f"Enter {mid_sentence(card).rstrip('.')}.", *lines)
        )
    return (*lines, f"({one_line(entry.caption)})") if entry.text and entry.caption else lines


def _commandments(cast: StoryEntry) -> tuple[str, ...]:
    tenets = [f"“{tenet}”" for tenet in _lines(cast.detail)]
    return (f"The Commandments of {one_line(cast.title)}:", *tenets) if tenets else ()


def _joined(passages: Iterable[Passage]) -> list[Passage]:
    """A verdict and the telling of it make one outcome."""
    joined: list[Passage] = []
    for passage in passages:
        last = joined[-1] if joined else None
        telling = last and passage.kind == ("result" if last.who else "narration")
        if last and telling and last.kind == "result":
            joined[-1] = last._replace(lines=last.lines + passage.lines, who=passage.who)
        else:
            joined.append(passage)
    return joined


def _without_empty_headings(passages: list[Passage]) -> list[Passage]:
    """A heading with nothing under it leaves no trace."""
    kept: list[Passage] = []
    for passage in reversed(passages):
        empty = not kept or 0 < kept[-1].level <= passage.level
        if passage.lines or not empty:
            kept.append(passage)
    return kept[::-1]


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, clean(text).splitlines())))
