"""Each player's face counts, beside what fair dice would give."""

from functools import partial

import pygame

from game.panels.context import Context
from game.widgets import Button, Canvas, Column, Dialog, Grow, Node, Row, Text, Theme
from net.fairness import face_counts, verdict

_HOW = (
    "The host draws every face from its operating system’s randomness, and the tumble only shows it. "
    "Bars count the faces 1 to 6 before any bump; the line is what fair dice give on average."
)


def open_fairness(at: Context) -> None:
    counts = face_counts(at.session.moves())
    rows = [_row(at.table.name(seat), faces) for seat, faces in counts.items() if at.table.find_seat(seat)]
    body = Column([Text(_HOW, "small", "dim"), *(rows or [Text("No dice have been thrown yet.")])], gap=14)
    dialog = Dialog("Are the dice fair?", body, [Button("Close", at.close_dialog)], at.close_dialog, 720)
    at.open_dialog(lambda _: dialog)


def _row(name: str, counts: tuple[int, ...]) -> Node:
    expected = sum(counts) / 6
    tallest = max(*counts, 1)
    bars = [
        Grow(
            Column(
                [
                    Canvas(
                        partial(_bar, count / tallest, expected / tallest), height=34, state=(count, tallest)
                    ),
                    Text(f"{face}: {count}", "small", align="centre", max_lines=1),
                ],
                gap=0,
            )
        )
        for face, count in enumerate(counts, 1)
    ]
    who = Column([Text(name, bold=True, max_lines=1), Text(verdict(counts), "small", "dim")], gap=0)
    return Row([Grow(who, minimum=220), Grow(Row(bars, gap=0, wrap=False), 1.4, minimum=340)])


def _bar(share: float, fair_share: float, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    height = round(rect.height * share)
    bar = pygame.Rect(rect.x, rect.bottom - height, rect.width, height).inflate(-rect.width // 3, 0)
    surface.fill(theme.mix("panel", "accent", 0.6), bar)
    fair = min(rect.bottom - round(rect.height * fair_share), rect.bottom - theme.hairline)
    surface.fill(theme.colour("ink"), (rect.x, fair, rect.width, theme.hairline))
