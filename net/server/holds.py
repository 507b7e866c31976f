"""Pointers and the pieces that they hold."""

from dataclasses import dataclass

from msgspec.structs import replace

from engine.dice import MOST_ON_FELT, DiceThrown
from engine.felt.stacks import MOST_STACKS
from engine.fold import Move
from engine.handling import lifting_problem, moving_problem
from engine.records import Refusal
from engine.spilling import TossChips
from engine.state import HOST, AnyTable
from engine.table import Intent
from net.protocol import limits
from net.protocol.messages import Hand, LetGo
from net.server.connections import Connections

_MOST_FRESH = 500
_LONGEST_COLOUR = 20


@dataclass
class _Shown:
    hand: Hand
    at: float


class Holds:
    """Relays hands, and lets only one device at a time hold a piece. A hold that is not renewed ends."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._hands: dict[str, dict[int, _Shown]] = {}

    def show(self, table: AnyTable, device: str, hand: Hand, now: float) -> None:
        hands = self._hands.setdefault(device, {})
        shown = hands.get(hand.hand)
        if shown and shown.hand.seat != hand.seat:
            self._withdraw(device, hand.hand)
            shown = None
        if shown is None and (hand.seat not in table.seats_of(device) or len(hands) >= limits.HANDS):
            return
        before = _load(shown.hand) if shown else _NOTHING
        if _load(hand) not in (before, _NOTHING) and (problem := self._problem(table, device, hand)):
            self._connections.tell(device, LetGo(hand.hand, problem))
            hand = replace(hand, chips=(), dice=(), fresh=None)
        if hand.flourish and lifting_problem(table, hand.seat, hand.flourish, 1):
            hand = replace(hand, flourish=0)
        hands[hand.hand] = _Shown(hand, now)
        if hand.gone:
            del hands[hand.hand]
        once = hand.gone or hand.ping or hand.flourish
        self._connections.relay(device, hand, fleeting=_load(hand) == before and not once)

    def pieces(self) -> set[int]:
        """The ids of all that is in anybody's hand."""
        return {
            piece
            for hands in self._hands.values()
            for shown in hands.values()
            for piece in _pieces(shown.hand)
        }

    def objection(self, table: AnyTable, intent: Intent) -> Refusal | None:
        """Refuse a command that names a piece in another device's hand."""
        if intent.device == HOST:
            return None
        fields = [getattr(intent.command, name, None) for name in ("stack", "die", "dice")]
        named = [each for field in fields for each in (field if isinstance(field, tuple) else (field,))]
        if isinstance(intent.command, TossChips):
            named += dict(intent.command.stacks)
        return self._held(
            table, intent.device, {each for each in (intent.stack, *named) if isinstance(each, int)}
        )

    def follow(self, before: AnyTable, move: Move, table: AnyTable, mover: str) -> None:
        """End the holds on whatever a move has taken away."""
        for device, hands in self._hands.items():
            for number, shown in tuple(hands.items()):
                if table.seats is not before.seats and shown.hand.seat not in table.seats_of(device):
                    self._withdraw(device, number)
                elif device == mover:
                    # Most likely this is the hand's own drop. If it is shown again it is checked again.
                    if _pieces(shown.hand) and self._problem(table, device, shown.hand):
                        self._withdraw(device, number)
                elif _disturbed(shown.hand, before, move, table):
                    self._end(device, number, "Those pieces were moved while you held them.")

    def release(self, device: str) -> None:
        for number in tuple(self._hands.get(device, ())):
            self._withdraw(device, number)
        self._hands.pop(device, None)

    def tick(self, now: float) -> None:
        for device, hands in self._hands.items():
            for number, shown in tuple(hands.items()):
                if now - shown.at > limits.LEASE and _load(shown.hand) != _NOTHING:
                    self._end(device, number, "The host lost sight of your hand, so the pieces went back.")

    def _end(self, device: str, number: int, reason: Refusal) -> None:
        self._connections.tell(device, LetGo(number, reason))
        self._withdraw(device, number)

    def _withdraw(self, device: str, number: int) -> None:
        hand = self._hands[device].pop(number).hand
        self._connections.relay(device, Hand(hand.seat, number, hand.x, hand.y, gone=True), fleeting=False)

    def _problem(self, table: AnyTable, device: str, hand: Hand) -> Refusal | None:
        colour, count = hand.fresh or ("", 0)
        overfull = len(hand.chips) > MOST_STACKS or len(hand.dice) > MOST_ON_FELT
        if overfull or count > _MOST_FRESH or len(colour) > _LONGEST_COLOUR:
            return "No hand can hold that much."
        seats = table.seats_of(device)
        for stack, chips in hand.chips:
            if all(problems := [lifting_problem(table, seat, stack, chips) for seat in (hand.seat, *seats)]):
                return problems[0]
        for die in map(table.felt.die, hand.dice):
            if die is None:
                return "That die has been cleared away."
            # A die that is set aside may still be slid to a target, as a Success is.
            loose = replace(die, kept=False)
            if all(problems := [moving_problem(table, seat, loose) for seat in (hand.seat, *seats)]):
                return problems[0]
        return self._held(table, device, _pieces(hand))

    def _held(self, table: AnyTable, asker: str, pieces: set[int]) -> Refusal | None:
        for device, hands in self._hands.items():
            for shown in hands.values():
                if device != asker and pieces & _pieces(shown.hand):
                    return f"{table.name(shown.hand.seat)} is holding that."
        return None


_NOTHING = ((), (), None)


def _load(hand: Hand) -> object:
    return hand.chips, hand.dice, hand.fresh


def _pieces(hand: Hand) -> set[int]:
    return {*(stack for stack, _ in hand.chips), *hand.dice}


def _disturbed(hand: Hand, before: AnyTable, move: Move, table: AnyTable) -> bool:
    for stack, _ in hand.chips:
        old, new = before.felt.stack(stack), table.felt.stack(stack)
        if old is None or new is None or new.count < old.count:
            return True
    thrown = {die.id for event in move.events if isinstance(event, DiceThrown) for die in event.dice}
    return any(die in thrown or table.felt.die(die) is None for die in hand.dice)
