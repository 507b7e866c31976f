"""The Scenario's card and the Dossier's cards on the felt."""

from functools import partial

from engine.disconnect.layout import middle_of
from engine.disconnect.scenes import scenario_of
from engine.disconnect.state import Aspect
from engine.disconnect.successes import RATING_NAMES
from engine.felt.pieces import Box
from game.art import props
from game.boards.disconnect.inks import BRIGHT, DIM, FAINT_LINE, LINE, NAVY, WELL
from game.boards.painter import FeltPen, painted
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.disconnect.scenario.dossier import (
    CARD_PROP,
    AspectChoice,
    card_slots,
    dossier_dialog,
    exploited,
    open_picker,
    viewer,
)
from game.prompts.disconnect.words import aspect_text, worth
from game.prompts.wording import shortened

_BADGES = {1: (104, 122, 142, 255), 2: (44, 104, 168, 255), 3: (176, 62, 30, 255)}


def scenario_prop(at: Context) -> list[Prop]:
    mission, scenario, box = at.table.rules.mission, scenario_of(at.table), middle_of(at.table).scenario
    if mission is None:
        return []
    heading, title = (mission.title, scenario.title) if scenario else ("Mission", mission.title)

    def paint(pen: FeltPen) -> None:
        pen.plate(box, WELL, LINE, radius=6)
        x, y = box.centre
        pen.text(heading, (x, y - 13), 11, DIM, anchor="centre", width=box.width - 16, face="heading")
        size = 17 if pen.width_of(title, 17, bold=True) < box.width - 16 else 13.5
        pen.text(title, (x, y + 8), size, BRIGHT, anchor="centre", width=box.width - 16, bold=True)

    read = partial(at.open_dialog, dossier_dialog)
    return [painted("scenario", box, paint, (heading, title), label=f"{heading}: {title}", on_tap=read)]


def card_props(at: Context, picking: AspectChoice | None) -> list[Prop]:
    """The cards of most use to this device come first, and those that do not fit are one tap away."""
    play, area = at.table.rules.play, middle_of(at.table).dossier
    if play is None or not play.first:
        return []
    spent = exploited(at, play, picking)
    cards = sorted(play.dossier, key=lambda aspect: (aspect.number in spent, -aspect.rating))
    slots = card_slots(area, len(cards))
    shown = cards if len(cards) <= len(slots) else cards[: len(slots) - 1]
    laid = [
        _card(at, card, box, card.number in spent, picking) for card, box in zip(shown, slots, strict=False)
    ]
    if len(shown) < len(cards):
        laid.append(_more(at, slots[-1], len(cards) - len(shown), picking))
    return [painted("dossier", area, partial(_paint_folder, empty=not cards), not cards), *laid]


def _card(at: Context, aspect: Aspect, box: Box, spent: bool, picking: AspectChoice | None) -> Prop:
    text, chosen = shortened(aspect_text(at, aspect), 160), bool(picking and picking.chosen == aspect.number)
    seat = viewer(at, picking)
    idle = spent or bool(picking and picking.skill and not aspect.suits(picking.skill))
    look = text, aspect, aspect.dice(seat), idle, spent, chosen
    label = f"{worth(aspect, seat)}{', already exploited' if spent else ''}: {text}"
    card = partial(
        painted, f"{CARD_PROP}{aspect.number}", box, partial(_paint_card, *look), look, label=label
    )
    if picking is None or idle:
        return card(on_tap=partial(at.open_dialog, dossier_dialog))
    return card(on_tap=partial(picking.pick, 0 if chosen else aspect.number), dragged_by=picking.seat)


def _more(at: Context, box: Box, count: int, picking: AspectChoice | None) -> Prop:
    def paint(pen: FeltPen) -> None:
        pen.plate(box.inset(2), WELL, LINE, radius=3)
        pen.text(f"{count} more…", box.centre, 13, BRIGHT, anchor="centre")

    tap = partial(open_picker, at, picking) if picking else partial(at.open_dialog, dossier_dialog)
    return painted("more-cards", box, paint, count, label="The whole Dossier", on_tap=tap)


def _paint_folder(pen: FeltPen, *, empty: bool) -> None:
    pen.plate(pen.box, (0, 0, 0, 36), FAINT_LINE, radius=6)
    if empty:
        x, y = pen.box.centre
        pen.text("Dossier", (x, y - 10), 15, DIM, anchor="centre", face="heading")
        pen.text("Aspects of the scene gather here", (x, y + 12), 12, DIM, anchor="centre", italic=True)


def _paint_card(
    text: str, aspect: Aspect, dice: int, idle: bool, spent: bool, chosen: bool, pen: FeltPen
) -> None:
    face, wide = pen.box.inset(2), pen.box.width > 200
    if idle or chosen:
        pen.plate(face, WELL, LINE if chosen else FAINT_LINE, radius=3, line=2 if chosen else 1)
    else:
        pen.sprite(props.card(face.width, face.height, pen.scale, "corporate"), (face.x, face.y))
    badge = Box(face.x + 3, face.y + 6, 58 if wide else 26, face.height - 9)
    pen.plate(badge, WELL if idle else _BADGES[aspect.rating], None, radius=3)
    x, y = badge.centre
    kind = aspect.skill.title() if aspect.skill else RATING_NAMES[aspect.rating] if wide else ""
    pen.text("✓" if spent else f"+{dice}", (x, y - 6 * bool(kind)), 13, BRIGHT, anchor="centre", bold=True)
    pen.text(kind if wide else kind[:3], (x, y + 8), 10.5, BRIGHT, anchor="centre")
    colour = DIM if idle else BRIGHT if chosen else NAVY
    body = pen.render(text, 12.5 if wide else 10.5, colour, width=face.right - badge.right - 7, max_lines=2)
    left, middle = pen.at((badge.right + 4, y))
    pen.surface.blit(body, (left, middle - body.get_height() // 2))
