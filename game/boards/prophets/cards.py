"""Where the stage and the cards lie: by the rack, or in the lanes until dice come."""

from engine.felt.layout import CARDS
from engine.felt.pieces import WIDTH, Box
from engine.prophets.break_time.breaks import Break
from engine.prophets.ending import Ending
from engine.prophets.layout import lane
from engine.prophets.turn import Turn
from engine.prophets.turns.answer import Answering
from engine.prophets.turns.twist import Twisting
from engine.records import SeatId
from game.boards.card import card_prop
from game.boards.prophets.card_rows import flock_row, story_row
from game.boards.stage import stage_prop
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import plan_card
from game.prompts.prophets.prompts import ProphetsPrompts

STAGE = Box(CARDS.x + 4, CARDS.y, WIDTH - 8, 108)
_LANE_WIDTH, _ROW_HEIGHT = 376, 82


def cards(at: Context, prompts: ProphetsPrompts) -> list[Prop]:
    table, beat, covered = at.table, prompts.beat(at), _covered_lane(at, prompts.drafts)
    if covered is None:
        rows_side, commandments_side, plan_side = 1, 0, _plan_side(at)
        with_rows = not (table.felt.dice or table.find_frame(Break) or table.find_frame(Ending))
        hidden = {"commandments"} if table.felt.dice else set()
    else:
        # A choice of trait covers one lane, so the rest share the other.
        rows_side = commandments_side = plan_side = 1 - covered
        with_rows = isinstance(table.top, Twisting)
        hidden = {"twist", "pitches", "commandments"} if with_rows else {"twist", "pitches"}
    boxes = _boxes(at, commandments_side, plan_side)
    laid = [
        card_prop(at, card, boxes[card.key])
        for card in prompts.cards(at)
        if card.key not in hidden and not (beat and boxes[card.key].y == STAGE.y)
    ]
    if with_rows and table.rules.world:
        laid += story_row(at, prompts.drafts, _row(rows_side, 0))
        laid += flock_row(at, prompts.drafts, _row(rows_side, 1))
    return [stage_prop(at, beat, STAGE, "occult"), *laid] if beat else laid


def _lane_of(at: Context, seat: SeatId) -> int:
    """0 for the left lane and 1 for the right."""
    return int(lane(at.table, seat)[0] > WIDTH // 2)


def _covered_lane(at: Context, drafts: Drafts) -> int | None:
    top = at.table.top
    answering = isinstance(top, Answering) and not (at.table.spoken and not drafts.get("ideas", False))
    return _lane_of(at, at.awaited[0]) if at.awaited and (answering or isinstance(top, Twisting)) else None


def _plan_side(at: Context) -> int:
    turn = at.table.find_frame(Turn)
    return _lane_of(at, turn.protagonist) if turn and turn.antagonist else 0


def _row(side: int, index: int) -> Box:
    return Box(
        WIDTH - 8 - _LANE_WIDTH if side else 8,
        STAGE.bottom + 2 + index * _ROW_HEIGHT,
        _LANE_WIDTH,
        _ROW_HEIGHT,
    )


def _boxes(at: Context, commandments_side: int, plan_side: int) -> dict[str, Box]:
    left = plan_card(at)
    right = Box(WIDTH - left.right, left.y, left.width, left.height)
    near, far = (right, left) if plan_side else (left, right)
    third, upper = (WIDTH - 8) // 3, _row(commandments_side, 0)
    steps = {
        key: Box(4 + third * n, STAGE.y, third, CARDS.height)
        for n, key in enumerate(("recuperate", "feed", "advance"))
    }
    honours = {
        f"honour:{n}": Box(row.x, row.y + 20 + n // 2 * 24, row.width, 100)
        for n in range(4)
        for row in [_row(n % 2, n // 2)]
    }
    return (
        steps
        | honours
        | {
            "plan": near,
            "world": left,
            "twist": far,
            "pitches": far,
            "situation": right,
            "commandments": Box(upper.x + 24, upper.y + 34, upper.width - 48, 104),
        }
    )
