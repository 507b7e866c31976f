"""The stage: the beat of the story that everyone should be looking at, and the cards that lie around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.records import SeatId
from engine.state import AnyTable
from engine.story.entries import BEATS, StoryEntry, tale_of, told
from game.colours import SEAT_COLOURS, Rgb
from game.prompts.context import Context
from game.prompts.wording import name, several
from net.protocol.messages import Typing
from net.session import Moved, Reset, Update

Tone = Literal["plain", "twist", "reached", "cost", "failed"]
TONES: dict[str, Tone] = {"reached": "reached", "won": "reached", "cost": "cost", "failed": "failed"}
"""By the outcome of a chapter or a Scenario."""

_LABELS = {
    "plan": "{}’s plan",
    "twist": "{}’s twist",
    "answer": "{} answers",
    "aspect": "{} reveals",
    "narration": "{} tells",
    "fact": "{} states a fact",
    "epilogue": "{}’s epilogue",
    "card": "{} adds a card",
    "result": "The outcome",
}
_ALOUD = {
    "plan": "{} tells the plan aloud.",
    "twist": "{} tells what goes wrong.",
    "answer": "{} tells the way around it.",
    "aspect": "{} tells what the scene holds.",
    "narration": "{} tells what happens.",
    "fact": "{} says what is true.",
    "epilogue": "{} tells what comes after.",
}


@dataclass(frozen=True)
class Beat:
    label: str
    """Who tells it, and what it is."""
    text: str
    colour: Rgb | None = None
    """The teller's."""
    tone: Tone = "plain"
    note: str = ""
    """Small print: its card, its caption, who pitched it."""
    applause: int = 0
    typing: bool = False
    """It is still being typed."""
    aloud: bool = False
    """It is told aloud, and `text` only says so."""
    entry: StoryEntry | None = None


@dataclass(frozen=True)
class FeltCard:
    """Something to keep in view beside the beat, such as the plan."""

    key: str
    heading: str
    text: str
    entry: StoryEntry | None = None
    """The line that it shows, which can be captioned."""


class Typists:
    """The lines that players at other devices are typing."""

    def __init__(self) -> None:
        self.lines: dict[SeatId, str] = {}
        """Replaced on every change, so that it can be compared."""

    def hear(self, update: Update) -> None:
        if isinstance(update, Typing):
            self.lines = {
                seat: line for seat, line in {**self.lines, update.seat: update.text}.items() if line
            }
        elif isinstance(update, Reset):
            self.lines = {}
        elif isinstance(update, Moved) and told(update.after.story) > told(update.before.story):
            self.lines = {seat: line for seat, line in self.lines.items() if seat != update.move.seat}

    def beat(self, at: Context) -> Beat | None:
        """Whoever began first has the stage."""
        for seat, line in self.lines.items():
            if seat in at.table.present and seat not in at.session.status.disconnected:
                return Beat(f"{name(at, seat)} is writing", line, colour_of(at.table, seat), typing=True)
        return None


def colour_of(table: AnyTable, seat: SeatId) -> Rgb | None:
    found = table.find_seat(seat)
    return SEAT_COLOURS[found.colour] if found else None


def choosing_beat(at: Context, label: str, call: str, ready: Sequence[SeatId]) -> Beat:
    """While the players choose their characters: a call to do so, and who has."""
    return Beat(label, f"{call} Ready: {several(at, ready)}." if ready else call)


def latest_line(table: AnyTable) -> StoryEntry | None:
    """The last thing that a player told."""
    return next((entry for entry in reversed(tale_of(table.story)) if entry.kind in BEATS), None)


def latest_beat(table: AnyTable) -> Beat | None:
    """None when a new chapter or part has nothing in it yet."""
    for entry in reversed(tale_of(table.story)):
        if entry.kind in ("part", "chapter"):
            return None
        if entry.kind in (*BEATS, "result", "world"):
            return beat_of(table, entry)
    return None


def beat_of(table: AnyTable, entry: StoryEntry) -> Beat:
    label = _LABELS.get(entry.kind, "{}").format(entry.who)
    if entry.kind == "aspect":
        label += f" a {entry.detail} Aspect"
    if entry.kind == "narration" and entry.detail:
        label += " how it ends"
    # A plan's steps are on its card.
    words = entry.words.partition("\n1. ")[0] if entry.kind == "plan" else entry.words
    notes = (
        entry.title,
        entry.detail * (entry.kind == "twist"),
        f"“{entry.caption}”" * bool(entry.text and entry.caption),
    )
    # A Skill Test says what it is, even when its line was only spoken.
    deed = entry.title if entry.kind == "narration" and not words else ""
    return Beat(
        label if words or entry.kind != "narration" else "Told aloud",
        words or (f"{entry.who} {deed}." if deed else _ALOUD.get(entry.kind, "").format(entry.who)),
        None if entry.kind == "result" else colour_of(table, entry.seat),
        "twist" if entry.kind == "twist" else TONES.get(entry.detail, "plain"),
        " · ".join(note for note in notes if note not in ("", deed)),
        len(entry.applause),
        aloud=not words,
        entry=entry,
    )
