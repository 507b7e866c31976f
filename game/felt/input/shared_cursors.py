"""Cursors shared between devices: showing other players' hands, and sending ours."""

from dataclasses import dataclass

from msgspec.structs import replace
from pygame import Vector2

from engine.felt.pieces import FELT
from engine.records import SeatId
from game.felt.animation.clock import caught_up
from game.felt.animation.held import Held, HeldChips
from game.felt.input.pointer import MOUSE_HAND, Pointers
from game.felt.projection import whole
from game.felt.sync.model import FeltModel
from game.felt.sync.unconfirmed import spends
from net.protocol.messages import Hand
from net.session import Moved

_LAG_SECONDS = 0.04
_IDLE_SECONDS = 6.0
"""A cursor that has not been heard of for so long is put away."""
RENEW_SECONDS = 0.7
_SHORTEST_GAP = 1 / 75
_NEARBY = FELT.inset(-200)


@dataclass
class Cursor:
    hand: Hand
    at: Vector2
    heard: float
    held: Held | None = None


class RemoteCursors:
    """Other players' cursors and what they hold, smoothed between messages."""

    def __init__(self, model: FeltModel) -> None:
        self._model = model
        self._cursors: dict[tuple[str | SeatId, int], Cursor] = {}

    @property
    def cursors(self) -> list[Cursor]:
        return list(self._cursors.values())

    @property
    def in_hands(self) -> list[Held]:
        return [cursor.held for cursor in self._cursors.values() if cursor.held]

    def see(self, hand: Hand, now: float) -> None:
        seat = self._model.playback.latest.find_seat(hand.seat)
        if seat is None:
            return
        # One mouse may act for several hot-seat players in turn.
        key, goal = (seat.device or seat.id, hand.hand), _goal(hand)
        cursor = self._cursors.setdefault(key, Cursor(Hand(hand.seat, hand.hand, 0, 0), goal.copy(), now))
        if hand.ping:
            self._model.effects.ping(hand.seat, goal)
        if hand.flourish:
            self._model.effects.flourishes.append(hand.flourish)
        if cursor.held and (hand.sliding or cursor.held.sliding) and hand.chips[:1] == cursor.hand.chips[:1]:
            self._slide(cursor.held, hand)
        elif hand.gone or _pieces(hand) != _pieces(cursor.hand):
            if hand.flourish:
                cursor.held = None  # Its chips were only touched, so no move is coming for them.
            self._let_go(cursor)
            cursor.held = None if hand.gone else self._held_by(hand, goal)
            if cursor.held:
                cursor.held.at = cursor.at  # One vector, so that what is held follows the cursor.
                if hand.sliding:
                    self._slide(cursor.held, hand)
        elif cursor.held:
            cursor.held.scooped |= hand.scooped
            counts = [count for _, count in hand.chips] or [hand.fresh[1] if hand.fresh else 0]
            for column, count in zip(cursor.held.columns, counts, strict=False):
                column.count = count
        cursor.hand, cursor.heard = hand, now
        if hand.gone:
            del self._cursors[key]

    def notice(self, moved: Moved) -> None:
        """A move may overtake the news that its hand is empty."""
        for cursor in self._cursors.values():
            if cursor.held and spends(moved, cursor.held):
                self._let_go(cursor)

    def clear(self) -> None:
        self._cursors.clear()

    def update(self, dt: float, now: float) -> bool:
        """Whether any has moved or gone."""
        before = len(self._cursors)
        self._cursors = {key: each for key, each in self._cursors.items() if now < each.heard + _IDLE_SECONDS}
        changed = len(self._cursors) != before
        for cursor in self._cursors.values():
            goal = _goal(cursor.hand)
            if cursor.at != goal:
                near = cursor.at.distance_to(goal) < 0.5
                cursor.at.update(goal if near else cursor.at.lerp(goal, caught_up(dt, _LAG_SECONDS)))
                changed = True
        return changed

    def _slide(self, held: Held, hand: Hand) -> None:
        """The stacks that it pushes come and go, while the one in the hand stays."""
        had, held.columns = {column.stack: column for column in held.columns}, []
        for (stack_id, count), offset in zip(hand.chips, hand.sliding or [(0, 0)], strict=False):
            if stack := self._model.felt.stack(stack_id):
                column = had.get(stack_id) or HeldChips.of(stack, count)
                column.sliding, column.pushed = bool(hand.sliding), bool(held.columns)
                column.offset = Vector2(offset)
                held.columns.append(column)

    def _let_go(self, cursor: Cursor) -> None:
        if cursor.held:
            cursor.held.at = cursor.at.copy()
            self._model.unconfirmed.await_move(cursor.held)
            cursor.held = None

    def _held_by(self, hand: Hand, at: Vector2) -> Held | None:
        if hand.fresh:
            return Held.supplied(hand.seat, at, *hand.fresh)
        felt = self._model.felt
        dice = tuple(die for die in felt.dice if die.id in hand.dice)
        stacks = [(stack, count) for stack_id, count in hand.chips if (stack := felt.stack(stack_id))]
        several = len(stacks) + len(dice) > 1
        columns = [HeldChips.of(s, count, (s.at - at) * several) for s, count in stacks]
        to_throw = not self._model.playback.free_play or hand.scooped
        scooped = bool(dice) and to_throw and not columns and not dice[0].kept
        return Held(hand.seat, at, columns, dice, scooped) if columns or dice else None


