"""What is printed around the dice: each Pool's apron, each place's scores, and the last test's result."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from engine.disconnect import keeping
from engine.disconnect.layout import apron, middle_of
from engine.disconnect.roles import agents, is_in
from engine.disconnect.state import KITTY, Entrant
from engine.disconnect.story import successes_text
from engine.disconnect.successes import count_successes
from engine.felt.layout import Place
from engine.felt.pieces import Box, Die
from game.art.palette import STEEL
from game.boards.disconnect.inks import BRIGHT, DIM, FAINT_LINE, LINE, NAVY
from game.boards.painter import FeltPen, painted
from game.colours import SEAT_COLOURS
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.wording import shortened

_Span = tuple[int, int]
_LABEL_WIDTH = 52
RESULT_HEIGHT = 80


@dataclass(frozen=True)
class _Apron:
    colour: int
    fifteen: _Span | None
    unused: _Span | None
    used: _Span | None
    hidden: int
    note: str


def kitty_prop(at: Context) -> Prop:
    """Its name and count, at the foot of its ring."""
    rack, caption = at.table.felt.layout.rack, f"Kitty {at.table.count(KITTY)}"
    x, y = at.table.felt.layout.home(KITTY)
    box = Box(rack.x, y + 31, rack.width, 20)

    def paint(pen: FeltPen) -> None:
        width = round(pen.width_of(caption, 13, bold=True)) + 16
        pen.plate(Box(x - width // 2, box.y, width, box.height), (*NAVY, 255), LINE, radius=10)
        pen.text(caption, (x, box.centre[1]), 13, BRIGHT, anchor="centre", bold=True)

    label = "Each Pool die lost puts a chip here. The last Agent left takes them as Experience"
    return painted("kitty", box, paint, caption, label=label)


def place_props(at: Context, place: Place) -> list[Prop]:
    table, play = at.table, at.table.rules.play
    entrant = play.find_entrant(place.seat) if play else None
    if entrant is None and place.seat not in agents(table):
        return []
    pegs = table.rules.agent_state(place.seat).pegs
    scores = [("Peg" if pegs == 1 else "Pegs", pegs), *([("Pool", len(entrant.pool))] if entrant else [])]
    box = Box(place.box.right - 120, place.box.y + 30, 52, 84)
    laid = [painted(f"scores:{place.seat}", box, partial(_paint_scores, scores), scores)]
    return [*laid, _apron(at, place, entrant)] if entrant else laid


def result_props(at: Context) -> list[Prop]:
    """A caption under each roll that lies sorted in the tray."""
    tray, lying = middle_of(at.table).tray, [die for die in keeping.tray_dice(at.table) if die.kept]
    rolls = {die.seat: [each for each in lying if each.seat == die.seat] for die in lying}
    successes = {seat: count_successes(keeping.faces_of(roll)) for seat, roll in rolls.items()}
    laid = []
    for index, (seat, roll) in enumerate(rolls.items()):
        width = tray.width // len(rolls)
        wins = all(successes[seat] > count for other, count in successes.items() if other != seat)
        verdict = " wins" if wins and len(rolls) > 1 else ""
        caption = f"{shortened(at.table.name(seat), 14)}{verdict}: {successes_text(successes[seat])}"
        parts = {die.id: die.part for die in keeping.best_split(roll)}
        span = _span([die for die in roll if parts[die.id] == "fifteen"])
        look = caption, span, wins and successes[seat] > 0
        box = Box(tray.x + width * index, tray.y, width, RESULT_HEIGHT)
        laid.append(painted(f"result:{seat}", box, partial(_paint_result, *look), look))
    return laid


def _span(dice: Sequence[Die]) -> _Span | None:
    if not dice:
        return None
    return min(die.x - die.size // 2 for die in dice) - 3, max(die.x + die.size // 2 for die in dice) + 3


def _apron(at: Context, place: Place, entrant: Entrant) -> Prop:
    dice, parts = keeping.pool_dice(at.table, entrant), {die.id: die.part for die in entrant.pool}

    def span(*wanted: str) -> _Span | None:
        return _span([die for die in dice if parts[die.id] in wanted])

    note = "No Success yet" if at.table.rules.play.first else ""
    look = _Apron(
        at.table.seat(place.seat).colour,
        span("fifteen"),
        span("fifteen", "lone"),
        span("used"),
        len(entrant.pool) - len(dice),
        note if is_in(at.table, entrant.seat) else "Out of this Scenario",
    )
    return painted(f"apron:{place.seat}", apron(place.box), partial(_paint_apron, look), look)


def _paint_apron(look: _Apron, pen: FeltPen) -> None:
    box, y = Box(pen.box.x + 4, pen.box.y, pen.box.width - 8, pen.box.height), pen.box.centre[1]
    pen.plate(box, (0, 0, 0, 40), (*SEAT_COLOURS[look.colour], 70), radius=6)
    if look.fifteen:
        left, right = look.fifteen
        pen.plate(Box(left, box.y + 1, right - left, box.height - 2), (*STEEL, 46), LINE, radius=5)
    if look.used and look.hidden:
        pen.text(f"+{look.hidden}", (look.used[1] + 2, y), 12, BRIGHT, bold=True)
    if look.unused:
        _paint_divide(pen, look.used[1] if look.used else box.x, look.unused[0], used=bool(look.used))
    elif not look.used:
        pen.text(look.note, box.centre, 12, DIM, anchor="centre", italic=True)


def _paint_divide(pen: FeltPen, left: int, right: int, *, used: bool) -> None:
    """Names the two ends of a Pool, where there is room between them."""
    y = pen.box.centre[1]
    if right - left > _LABEL_WIDTH:
        pen.text("to use ›", (right - 4, y + 7 * used), 11, DIM, anchor="right", italic=True)
        pen.text("‹ used" if used else "", (left + 6, y - 7), 11, DIM, italic=True)


def _paint_scores(scores: Sequence[tuple[str, int]], pen: FeltPen) -> None:
    x = pen.box.centre[0]
    for index, (label, count) in enumerate(scores):
        y = pen.box.y + 14 + 40 * index
        pen.text(str(count), (x, y), 20, BRIGHT, anchor="centre", bold=True)
        pen.text(label, (x, y + 17), 10.5, DIM, anchor="centre")


def _paint_result(caption: str, span: _Span | None, wins: bool, pen: FeltPen) -> None:
    box = pen.box
    if span:
        pen.plate(Box(span[0], box.y + 4, span[1] - span[0], 52), (*STEEL, 40), FAINT_LINE, radius=6)
    colour = BRIGHT if wins else DIM
    pen.text(
        caption, (box.centre[0], box.y + 68), 15, colour, anchor="centre", width=box.width - 8, bold=wins
    )
