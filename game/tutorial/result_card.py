"""The card that sums up a visit's story, to be photographed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import pygame
import segno
from msgspec.structs import replace

from engine.prophets.state import ProphetsTable, players, prophet
from engine.text import listed
from game.app import App
from game.art import palette, props
from game.art.cloth import backdrop
from game.art.dice import die_icon
from game.art.sigils import sigil
from game.prompts.nodes import Button, Column, Grow, Space, Text
from game.prompts.wording import shortened
from game.tutorial.large_text import LargePrint, set_in, write
from game.tutorial.setup import GOD_SIGILS
from game.widgets import WARM, Canvas, Event, Ui, shapes
from game.widgets.text import render_text

SIZE = (920, 680)
_RED = (122, 34, 26)
_MOST_VERSES = 9
_LONGEST_ADDRESS = 48
_CODE_SIDE = 140
_LEADS = {
    "plan": "The plan",
    "twist": "The twist",
    "result": "And so",
    "fact": "It is written",
    "epilogue": "Ever after",
}


@dataclass(frozen=True)
class StorySummary:
    title: str
    subtitle: str
    gods: tuple[str, ...]
    verses: tuple[tuple[str, str], ...]
    """A few words in the margin, and the line."""
    best_throw: tuple[int, ...]
    booth: str
    link: str


def summarise(table: ProphetsTable, best_throw: tuple[int, ...], booth: str, link: str) -> StorySummary:
    people = [seat for seat in players(table) if not table.seat(seat).bot]
    sheets = [prophet(table, seat).sheet for seat in people]
    gods = tuple(sheet.god for sheet in sheets)
    world = f", in {table.rules.world.title}" if table.rules.world else ""
    subtitle = f"Prophet{'s' * (len(gods) > 1)} of {listed(gods)}{world}"
    return StorySummary(
        listed([each.name for each in sheets]), subtitle, gods, _verses(table), best_throw, booth, link
    )


def _verses(table: ProphetsTable) -> tuple[tuple[str, str], ...]:
    struck = {entry.ref for entry in table.story if entry.kind == "struck"}
    # The line after a turn's verdict is the one that tells it.
    story, judged = [], False
    for entry in table.story:
        if entry.kind != "result":
            story.append(replace(entry, kind="result") if judged and entry.kind == "narration" else entry)
        judged = entry.kind == "result" or (judged and entry.kind != "narration")
    entries = [
        entry
        for entry in story
        if entry.kind in _LEADS
        and not (entry.kind == "fact" and entry.ref in struck)
        and not (entry.kind == "epilogue" and table.seat(entry.seat).bot)
    ]
    # With many friends, each keeps an ending, and whole kinds of line give way.
    for spared in ("fact", "twist", "plan"):
        if len(entries) > _MOST_VERSES:
            entries = [entry for entry in entries if entry.kind != spared]
    return tuple(
        (
            _LEADS[entry.kind],
            f"{table.name(entry.seat)}: “{entry.text}.”" if entry.kind == "plan" else entry.text,
        )
        for entry in entries[-_MOST_VERSES:]
    )


def paint_card(surface: pygame.Surface, rect: pygame.Rect, summary: StorySummary) -> None:
    scale = int(min(rect.width / SIZE[0], rect.height / SIZE[1]) * 100) / 100
    card = pygame.Rect(0, 0, SIZE[0] * scale, SIZE[1] * scale).move_to(center=rect.center)

    def box(x: float, y: float, width: float, height: float) -> pygame.Rect:
        return pygame.Rect(card.x + x * scale, card.y + y * scale, width * scale, height * scale)

    props.card(SIZE[0] - 12, SIZE[1] - 12, scale).draw(surface, box(4, 4, 0, 0).topleft)
    for inset, line in ((18, 2), (24, 1)):
        frame = box(inset, inset, SIZE[0] - 4 - 2 * inset, SIZE[1] - 4 - 2 * inset)
        shapes.plate(surface, frame, None, _RED, round(4 * scale), max(round(line * scale), 1))
    for x, god in ((84, summary.gods[0]), (SIZE[0] - 88, summary.gods[-1])):
        sigil(GOD_SIGILS.get(god, "eye"), 34, scale, _RED).draw(surface, box(x, 86, 0, 0).topleft)
    write(surface, "The Book of", box(130, 34, 656, 26), 17 * scale, _RED, face="heading", bold=True)
    write(surface, summary.title, box(130, 54, 656, 62), 44 * scale, palette.INK, face="heading", bold=True)
    write(surface, summary.subtitle, box(130, 112, 656, 30), 19 * scale, _RED, italic=True)
    footer = 146 if summary.link else 96
    _paint_verses(surface, box(48, 156, 822, SIZE[1] - 192 - footer), summary.verses, scale)
    _paint_footer(surface, box(48, SIZE[1] - 34 - footer, 830, footer), summary, scale)


def _paint_verses(
    surface: pygame.Surface, room: pygame.Rect, verses: tuple[tuple[str, str], ...], scale: float
) -> None:
    margin = round(128 * scale)
    for size in range(23, 9, -1):
        width = room.width - margin
        lines = [set_in(text, width, size * scale, palette.INK) for _, text in verses]
        spare = room.height - sum(line.height for line in lines)
        if spare >= 4 * scale * len(lines):
            break
    gap, y = spare / (len(lines) + 1), float(room.top)
    for (lead, _), line in zip(verses, lines, strict=True):
        y += gap
        label = render_text(lead, round(14 * scale), _RED, face="heading", bold=True)
        surface.blit(
            label, label.get_rect(right=room.left + margin - 14 * scale, centery=y + size * scale * 0.76)
        )
        line.draw(surface, pygame.Rect(room.left + margin, y, width, line.height))
        y += line.height


def _paint_footer(surface: pygame.Surface, room: pygame.Rect, summary: StorySummary, scale: float) -> None:
    if summary.link:
        code = qr_code(summary.link, round(_CODE_SIDE * scale))
        surface.blit(code, code.get_rect(bottomright=room.bottomright))
    dice = room.move_to(width=220 * scale)
    for index, face in enumerate(summary.best_throw):
        x = dice.centerx + (index - (len(summary.best_throw) - 1) / 2) * 48 * scale
        die_icon(face, 42, "crimson", scale).draw(surface, (x, dice.centery - 10 * scale))
    caption = pygame.Rect(dice.left, dice.centery + 14 * scale, dice.width, 24 * scale)
    write(
        surface, "Best throw" * bool(summary.best_throw), caption, 14 * scale, _RED, face="heading", bold=True
    )
    middle = pygame.Rect(dice.right, room.centery - 42 * scale, 440 * scale, 56 * scale)
    write(surface, summary.booth, middle, 26 * scale, palette.INK, face="heading", bold=True)
    under = middle.move_to(top=middle.bottom - 4 * scale, height=28 * scale)
    address = summary.link.removeprefix("https://") or "A game of Dark Prophets"
    write(surface, shortened(address, _LONGEST_ADDRESS), under, 16 * scale, _RED)


@lru_cache(maxsize=2)
def qr_code(link: str, side: int) -> pygame.Surface:
    """Black on white with its quiet border, as near to `side` as whole pixels a module allow."""
    rows = [list(row) for row in segno.make_qr(link, error="l", encoding="utf-8").matrix_iter(border=4)]
    code = pygame.Surface((len(rows), len(rows)))
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            code.set_at((x, y), "black" if dark else "white")
    return pygame.transform.scale_by(code, max(round(side / len(rows)), 2))


_SIDE_WIDTH = 300
_DEAF_SECONDS = 1.0
"""So that the tap which ended the story cannot also dismiss it."""
_OFFERS = {
    "prophets": ("Play on", "The whole game, from here"),
    "disconnect": ("Try Disconnect", "Rival agents, one mission"),
    "sandbox": ("Just chips and dice", "No rules at all"),
}


class CardScreen:
    """The card, beside the other games on offer."""

    def __init__(
        self,
        app: App,
        summary: StorySummary,
        games: Sequence[str],
        play: Callable[[str], None],
        leave: Button,
    ) -> None:
        self._app, self.summary = app, summary
        self._opened = app.now
        self.ui = Ui(LargePrint(app))
        offers = [
            Button(_OFFERS[game][0], partial(play, game), primary=not number, detail=_OFFERS[game][1])
            for number, game in enumerate(games)
        ]
        invitation = "Take a photo of it" + (", and scan the code for more." if summary.link else ".")
        words = [Text("Your story", "title", align="centre"), Text(invitation, align="centre")]
        self._side = Column([Grow(Space()), *words, Space(12), *offers, Grow(Space()), leave], gap=10)

    def handle(self, event: Event) -> None:
        if self._app.now - self._opened >= _DEAF_SECONDS:
            self.ui.handle(event)

    def update(self, dt: float) -> bool:
        self._app.palette = WARM
        theme = self._app.theme
        room = self._app.rect.inflate(-theme.px(36), -theme.px(36))
        side, gap = theme.px(_SIDE_WIDTH * (0.6 + 0.4 * theme.text_scale)), theme.px(20)
        card = pygame.Rect((0, 0), SIZE).fit(room.move_to(width=room.width - side - gap))
        column = room.move_to(width=side).move_to(left=card.right + gap)
        picture = Canvas(lambda surface, rect, _: paint_card(surface, rect, self.summary), state=self.summary)
        self.ui.show({"card": (picture, card), "side": (self._side, column)})
        return self.ui.update(dt)

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(backdrop(surface.size))
        self.ui.draw(surface)
