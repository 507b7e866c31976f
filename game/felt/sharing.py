"""Telling the table where this device's hands are, which also asks for and renews their leases."""

from msgspec.structs import replace
from pygame import Vector2

from engine.felt.pieces import FELT
from game.felt.grip import MOUSE_HAND
from game.felt.hands import Hands
from game.felt.loads import Load
from game.felt.projection import whole
from game.felt.tabletop import Tabletop
from net.session import Hand

RENEW_SECONDS = 0.7
_SHORTEST_GAP = 1 / 75
_NEARBY = FELT.inset(-200)


class Sharing:
    def __init__(self, top: Tabletop, hands: Hands) -> None:
        self._top, self._hands = top, hands
        self._told: dict[int, tuple[Hand, float]] = {}

    def update(self, clock: float) -> bool:
        """Whether there is still something to tell."""
        pings, self._hands.pings = self._hands.pings, []
        if not (self._top.seats and self._top.live):
            self._told.clear()
            return False
        present = self._present()
        for number, at in pings:
            hand = present.get(number) or self._hand(number, at, None)
            self._top.session.show_hand(replace(hand, x=round(at.x), y=round(at.y), ping=True))
            self._told[number] = (replace(hand, ping=True), clock)
        for number in self._told.keys() - present.keys():
            last = self._told.pop(number)[0]
            self._top.session.show_hand(Hand(last.seat, number, last.x, last.y, gone=True))
        for number, hand in present.items():
            if self._is_news(hand, clock):
                self._top.session.show_hand(hand)
                self._told[number] = (hand, clock)
        return any(self._told[number][0] != hand for number, hand in present.items())

    def _is_news(self, hand: Hand, clock: float) -> bool:
        if hand.hand not in self._told:
            return True
        last, when = self._told[hand.hand]
        if hand == last:
            return bool(hand.chips or hand.dice or hand.fresh) and clock - when >= RENEW_SECONDS
        return replace(last, x=hand.x, y=hand.y) != hand or clock - when >= _SHORTEST_GAP

    def _present(self) -> dict[int, Hand]:
        hover = self._hands.hover
        hovering = {} if hover is None else {MOUSE_HAND: self._hand(MOUSE_HAND, hover, None)}
        return hovering | {n: self._hand(n, grip.at, grip.load) for n, grip in self._hands.grips.items()}

    def _hand(self, number: int, at: Vector2, load: Load | None) -> Hand:
        x, y = _NEARBY.clamp(whole(at))
        if load is None:
            return Hand(self._top.seat, number, x, y)
        fresh = (load.fresh, load.lift.count) if load.fresh else None
        return Hand(load.seat, number, x, y, load.stacks, load.die_ids, fresh)
