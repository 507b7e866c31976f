"""A setup: which pieces a free table has and where they start. It holds no rules, only how to play."""

from collections.abc import Iterator

from engine.dice import MOST_ON_FELT
from engine.dice_looks import LOOKS
from engine.felt.die_kinds import FACES, DieKind
from engine.felt.stacks import MOST_STACKS
from engine.games import MOST_SEATS
from engine.records import Coordinate, Count, Record, Refusal
from engine.sandbox.notation import notation_problem
from engine.text import NAME_LIMIT, listed

CHIP_VALUES = (("white", 1), ("red", 5), ("blue", 10), ("green", 25), ("black", 100), ("purple", 500))
CHIP_COLOURS = tuple(colour for colour, _ in CHIP_VALUES)
MOST_CHIPS = 500
MOST_IN_CUP = 10
MOST_MARKERS = 3
MOST_PAD_ROWS = 20
MOST_ROLLS = 8
HIGHEST_VALUE = 100_000
_MOST_HOW_LINES = 12
_MOST_POINTS_OFFERED = 24
_LONGEST_LINE = 400
_LONGEST_LABEL = 20

Spot = tuple[Coordinate, Coordinate]
Faults = Iterator[tuple[tuple[str | int, ...], Refusal]]


class DiceGroup(Record, frozen=True):
    """Dice of one kind and colour. With no `at` they lie in the middle, and with no `face` they vary."""

    kind: DieKind = "d6"
    count: Count = 1
    colour: str = "ivory"
    at: Spot | None = None
    face: Count = 0
    turned: Count = 0


class ChipGroup(Record, frozen=True):
    colour: str
    count: Count
    at: Spot | None = None


class Setup(Record, frozen=True):
    """It is stored in the save, so a table never depends on the file that it came from."""

    name: str = "Free play"
    blurb: str = ""
    how: tuple[str, ...] = ()
    values: tuple[tuple[str, Count], ...] = CHIP_VALUES
    """The colours in the rack, and what a chip of each is worth."""
    dice: tuple[DiceGroup, ...] = ()
    chips: tuple[ChipGroup, ...] = ()
    """Those that lie loose, for anyone to take."""
    places: bool = False
    """Whether each player has a place for chips that only they can take."""
    buy_in: tuple[ChipGroup, ...] = ()
    """What each player's place starts with."""
    pot: bool = False
    cup: tuple[DiceGroup, ...] = ()
    """What each player's cup starts with. Without any, there are no cups."""
    markers: tuple[str, ...] = ()
    pad: tuple[str, ...] = ()
    """The rows of the score pad."""
    pad_grows: bool = False
    """Whether the pad gains a numbered row whenever its last one is written in."""
    points: tuple[Count, ...] = ()
    """Scores that are offered for a box, to save typing."""
    rolls: tuple[str, ...] = ()
    """Typed rolls that are offered from the start."""

    @property
    def colours(self) -> tuple[str, ...]:
        """From the lowest value up."""
        return tuple(colour for colour, _ in sorted(self.values, key=lambda each: each[1]))

    @property
    def has_pad(self) -> bool:
        return bool(self.pad) or self.pad_grows

    def value(self, colour: str) -> int:
        return dict(self.values)[colour]

    def problem(self) -> Refusal | None:
        return next((problem for _, problem in self.faults()), None)

    def faults(self) -> Faults:
        """What is wrong with it, each with the keys that lead there in its file."""
        if not 1 <= len(self.name) <= NAME_LIMIT or "\n" in self.name:
            yield ("name",), f"A setup’s name is one line of 1 to {NAME_LIMIT} characters."
        if len(self.blurb) > _LONGEST_LINE:
            yield ("blurb",), f"The blurb is at most {_LONGEST_LINE} characters."
        if len(self.how) > _MOST_HOW_LINES or any(len(line) > _LONGEST_LINE for line in self.how):
            yield ("how",), f"How to play is at most {_MOST_HOW_LINES} lines of {_LONGEST_LINE} characters."
        yield from self._chip_faults()
        yield from self._dice_faults()
        for key, labels, most in (("markers", self.markers, MOST_MARKERS), ("pad", self.pad, MOST_PAD_ROWS)):
            what = "markers" if key == "markers" else "named rows on the pad"
            if len(labels) > most:
                yield (key,), f"There are at most {most} {what}."
            if any(not 1 <= len(label) <= _LONGEST_LABEL or "\n" in label for label in labels):
                yield (key,), f"The {what} have names of 1 to {_LONGEST_LABEL} characters."
        if len(set(self.markers)) < len(self.markers):
            yield ("markers",), "Two markers have the same name."
        if len(self.points) > _MOST_POINTS_OFFERED:
            yield ("points",), f"At most {_MOST_POINTS_OFFERED} scores are offered."
        if len(self.rolls) > MOST_ROLLS:
            yield ("rolls",), f"At most {MOST_ROLLS} rolls are offered."
        yield from ((("rolls",), problem) for problem in map(notation_problem, self.rolls) if problem)

    def _chip_faults(self) -> Faults:
        worths = [value for _, value in self.values]
        if not set(self.colours) <= set(CHIP_COLOURS) or not 0 < len(worths) == len(set(self.colours)):
            yield ("values",), f"Give a value to some of these colours: {listed(CHIP_COLOURS)}."
        elif not all(1 <= value <= HIGHEST_VALUE for value in worths):
            yield ("values",), f"A chip is worth from 1 to {HIGHEST_VALUE:,}."
        elif any(value % min(worths) for value in worths):
            yield ("values",), f"So that change can be made, each value is a multiple of {min(worths)}."
        for key, groups in (("chips", self.chips), ("buy_in", self.buy_in)):
            for index, group in enumerate(groups):
                if group.colour not in self.colours or group.count < 1:
                    yield (
                        (key, index),
                        f"Give at least one chip, in a colour with a value: {', '.join(self.colours)}.",
                    )
        each, loose = (sum(group.count for group in groups) for groups in (self.buy_in, self.chips))
        if loose + MOST_SEATS * each > MOST_CHIPS or len(self.chips) > MOST_STACKS:
            limit = f"The felt holds at most {MOST_CHIPS} chips in {MOST_STACKS} stacks"
            yield ("buy_in" if each else "chips",), f"{limit}, with {MOST_SEATS} buy-ins counted."
        if self.buy_in and not self.places:
            yield ("buy_in",), "A buy-in needs places."

    def _dice_faults(self) -> Faults:
        for key, groups in (("dice", self.dice), ("cup", self.cup)):
            for index, group in enumerate(groups):
                if group.colour not in LOOKS or group.kind not in FACES or group.count < 1:
                    yield (key, index), f"Give at least one die, in one of these colours: {', '.join(LOOKS)}."
                elif group.face > (sides := len(FACES[group.kind])):
                    yield (key, index), f"A {group.kind} has faces from 1 to {sides}."
        each, loose = (sum(group.count for group in groups) for groups in (self.cup, self.dice))
        if each > MOST_IN_CUP:
            yield ("cup",), f"A cup holds at most {MOST_IN_CUP} dice."
        elif loose + MOST_SEATS * each > MOST_ON_FELT:
            yield ("dice",), f"The felt holds at most {MOST_ON_FELT} dice, with {MOST_SEATS} cups counted."
