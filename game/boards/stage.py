"""The beat, lettered large on the felt, and the moments that fill its middle."""

from functools import partial

from engine.felt.pieces import WIDTH, Box
from engine.story.entries import BEATS
from game.art import palette, sigils
from game.boards.painter import FeltPen, painted
from game.colours import Mood, Rgb
from game.felt.scene import Prop
from game.prompts.common.talk import open_line
from game.prompts.context import Context
from game.prompts.moments import Moment
from game.prompts.stage import Beat, Tone

_BRIGHT, _DIM = (252, 246, 228), (196, 200, 186)
_TONE_INKS: dict[Tone, Rgb] = {
    "twist": (250, 128, 108),
    "reached": (250, 214, 110),
    "cost": (240, 168, 96),
    "failed": (236, 110, 110),
}
_TONE_SIGILS: dict[Tone, str] = {
    "plain": "eye",
    "twist": "bolt",
    "reached": "sun",
    "cost": "flame",
    "failed": "moon",
}
_GROUNDS: dict[Tone, Rgb] = {
    "plain": (5, 10, 12),
    "twist": (34, 8, 8),
    "reached": (22, 17, 5),
    "cost": (26, 13, 5),
    "failed": (24, 6, 10),
}
_BEAT_SIZES = (40, 34, 29, 25, 21, 18, 16)
_MOMENT_SIZES = (36, 31, 27, 23, 20, 17)
_LABEL_HEIGHT = 23
_LOWEST_WITH_LABEL = 72


def stage_prop(at: Context, beat: Beat, box: Box, mood: Mood) -> Prop:
    """A tap shows the whole line, and its caption to write."""
    tap = partial(open_line, at, beat.entry) if beat.entry else None
    told = beat.entry and beat.entry.kind in BEATS
    label = f"{beat.label}: read it whole{', or caption it' if told else ''}" if tap else ""
    return painted("stage", box, partial(_paint_beat, beat, mood), beat, label=label, on_tap=tap)


def _paint_beat(beat: Beat, mood: Mood, pen: FeltPen) -> None:
    box, edge = pen.box.inset(2), _TONE_INKS.get(beat.tone, palette.ink(mood))
    pen.plate(box, (*_GROUNDS[beat.tone], 196), (*edge, 110 if beat.typing or beat.aloud else 230), line=1.4)
    text = " ".join((f"{beat.text}_" if beat.typing else beat.text).split())
    if box.height < _LOWEST_WITH_LABEL:
        room = Box(box.x + 10, box.y + 1, box.width - 20, box.height - 2)
        pen.fitted(text, room, (*_BEAT_SIZES, 14), beat.colour or _BRIGHT, align="centre", italic=beat.aloud)
        return
    left, y, right = box.x + 14.0, box.y + 14, box.right - 14.0
    width = box.width / 2 if beat.note else box.width - 80
    left += pen.text(beat.label, (left, y), 15, beat.colour or edge, width=width, face="heading", bold=True)
    if beat.applause:
        right -= pen.text(str(beat.applause), (right, y), 16, palette.GOLD, anchor="right", bold=True) + 12
        pen.sprite(sigils.sigil("star", 9, pen.scale), (right, y))
    pen.text(beat.note, (right - 16, y), 14, _DIM, anchor="right", width=right - left - 32, italic=True)
    room = Box(box.x + 14, box.y + _LABEL_HEIGHT, box.width - 28, box.height - _LABEL_HEIGHT - 2)
    pen.fitted(text, room, _BEAT_SIZES, _DIM if beat.aloud else _BRIGHT, align="centre", italic=beat.aloud)


def paint_moment(moment: Moment, mood: Mood, pen: FeltPen) -> None:
    edge, whole = _TONE_INKS.get(moment.tone, palette.ink(mood)), pen.box.inset(3)
    pen.plate(whole, (*_GROUNDS[moment.tone], 255), (*edge, 255), radius=10, line=2)
    pen.plate(whole.inset(7), None, (*edge, 90), radius=6)
    x, top = whole.centre[0], whole.centre[1] - 183
    pen.text(
        moment.kicker, (x, top + 36), 19, moment.colour or _DIM, anchor="centre", width=860, face="heading"
    )
    size = 54 if pen.width_of(moment.title, 54, face="heading", bold=True) < 780 else 36
    width = pen.text(
        moment.title, (x, top + 88), size, edge, anchor="centre", width=780, face="heading", bold=True
    )
    for side in (-1, 1):
        pen.sprite(
            sigils.sigil(moment.sigil or _TONE_SIGILS[moment.tone], 26, pen.scale, edge),
            (x + side * (width / 2 + 48), top + 88),
        )
    pen.plate(Box(x - 200, top + 130, 400, 2), (*edge, 150), None, radius=1)
    room = Box(50, top + 140, WIDTH - 100, 176)
    if moment.listed:
        pen.fitted("• " + moment.text.replace("\n", "\n• "), room.inset(6), _MOMENT_SIZES, _BRIGHT)
    else:
        pen.fitted(moment.text, room, _MOMENT_SIZES, _BRIGHT, align="centre")
    pen.text(moment.footer, (x, top + 334), 17, _DIM, anchor="centre", width=900, italic=True)
