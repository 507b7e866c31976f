"""A phone's own chips and dice: what it shows of them, and what sliding and flicking them does."""

from itertools import takewhile

from engine.chips import kind_of
from engine.dice import Throw
from engine.felt.pieces import Point
from engine.handling import MoveChips
from engine.records import Refusal, SeatId
from engine.rolls import plain_throw
from engine.spilling import TossChips
from game.prompts.context import Context
from game.prompts.driver import GONE
from game.prompts.prompt import GamePrompts
from game.prompts.targets import Lift, Target
from game.web.encoding import Json, die_json, node_json
from game.web.messages import DropChips, FingerRelease, FlickDice, LiftChips, ShakeDice, TapDie
from net.protocol.messages import Hand

_SCREEN = 360
"""The felt pixels that a phone's screen stands for, so that a flick is as fast on the table as it looked."""
_FASTEST = 3000


class PhoneHand:
    """One seat's pieces at one moment. Up the phone's screen is up the felt."""

    def __init__(self, at: Context, game: GamePrompts, seat: SeatId) -> None:
        self._at, self._game, self._seat = at, game, seat
        self._felt = at.table.felt
        self._pieces = game.hand(at, seat)
        lying = [die for die in self._pieces.dice if not die.cup]
        self._throwable = tuple(die.id for die in [die for die in lying if not die.kept] or lying)

    def view(self, lifted: LiftChips | None, throwing: bool) -> Json:
        pieces, table = self._pieces, self._at.table
        throw = plain_throw(table, self._seat, self._throwable) if self._throwable else None
        may_throw = throw and not throwing and not self._at.why_not(self._seat, throw)
        return {
            "piles": [
                {"pile": pile, "kind": kind_of(pile), "label": label, "count": self._count(pile)}
                for pile, label in pieces.piles
            ],
            "dice": [die_json(die) for die in pieces.dice],
            "throwable": self._throwable if may_throw else (),
            "throwing": throwing,
            "tap_verb": pieces.tap_verb,
            "caption": pieces.caption,
            "cup": node_json(pieces.cup, self._at.texts),
            "seat": table.seat(self._seat).colour,
            "targets": self._targets_json(self._lift(lifted.pile, lifted.count)) if lifted else [],
        }

    def drop(self, drop: DropChips) -> Refusal | None:
        lift = self._lift(drop.pile, drop.count)
        if lift is None:
            buried = drop.count <= self._count(drop.pile)
            return "Those chips lie under others: tidy up first." if buried else "Those chips have moved."
        if drop.target:
            target = next((each for each in self._targets(lift) if _name(each) == drop.target), None)
            if target is None or target.refusal:
                return target.refusal if target else GONE
        else:
            target = next(filter(self._is_over_the_edge, self._targets(lift)), None)
        if target is None:
            self._at.send(self._seat, TossChips(lift.stacks, *self._release_point(drop), *_velocity(drop)))
        elif target.on_drop:
            target.on_drop(lift)
        else:
            x, y = target.box.centre
            for stack, count in lift.stacks:
                self._at.send(self._seat, MoveChips(stack, count, x, y + target.box.height // 5))
        return None

    def shake(self, shake: ShakeDice) -> None:
        held = tuple(die for die in self._throwable if die in shake.dice)
        self._at.session.show_hand(
            Hand(self._seat, 1, *self._point(shake.x, shake.y), dice=held, gone=not held)
        )

    def flick(self, flick: FlickDice) -> None:
        throw = Throw(*self._release_point(flick), *_velocity(flick), self._throwable)
        if self._at.why_not(self._seat, throw):
            self._game.dice_lifted(self._at, self._seat)
        else:
            self._at.send(self._seat, throw)

    def tap(self, tap: TapDie) -> None:
        self._game.die_tapped(self._at, self._seat, tap.die)

    def _count(self, pile: str) -> int:
        """Chips that have been pushed into the ring are no longer in the hand."""
        return self._at.table.count(pile) - self._felt.in_ring(pile)

    def _lift(self, pile: str, count: int) -> Lift | None:
        ring, taken, left = self._felt.layout.ring, [], count
        for stack in self._felt.stacks_of(pile) if pile in dict(self._pieces.piles) else ():
            on_top = len(list(takewhile(pile.__eq__, reversed(stack.chips))))
            if (lifted := min(left, on_top)) and not (ring and ring.holds(stack.at)):
                taken.append((stack.id, lifted))
                left -= lifted
        if left or not taken:
            return None
        return Lift(self._seat, pile, count, taken[0][0], stacks=tuple(taken), chips=(pile,) * count)

    def _targets(self, lift: Lift) -> list[Target]:
        return [*self._pieces.destinations, *self._game.targets(self._at, lift)]

    def _targets_json(self, lift: Lift | None) -> list[Json]:
        found: dict[object, Json] = {}
        for target in self._targets(lift) if lift else ():
            die = self._die_under(target)
            if die or (target.label and not target.refusal):
                shown = {"name": _name(target), "label": target.label, "refused": bool(target.refusal)}
                shown |= {"die": die, "edge": self._is_over_the_edge(target)}
                found.setdefault(die or target.label, shown)
        return list(found.values())

    def _die_under(self, target: Target) -> int:
        x, y = target.box.centre
        near = (die for die in self._pieces.dice if max(abs(die.x - x), abs(die.y - y)) <= die.size // 2)
        return next((die.id for die in near if target.box.width <= 2 * die.size), 0)

    def _is_over_the_edge(self, target: Target) -> bool:
        """Whether chips that are slid off the phone go there: to a ring that is open, or to the pot."""
        ring = self._felt.layout.ring
        if ring is None:
            return target is self._pieces.over_the_edge
        return bool(target.label) and not target.refusal and target.box.centre == (ring.x, ring.y)

    def _release_point(self, release: FingerRelease) -> Point:
        return self._point(release.x, 0.85 if release.vy <= 0 else 0.15)

    def _point(self, across: float, down: float) -> Point:
        """The phone's screen lies over the tray, where the seat's dice are or else in front of its place."""
        layout, tray = self._felt.layout, self._felt.layout.tray
        die = self._felt.die(self._throwable[0]) if self._throwable and layout.ring else None
        x = die.x if die else (layout.place(self._seat) or tray).centre[0]
        return tray.inset(30).clamp((x + round((across - 0.5) * _SCREEN), tray.y + round(down * tray.height)))


def _name(target: Target) -> str:
    return f"{target.box.x},{target.box.y} {target.label}"


def _velocity(release: FingerRelease) -> Point:
    velocity = complex(release.vx, release.vy) * _SCREEN
    velocity *= min(1, _FASTEST / (abs(velocity) or 1))
    return round(velocity.real), round(velocity.imag)
