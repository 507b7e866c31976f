"""The cribbage board: a lane for each Agent, with a hole for each peg up to the target."""

from dataclasses import dataclass
from math import pi, sin

import pygame

from engine.disconnect.layout import middle_of
from engine.disconnect.roles import agents
from engine.felt.pieces import FELT, Box
from engine.records import SeatId
from game.art import ink, props, sigils
from game.art.palette import STEEL
from game.boards.disconnect.inks import BRIGHT, LINE
from game.boards.painter import FeltPen, painted
from game.colours import SEAT_COLOURS
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.wording import name

_MOST_HOLES = 80
_GROUP = 5
_START, _FINISH = 30, 26
_RULER = 17
_HOLES_A_SECOND = 9.0


@dataclass(frozen=True)
class Lane:
    seat: SeatId
    colour: int
    pegs: int
    back_peg: int


@dataclass(frozen=True)
class PegBoard:
    """The scores, and where each hole lies on the felt."""

    box: Box
    target: int
    lanes: tuple[Lane, ...]

    @property
    def step(self) -> int:
        """How many pegs a hole stands for. Only a long Mission needs more than one."""
        return -(-self.target // _MOST_HOLES)

    @property
    def holes(self) -> int:
        return -(-self.target // self.step)

    @property
    def lane_height(self) -> float:
        return min((self.box.height - _RULER - 5) / max(len(self.lanes), 1), 15)

    def hole(self, pegs: int) -> int:
        return self.holes if pegs >= self.target else pegs // self.step

    def x(self, hole: int) -> float:
        """Hole 0 is the start. A little gap follows it, and every fifth hole after."""

        def stride(count: int) -> float:
            return count + 0.6 * -(-count // _GROUP)

        return self.box.x + _START + (self.box.width - _START - _FINISH) * stride(hole) / stride(self.holes)

    def y(self, lane: int) -> float:
        middle = self.box.y + (_RULER + self.box.height - 5) / 2
        return middle + self.lane_height * (lane - (len(self.lanes) - 1) / 2)


def board_of(at: Context) -> PegBoard:
    table = at.table
    agent_states = (table.rules.agent_state(seat) for seat in agents(table))
    lanes = tuple(
        Lane(each.seat, table.seat(each.seat).colour, each.pegs, each.back_peg) for each in agent_states
    )
    return PegBoard(middle_of(table).board, table.rules.target, lanes)


def board_prop(at: Context, board: PegBoard) -> Prop:
    ranked = sorted(board.lanes, key=lambda lane: -lane.pegs)
    scores = ", ".join(f"{name(at, lane.seat)}: {lane.pegs}" for lane in ranked)
    label = f"Each Success is a peg, and the first to {board.target} wins the Mission. {scores}"
    return painted("board", board.box, lambda pen: _paint(pen, board), board, label=label)


class FrontPegs:
    """The leading peg of each lane, which hops from hole to hole."""

    def __init__(self) -> None:
        self._board: PegBoard | None = None
        self._holes: dict[SeatId, float] = {}

    def follow(self, board: PegBoard, *, still: bool) -> None:
        self._board = board
        goals = {lane.seat: float(board.hole(lane.pegs)) for lane in board.lanes}
        self._holes = (
            goals if still else {s: min(self._holes.get(s, goal), goal) for s, goal in goals.items()}
        )

    def update(self, dt: float) -> bool:
        board, before = self._board, dict(self._holes)
        if board is None:
            return False
        for lane in board.lanes:
            # The first frame after a rest has a long `dt`, which would skip the hops.
            onwards = self._holes[lane.seat] + min(dt, 0.05) * _HOLES_A_SECOND
            self._holes[lane.seat] = min(onwards, board.hole(lane.pegs))
        return self._holes != before

    def draw(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        board, pen = self._board, FeltPen(surface, felt, FELT, scale)
        if board is None:
            return
        for index, lane in enumerate(board.lanes):
            hole, part = divmod(self._holes[lane.seat], 1)
            x = pygame.math.lerp(board.x(int(hole)), board.x(int(hole) + 1), part)
            peg = props.peg(SEAT_COLOURS[lane.colour], scale, 4 if len(board.lanes) > 4 else 5)
            pen.sprite(peg, (x, board.y(index) - 5 * sin(pi * part)))


def _paint(pen: FeltPen, board: PegBoard) -> None:
    box = board.box
    pen.plate(box, (58, 74, 94, 255), LINE, radius=6)
    for hole in range(_GROUP, board.holes - 2, _GROUP):
        pen.text(str(hole * board.step), (board.x(hole), box.y + 10), 10, BRIGHT, anchor="centre")
    finish = board.x(board.holes)
    pen.text(str(board.target), (finish, box.y + 10), 12, BRIGHT, anchor="centre", bold=True)
    pen.plate(
        Box(round(finish) - 5, box.y + _RULER, 10, box.height - _RULER - 4), (*STEEL, 70), None, radius=3
    )
    for index, lane in enumerate(board.lanes):
        _lane(pen, board, lane, board.y(index))


def _lane(pen: FeltPen, board: PegBoard, lane: Lane, y: float) -> None:
    colour, start = SEAT_COLOURS[lane.colour], round(board.x(0))
    height = max(round(board.lane_height) - 2, 4)
    for end, alpha in ((board.holes, 22), (board.hole(lane.pegs), 170)):
        strip = ink.plate(
            round(board.x(end)) - start + 8, height, pen.scale, (*colour, alpha), None, height / 2
        )
        pen.sprite(strip, (start - 4, y - height / 2))
    if height >= 6:
        pen.sprite(sigils.seat_sigil(lane.colour, min(height / 2 + 1, 6), pen.scale), (board.box.x + 14, y))
    hole = ink.disc(1.4 if height < 6 else 2.1, pen.scale, (4, 8, 14, 255))
    for number in range(board.holes + 1):
        pen.sprite(hole, (board.x(number), y))
    if lane.pegs and height >= 6:
        pen.sprite(props.peg(colour, pen.scale, 3), (board.x(board.hole(lane.back_peg)), y))
