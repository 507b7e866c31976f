"""The story so far, as a scrolling column."""

import re
from collections.abc import Sequence
from typing import assert_never

from engine.state import AnyTable
from engine.story.entries import StoryEntry
from game.colours import SEAT_COLOURS
from game.prompts.nodes import Column, Node, Rule, Run, Scroll, Space, Text

BUSINESS = ("roll", "vote", "note")
"""The kinds of entry that are no part of the tale."""
_BETWEEN_FACES = re.compile(r"(?<=\d) (?=\d)")
_VERBS = {"plan": "plans", "twist": "twists", "answer": "answers", "fact": "states", "aspect": "reveals"}


def story_column(table: AnyTable) -> Node:
    nodes = told_on_screen(table, table.story)
    if table.story and table.story[0].number:
        nodes.insert(0, Text("What came before is in the chronicle.", "small", "dim", italic=True))
    empty = Text("Nothing has happened yet.", "small", "dim", italic=True)
    return Scroll("story", Column(nodes or [empty], gap=6), stick=True)


def latest_line(table: AnyTable) -> Node:
    """All that a folded column shows of the story."""
    tale = [entry for entry in table.story if entry.kind not in BUSINESS]
    return Scroll("latest", Column(told_on_screen(table, tale[-1:])))


def told_on_screen(table: AnyTable, story: Sequence[StoryEntry]) -> list[Node]:
    struck = {entry.ref for entry in story if entry.kind == "struck"}
    colours = {seat.id: SEAT_COLOURS[seat.colour] for seat in table.seats}
    return [_entry(entry, colours.get(entry.seat), entry.ref in struck) for entry in story]


def _entry(entry: StoryEntry, colour: tuple[int, int, int] | None, struck: bool) -> Node:
    def speaker(suffix: str = " ") -> Run:
        return Run(entry.who + suffix if entry.who else "", colour or "accent", bold=True)

    match entry.kind:
        case "part" | "chapter":
            title = Text(entry.who or entry.text, "label", align="centre", bold=entry.kind == "part")
            under = (
                Text(entry.text, "small", align="centre", italic=True) if entry.who and entry.text else None
            )
            return Column([Space(2), Rule(), title, under], gap=3)
        case "world":
            return Column(
                [Text(entry.who, "label", align="centre"), Text(entry.text, "small", italic=True)], gap=2
            )
        case "plan" | "twist" | "answer" | "fact" | "aspect":
            verb = Run(f"{_VERBS[entry.kind]}: ", "bad" if entry.kind == "twist" else "dim", italic=True)
            if struck and entry.kind == "fact":
                return Text([speaker(), verb, Run(f"{entry.text} (struck)", "dim")], "small")
            return Text([speaker(), verb, entry.text], "small")
        case "cast" | "narration" | "epilogue":
            return Text([speaker(": "), entry.text], "small")
        case "result" | "ascension":
            return Text([speaker(": "), Run(entry.text, "accent")], "small")
        case "roll":
            text = _BETWEEN_FACES.sub(", ", entry.text)
            return Text([Run(f"{entry.who} ", colour), Run(text, "dim")], "small")
        case "vote" | "note" | "struck" | "card" | "bribe" | "advance" | "caption":
            return Text(f"{entry.who} {entry.text}".strip(), "small", "dim", italic=True)
        case _:
            assert_never(entry.kind)
