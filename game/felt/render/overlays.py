"""Overlays on the pieces: lit targets, the selection, counts, cursors, pings and remarks."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface, Vector2

from engine.felt.pieces import CHIP_RADIUS, CHIP_THICKNESS, TALLEST_STACK, Box, Die, Stack, stack_height
from engine.records import SeatId
from engine.state import AnyTable
from engine.throwing.hand import HELD_LIFT
from game.art import hands
from game.art.chips import cutting_line, leans
from game.art.ink import glow_box, glow_circle
from game.art.palette import GOLD, PARCHMENT
from game.art.sprite import Sprite
from game.colours import SEAT_COLOURS, Rgb
from game.felt.animation.clock import Clock
from game.felt.animation.effects import PING_SECONDS, Effects
from game.felt.animation.held import Held
from game.felt.input.hit_test import box_of, radius_of
from game.felt.input.shared_cursors import Cursor
from game.felt.projection import XY, Projection
from game.felt.render.labels import Tone, count_tag, draw_tag, tag
from game.prompts.targets import Target

_TYPE = 13
_UNAIMED = 0.6
_LARGE_TARGET = 105
_PING_RADII = range(10, 58, 3)
_LONGEST_NAME = 18


@dataclass(frozen=True)
class Overlays:
    """Draws overlays on one frame's surface. Positions are in felt pixels."""

    surface: Surface
    view: Projection
    text_scale: float

    def light(self, target: Target, aimed: bool) -> None:
        box, scale, colour = target.box, self.view.scale, PARCHMENT if aimed else GOLD
        if target.round:
            glow, at = glow_circle(box.width / 2, scale, colour), box.centre
        else:
            glow, at = glow_box(box.width, box.height, scale, colour), (box.x, box.y)
        glow.draw(self.surface, self.view.to_window(at), 1.0 if aimed else _UNAIMED)

    def name_targets(self, targets: Sequence[Target], aimed: Sequence[Target], dice: Sequence[Die]) -> None:
        """Labels keep off the dice where they can, and off one another always. The aimed one comes first."""
        taken: list[Rect] = []
        faces = [self.view.rect_of(box_of(die).inset(4)) for die in dice] if targets else []
        for target in sorted(targets, key=lambda each: each not in aimed):
            sprite = tag(target.label, self._size, "chosen" if target in aimed else "lit")
            free = [place for place in self._beside(target.box, sprite) if place.collidelist(taken) < 0]
            if free:
                best = min(free, key=lambda place: place.collidelist(faces) >= 0)
                taken.append(self.surface.blit(sprite.image, best))

    def halo(self, piece: Stack | Die, opacity: float) -> None:
        radius = radius_of(piece) + 4 if isinstance(piece, Stack) else piece.size * 0.78
        at = self.view.to_window((piece.x, piece.y - (1 if isinstance(piece, Stack) else piece.size / 6)))
        glow_circle(radius, self.view.scale).draw(self.surface, at, opacity)

    def cut(self, stack: Stack, count: int) -> None:
        """A line round the side of a stack, beneath the chips that a press would take."""
        if count > 1:
            level = max(min(stack.count, TALLEST_STACK) - count, 0)
            lean = leans(min(stack.count, TALLEST_STACK), stack.x + stack.y)[level]
            at = self.view.to_window((stack.x + lean, stack.y - level * CHIP_THICKNESS))
            cutting_line(radius_of(stack), self.view.scale).draw(self.surface, at)

    def box(self, box: Box) -> None:
        rect = self.view.rect_of(box).clip(self.view.rect)
        if rect:
            self.surface.fill((14, 12, 4), rect, pygame.BLEND_RGB_ADD)
            pygame.draw.rect(self.surface, GOLD, rect, max(round(self.view.scale), 1))

    def count(self, held: Held) -> None:
        if held.count > 1:
            top = held.drawn_at + Vector2(CHIP_RADIUS + 10, -HELD_LIFT - stack_height(held.count))
            count_tag(held.count, self.view.scale * 1.2).draw(self.surface, self.view.to_window(top))

    def above(self, text: str, at: XY, tone: Tone = "plain") -> None:
        draw_tag(self.surface, tag(text, self._size, tone), self.view.rect, midbottom=self.view.to_window(at))

    def beside(self, text: str, box: Box) -> None:
        """Above or below a box, whichever is towards the middle of the felt."""
        rect, sprite = self.view.rect_of(box.inset(-3)), tag(text, self._size)
        where = (
            {"midtop": rect.midbottom}
            if box.centre[1] < self.view.felt_height / 2
            else {"midbottom": rect.midtop}
        )
        draw_tag(self.surface, sprite, self.view.rect, **where)

    def hint(self, text: str, hand: XY) -> None:
        """At the edge of the felt that is further from the hand."""
        edge = self.view.rect.midtop if hand[1] > self.view.felt_height / 2 else self.view.rect.midbottom
        draw_tag(self.surface, tag(text, self._size, widest=60), self.view.rect, center=edge)

    def cursor(self, cursor: Cursor, table: AnyTable) -> None:
        colour, name = seat_colour(table, cursor.hand.seat), table.name(cursor.hand.seat)
        name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        hands.pointer(colour, self.view.scale).draw(self.surface, self.view.to_window(cursor.at))
        beside = self.view.to_window(cursor.at + Vector2(16, 20))
        draw_tag(
            self.surface, tag(name, round(self._size * 0.9), colour=colour), self.view.rect, topleft=beside
        )

    def effects(self, effects: Effects, clock: Clock, table: AnyTable) -> None:
        for ping in effects.pings:
            progress, at = clock.progress(ping.start, PING_SECONDS), self.view.to_window(ping.at)
            for spread in (
                (0.5,)
                if clock.reduced_motion
                else (progress * 1.5, progress * 1.5 - 0.25, progress * 1.5 - 0.5)
            ):
                if 0 <= spread < 1:
                    radius = _PING_RADII[int(spread * len(_PING_RADII))]
                    ring = glow_circle(radius, self.view.scale, seat_colour(table, ping.seat))
                    ring.draw(self.surface, at, 1.0 if clock.reduced_motion else 1 - spread**2)
        for remark in effects.remarks:
            x, y = remark.at
            self.above(remark.text, (x, y - 2 * CHIP_RADIUS), "refusal" if remark.refusal else "chosen")

    def _beside(self, box: Box, sprite: Sprite) -> list[Rect]:
        rect, size = self.view.rect_of(box), sprite.image.get_rect()
        places = [
            size.move_to(midtop=rect.midbottom),
            size.move_to(midbottom=rect.midtop),
            size.move_to(midleft=rect.midright),
            size.move_to(midright=rect.midleft),
        ]
        on_its_edge = [size.move_to(center=rect.midtop)] if box.height > _LARGE_TARGET else []
        return [place.clamp(self.view.rect) for place in on_its_edge + places]

    @property
    def _size(self) -> int:
        return round(_TYPE * self.view.scale * self.text_scale)


def seat_colour(table: AnyTable, seat: SeatId) -> Rgb:
    found = table.find_seat(seat)
    return SEAT_COLOURS[found.colour % len(SEAT_COLOURS)] if found else GOLD
