"""The story so far, as a scrolling column."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import assert_never

from engine.fold import story_of
from engine.state import AnyTable
from engine.story.entries import BUSINESS, CARD_KINDS, StoryEntry, tale_of
from game.prompts.context import Context
from game.prompts.nodes import Colour, Column, Node, Rule, Run, Scroll, Space, Style, Text
from game.prompts.stage import TONES, beat_of, colour_of

_BETWEEN_FACES = re.compile(r"(?<=\d) (?=\d)")
_VERBS = {
    "plan": " plans: ",
    "twist": " twists: ",
    "answer": " answers: ",
    "fact": " states: ",
    "aspect": " reveals: ",
}
_TONE_COLOURS: dict[str, Colour] = {"reached": "good", "failed": "bad"}


def whole_tale(at: Context) -> list[StoryEntry]:
    """The table keeps only the end of a long story, and the rest is replayed from the journal."""
    table = at.table
    whole = not table.story or table.story[0].number == 0
    return tale_of(table.story if whole else story_of(table.game, table.title, at.session.moves()))


def story_column(table: AnyTable, bookkeeping: bool = False, style: Style = "body") -> Node:
    """With `bookkeeping`, every bid, roll and vote is listed among the story's lines."""
    entries = tale_of(table.story)
    if bookkeeping:
        business = [entry for entry in table.story if entry.kind in (*BUSINESS, "struck")]
        entries = sorted(entries + business, key=lambda entry: entry.number)
    nodes = told_on_screen(table, entries, style)
    if table.story and table.story[0].number:
        nodes.insert(0, Text("What came before is in the chronicle.", "small", "dim", italic=True))
    empty = Text("Nothing has happened yet.", "small", "dim", italic=True)
    return Scroll(f"story{':all' * bookkeeping}", Column(nodes or [empty], gap=6), stick=True)


def last_line(table: AnyTable) -> Node:
    """All that a folded column shows of the story."""
    return Scroll(
        "latest", Column(told_on_screen(table, (tale_of(table.story) or table.story)[-1:], "small"))
    )


def told_on_screen(table: AnyTable, story: Sequence[StoryEntry], style: Style = "body") -> list[Node]:
    return [node for entry in story if (node := _entry(table, entry, style))]


@lru_cache(maxsize=512)
def _roll(who: str, text: str, colour: Colour | None) -> Node:
    """A log is mostly rolls. A line that stays the same object is not measured again."""
    return Text([Run(f"{who} ", colour), Run(_BETWEEN_FACES.sub(", ", text), "dim")], "small")


def _entry(table: AnyTable, entry: StoryEntry, style: Style) -> Node | None:
    colour = colour_of(table, entry.seat)
    speaker = Run(entry.who, colour or "accent", bold=True)
    match entry.kind:
        case "part" | "chapter" | "world":
            title = Text(entry.who or entry.text, "label", align="centre", bold=entry.kind != "chapter")
            under = (
                Text(entry.text, "small", align="centre", italic=True) if entry.who and entry.text else None
            )
            return Column([Space(2), Rule(), title, under], gap=3)
        case "plan" | "twist" | "answer" | "fact" | "aspect" | "narration" | "epilogue":
            applause = Run(f" ★{len(entry.applause)}" if entry.applause else "", "accent")
            beat = beat_of(table, entry)
            note = Run(f" ({beat.note})" if beat.note else "", "dim", italic=True)
            if beat.aloud and entry.kind in ("answer", "narration") and not (entry.title or entry.applause):
                return None
            if beat.aloud:
                return Text([Run(beat.text, "dim", italic=True), note, applause], "small")
            if entry.kind == "narration" and entry.title:
                # What a Skill Test tries is bookkeeping, once its line is written.
                note = Run(
                    f" (“{entry.caption}”)" if entry.text and entry.caption else "", "dim", italic=True
                )
            if entry.kind == "narration" and entry.words.startswith(f"{entry.who} "):
                return Text([speaker, entry.words.removeprefix(entry.who), note, applause], style)
            verb = Run(_VERBS.get(entry.kind, ": "), "bad" if entry.kind == "twist" else "dim", italic=True)
            return Text([speaker, verb, entry.words, note, applause], style)
        case "cast":
            return Text([speaker, f": {entry.text}"], "small")
        case "card":
            # A Flock member is named by the twist that brings it in.
            kind = Run(f"{CARD_KINDS.get(entry.detail, '')}: ", "dim", italic=True)
            card = Text([kind, Run(entry.title, "accent", bold=True), f" {entry.text}"], "small")
            return None if entry.detail == "flock" else card
        case "result" | "ascension" | "advance":
            tally = Run(f" {entry.title}." if entry.title else "", "dim", italic=True)
            return Text([entry.text, tally], style, _TONE_COLOURS.get(TONES.get(entry.detail, ""), "accent"))
        case "roll":
            return _roll(entry.who, entry.text, colour)
        case "struck":
            return Text(f"Struck: {entry.text or 'what was said aloud'}", "small", "dim", italic=True)
        case "vote" | "note" | "bribe" | "caption":
            return Text(entry.text, "small", "dim", italic=True)
        case _:
            assert_never(entry.kind)
