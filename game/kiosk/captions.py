"""The story's entries as captions for people who are walking past."""

from dataclasses import dataclass

import pygame

from engine.records import NOBODY
from engine.state import AnyTable
from engine.story.entries import Entry
from game.art.palette import SEAT_COLOURS
from game.kiosk.lettering import write
from game.widgets import Rgb, Theme

_LEADS = {
    "plan": "{} has a plan",
    "twist": "{} twists it",
    "answer": "{} fights back",
    "narration": "{} tells what happens",
    "fact": "{} declares",
    "epilogue": "The end of {}",
    "ascension": "Six 6s!",
}


@dataclass(frozen=True)
class Caption:
    lead: str
    text: str
    colour: Rgb | None = None

    @property
    def seconds(self) -> float:
        return 1.5 + len(self.text) / 24


def caption_of(entry: Entry, table: AnyTable) -> Caption | None:
    """Rolls, votes and the table's business get none: the felt shows those."""
    first_line = entry.text.partition("\n")[0]
    if entry.kind in ("world", "part") and first_line:
        return Caption(entry.who, first_line)
    if entry.kind not in _LEADS or not first_line:
        return None
    colour = None if entry.seat == NOBODY else SEAT_COLOURS[table.seat(entry.seat).colour]
    return Caption(_LEADS[entry.kind].format(entry.who), first_line, colour)


def paint_caption(caption: Caption, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    room = rect.inflate(-theme.px(48), -theme.px(8))
    lead = room.move_to(height=theme.px(40))
    write(
        surface,
        caption.lead,
        lead,
        theme.px(28),
        caption.colour or theme.colour("accent"),
        face="heading",
        bold=True,
    )
    words = room.move_to(top=lead.bottom - theme.px(4), height=room.height - lead.height + theme.px(4))
    write(surface, caption.text, words, theme.px(46), theme.colour("ink"), bold=True)
