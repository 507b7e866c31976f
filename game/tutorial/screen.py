"""The kiosk's view of the tutorial: large words, the felt, and only the controls that the step needs."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

import pygame

from engine.felt.pieces import Point
from game.app import App
from game.art.chips import chip_icon
from game.boards.prophets.board import ProphetsBoard
from game.prompts.nodes import Button, Column, Grow, Node, Row, Scroll, Space
from game.tutorial.felt_screen import FeltScreen
from game.tutorial.guide import Guide
from game.tutorial.large_text import LargePrint, banner
from game.tutorial.step import SKILLS, Skill
from game.tutorial.wrong_touch import why_nothing_happens
from game.widgets import Canvas, Event, Pointer, Theme, shapes
from game.widgets.text import render_text
from game.widgets.theme import is_upright
from net.session import Session

_ROW_HEIGHT = 32
_MOST_MOVES_A_FRAME = 6
_SMALL_PRINT = ("commandments", "side:", "row:", "card:", "flock:", "more:")
"""Props that tell a passer-by nothing they need."""
_CHIPS = (("plot", "Plot: to bid"), ("stakes", "Stakes: to win"), ("rewards", "Rewards: won"))


class TutorialScreen(FeltScreen):
    """Shows a guide's step over the felt. Nothing but the chips, the dice and the buttons does anything."""

    def __init__(
        self, app: App, session: Session, guide: Guide, tools: Callable[[], Sequence[Button]], sign: bool
    ) -> None:
        super().__init__(app, session, ProphetsBoard(app, guide), sign)
        self._tools, self.guide = tools, guide
        self._offered: list[str] = []
        self._pressing: set[int] = set()

    def handle(self, event: Event) -> None:
        if isinstance(event, Pointer) and event.phase != "move":
            (self._pressing.add if event.phase == "down" else self._pressing.discard)(event.id)
        if self.felt.wants(event) or not self.ui.handle(event):
            self.felt.handle(event)
            why_nothing_happens(self.felt, event, self.guide.step)

    def update(self, dt: float) -> bool:
        guide, moving = self.guide, False
        # Moves that nobody needs to watch are all made within the frame.
        for again in range(_MOST_MOVES_A_FRAME):
            moving |= self.view.update(0 if again else dt)
            guide.follow(self.felt)
            if not guide.has_moved:
                break
        moving |= self.update_panels(dt, bool(self._pressing) or self.felt.holding)
        return moving or guide.step.move is not None

    def shown_state(self) -> object:
        return self.guide.step, self.felt.shown, self.felt.busy, self.felt.holding

    def lay_out(self) -> None:
        step, scene = self.guide.step, self.view.scene(lambda _: None)
        props = (prop for prop in scene.props if not prop.key.startswith(_SMALL_PRINT))
        self.felt.show(replace(scene, props=[replace(prop, on_tap=None, label="") for prop in props]))
        buttons = self.guide.buttons(self.context())
        self.show(banner(step.headline, step.line), self._side(buttons), spots=True)
        offered, self._offered = self._offered, [button.label for button in buttons]
        if offered != self._offered:
            self.ui.renew("side")
        self.ghost.show(self._gesture(buttons), trail=step.gesture is not None, flick=step.skill == "Throw")

    def _side(self, buttons: Sequence[Button]) -> Node:
        """Lines to pick take the whole column. Otherwise it names the chips, and ticks off the gestures."""
        step, theme = self.guide.step, LargePrint(self.app).theme
        state = step.skill, frozenset(self.guide.learnt.done)
        skills = Canvas(partial(_paint_skills, *state), height=_ROW_HEIGHT * len(SKILLS), state=state)
        chips = Canvas(_paint_chips, height=(_ROW_HEIGHT + 4) * len(_CHIPS))
        body: Node
        if any(choice.kind == "line" for choice in step.choices):
            body = Column([Grow(Space()), *buttons, Grow(Space())], gap=10)
        elif is_upright(self.app.size):
            body = Row([Grow(skills), Grow(chips), Grow(Column(buttons), 1.4)], wrap=False)
        else:
            roomy = len(buttons) * theme.text_scale < 3.2
            body = Column([*buttons, Grow(Space()), chips, skills if roomy else None], gap=10)
        footer = Row([Grow(replace(tool, compact=True), minimum=90) for tool in self._tools()], gap=6)
        return Column([Grow(Scroll("choices", body)), footer])

    def _gesture(self, buttons: Sequence[Button]) -> tuple[Point, Point] | None:
        """In window pixels: the step's own, or else a tap on the first line."""
        if self.guide.step.gesture:
            (x, y), (to_x, to_y) = map(self.felt.to_window, self.guide.step.gesture)
            return (round(x), round(y)), (round(to_x), round(to_y))
        first, px = self.ui.find("choice-1") if buttons else None, self.app.theme.px
        if first is None:
            return None
        if is_upright(self.app.size):
            return (first.right - px(130), first.top - px(100)), (first.right - px(130), first.centery)
        return (first.left - px(130), first.centery), (first.left - px(26), first.centery)


def _paint_chips(surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    height = rect.height / len(_CHIPS)
    for index, (kind, meaning) in enumerate(_CHIPS):
        y = rect.top + (index + 0.5) * height
        chip_icon(kind, 15, theme.scale).draw(surface, (rect.left + theme.px(22), y))
        words = render_text(meaning, theme.px(18), theme.colour("ink"))
        surface.blit(words, words.get_rect(midleft=(rect.left + theme.px(45), y)))


def _paint_skills(
    current: Skill | None, learnt: Collection[Skill], surface: pygame.Surface, rect: pygame.Rect, theme: Theme
) -> None:
    height = rect.height // len(SKILLS)
    for index, skill in enumerate(SKILLS):
        row = rect.move_to(top=rect.top + index * height, height=height)
        if skill == current:
            shapes.plate(
                surface, row, theme.mix("panel", "accent", 0.16), theme.colour("accent"), theme.px(6)
            )
        box = pygame.Rect(0, 0, height * 0.62, height * 0.62).move_to(
            midleft=(row.left + theme.px(12), row.centery)
        )
        fill = theme.colour("accent") if skill in learnt else None
        shapes.plate(surface, box, fill, theme.colour("line"), theme.px(4), theme.hairline)
        if skill in learnt:
            surface.blit(shapes.tick(box.width, theme.colour("ground")), box)
        colour = theme.colour("ink" if skill == current or skill in learnt else "dim")
        words = render_text(skill, round(height * 0.56), colour, bold=skill == current)
        surface.blit(words, words.get_rect(midleft=(box.right + theme.px(12), row.centery)))
