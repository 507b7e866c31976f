"""The tutorial's screen: large words, the felt, and only the controls that the step needs."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

import pygame

from engine.dice import Throw
from engine.felt.pieces import Point
from engine.prophets.turns.rounds import Round
from engine.table import finished, why_not
from game.app import App
from game.prompts.nodes import Button, Column, Grow, Node, Panel, Row, Scroll, Space
from game.prompts.targets import Lift, Target
from game.tutorial.felt_only import FeltOnly
from game.tutorial.ghost import GhostHand
from game.tutorial.large_text import LargePrint, write
from game.tutorial.script import step_for
from game.tutorial.script_dice import WATCHING
from game.tutorial.step import SKILLS, Progress, ScriptedMove, Skill, Step, StepChoice
from game.widgets import Canvas, Event, Pointer, Theme, Ui, shapes
from game.widgets.text import render_text
from net.in_process import InProcessTable
from net.session import Session

_HEIGHT_OF_SKILLS = 216


def banner_panel(step: Step) -> Node:
    return Canvas(partial(_paint_banner, step), state=(step.headline, step.line))


def choice_buttons(choices: Sequence[StepChoice], choose: Callable[[StepChoice], None]) -> list[Button]:
    return [
        Button(
            choice.label,
            partial(choose, choice),
            primary=choice.kind == "line",
            hotkey=str(number),
            align="left" if choice.kind == "line" else "centre",
            key=f"choice-{number}",
        )
        for number, choice in enumerate(choices, 1)
    ]


def side_panel(
    choices: Sequence[Button],
    step: Step,
    learnt: Collection[Skill],
    tools: Sequence[Button],
    text_scale: float,
) -> Node:
    """Lines to pick take the whole column. Otherwise it shows how far the lesson has got."""
    picking = any(choice.kind == "line" for choice in step.choices)
    state = step.skill, frozenset(learnt)
    skills = Canvas(partial(_paint_skills, *state), height=_HEIGHT_OF_SKILLS, state=state)
    body: Sequence[Node | None] = (
        [Grow(Space()), *choices, Grow(Space())]
        if picking
        else [*choices, Grow(Space()), skills if len(choices) * text_scale < 4 else None]
    )
    footer = Row([Grow(tool, minimum=90) for tool in tools], gap=6)
    return Panel(Column([Grow(Scroll("choices", Column(body, gap=10))), footer]), padding=10)


def _paint_banner(step: Step, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    room, grown = rect.inflate(-theme.px(40), -theme.px(8)), rect.height / theme.px(104)
    top = room.move_to(height=room.height * 0.6)
    write(surface, step.headline, top, theme.px(39) * grown, theme.colour("accent"), bold=True)
    under = room.move_to(top=top.bottom - theme.px(4), height=room.height - top.height + theme.px(4))
    write(surface, step.line, under, theme.px(24) * grown, theme.colour("ink"))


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


_BANNER_HEIGHT = 104
_SIDE_WIDTH = 304
_MOST_MOVES_A_FRAME = 6
_DEAF_SECONDS = 0.35
"""New buttons ignore presses for this long, so that a double tap does not answer two questions."""


class TutorialScreen:
    """Shows the script's step for the present table, and makes its scripted moves."""

    def __init__(
        self,
        app: App,
        room: InProcessTable,
        session: Session,
        progress: Progress,
        tools: Callable[[], Sequence[Button]],
    ) -> None:
        self._app, self._room, self._session, self._tools = app, room, session, tools
        self.progress = progress
        self.felt_only = FeltOnly(app, session, self._targets)
        self.ui = Ui(LargePrint(app))
        self.step = Step()
        self._shown_at = app.now
        self._step_for: object = None
        self._built_for: object = None
        self._ghost = GhostHand(app)
        self._pressing: set[int] = set()

    @property
    def is_over(self) -> bool:
        return self.felt_only.settled and finished(self._session.table)

    def handle(self, event: Event) -> None:
        if isinstance(event, Pointer) and event.phase != "move":
            (self._pressing.add if event.phase == "down" else self._pressing.discard)(event.id)
        felt = self.felt_only.felt
        if felt.wants(event) or not self.ui.handle(event):
            felt.handle(event)

    def update(self, dt: float) -> bool:
        moving = self._follow_the_table(dt)
        # Moves that nobody needs to watch are all made within the frame.
        for _ in range(_MOST_MOVES_A_FRAME):
            if self._room.table.moves == self._session.table.moves:
                break
            moving |= self._follow_the_table(0)
        felt, app = self.felt_only.felt, self._app
        inputs = self.step, felt.shown, felt.busy, felt.holding, app.size, app.theme
        if inputs != self._built_for:
            self._built_for, moving = inputs, True
            self._lay_out()
        moving |= self._ghost.update(dt, hidden=bool(self._pressing) or felt.holding)
        return self.ui.update(dt) | moving | (self.step.move is not None)

    def draw(self, surface: pygame.Surface) -> None:
        self.felt_only.draw(surface)
        self.ui.draw(surface)
        self._ghost.draw(surface)

    def _follow_the_table(self, dt: float) -> bool:
        moving = self.felt_only.update(dt)
        for event in self.felt_only.witnessed:
            self.progress.witness(event)
        table, settled = self._session.table, self.felt_only.settled
        if self._step_for != (table.moves, settled):
            self._step_for = table.moves, settled
            self._adopt(step_for(table, self.progress) if settled else self._passing_step())
        move = self.step.move
        if move and settled and self._app.now - self._shown_at >= move.seconds:
            self._perform(move)
        return moving

    def _passing_step(self) -> Step:
        """While the felt catches up with the host, whose table may give the dice away."""
        table = self._session.table
        if table.prompt_opened != self.felt_only.felt.shown.prompt_opened:
            return WATCHING if self.step.skill == "Throw" else Step()
        # One side may throw while the other's dice still tumble.
        throwing = isinstance(table.top, Round) and table.top.to_throw
        return step_for(table, self.progress) if throwing else self.step

    def _adopt(self, step: Step) -> None:
        old = self.step
        if not step.headline:
            step = replace(step, headline=old.headline, line=old.line, skill=old.skill)
        if step.choices and not old.choices:
            self._app.sounds.play("chime")
        if step.move != old.move or [each.label for each in step.choices] != [
            each.label for each in old.choices
        ]:
            self._shown_at = self._app.now
        self.step = step
        self.felt_only.refresh()

    def _perform(self, move: ScriptedMove) -> None:
        self.step = replace(self.step, move=None)
        if not why_not(self._room.table, move.seat, move.command):
            self._room.move(move.command, move.seat)

    def _choose(self, choice: StepChoice) -> None:
        if self._app.now - self._shown_at < _DEAF_SECONDS:
            return
        if isinstance(choice.command, Throw):
            self.felt_only.felt.throw(choice.seat)
        else:
            self.felt_only.context.send(choice.seat, choice.command)

    def _targets(self, lift: Lift) -> Sequence[Target]:
        asked = self.step.gesture and any(choice.seat == lift.seat for choice in self.step.choices)
        return self.felt_only.board.prompts.targets(self.felt_only.context, lift) if asked else ()

    def _lay_out(self) -> None:
        window, theme, step = self._app.rect, self._app.theme, self.step
        banner = window.move_to(height=theme.px(_BANNER_HEIGHT * (0.6 + 0.4 * theme.text_scale)))
        side = theme.px(_SIDE_WIDTH * (0.5 + 0.5 * theme.text_scale))
        below = window.move_to(top=banner.bottom, height=window.height - banner.height)
        self.felt_only.place(below.move_to(width=window.width - side))
        column = below.move_to(width=side).move_to(right=window.right)
        text_scale = LargePrint(self._app).theme.text_scale
        buttons = choice_buttons(step.choices, self._choose)
        regions = {
            "banner": (banner_panel(step), banner),
            "side": (
                side_panel(buttons, step, self.progress.done.keys(), self._tools(), text_scale),
                column,
            ),
        }
        self.ui.show(regions, self.felt_only.felt.spots())
        self._ghost.show(self._gesture(buttons), trail=step.gesture is not None)

    def _gesture(self, buttons: Sequence[Button]) -> tuple[Point, Point] | None:
        """In window pixels: the step's own, or else a tap on the first line."""
        if self.step.gesture:
            (x, y), (to_x, to_y) = map(self.felt_only.felt.to_window, self.step.gesture)
            return (round(x), round(y)), (round(to_x), round(to_y))
        first = self.ui.find(buttons[0].key or "") if buttons else None
        if first is None:
            return None
        px = self._app.theme.px
        return (first.left - px(130), first.centery), (first.left - px(26), first.centery)
