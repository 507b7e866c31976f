"""The free table on the felt."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import pi, sin

import pygame

from engine.felt.pieces import Point
from engine.records import Event, SeatId
from engine.sandbox.cups import CupLifted, CupRolledAgain, CupShaken
from engine.sandbox.layout import cup_box
from engine.sandbox.markers import MarkerPassed
from engine.sandbox.throws import ThrowCounted
from game.app import App
from game.art.cup import cup
from game.boards.board import Board
from game.boards.sandbox import pieces
from game.boards.sandbox.pad import pad_props
from game.boards.sandbox.plaque import plaque
from game.boards.sandbox.supplies import supplies
from game.boards.sandbox.totals import Totals
from game.colours import SEAT_COLOURS, Rgb
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.sandbox.prompts import SandboxPrompts

_SHAKE_SECONDS = 0.75
_SHAKES = 3
_SHAKE_RISE = 46
_SWEEP = 170, 240


@dataclass
class _Shake:
    at: Point
    colour: Rgb
    age: float = 0.0


class SandboxBoard(Board[SandboxPrompts]):
    """Lays the setup's fittings, shows each throw's total beside its dice, and shakes the cups."""

    def __init__(self, app: App, prompts: SandboxPrompts) -> None:
        super().__init__(app, prompts)
        self._totals = Totals()
        self._shaken: list[_Shake] = []
        self._shakes: dict[SeatId, _Shake] = {}

    @property
    def phase(self) -> object:
        return tuple(self._shakes)

    def props(self, at: Context) -> Sequence[Prop]:
        drafts, setup = self.prompts.drafts, at.table.rules.setup
        props = [*supplies(at, drafts), plaque(at), *pieces.pot_props(at, drafts)]
        props += pad_props(at, drafts) if setup.has_pad else []
        for place in at.table.felt.layout.places if setup.cup else ():
            props += pieces.cup_props(at, drafts, place, place.seat in self._shakes)
        return [*props, *pieces.marker_props(at, drafts), *pieces.kept_props(at)]

    def witness(self, at: Context, event: Event) -> None:
        still = self.app.settings.reduced_motion
        if isinstance(event, ThrowCounted) and (result := event.result):
            if len(result.dice) > 1 or result.notation:
                self._totals.add(f"= {result.total}", result.dice, at.session.table.felt, still)
        elif isinstance(event, CupShaken) and (place := at.table.felt.layout.place(event.seat)):
            colour = SEAT_COLOURS[at.table.seat(event.seat).colour]
            self._shakes[event.seat] = _Shake(cup_box(place).centre, colour, _SHAKE_SECONDS if still else 0)
        elif isinstance(event, MarkerPassed) and at.is_you(event.target):
            self.app.sounds.play("chime")
        elif isinstance(event, CupLifted):
            self.app.sounds.play("slide")
        elif isinstance(event, CupRolledAgain):
            at.notify(
                f"The dice under {at.table.name(event.seat)}’s cup were lost, so they are rolled again."
            )

    def update(self, dt: float) -> bool:
        self._shaken = list(self._shakes.values())
        for seat, shake in list(self._shakes.items()):
            shake.age += dt
            slammed = shake.age >= _SHAKE_SECONDS
            self.app.sounds.play("rail" if slammed else "rattle")
            if slammed:
                del self._shakes[seat]
        return self._totals.update(dt) or bool(self._shaken)

    def changed_areas(self, felt: pygame.Rect, scale: float) -> list[pygame.Rect]:
        swept = pygame.Rect(0, 0, _SWEEP[0] * scale, _SWEEP[1] * scale)
        cups = (
            swept.move_to(center=(felt.x + each.at[0] * scale, felt.y + each.at[1] * scale))
            for each in self._shaken
        )
        return [*self._totals.changed_areas(felt, scale), *cups]

    def draw_over(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        for shake in self._shakes.values():
            share = shake.age / _SHAKE_SECONDS
            swing = sin(share * _SHAKES * 2 * pi)
            x, y = shake.at[0] + 9 * swing, shake.at[1] - _SHAKE_RISE * min(share * 5, 1, (1 - share) * 9)
            sprite = cup(share > 0.8, shake.colour, scale, round(swing * 3) * -6)
            sprite.draw(surface, (felt.x + x * scale, felt.y + y * scale))
        self._totals.draw(surface, felt, scale)
