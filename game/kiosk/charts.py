"""The staff screen's charts of one day's visits."""

from collections.abc import Sequence
from functools import partial

import pygame

from engine.text import counted
from game.kiosk.usage import GROUPS, STAGES, STAYS, HourCounts
from game.prompts.nodes import Column, Grow, Node, Row, Text
from game.widgets import Canvas, Theme
from game.widgets.text import render_text

Bars = tuple[tuple[str, int], ...]
_ROW_HEIGHT = 21
_FEWEST_HOURS = 8


def day_charts(hours: Sequence[HourCounts]) -> Node:
    visits = {int(each.hour[-5:-3]): each.visits for each in hours}
    first = min(min(visits, default=9), 24 - _FEWEST_HOURS)
    last = max(*visits, first + _FEWEST_HOURS - 1, 0)
    by_hour = tuple((f"{hour}:00", visits.get(hour, 0)) for hour in range(first, last + 1))
    groups = tuple(
        (counted(int(n), "person", "people"), sum(h.groups.get(n, 0) for h in hours)) for n in GROUPS
    )
    stays = tuple((stay, sum(each.stays.get(stay, 0) for each in hours)) for stay in STAYS)
    left_at = tuple(
        (stage.capitalize(), sum(each.left_at.get(stage, 0) for each in hours)) for stage in STAGES
    )
    ended = sum(count for _, count in stays)
    minutes, seconds = divmod(sum(each.seconds for each in hours) // max(ended, 1), 60)
    people = counted(sum(each.people for each in hours), "person", "people")
    halves = [
        Column(
            [
                *_rows(f"Head count: {people}", groups),
                *_rows(f"Time spent: {minutes}:{seconds:02} on average", stays),
            ],
            gap=2,
        ),
        Column(_rows("Where they left", left_at), gap=2),
    ]
    return Column(
        [
            Text(f"Visits by hour: {sum(visits.values()):,}", "label"),
            Canvas(partial(_paint_columns, by_hour), height=112, state=by_hour),
            Row([Grow(half, minimum=280) for half in halves], gap=24, align="top"),
        ],
        gap=4,
    )


def _rows(title: str, bars: Bars) -> list[Node]:
    return [
        Text(title, "label"),
        Canvas(partial(_paint_rows, bars), height=_ROW_HEIGHT * len(bars), state=bars),
    ]


def _paint_columns(bars: Bars, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    width, line, most = rect.width / len(bars), theme.px(20), max(1, *(count for _, count in bars))
    floor = rect.bottom - line
    for index, (label, count) in enumerate(bars):
        height = round((rect.height - 2 * line) * count / most)
        bar = pygame.Rect(rect.x + (index + 0.15) * width, floor - height, width * 0.7, height)
        surface.fill(theme.colour("accent"), bar)
        hour = render_text(label if width > theme.px(48) else label[:-3], theme.px(14), theme.colour("dim"))
        surface.blit(hour, hour.get_rect(midtop=(bar.centerx, floor)))
        if count:
            number = render_text(str(count), theme.px(14), theme.colour("ink"))
            surface.blit(number, number.get_rect(midbottom=bar.midtop))
    surface.fill(theme.colour("line"), (rect.x, floor, rect.width, theme.hairline))


def _paint_rows(bars: Bars, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    height, left, most = (
        rect.height / len(bars),
        rect.x + theme.px(116),
        max(1, *(count for _, count in bars)),
    )
    for index, (label, count) in enumerate(bars):
        length = max((rect.right - left - theme.px(48)) * count / most, theme.hairline)
        bar = pygame.Rect(left, rect.y + (index + 0.2) * height, length, height * 0.64)
        surface.fill(theme.colour("accent" if count else "line"), bar)
        for words, x in ((label, rect.x), (str(count), bar.right + theme.px(6))):
            image = render_text(words, theme.px(14), theme.colour("ink"))
            surface.blit(image, image.get_rect(midleft=(x, bar.centery)))
