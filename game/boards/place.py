"""A player's place on the felt: name, character, traits, role and the labels of their piles."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from engine.felt.layout import TEXT_WIDTH, Place
from engine.felt.pieces import CHIP_RADIUS, Box, Point
from engine.state import Seat
from engine.table import waiting_on
from game.art import ink, palette, sigils
from game.boards.painter import FeltPen
from game.colours import Mood
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prompt import PlaceFacts, TraitTrack
from game.prompts.targets import PILES_WIDTH, track_box
from game.prompts.wording import shortened

_MARGIN = 4
_BRIGHT = (246, 238, 216)
_DIM = (196, 200, 180)
_DARK = (22, 20, 14)
_TRACK_LABEL_WIDTH = 54
_SCORE_WIDTH = 29
_WIDEST_PIP = 12
_ROOMY = 300
_LONGEST_PLAYER = 10
_MARKER_RADIUS = 19
_HOURGLASS_WIDTH = 20


@dataclass(frozen=True)
class _Look:
    box: Box
    mood: Mood
    seat: Seat
    name: str
    facts: PlaceFacts
    piles: tuple[tuple[Point, str, int], ...]
    yours: bool
    awaited: bool
    state: str


def place_prop(at: Context, place: Place, facts: PlaceFacts, mood: Mood, on_tap: Callable[[], None]) -> Prop:
    seat, box = place.seat, place.box
    table, player = at.table, at.table.seat(seat)
    piles = tuple((table.felt.layout.home(pile), label, table.count(pile)) for pile, label in facts.piles)
    awaited = seat in waiting_on(table)
    look = _Look(
        box, mood, player, table.name(seat), facts, piles, seat in at.seats, awaited, _state(at, player)
    )
    return Prop(f"place:{seat}", box, partial(_paint, look), look, f"{table.name(seat)}’s sheet", on_tap)


def _state(at: Context, seat: Seat) -> str:
    if seat.id in at.session.status.disconnected and not seat.bot:
        return "offline"
    if seat.away:
        return "away"
    if at.is_you(seat.id) or seat.bot:
        return "bot" if seat.bot else "you"
    # Where a place bears its character's name, the room still needs to know whose it is.
    return "" if at.table.name(seat.id) == seat.name else shortened(seat.name, _LONGEST_PLAYER)


def _paint(look: _Look, surface: pygame.Surface, rect: pygame.Rect, scale: float) -> None:
    pen = FeltPen(surface, rect, look.box, scale)
    _plate(pen, look)
    _heading(pen, look)
    box, facts = look.box, look.facts
    width = min(box.width - PILES_WIDTH, TEXT_WIDTH) - 6
    size = 13.5 if box.width > _ROOMY else 12
    character = f"{facts.character} {facts.allegiance}" if facts.role else facts.character
    pen.text(character, (box.x + 11, box.y + 35), size, _BRIGHT, width=width, italic=True)
    if facts.role:
        _badge(pen, facts.role, (box.x + 10, box.y + 52), look.mood)
    else:
        pen.text(facts.allegiance, (box.x + 11, box.y + 51), size, palette.ink(look.mood), width=width)
    for index, track in enumerate(facts.tracks):
        _track(pen, track_box(box, index), track, look.mood)
    for (x, y), label, count in look.piles:
        pen.sprite(ink.disc(CHIP_RADIUS - 1, scale, (0, 0, 0, 50), (*palette.ink(look.mood), 70)), (x, y))
        pen.text(f"{label} {count}", (x, y + CHIP_RADIUS + 10), 11, _BRIGHT, anchor="centre")


def _badge(pen: FeltPen, role: str, left: Point, mood: Mood) -> None:
    """Among the words, where no pile can cover it."""
    box = Box(left[0], left[1] - 7, round(pen.width_of(role, 10.5, bold=True)) + 12, 15)
    pen.plate(box, (*palette.ink(mood), 235), None)
    pen.text(role, box.centre, 10.5, _DARK, anchor="centre", bold=True)


def _plate(pen: FeltPen, look: _Look) -> None:
    """One's own place is lighter and double-lined; an awaited one has a heavy line and an hourglass."""
    box, colour = look.box.inset(_MARGIN), palette.ink(look.mood)
    fill = (*colour, 34) if look.yours else (0, 0, 0, 84)
    outline = (*colour, 255 if look.awaited else 170 if look.yours else 70)
    pen.plate(box, fill, outline, line=2.4 if look.awaited else 1)
    if look.yours:
        pen.plate(box.inset(4), None, (*colour, 90), radius=5)


def _heading(pen: FeltPen, look: _Look) -> None:
    box, y, colour = look.box, look.box.y + 18, palette.ink(look.mood)
    pen.sprite(sigils.seat_sigil(look.seat.colour, 9, pen.scale, look.facts.sigil), (box.x + 20, y))
    right: float = box.right - 12
    right -= pen.text(look.facts.total, (right, y), 19, colour, anchor="right", bold=True)
    if look.facts.marked:
        right = min(right, look.piles[0][0][0] - _MARKER_RADIUS)
    left: float = box.x + 33
    room = right - left - (pen.width_of(look.state, 11, italic=True) + 5 if look.state else 0)
    room -= _HOURGLASS_WIDTH * look.awaited
    name = _BRIGHT if look.seat.present else _DIM
    left += pen.text(look.name, (left, y), 14.5, name, width=room, bold=True) + 5
    left += pen.text(look.state, (left, y + 1), 11, _DIM, italic=True)
    if look.awaited:
        pen.sprite(sigils.sigil("hourglass", 8, pen.scale, colour), (left + 10, y))


def _track(pen: FeltPen, box: Box, track: TraitTrack, mood: Mood) -> None:
    colour, y = palette.ink(mood), box.centre[1]
    pen.text(track.label, (box.x, y), 11, _DIM, width=_TRACK_LABEL_WIDTH)
    room = box.width - _TRACK_LABEL_WIDTH - _SCORE_WIDTH
    step = min(room / max(track.maximum, 5), _WIDEST_PIP)
    for index in range(track.maximum):
        fill = (*colour, 255) if index < track.current else None
        pip = ink.plate(max(step - 2, 2), 8, pen.scale, fill, (*colour, 190), radius=1.5)
        pen.sprite(pip, (box.x + _TRACK_LABEL_WIDTH + index * step, y - 4))
    score = f"{track.current}/{track.maximum}"
    pen.text(score, (box.x + _TRACK_LABEL_WIDTH + step * max(track.maximum, 5) + 2, y), 11, _BRIGHT)