def _goal(hand: Hand) -> Vector2:
    return Vector2(FELT.clamp((hand.x, hand.y)))


def _pieces(hand: Hand) -> object:
    return [stack for stack, _ in hand.chips], hand.dice, hand.fresh and hand.fresh[0]


class CursorSender:
    """Sends this device's hands to the host, which also requests and renews their holds on pieces."""

    def __init__(self, model: FeltModel, pointers: Pointers) -> None:
        self._model, self._pointers = model, pointers
        self._told: dict[int, tuple[Hand, float]] = {}

    def update(self, now: float) -> bool:
        """Whether there is still something to tell."""
        signals, self._pointers.signals = self._pointers.signals, []
        idle = not (signals or self._told or self._pointers.drags) and self._pointers.hover is None
        if idle or not (self._model.seats and self._model.live):
            self._told.clear()
            return False
        present = self._present()
        for number, at, seat, flourish in signals:
            hand = present.get(number) or self._hand(number, at, None)
            hand = replace(hand, seat=seat if flourish else hand.seat, ping=not flourish, flourish=flourish)
            self._model.session.show_hand(replace(hand, x=round(at.x), y=round(at.y)))
            self._told[number] = (hand, now)
        for number in self._told.keys() - present.keys():
            last = self._told.pop(number)[0]
            self._model.session.show_hand(Hand(last.seat, number, last.x, last.y, gone=True))
        for number, hand in present.items():
            if self._is_news(hand, now):
                self._model.session.show_hand(hand)
                self._told[number] = (hand, now)
        return any(self._told[number][0] != hand for number, hand in present.items())

    def _is_news(self, hand: Hand, now: float) -> bool:
        if hand.hand not in self._told:
            return True
        last, when = self._told[hand.hand]
        if hand == last:
            return bool(hand.chips or hand.dice or hand.fresh) and now - when >= RENEW_SECONDS
        return replace(last, x=hand.x, y=hand.y) != hand or now - when >= _SHORTEST_GAP

    def _present(self) -> dict[int, Hand]:
        hover = self._pointers.hover
        hovering = {} if hover is None else {MOUSE_HAND: self._hand(MOUSE_HAND, hover, None)}
        return hovering | {n: self._hand(n, drag.at, drag.held) for n, drag in self._pointers.drags.items()}

    def _hand(self, number: int, at: Vector2, held: Held | None) -> Hand:
        x, y = _NEARBY.clamp(whole(at))
        if held is None:
            return Hand(self._model.seat, number, x, y)
        fresh = (held.fresh, held.lift.count) if held.fresh else None
        sliding = tuple(whole(column.offset) for column in held.columns if column.sliding)
        return Hand(
            held.seat, number, x, y, held.stacks, held.die_ids, fresh, sliding=sliding, scooped=held.scooped
        )
