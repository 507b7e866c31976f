"""The sandbox on the felt."""

from collections.abc import Sequence

import pygame

from engine.dice import DiceThrown
from engine.records import NOBODY, Event
from game.app import App
from game.boards.board import Board
from game.boards.sandbox.supplies import plaque, supplies
from game.boards.sandbox.totals import Totals
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.sandbox.prompts import SandboxPrompts


class SandboxBoard(Board[SandboxPrompts]):
    """Lays the supplies, and shows each throw's total beside its dice."""

    def __init__(self, app: App, prompts: SandboxPrompts) -> None:
        super().__init__(app, prompts)
        self._totals = Totals()

    def props(self, at: Context) -> Sequence[Prop]:
        return [*supplies(at, next(iter(at.seats), NOBODY)), plaque(at)]

    def witness(self, at: Context, event: Event) -> None:
        if isinstance(event, DiceThrown) and len(event.dice) > 1:
            text = f"= {sum(die.value for die in event.dice)}"
            self._totals.add(text, event.dice, at.session.table.felt, self.app.settings.reduced_motion)

    def update(self, dt: float) -> bool:
        return self._totals.update(dt)

    def changed_areas(self, felt: pygame.Rect, scale: float) -> list[pygame.Rect]:
        return self._totals.changed_areas(felt, scale)

    def draw_over(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        self._totals.draw(surface, felt, scale)
