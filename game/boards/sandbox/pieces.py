"""Pots, markers, cups, and the rings round kept dice."""

from functools import partial

from engine.felt.layout import Place
from engine.felt.pieces import Box, Die
from engine.sandbox.cups import ShakeCup, cup_dice, is_down
from engine.sandbox.holders import holder_name, pot_holder, pots, worth
from engine.sandbox.layout import cup_box, cup_dice_box
from engine.sandbox.markers import PassMarker, marker_holder
from game.art import cup as art
from game.art.dice import die_icon
from game.art.ink import disc
from game.art.palette import GOLD, INK, PARCHMENT
from game.boards.painter import FeltPen, painted
from game.colours import SEAT_COLOURS, Rgb
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.sandbox import chips, cups
from game.prompts.sandbox.drafts import SandboxDrafts
from game.prompts.sandbox.targets import CUP_PROP, MARKER_PROP
from game.prompts.wording import capital, dice

_MARKER_SIZE = 46
_MARKER_FACES = ((244, 238, 222), (240, 204, 110), (176, 208, 240))


def pot_props(at: Context, drafts: SandboxDrafts) -> list[Prop]:
    table, props = at.table, []
    for number, zone in zip(pots(table), table.felt.layout.zones, strict=True):
        words = capital(holder_name(table, pot_holder(number))), f"{worth(table, zone.holder):,}"
        tap = partial(chips.open_pot, at, drafts, number) if at.seats else None
        paint, label = partial(_paint_pot, *words), "Split or give it" if tap else ""
        props.append(painted(zone.holder, zone.box, paint, words, label=label, on_tap=tap))
    return props


def marker_props(at: Context, drafts: SandboxDrafts) -> list[Prop]:
    """Each lies on the inner edge of its holder's place."""
    table, seat, props = at.table, drafts.seat(at), []
    for index, name in enumerate(table.rules.setup.markers):
        if place := table.felt.layout.place(marker_holder(table, name)):
            y = place.y - _MARKER_SIZE if place.y >= table.felt.layout.tray.bottom else place.bottom
            box = Box(place.x + 10 + index * (_MARKER_SIZE + 4), y - 2, _MARKER_SIZE, _MARKER_SIZE)
            tap = partial(at.send, seat, PassMarker(name)) if seat else None
            paint = partial(_paint_marker, name, _MARKER_FACES[index])
            label = f"{name}: tap to pass it on, or drag it"
            props.append(
                painted(MARKER_PROP + name, box, paint, index, label=label, on_tap=tap, dragged_by=seat)
            )
    return props


def kept_props(at: Context) -> list[Prop]:
    kept = (die for die in at.session.table.felt.dice if die.kept)
    return [painted(f"kept:{die.id}", Box(die.x - 36, die.y - 38, 72, 86), _paint_kept, None) for die in kept]


def cup_props(at: Context, drafts: SandboxDrafts, place: Place, shaking: bool) -> list[Prop]:
    """The cup, and beside it what its holder or everyone knows of the dice beneath."""
    table, seat = at.table, place.seat
    down, lying, box = is_down(table, seat), cup_dice(table, seat), cup_box(place.box)
    colour, showing = SEAT_COLOURS[table.seat(seat).colour], cups.is_showing(at, drafts, seat)
    behaviour: dict[str, object] = {}
    if seat in at.seats and lying:
        peek = partial(cups.peek, at, drafts, seat)
        behaviour = {
            "dragged_by": seat,
            "label": "Shake your cup",
            "on_tap": partial(at.send, seat, ShakeCup()),
        }
        if down and at.is_you(seat):
            behaviour |= {
                "label": "Hide your dice" if showing else "Peek",
                "on_tap": partial(peek, not showing),
            }
        elif down:
            behaviour |= {"label": "Hold to peek", "on_tap": None, "on_hold": peek}
    paint = (lambda _: None) if shaking else partial(_paint_cup, down, colour, showing)
    props = [painted(f"{CUP_PROP}{seat}", box, paint, (down, colour, showing, shaking), **behaviour)]
    if down:
        under = sorted(lying, key=lambda die: die.value) if showing else []
        beside = cup_dice_box(table.rules.setup, place.box)
        props.append(painted(f"under:{seat}", beside, partial(_paint_under, lying, under), (lying, under)))
    return props


def _paint_pot(title: str, amount: str, pen: FeltPen) -> None:
    box = pen.box
    pen.plate(box, (0, 0, 0, 56), (*GOLD, 190), 26, 1.6)
    pen.plate(box.inset(5), None, (*GOLD, 70), 22)
    width = pen.text(amount, (box.right - 18, box.y + 24), 26, PARCHMENT, anchor="right", bold=True)
    pen.text(title, (box.x + 18, box.y + 24), 14, GOLD, width=max(box.width - 40 - width, 10), face="heading")


def _paint_marker(name: str, face: Rgb, pen: FeltPen) -> None:
    pen.sprite(art.marker(face, _MARKER_SIZE // 2, pen.scale), pen.box.centre)
    pen.text(name, pen.box.centre, 13 if len(name) < 5 else 10, INK, anchor="centre", width=42, bold=True)


def _paint_kept(pen: FeltPen) -> None:
    x, y = pen.box.centre[0], pen.box.y + 34
    pen.sprite(disc(35, pen.scale, (*GOLD, 60), (*GOLD, 255), 2), (x, y))
    pen.plate(Box(x - 19, y + 30, 38, 15), (*GOLD, 255), None, 7)
    pen.text("kept", (x, y + 37), 11, INK, anchor="centre", bold=True)


def _paint_cup(down: bool, colour: Rgb, tipped: bool, pen: FeltPen) -> None:
    x, y = pen.box.centre
    pen.sprite(art.cup(down, colour, pen.scale, 16 * tipped), (x, y - 4 * tipped))


def _paint_under(spots: list[Die], seen: list[Die], pen: FeltPen) -> None:
    if not seen:
        left = pen.box.x + 8, pen.box.centre[1]
        pen.text(dice(len(spots)), left, 18, PARCHMENT, italic=True, width=pen.box.width - 8)
    for spot, die in zip(spots, seen, strict=False):
        pen.sprite(die_icon(die.face, spot.size, die.colour, pen.scale, die.kind), (spot.x, spot.y - 4))
