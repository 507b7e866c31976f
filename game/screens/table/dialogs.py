"""The whole tale, to read at the table or to keep."""

from functools import partial

import pygame

from engine.fairness import face_counts, verdict
from engine.fold import story_of
from game.prompts.common.story import BUSINESS, told_on_screen
from game.prompts.context import Context
from game.screens.chronicle import save_chronicle
from game.widgets import Button, Canvas, Column, Dialog, Grow, Node, Row, Text, Theme


def open_chronicle(at: Context) -> None:
    table, moves = at.table, list(at.session.moves())
    tale = [entry for entry in story_of(table.game, table.title, moves) if entry.kind not in BUSINESS]
    body = Column(told_on_screen(table, tale) or [Text("Nothing has been told yet.", colour="dim")], gap=6)
    keep = Button(
        "Save as a page", lambda: save_chronicle(at.app, table.game, table.title, moves), primary=True
    )
    buttons = [Button("Close", at.close_dialog), None if at.guest else keep]
    dialog = Dialog("The chronicle", body, buttons, at.close_dialog, width=760)
    at.open_dialog(lambda _: dialog)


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
