"""What a game paints on the felt, beside the chips and dice."""

from collections.abc import Sequence
from importlib import import_module
from typing import Generic, TypeVar

import pygame

from engine.records import Event
from game.app import App
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prompt import GamePrompts, prompts_for

P_co = TypeVar("P_co", bound=GamePrompts, covariant=True)


class Board(Generic[P_co]):
    """One game's painting for one window. It shares the drafts of its `prompts`."""

    def __init__(self, app: App, prompts: P_co) -> None:
        self.app, self.prompts = app, prompts

    def props(self, at: Context) -> Sequence[Prop]:
        """What lies under the pieces. Called on every change."""
        return ()

    @property
    def phase(self) -> object:
        """Whatever `props` depends on that changes with time alone."""
        return None

    def witness(self, at: Context, event: Event) -> None:
        """An event has just been shown: the moment for a sound or an animation."""

    def update(self, dt: float) -> bool:
        """Whether something that `draw_over` draws is moving."""
        return False

    def changed_areas(self, felt: pygame.Rect, scale: float) -> list[pygame.Rect]:
        """Where `draw_over` may differ from the last frame, if `update` said that something moves."""
        return [felt.inflate(felt.size)]

    def draw_over(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        """Draw above the pieces."""


def board_for(app: App, game: str) -> Board[GamePrompts]:
    kind: type[Board[GamePrompts]] = getattr(
        import_module(f"game.boards.{game}.board"), f"{game.title()}Board"
    )
    return kind(app, prompts_for(game))
