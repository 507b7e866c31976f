"""A phone's own chips and dice: what it shows of them, and what sliding and flicking them does."""

from engine.chips import kind_of
from engine.dice import Throw
from engine.felt.pieces import Die, Point, Stack
from engine.handling import MoveChips
from engine.records import Refusal, SeatId
from engine.rolls import plain_throw
from game.prompts.context import Context
from game.prompts.driver import GONE
from game.prompts.prompt import GamePrompts
from game.prompts.targets import Lift, Target
from game.web.encoding import Json, die_json
from game.web.messages import DropChips, FlickDice, LiftChips, Release, ShakeDice
from net.protocol.messages import Hand

_SCREEN = 360
"""The felt pixels that a phone's screen stands for, so that a flick is as fast on the table as it looked."""
_FASTEST = 3000


class PhoneHand:
    """One seat's pieces at one moment. Up the phone's screen is up the felt."""

    def __init__(self, at: Context, game: GamePrompts, seat: SeatId) -> None:
        self._at, self._game, self._seat = at, game, seat
        self._felt = at.table.felt

    def view(self, lifted: LiftChips | None, throwing: bool) -> Json:
        piles = self._game.place(self._at, self._seat).piles
        dice = self._dice()
        loose = tuple(die.id for die in dice if not die.kept)
        return {
            "seat": self._seat,
            "piles": [
                {"pile": pile, "kind": kind_of(pile), "label": label, "count": self._count(pile)}
                for pile, label in piles
            ],
            "dice": [die_json(die) for die in dice],
            "may_throw": bool(loose) and not throwing and not self._throw_problem(loose),
            "throwing": throwing,
            "targets": self._targets_json(self._lift(lifted.pile, lifted.count)) if lifted else [],
        }

    def drop(self, drop: DropChips) -> Refusal | None:
        lift = self._lift(drop.pile, drop.count)
        if lift is None:
            return "Those chips have already moved."
        targets = self._game.targets(self._at, lift)
        if drop.target:
            target = next((each for each in targets if _name(each) == drop.target), None)
            if target is None or target.refusal:
                return target.refusal if target else GONE
        else:
            target = next(filter(self._is_in_the_middle, targets), None)
        if target and target.on_drop:
            target.on_drop(lift)
        elif target:
            self._put_down(lift, (target.box.centre[0], target.box.centre[1] + target.box.height // 4))
        else:
            self._put_down(lift, self._release_point(drop), _velocity(drop))
        return None

    def shake(self, shake: ShakeDice) -> None:
        held = tuple(die.id for die in self._dice() if die.id in shake.dice)
        x, y = self._point(shake.x, shake.y)
        self._at.session.show_hand(Hand(self._seat, 1, x, y, dice=held, gone=not held))

    def flick(self, flick: FlickDice) -> None:
        if self._throw_problem(flick.dice):
            self._game.dice_lifted(self._at, self._seat)
        else:
            self._at.send(self._seat, Throw(*self._release_point(flick), *_velocity(flick), flick.dice))

    def _dice(self) -> list[Die]:
        return [die for die in self._felt.dice if die.seat == self._seat]

    def _throw_problem(self, dice: tuple[int, ...]) -> Refusal | None:
        return self._at.why_not(self._seat, plain_throw(self._at.table, self._seat, dice))

    def _stacks(self, pile: str) -> list[Stack]:
        """Chips that have been pushed into the ring are no longer in the hand."""
        ring = self._felt.layout.ring
        return [stack for stack in self._felt.stacks_of(pile) if not (ring and ring.holds(stack.at))]

    def _count(self, pile: str) -> int:
        return sum(stack.count for stack in self._stacks(pile))

    def _lift(self, pile: str, count: int) -> Lift | None:
        if pile not in dict(self._game.place(self._at, self._seat).piles) or not 0 < count <= self._count(
            pile
        ):
            return None
        taken, left = [], count
        for stack in self._stacks(pile):
            if left > 0:
                taken.append((stack.id, min(left, stack.count)))
                left -= stack.count
        return Lift(self._seat, pile, count, taken[0][0], stacks=tuple(taken), chips=(pile,) * count)

    def _targets_json(self, lift: Lift | None) -> list[Json]:
        found: dict[object, Json] = {}
        for target in self._game.targets(self._at, lift) if lift else ():
            die = self._die_under(target)
            if die or (target.label and not target.refusal):
                middle = self._is_in_the_middle(target)
                shown = {"name": _name(target), "label": target.label, "refused": bool(target.refusal)}
                found.setdefault(die or target.label, shown | {"die": die, "middle": middle})
        return list(found.values())

    def _die_under(self, target: Target) -> int:
        x, y = target.box.centre
        near = (d for d in self._dice() if max(abs(d.x - x), abs(d.y - y)) <= d.size // 2)
        return next((die.id for die in near if target.box.width <= 2 * die.size), 0)

    def _is_in_the_middle(self, target: Target) -> bool:
        ring = self._felt.layout.ring
        middle = (ring.x, ring.y) if ring else self._felt.layout.tray.centre
        lit = bool(target.label) and not target.refusal
        return lit and target.box.holds(middle) and not self._die_under(target)

    def _put_down(self, lift: Lift, at: Point, velocity: Point = (0, 0)) -> None:
        for stack, count in lift.stacks:
            self._at.send(self._seat, MoveChips(stack, count, *at, *velocity))

    def _release_point(self, release: Release) -> Point:
        return self._point(release.x, 0.85 if release.vy <= 0 else 0.15)

    def _point(self, across: float, down: float) -> Point:
        """The phone's screen lies over the tray, where the seat's dice are or else in front of its place."""
        layout, dice = self._felt.layout, self._felt.loose_dice(self._seat)
        tray = layout.tray
        x = dice[0].x if dice else (layout.place(self._seat) or tray).centre[0]
        return tray.inset(30).clamp((x + round((across - 0.5) * _SCREEN), tray.y + round(down * tray.height)))


def _name(target: Target) -> str:
    return f"{target.box.x},{target.box.y} {target.label}"


def _velocity(release: Release) -> Point:
    velocity = complex(release.vx, release.vy) * _SCREEN
    velocity *= min(1, _FASTEST / (abs(velocity) or 1))
    return round(velocity.real), round(velocity.imag)
