"""Where the felt, the side column and the prompt bar go in the window, and the trees of the last two."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pygame

from engine.felt.pieces import HEIGHT, WIDTH
from game.art.cloth import RAIL
from game.colours import SEAT_COLOURS
from game.prompts.context import Context
from game.prompts.nodes import Button, Colour, Column, Grow, Node, Panel, Row, Sized, Space, Text
from game.prompts.prompt import Choices, Prompt, Tip
from game.widgets import Theme
from game.widgets.theme import TARGET, is_upright

_PROMPT_HEIGHT = 80
_ROW_HEIGHT = 54
_SENTENCE_HEIGHT = 56
_STORY_WIDTH = 260
_WIDEST_STORY = 400
_FOLDED_WIDTH = 116
_LARGEST_PROMPT_SHARE = 0.42
_UPRIGHT_PROMPT = 2.2
"""Its sentence and its buttons wrap in a narrow window."""
_UPRIGHT_FELT_SHARE = 0.55
_TALLEST_FELT = 1200
FOLDS_FROM_TEXT_SIZE = 150


@dataclass(frozen=True)
class Arrangement:
    felt: pygame.Rect
    """With its rail."""
    side: pygame.Rect
    prompt: pygame.Rect


def arrange(
    size: tuple[int, int],
    theme: Theme,
    seats_here: int,
    folded: bool,
    form: bool = False,
    felt_height: int = HEIGHT,
) -> Arrangement:
    """The prompt's height does not follow its content, so that the felt never jumps under a hand.

    Only a `form` that covers the felt takes the room of the prompt's buttons.
    """
    width, height = size
    extra_rows = (seats_here > 1) + (seats_here > 4)
    # Larger text also wraps, so it needs more than its share.
    wanted = theme.text_px(_PROMPT_HEIGHT * (0.35 + 0.65 * theme.text_scale) + _ROW_HEIGHT * extra_rows)
    if form:
        wanted = theme.text_px(max(_PROMPT_HEIGHT / theme.text_scale, _SENTENCE_HEIGHT))
    wanted += (theme.target - theme.px(TARGET)) * (1 + extra_rows)
    cloth = pygame.Rect(0, 0, WIDTH + 2 * RAIL, felt_height + 2 * RAIL)
    if is_upright(size):
        return _stacked(size, cloth, round(wanted * _UPRIGHT_PROMPT))
    above = height - min(wanted, round(height * _LARGEST_PROMPT_SHARE))
    side = min(theme.text_px(_FOLDED_WIDTH if folded else _STORY_WIDTH), width // 3)
    felt = cloth.fit(pygame.Rect(0, 0, width - side, above))
    if not folded or theme.text_scale > 1:
        # What the felt cannot use goes to the column, up to a readable width.
        felt.left = min(felt.left, max(width - felt.width - theme.text_px(_WIDEST_STORY), 0))
        side = width - felt.right
    return Arrangement(
        felt, pygame.Rect(width - side, 0, side, above), pygame.Rect(0, above, width, height - above)
    )


def _stacked(size: tuple[int, int], cloth: pygame.Rect, prompt_height: int) -> Arrangement:
    """For an upright window: the story above the felt, and the prompt below it."""
    window = pygame.Rect((0, 0), size)
    prompt = window.move_to(height=min(prompt_height, window.height // 4)).move_to(bottom=window.bottom)
    felt = cloth.fit(window.move_to(height=prompt.top - window.height // 5)).move_to(bottom=prompt.top)
    return Arrangement(felt, window.move_to(height=felt.top), prompt)


def felt_height_for(size: tuple[int, int]) -> int:
    """The felt that suits a screen, for a table that no other screen shows."""
    if not is_upright(size):
        return HEIGHT
    return min(round((WIDTH + 2 * RAIL) * size[1] / size[0] * _UPRIGHT_FELT_SHARE), _TALLEST_FELT)


def prompt_bar(at: Context, prompt: Prompt, your_move: bool, theme: Theme, tv: bool = False) -> Node:
    offered = [choices for choices in prompt.choices if choices.controls]
    if tv and not offered:
        sentence = Text(prompt.sentence, "display" if len(prompt.sentence) < 90 else "large", align="centre")
        return Panel(Column([sentence], justify="centre"), padding=4, radius=4)
    rows = [_row(at, choices, alone=len(offered) == 1) for choices in offered]
    if prompt.asides:
        rows.append(Row([replace(button, compact=True) for button in prompt.asides], gap=6, justify="centre"))
    sentence = Text(prompt.sentence, align="centre", bold=your_move and len(prompt.sentence) < 60)
    if len(rows) > 1:
        rows = [Row(rows, gap=6 if prompt.asides else 2, justify="centre")]
    body = Column([sentence, *rows], gap=2, justify="centre")
    fill: Colour = theme.mix("panel", "accent", 0.13) if your_move else "panel"
    return Panel(body, padding=4, fill=fill, border="accent" if your_move else "line", radius=4)


def _row(at: Context, choices: Choices, alone: bool) -> Node:
    seat = at.table.find_seat(choices.seat)
    if seat is None or len(at.seats) < 2:
        return Row(choices.controls, gap=6, justify="centre", align="stretch")
    colour = SEAT_COLOURS[seat.colour]
    name = Text(at.table.name(seat.id), colour=colour, bold=True, max_lines=1)
    row = Row(
        [Space(6), Sized(name, width=104) if len(at.table.name(seat.id)) > 10 else name, *choices.controls],
        gap=6,
        justify="centre",
    )
    if any(isinstance(control, Grow) for control in choices.controls):
        return Grow(row, minimum=1000)
    # A well shows whose buttons are whose, when several players' share a line.
    return row if alone else Panel(row, padding=2, fill="well", border=colour)


def side_column(story: Node, tip: Tip | None, buttons: Sequence[Button], tools: Sequence[Button]) -> Node:
    hint = (
        Panel(Text(tip.line, "small", italic=True), padding=8, fill="well", border="accent")
        if tip and tip.line
        else None
    )
    body = Column([Grow(story), hint, _shelf(buttons) if buttons else None, _shelf(tools)], gap=4)
    return Panel(body, padding=8, radius=4)


def _shelf(buttons: Sequence[Button]) -> Node:
    cells = [Grow(replace(button, compact=True), minimum=_narrowest(button)) for button in buttons]
    return Row(cells, gap=4, align="stretch")


def _narrowest(button: Button) -> int:
    """Enough for its label not to wrap. A key's badge takes room too."""
    return (64 if len(button.label) < 7 else 108) + (30 if button.hotkey else 0)
