"""First-time help: a ghost hand that makes the gesture of a prompt that the player has not met before."""

from collections.abc import Callable

import pygame

from engine.felt.pieces import Point
from game.app import App
from game.art.hands import ghost_hand
from game.prompts.prompt import Tip

LOOP_SECONDS = 2.4
_LOOPS = 4
_GRIP, _ARRIVE, _LET_GO = 0.22, 0.68, 0.8
_FLICK_LET_GO, _FLICK_ARRIVE = 0.4, 0.5


class Tips:
    """Shows each tip until its prompt has gone, and remembers it as seen."""

    def __init__(self, app: App, endless: bool = False) -> None:
        """Unless `endless`, the hand gives up after a few tries, so that a waiting table can rest."""
        self._app = app
        self._endless = endless
        self._age = 0.0
        self._hidden = False
        self.current: Tip | None = None

    def offer(self, tip: Tip | None) -> None:
        """A tip counts as seen once its prompt has gone."""
        old, seen = self.current, self._app.settings.tips_seen
        if old and (tip is None or tip.key != old.key) and not self._endless:
            self._app.change_settings(tips_seen=(*seen, old.key))
        self.current = tip if tip and (self._endless or tip.key not in seen) else None
        if self.current is None or old is None or self.current.key != old.key:
            self._age = 0

    def update(self, dt: float, hidden: bool) -> bool:
        """`hidden` keeps the ghost out of the way of a real hand, and of tumbling dice."""
        showing = self._gesture is not None
        self._hidden = hidden
        self._age += 0 if hidden else dt
        return showing and not self._app.settings.reduced_motion

    def draw(
        self, surface: pygame.Surface, to_window: Callable[[Point], tuple[float, float]], scale: float
    ) -> None:
        if self._gesture is None or self.current is None:
            return
        start, end = (pygame.Vector2(to_window(point)) for point in self._gesture)
        if self._app.settings.reduced_motion:
            ghost_hand(True, scale).draw(surface, (start.x, start.y), 0.8)
            ghost_hand(False, scale).draw(surface, (end.x, end.y), 0.5)
            return
        phase = self._age / LOOP_SECONDS % 1
        share, closed = hand_pose(phase, self.current.flick)
        at, opacity = start.lerp(end, share), min(phase / 0.1, (1 - phase) / 0.15, 0.9)
        ghost_hand(closed, scale).draw(surface, (at.x, at.y), opacity)

    @property
    def showing(self) -> bool:
        """Whether the ghost hand is on the felt."""
        return self._gesture is not None

    @property
    def _gesture(self) -> tuple[Point, Point] | None:
        tired = self._age > LOOP_SECONDS * _LOOPS and not self._endless
        return None if self.current is None or self._hidden or tired else self.current.gesture


def hand_pose(phase: float, flick: bool) -> tuple[float, bool]:
    """How far along its path the hand is, and whether it is closed, at a share of its loop."""
    arrive, let_go = (_FLICK_ARRIVE, _FLICK_LET_GO) if flick else (_ARRIVE, _LET_GO)
    share = pygame.math.smoothstep(0, 1, pygame.math.clamp((phase - _GRIP) / (arrive - _GRIP), 0, 1))
    return share, _GRIP - 0.06 < phase < let_go
