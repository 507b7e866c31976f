"""The screen shown while nobody plays."""

from collections import deque
from dataclasses import dataclass
from functools import partial
from math import sin

import pygame

from engine.prophets.bumps import Ascended, Bumped
from engine.records import NOBODY
from engine.state import AnyTable
from engine.story.entries import StoryEntry, told
from game.app import App
from game.art.hands import ghost_hand
from game.art.ink import glow_circle, stakes_ring
from game.colours import SEAT_COLOURS, Rgb
from game.kiosk.demo_games import BotsGame, Replay
from game.tutorial.felt_only import FeltOnly
from game.tutorial.large_text import write
from game.tutorial.options import Randomness
from game.widgets import Canvas, Theme, Ui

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
    """One story entry in large type."""

    lead: str
    text: str
    colour: Rgb | None = None

    @property
    def seconds(self) -> float:
        return 1.5 + len(self.text) / 24


def caption_of(entry: StoryEntry, table: AnyTable) -> Caption | None:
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


INVITATION = "Touch to play"
_CAPTION_HEIGHT = 176
_SIDE_WIDTH = 380
_BEAT_SECONDS = 0.3
_BUMP_SECONDS = 0.9
_ASCENSION_SECONDS = 8


class AttractScreen:
    """A demo game with its story in large captions, beside an invitation to play."""

    def __init__(self, app: App, title: str, randomness: Randomness) -> None:
        self._app, self._title, self._randomness = app, title, randomness
        self.ui = Ui(app)
        self._laid_out_for: object = None
        self._next_at = self._read_at = app.now
        self._begin(BotsGame(app, randomness))

    def update(self, dt: float) -> bool:
        moving, now = self.felt_only.update(dt), self._app.now
        self._read_story()
        if self._captions and now >= self._read_at:
            self.caption = self._captions.popleft()
            self._read_at = now + self.caption.seconds
        for event in self.felt_only.witnessed:
            pause = {Ascended: _ASCENSION_SECONDS, Bumped: _BUMP_SECONDS}.get(type(event), _BEAT_SECONDS)
            self._next_at = max(self._next_at, now + pause)
        # Play goes on under the last caption, and waits only when the next one is ready before its time.
        if self.felt_only.settled and not self._captions and now >= self._next_at:
            self._next_at = now + _BEAT_SECONDS
            if not self.show.step() and now >= self._read_at:
                self._change_show()
        self._lay_out()
        return self.ui.update(dt) | moving | (not self._app.settings.reduced_motion)

    def draw(self, surface: pygame.Surface) -> None:
        self.felt_only.draw(surface)
        self.ui.draw(surface)
        scale, centre = self._app.theme.scale, self._ring_centre(self._side)
        breath = 1.0 if self._app.settings.reduced_motion else (1 + sin(self._app.now * 2.6)) / 2
        glow_circle(78, scale).draw(surface, centre, 0.3 + 0.7 * breath)
        ghost_hand(False, 1.7 * scale).draw(surface, (centre[0], centre[1] + (22 - 16 * breath) * scale))

    def close(self) -> None:
        self.show.close()

    def _change_show(self) -> None:
        self.show.close()
        self._begin(Replay() if isinstance(self.show, BotsGame) else BotsGame(self._app, self._randomness))
        self.felt_only.update(0)

    def _begin(self, show: BotsGame | Replay) -> None:
        self.show = show
        self.felt_only = FeltOnly(self._app, show.session if isinstance(show, BotsGame) else show)
        table = self.felt_only.felt.shown
        world = table.rules.world
        replayed = Caption("A replay", "Six 6s in one roll, and a Prophet ascends. Watch this.")
        self.caption = Caption(world.title, world.setting) if isinstance(show, BotsGame) else replayed
        self._captions: deque[Caption] = deque()
        self._told = told(table.story)
        self._next_at, self._read_at = self._app.now, self._app.now + self.caption.seconds
        self._laid_out_for = None

    def _read_story(self) -> None:
        table = self.felt_only.felt.shown
        if told(table.story) > self._told:
            fresh = (caption_of(entry, table) for entry in table.story if entry.number >= self._told)
            self._captions.extend(filter(None, fresh))
            self._told = told(table.story)

    def _lay_out(self) -> None:
        window, theme = self._app.rect, self._app.theme
        if self._laid_out_for == (self.caption, window.size):
            return
        self._laid_out_for = self.caption, window.size
        above = window.move_to(height=window.height - theme.px(_CAPTION_HEIGHT))
        room = above.move_to(width=window.width - theme.px(_SIDE_WIDTH)).inflate(-theme.px(16), -theme.px(8))
        self.felt_only.place(room.move(0, theme.px(4)))
        left = self.felt_only.rect.right
        self._side = above.move_to(left=left, width=window.width - left)
        band = window.move_to(top=above.bottom, height=window.height - above.height)
        caption = Canvas(partial(paint_caption, self.caption), state=self.caption)
        self.ui.show({"side": (Canvas(self._paint_side), self._side), "caption": (caption, band)})

    def _ring_centre(self, side: pygame.Rect) -> tuple[int, int]:
        return side.centerx, side.centery - self._app.theme.px(16)

    def _paint_side(self, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
        def band(top: int, height: int) -> pygame.Rect:
            return pygame.Rect(0, 0, rect.width - theme.px(36), theme.px(height)).move_to(
                midtop=(rect.centerx, rect.centery + theme.px(top))
            )

        write(
            surface,
            self._title,
            band(-252, 124),
            theme.px(38),
            theme.colour("ink"),
            face="heading",
            bold=True,
        )
        stakes_ring("occult", theme.scale, 96).draw(surface, self._ring_centre(rect))
        write(
            surface,
            INVITATION,
            band(84, 184),
            theme.px(70),
            theme.colour("accent"),
            face="heading",
            bold=True,
        )
