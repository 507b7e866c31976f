"""The card that sums up a visit's story, to be photographed or scanned."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.app import App
from game.art import palette, props
from game.art.cloth import backdrop
from game.art.dice import die_icon
from game.art.sigils import sigil
from game.prompts.forms.decks import sigil_of
from game.prompts.nodes import Button, Column, Grow, Picture, Row, Scroll, Space, Text
from game.prompts.wording import shortened
from game.tutorial.large_text import LargePrint, short_link, write
from game.tutorial.options import VisitOptions
from game.tutorial.summary import StorySummary
from game.widgets import WARM, Canvas, Event, Ui, shapes
from game.widgets.stage import Regions
from game.widgets.text import Pen, wrap
from game.widgets.theme import is_upright

_RED = (122, 34, 26)
_WIDTH = 900
"""The card's own pixels, in which its height follows the window's shape."""
_SIDE_WIDTH = 330
_LINK_SIDE = 128
LONGEST_TEXT = 1360
"""In bytes: 121 modules across, which still get two pixels each on a screen of 1024×600."""


class CardScreen:
    """The card, beside a QR code that holds its text, and what there is to do next."""

    shows_link = True

    def __init__(
        self, app: App, summary: StorySummary, options: VisitOptions, offers: Sequence[Button]
    ) -> None:
        self._app, self.summary, self._options, self._offers = app, summary, options, offers
        self.ui = Ui(LargePrint(app))

    def handle(self, event: Event) -> None:
        self.ui.handle(event)

    def update(self, dt: float) -> bool:
        self._app.palette = WARM
        theme, options, text = self._app.theme, self._options, self.summary.as_text(LONGEST_TEXT)
        room, upright = self._app.rect.inflate(-theme.px(24), -theme.px(24)), is_upright(self._app.size)
        edge = theme.px(_SIDE_WIDTH * (1.3 if upright else 1))
        code = pygame.Rect(0, 0, edge, edge)
        if upright:
            code.bottomleft = room.bottomleft
            card = room.move_to(height=room.height - edge - theme.px(12))
            side = code.move_to(left=edge + theme.px(36), width=room.width - edge - theme.px(24))
        else:
            code.topright = room.topright
            card = room.move_to(width=room.width - edge - theme.px(12))
            side = code.move_to(top=code.bottom + theme.px(6), height=room.height - edge - theme.px(6))
        invitation = Text("Scan this to keep your story, or take a photo.", align="centre")
        ways_out = Row([Grow(each, minimum=100) for each in options.ways_out])
        column = Scroll(
            "card", Column([invitation, Grow(options.logo or Space()), *self._offers, ways_out], gap=10)
        )
        picture = partial(_paint_card, self.summary, options.title, options.link)
        regions: Regions = {
            "card": (Canvas(picture, state=(self.summary,)), card),
            "code": (Picture("qr", state=(text,)), code),
            "link": (Picture("qr", state=(options.link,)) if options.link else None, _link_rect(card)),
            "side": (column, side),
        }
        self.ui.show(regions)
        return self.ui.update(dt)

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(backdrop(surface.size))
        self.ui.draw(surface)


def _scale_of(card: pygame.Rect) -> float:
    return max(int(min(card.width / _WIDTH, card.height / 600) * 100) / 100, 0.05)


def _link_rect(card: pygame.Rect) -> pygame.Rect:
    scale = _scale_of(card)
    corner = card.right - 34 * scale, card.bottom - 30 * scale
    return pygame.Rect(0, 0, _LINK_SIDE * scale, _LINK_SIDE * scale).move_to(bottomright=corner)


def _paint_card(
    summary: StorySummary, booth: str, link: str, surface: pygame.Surface, rect: pygame.Rect, _: object
) -> None:
    scale = _scale_of(rect)
    width, height = int(rect.width / scale), int(rect.height / scale)

    def box(x: float, y: float, width: float, height: float) -> pygame.Rect:
        return pygame.Rect(rect.x + x * scale, rect.y + y * scale, width * scale, height * scale)

    props.card(width - 12, height - 12, scale).draw(surface, box(4, 4, 0, 0).topleft)
    for inset, line in ((16, 2), (22, 1)):
        frame = box(inset, inset, width - 4 - 2 * inset, height - 4 - 2 * inset)
        shapes.plate(surface, frame, None, _RED, round(4 * scale), max(round(line * scale), 1))
    for x, god in zip((76, width - 80), (*summary.gods[:1], *summary.gods[-1:]), strict=False):
        sigil(sigil_of(god), 32, scale, _RED).draw(surface, box(x, 76, 0, 0).topleft)
    across = width - 244
    write(surface, "The Book of", box(120, 28, across, 24), 16 * scale, _RED, face="heading", bold=True)
    write(
        surface, summary.title, box(120, 46, across, 58), 42 * scale, palette.INK, face="heading", bold=True
    )
    write(surface, summary.subtitle, box(120, 100, across, 28), 19 * scale, _RED, italic=True)
    footer = _LINK_SIDE if link else 84
    _paint_story(surface, box(46, 132, width - 96, height - 164 - footer), summary, scale)
    _paint_footer(surface, box(46, height - 30 - footer, width - 80, footer), summary, booth, link, scale)


def _paint_story(surface: pygame.Surface, room: pygame.Rect, summary: StorySummary, scale: float) -> None:
    paragraphs = [(f"{each.number}. {each.opening} ", each.rest) for each in summary.chapters]
    paragraphs += [("Ever after. ", " ".join(summary.endings))] * bool(summary.endings)
    for size in range(30, 7, -1):
        lead, body = (Pen(max(round(size * scale), 1), ink, bold=ink == _RED) for ink in (_RED, palette.INK))
        blocks = [
            wrap(((start, lead), (shortened(rest, 600), body)), room.width) for start, rest in paragraphs
        ]
        spare = room.height - sum(block.height for block in blocks)
        if spare >= 6 * scale * len(blocks):
            break
    gap, y = max(spare, 0) / (len(blocks) + 1), float(room.top)
    for block in blocks:
        block.draw(surface, pygame.Rect(room.left, y + gap, room.width, block.height))
        y += gap + block.height


def _paint_footer(
    surface: pygame.Surface, room: pygame.Rect, summary: StorySummary, booth: str, link: str, scale: float
) -> None:
    dice, throw = room.move_to(width=200 * scale), summary.best_throw
    for index, face in enumerate(throw):
        x = dice.centerx + (index - (len(throw) - 1) / 2) * 46 * scale
        die_icon(face, 40, "crimson", scale).draw(surface, (x, dice.centery - 10 * scale))
    caption = pygame.Rect(dice.left, dice.centery + 14 * scale, dice.width, 24 * scale)
    write(surface, "Best throw" * bool(throw), caption, 14 * scale, _RED, face="heading", bold=True)
    middle = pygame.Rect(dice.right, room.centery - 40 * scale, room.width - 350 * scale, 42 * scale)
    write(surface, "A game of Dark Prophets", middle, 25 * scale, palette.INK, face="heading", bold=True)
    where = f"at {booth} · {short_link(link)}" if link else f"at {booth}"
    write(surface, where, middle.move_to(top=middle.bottom - 2 * scale), 17 * scale, _RED)
