"""What is printed around the dice: each Pool's apron, each place's scores, and the last test's result."""

from collections.abc import Sequence
from functools import partial

from engine.disconnect import keeping
from engine.disconnect.layout import apron, middle_of
from engine.disconnect.roles import agents, is_in
from engine.disconnect.state import Entrant
from engine.disconnect.successes import count_successes
from engine.felt.layout import Place
from engine.felt.pieces import Box, Die
from engine.story.disconnect import successes_text
from game.art.palette import STEEL
from game.felt.scene import Prop
from game.panels.context import Context
from game.panels.disconnect.inks import BRIGHT, DIM, FAINT_LINE, LINE
from game.panels.disconnect.painting import painted
from game.table.pen import Pen

_Span = tuple[int, int]


def place_props(at: Context, place: Place) -> list[Prop]:
    table, play = at.table, at.table.rules.play
    entrant = play.find_entrant(place.seat) if play else None
    if entrant is None and place.seat not in agents(table):
        return []
    scores = [
        ("Pegs", table.rules.operative(place.seat).pegs),
        *([("Pool", len(entrant.pool))] if entrant else []),
    ]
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
        caption = f"{at.table.name(seat)}: {successes_text(successes[seat])}"
        wins = all(successes[seat] > count for other, count in successes.items() if other != seat)
        parts = {die.id: die.part for die in keeping.best_split(roll)}
        span = _span([die for die in roll if parts[die.id] == "fifteen"])
        look = caption, span, wins and successes[seat] > 0
        box = Box(tray.x + width * index, tray.y, width, 88)
        laid.append(painted(f"result:{seat}", box, partial(_paint_result, *look), look))
    return laid


def _span(dice: Sequence[Die]) -> _Span | None:
    if not dice:
        return None
    return min(die.x - die.size // 2 for die in dice) - 3, max(die.x + die.size // 2 for die in dice) + 3


def _apron(at: Context, place: Place, entrant: Entrant) -> Prop:
    dice = keeping.pool_dice(at.table, entrant)
    parts = {die.id: die.part for die in entrant.pool}
    fifteen, used = (_span([die for die in dice if parts[die.id] == part]) for part in ("fifteen", "used"))
    hidden = len(entrant.pool) - len(dice)
    note = "" if entrant.pool or not at.table.rules.play.first else "No Success yet"
    look = fifteen, used, hidden, note if is_in(at.table, entrant.seat) else "Out of this Scenario"
    return painted(f"apron:{place.seat}", apron(place.box), partial(_paint_apron, *look), look)


def _paint_apron(fifteen: _Span | None, used: _Span | None, hidden: int, note: str, pen: Pen) -> None:
    box = Box(pen.box.x + 4, pen.box.y, pen.box.width - 8, pen.box.height)
    pen.plate(box, (0, 0, 0, 40), None, radius=6)
    if fifteen:
        pen.plate(
            Box(fifteen[0], box.y + 1, fifteen[1] - fifteen[0], box.height - 2), (*STEEL, 46), LINE, radius=5
        )
    if used and hidden:
        pen.text(f"+{hidden}", (used[1] + 2, box.centre[1]), 12, BRIGHT, bold=True)
    if not (fifteen or used):
        pen.text(note, box.centre, 12, DIM, anchor="centre", italic=True)


def _paint_scores(scores: Sequence[tuple[str, int]], pen: Pen) -> None:
    x = pen.box.centre[0]
    for index, (label, count) in enumerate(scores):
        y = pen.box.y + 14 + 40 * index
        pen.text(str(count), (x, y), 20, BRIGHT, anchor="centre", bold=True)
        pen.text(label, (x, y + 17), 10.5, DIM, anchor="centre")


def _paint_result(caption: str, span: _Span | None, wins: bool, pen: Pen) -> None:
    box = pen.box
    if span:
        pen.plate(Box(span[0], box.y + 4, span[1] - span[0], 52), (*STEEL, 40), FAINT_LINE, radius=6)
    colour = BRIGHT if wins else DIM
    pen.text(
        caption, (box.centre[0], box.y + 72), 15, colour, anchor="centre", width=box.width - 8, bold=wins
    )
