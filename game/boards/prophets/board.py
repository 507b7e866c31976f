"""Dark Prophets on the felt."""

from collections.abc import Sequence

import pygame

from engine.prophets import bumps
from engine.prophets.break_time.feeding import Feeding
from engine.prophets.state import find_prophet
from engine.prophets.votes.vote import Vote
from engine.records import Event
from game.app import App
from game.boards.board import Board
from game.boards.prophets import captions, cards, feeding
from game.boards.prophets.ascension import Ascension
from game.boards.prophets.countdown import Countdown
from game.boards.prophets.vote_markers import markers
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prophets.prompts import ProphetsPrompts


class ProphetsBoard(Board[ProphetsPrompts]):
    """Lays the cards, captions and vote markers, and plays an ascension."""

    def __init__(self, app: App, prompts: ProphetsPrompts) -> None:
        super().__init__(app, prompts)
        self.ascension: Ascension | None = None
        self._countdown = Countdown()

    def props(self, at: Context) -> Sequence[Prop]:
        self._countdown.follow(at, still=self.app.settings.reduced_motion)
        if isinstance(at.table.top, Feeding):
            return feeding.sheet_props(at)
        votes = markers(at) if isinstance(at.table.top, Vote) else []
        return [*cards.cards(at, self.prompts), *captions.captions(at), *votes]

    def update(self, dt: float) -> bool:
        shining = self.ascension is not None
        if self.ascension:
            self.ascension.age += dt
            self.ascension = None if self.ascension.is_over else self.ascension
        return self._countdown.update(dt) or shining

    def draw_over(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        self._countdown.draw(surface, felt, scale)
        if self.ascension:
            self.ascension.draw(surface, felt, scale)

    def witness(self, at: Context, event: Event) -> None:
        if isinstance(event, bumps.Ascended) and (risen := find_prophet(at.table, event.seat)):
            dice = bumps.sixes(at.table, event.seat)
            self.ascension = Ascension(risen.sheet, dice, self.app.settings.reduced_motion)
            self.app.sounds.play("ascension")
