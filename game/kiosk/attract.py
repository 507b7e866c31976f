"""The kiosk's first screen: a table that throws dice at towers of chips until somebody else does."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import Vector2

from engine.booth.attract import BuildTowers
from engine.handling import TidyChips
from game.app import App
from game.art.hands import ghost_hand
from game.boards.board import Board
from game.kiosk import signs
from game.kiosk.config import KioskConfig
from game.kiosk.usage import BoardScore
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Grow, Node, Row, Scroll, Space
from game.prompts.prompt import GamePrompts, Prompt
from game.tutorial.felt_screen import FeltScreen
from game.tutorial.large_text import write
from game.tutorial.options import LocalTable, Randomness
from game.widgets import Canvas, Event, Key, Pointer, Theme
from game.widgets.theme import is_upright

_GHOST, _KEYS = 40, 41
"""Pointer ids that no real finger gets."""
_SWING_SECONDS = 0.55
_THROW_EVERY = 1.9
_CALM_THROW_EVERY = 6
_FEWEST_TOWERS = 8
_TOWER = 14
_MOST_STACKS = 70
_REBUILD_PAUSE = 0.7
_MOST_MOVES = 400
"""Then the table is opened anew, since it keeps every move in memory."""


class _NoPrompts(GamePrompts):
    """The table asks nothing, and has no rack."""

    mood = "casino"
    rack = ()

    def prompt(self, at: Context) -> Prompt:
        return Prompt("")


def _set_table(app: App, randomness: Randomness) -> LocalTable:
    table = LocalTable(app, randomness, "attract", ["Guest"])
    table.host.move(BuildTowers(), table.session.seats[0])
    table.session.poll()
    return table


class AttractScreen(FeltScreen):
    """Every touch picks up dice or chips. Once it is `in_use`, the ghost stops and the offers show."""

    shows_link = True

    def __init__(
        self,
        app: App,
        config: KioskConfig,
        randomness: Randomness,
        offers: Sequence[Button],
        best: Sequence[BoardScore] | None,
    ) -> None:
        self._config, self._randomness, self._offers = config, randomness, offers
        self._table = _set_table(app, randomness)
        super().__init__(app, self._table.session, Board(app, _NoPrompts()))
        self._best, self._random = best, randomness.fork()
        self.in_use = False
        self._swing: tuple[Vector2, Vector2, float] | None = None
        """Where its swing starts and ends in the window, and when it began."""
        self._ghost_at = Vector2()
        self._next_throw = app.now + 0.6
        self._still_since = app.now

    def handle(self, event: Event) -> None:
        if not self.felt.wants(event) and self.ui.labels() and self.ui.handle(event):
            return
        if isinstance(event, Pointer):
            self._point(event)
        elif isinstance(event, Key) and event.down and not event.repeat and event.key != pygame.K_TAB:
            at = self._spot_by_an_edge()
            self._point(Pointer(_KEYS, "down", (at.x, at.y)))
            self._point(Pointer(_KEYS, "up", (at.x, at.y)))

    def update(self, dt: float) -> bool:
        self._move_ghost()
        moving, now = self.view.update(dt), self.app.now
        if self.felt.holding or self.felt.busy or self.view.received:
            self._still_since = now
        elif now - self._still_since >= _REBUILD_PAUSE * (4 if self.in_use else 1) and self._needs_rebuilding:
            self._rebuild()
        return self.update_panels(dt, True) or moving or not self.in_use

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        if self._swing:
            clip = surface.get_clip()
            surface.set_clip(self.view.rect.clip(clip))
            below = self._ghost_at + Vector2(0, 46 * self.felt.scale)
            ghost_hand(True, 2 * self.felt.scale).draw(surface, (below.x, below.y), 0.85)
            surface.set_clip(clip)

    def close(self) -> None:
        self._table.close()

    @property
    def _needs_rebuilding(self) -> bool:
        stacks = self._table.session.table.felt.stacks
        return sum(stack.count >= _TOWER for stack in stacks) < _FEWEST_TOWERS or len(stacks) > _MOST_STACKS

    def _rebuild(self) -> None:
        self._next_throw, self._still_since = self.app.now + _THROW_EVERY / 2, self.app.now
        if self._table.host.table.moves > _MOST_MOVES:
            self._table.close()
            self._table = _set_table(self.app, self._randomness)
            self.attach(self._table.session, self.view.board)
        else:
            self._table.host.move(TidyChips(), self._table.session.seats[0])

    def _point(self, pointer: Pointer) -> None:
        """A press beside the felt counts as one at its edge."""
        if pointer.phase == "down":
            edge = pygame.Rect(pointer.pos, (1, 1)).clamp(self.view.rect.inflate(-4, -4))
            pointer = replace(pointer, pos=edge.topleft, button=pygame.BUTTON_LEFT)
        self.felt.handle(replace(pointer, button=pygame.BUTTON_LEFT))

    def _move_ghost(self) -> None:
        """The ghost is one more finger, which picks up dice, draws them back and lets go."""
        now = self.app.now
        if self._swing:
            start, end, began = self._swing
            share = (now - began) / _SWING_SECONDS
            at = self._ghost_at = start.smoothstep(end, min(share, 1))
            self._point(Pointer(_GHOST, "move", (at.x, at.y)))
            if share > 1.2 or self.in_use:
                self._point(Pointer(_GHOST, "up", (at.x, at.y)))
                self._swing = None
        elif not self.in_use and now >= self._next_throw and self.view.rect and not self._needs_rebuilding:
            self._next_throw = now + (_CALM_THROW_EVERY if self.app.settings.reduced_motion else _THROW_EVERY)
            start = self._ghost_at = Vector2(
                self.felt.to_window(self._random.choice(self.felt.shown.felt.dice).at)
            )
            self._swing = start, min((self._spot_by_an_edge() for _ in range(4)), key=start.distance_to), now
            self._point(Pointer(_GHOST, "down", (start.x, start.y)))

    def _spot_by_an_edge(self) -> Vector2:
        """In window pixels."""
        felt = self.felt.shown.felt.box
        x, y = self._random.choice((0.09, 0.91)), self._random.choice((0.2, 0.3, 0.85, 0.92))
        return Vector2(self.felt.to_window((felt.width * x, felt.height * y)))

    def shown_state(self) -> object:
        return self.in_use

    def lay_out(self) -> None:
        self.felt.show(replace(self.view.scene(lambda _: None), grab_anywhere=True))
        words = "Throw again, or pick a game" if self.in_use else "Touch to throw the dice"
        self.show(Canvas(partial(_paint_invitation, words), state=(words,)), self._side())

    def _side(self) -> Node:
        config, upright = self._config, is_upright(self.app.size)
        crowded = self.in_use and not upright
        link = signs.link_sign(config.link, 150 if crowded or self._best else 210)
        name = signs.name_sign(config, (70 if crowded else 130) + 50 * bool(config.logo))
        board = signs.board_sign(self._best, 36) if self._best is not None else None
        middle = Scroll("offers", Column(self._offers if self.in_use else [board], gap=8, justify="centre"))
        if upright:
            return Row(
                [Grow(Column([name, link], justify="centre")), Grow(middle, 1.3)],
                wrap=False,
                align="stretch",
                gap=20,
            )
        return Column([name, Grow(middle), link or Space()], gap=6)


def _paint_invitation(words: str, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    room = rect.inflate(-theme.px(24), theme.px(10))
    write(surface, words, room, theme.px(84), theme.colour("accent"), face="heading", bold=True)
