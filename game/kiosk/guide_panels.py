"""The words above the guided felt, and the column beside it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import pygame

from game.kiosk.cues import SKILLS, Choice, Cue, Skill
from game.kiosk.lettering import write
from game.widgets import Button, Canvas, Column, Grow, Node, Panel, Row, Scroll, Space, Theme, shapes
from game.widgets.text import render_text

_HEIGHT_OF_SKILLS = 216


def banner(cue: Cue) -> Node:
    return Canvas(partial(_paint_banner, cue), state=(cue.headline, cue.line))


def buttons(choices: Sequence[Choice], choose: Callable[[Choice], None]) -> list[Button]:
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


def side(
    choices: Sequence[Button], cue: Cue, learnt: Collection[Skill], tools: Sequence[Button], text_scale: float
) -> Node:
    """Lines to pick take the whole column. Otherwise it shows how far the lesson has got."""
    picking = any(choice.kind == "line" for choice in cue.choices)
    state = cue.skill, frozenset(learnt)
    skills = Canvas(partial(_paint_skills, *state), height=_HEIGHT_OF_SKILLS, state=state)
    body: Sequence[Node | None] = (
        [Grow(Space()), *choices, Grow(Space())]
        if picking
        else [*choices, Grow(Space()), skills if len(choices) * text_scale < 4 else None]
    )
    footer = Row([Grow(tool, minimum=90) for tool in tools], gap=6)
    return Panel(Column([Grow(Scroll("choices", Column(body, gap=10))), footer]), padding=10)


def _paint_banner(cue: Cue, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    room, grown = rect.inflate(-theme.px(40), -theme.px(8)), rect.height / theme.px(104)
    top = room.move_to(height=room.height * 0.6)
    write(surface, cue.headline, top, theme.px(39) * grown, theme.colour("accent"), bold=True)
    under = room.move_to(top=top.bottom - theme.px(4), height=room.height - top.height + theme.px(4))
    write(surface, cue.line, under, theme.px(24) * grown, theme.colour("ink"))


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
