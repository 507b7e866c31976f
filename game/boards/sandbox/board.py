"""The sandbox on the felt."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame

from engine.dice import DiceThrown
from engine.felt.pieces import Point
from engine.felt.room import spot_for_die
from engine.records import NOBODY, Event
from game.app import App
from game.boards.board import Board
from game.boards.sandbox.supplies import plaque, supplies
from game.felt.render.labels import draw_tag, tag
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.sandbox.prompts import SandboxPrompts

_TOTAL_SECONDS = 2.2
_TOTAL_RISE = 14
_TOTAL_ROOM = 66


@dataclass
class _Total:
    text: str
    at: Point
    age: float = 0.0


class SandboxBoard(Board[SandboxPrompts]):
    """Lays the supplies, and shows each throw's total beside its dice."""

    def __init__(self, app: App, prompts: SandboxPrompts) -> None:
        super().__init__(app, prompts)
        self._totals: list[_Total] = []

    def props(self, at: Context) -> Sequence[Prop]:
        return [*supplies(at, next(iter(at.seats), NOBODY)), plaque(at)]

    def witness(self, at: Context, event: Event) -> None:
        if isinstance(event, DiceThrown) and len(event.dice) > 1:
            count = len(event.dice)
            middle = sum(die.x for die in event.dice) // count, sum(die.y for die in event.dice) // count
            x, y = spot_for_die(at.session.table.felt, middle, _TOTAL_ROOM)
            self._totals.append(_Total(f"= {sum(die.face for die in event.dice)}", (x, y - _TOTAL_ROOM // 5)))

    def update(self, dt: float) -> bool:
        for total in self._totals:
            total.age += dt
        showing, self._totals = bool(self._totals), [t for t in self._totals if t.age < _TOTAL_SECONDS]
        return showing

    def draw_over(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        for total in self._totals:
            below = 0 if self.app.settings.reduced_motion else _TOTAL_RISE * max(1 - total.age * 4, 0) ** 2
            x, y = felt.x + total.at[0] * scale, felt.y + (total.at[1] + below) * scale
            draw_tag(surface, tag(total.text, round(26 * scale), "chosen"), felt, center=(x, y))
