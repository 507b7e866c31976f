"""Sum up a game of Dark Prophets in a few lines a chapter, for the card and its QR code."""

from dataclasses import dataclass, replace

from engine.prophets.state import ProphetsTable, players, prophet
from engine.text import listed

MOST_CHAPTERS = 4
_PLAIN_PUNCTUATION = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "–": "-", "—": "-"})


@dataclass(frozen=True)
class ChapterSummary:
    """One turn in three lines."""

    number: int
    who: str
    plan: str
    twister: str = ""
    twist: str = ""
    outcome: str = ""

    @property
    def opening(self) -> str:
        return f"{self.who}’s plan: “{self.plan.rstrip('.')}.”" if self.plan else f"{self.who} has a plan."

    @property
    def rest(self) -> str:
        twist = f"{self.twister}’s twist: {_sentence(self.twist)} " if self.twist else ""
        return twist + (
            f"And so: {_sentence(self.outcome)}" if self.outcome else "The rest is yet to be told."
        )


@dataclass(frozen=True)
class StorySummary:
    """All that the card shows of a story."""

    title: str
    subtitle: str
    gods: tuple[str, ...]
    chapters: tuple[ChapterSummary, ...]
    """The latest ones."""
    endings: tuple[str, ...]
    best_throw: tuple[int, ...]

    def as_text(self, most_bytes: int) -> str:
        """The oldest chapters give way, and then the end is cut, for it to fit."""
        for first in range(max(len(self.chapters), 1)):
            chapters = [f"{each.number}. {each.opening} {each.rest}" for each in self.chapters[first:]]
            parts = [f"The Book of {self.title}\n{self.subtitle}", *chapters, " ".join(self.endings)]
            signature = "A game of Dark Prophets"
            text = "\n\n".join([*filter(None, parts), signature]).translate(_PLAIN_PUNCTUATION)
            if len(text.encode()) <= most_bytes:
                break
        return text.encode()[:most_bytes].decode(errors="ignore")


def summarise(table: ProphetsTable, best_throw: tuple[int, ...]) -> StorySummary:
    people = [seat for seat in players(table) if not table.seat(seat).bot]
    sheets = [prophet(table, seat).sheet for seat in people]
    gods = tuple(sheet.god for sheet in sheets)
    world = f", in {table.rules.world.title}" if table.rules.world else ""
    subtitle = f"Prophet{'s' * (len(gods) > 1)} of {listed(gods)}{world}"
    chapters: list[ChapterSummary] = []
    endings: list[str] = []
    for entry in table.story:
        if entry.kind == "chapter":
            # An ending that was played past is one no more.
            endings = []
            chapters.append(ChapterSummary(0, "", ""))
        elif entry.kind == "epilogue" and entry.seat in people and entry.words:
            endings.append(_sentence(entry.words))
        elif chapters and entry.kind == "plan" and not chapters[-1].who:
            chapters[-1] = ChapterSummary(0, table.name(entry.seat), entry.words.partition("\n")[0])
        elif chapters and entry.kind == "twist" and not chapters[-1].twist:
            chapters[-1] = replace(chapters[-1], twister=table.name(entry.seat), twist=entry.words)
        elif chapters and entry.kind == "narration" and entry.detail:
            chapters[-1] = replace(chapters[-1], outcome=entry.words or "The rest was told aloud")
    latest = [each for each in chapters if each.who][-MOST_CHAPTERS:]
    first = table.rules.chapter - len(latest) + 1
    numbered = tuple(replace(each, number=number) for number, each in enumerate(latest, first))
    title = listed([each.name for each in sheets])
    return StorySummary(title, subtitle, gods, numbered, tuple(endings[-len(people) :]), best_throw)


def _sentence(line: str) -> str:
    return line if line.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{line}."
