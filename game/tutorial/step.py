"""One step of the tutorial, and the state from which the script chooses it."""

from dataclasses import dataclass, field
from random import Random
from typing import Literal

from engine.chips import pile
from engine.felt.pieces import Point
from engine.prophets.bumps import Bumped, Rolled
from engine.prophets.deck import ProphetsScene
from engine.prophets.ending import EpilogueTold
from engine.prophets.state import ChipKind, ProphetsTable, find_prophet, plot, prophet
from engine.prophets.turn import Turn, TurnEnded
from engine.prophets.turns.bid import BidPlaced
from engine.prophets.turns.call import TwistOffered, TwistPassed, TwistsCalled
from engine.prophets.turns.narration import Narrated
from engine.prophets.turns.plan import PlanStated, TurnPassed
from engine.prophets.turns.twist import TwistTold
from engine.prophets.votes.facts import FactStated
from engine.prophets.votes.vote import VoteFlipped
from engine.records import Command, Event, SeatId

Skill = Literal["Bid", "Throw", "Bump", "Narrate", "Twist", "Buy a vote"]
SKILLS: tuple[Skill, ...] = ("Bid", "Throw", "Bump", "Narrate", "Twist", "Buy a vote")


@dataclass(frozen=True)
class StepChoice:
    label: str
    seat: SeatId
    command: Command
    kind: Literal["line", "instead", "decline"] = "instead"
    """A line of the story; the button that stands in for a gesture; or a way of saying no."""


@dataclass(frozen=True)
class ScriptedMove:
    """A move of the rival's, or one that is made for a visitor, after so many seconds to read the step."""

    seat: SeatId
    command: Command
    seconds: float = 0


@dataclass(frozen=True)
class Step:
    """What is shown at one moment: a few words, and either things to do or a scripted move."""

    headline: str = ""
    """Without one, the words of the last step stay."""
    line: str = ""
    skill: Skill | None = None
    choices: tuple[StepChoice, ...] = ()
    gesture: tuple[Point, Point] | None = None
    move: ScriptedMove | None = None


def at_once(seat: SeatId, command: Command) -> Step:
    return Step(move=ScriptedMove(seat, command))


def reading_time(text: str) -> float:
    return min(1.2 + len(text) / 28, 4.5)


def quoted(text: str) -> str:
    return f"“{text}”" if text else ""


_SKILLS: dict[type[Event], Skill] = {
    BidPlaced: "Bid",
    Rolled: "Throw",
    Bumped: "Bump",
    Narrated: "Narrate",
    EpilogueTold: "Narrate",
    TwistTold: "Twist",
    VoteFlipped: "Buy a vote",
}
_SPOKEN = ("plan", "twist", "answer", "narration", "result", "fact", "epilogue")


@dataclass
class Progress:
    """What the visitors have done so far, gathered from events."""

    rival: SeatId
    seed: int
    done: dict[Skill, set[SeatId]] = field(default_factory=dict)
    """Who has done each thing. The rival does not count."""
    made_a_six: set[SeatId] = field(default_factory=set)
    declined: set[SeatId] = field(default_factory=set)
    turns: int = 0
    rival_has_played: bool = False
    fact_stated: bool = False
    twist_offered: bool = False
    """Whoever passes after that has only been spared the question."""
    best_throw: tuple[int, ...] = ()

    def witness(self, event: Event) -> None:
        self.turns += isinstance(event, TurnEnded)
        if isinstance(event, TwistsCalled | TwistOffered):
            self.twist_offered = isinstance(event, TwistOffered)
        seat: SeatId = getattr(event, "seat", self.rival)
        if seat == self.rival:
            self.rival_has_played |= isinstance(event, PlanStated | TurnPassed)
            return
        if skill := _SKILLS.get(type(event)):
            self.done.setdefault(skill, set()).add(seat)
        match event:
            case Bumped(now=6):
                self.made_a_six.add(seat)
            case TwistPassed() if not self.twist_offered:
                self.declined.add(seat)
            case FactStated():
                self.fact_stated = True
            case Rolled(faces=faces):
                self.best_throw = max(self.best_throw, tuple(sorted(faces, reverse=True)))

    def has(self, seat: SeatId, skill: Skill) -> bool:
        return seat in self.done.get(skill, ())


@dataclass(frozen=True)
class StepContext:
    """The table and the progress, with the helpers that the script words its steps with."""

    table: ProphetsTable
    progress: Progress

    @property
    def rival(self) -> SeatId:
        return self.progress.rival

    @property
    def people(self) -> list[SeatId]:
        return [seat for seat in self.table.present if seat != self.rival and find_prophet(self.table, seat)]

    @property
    def turn(self) -> Turn:
        return self.table.frame(Turn)

    @property
    def random(self) -> Random:
        """It holds still for as long as the prompt does."""
        return Random(f"{self.progress.seed}/{self.table.prompt_opened}")

    @property
    def last_said(self) -> str:
        return quoted(next((entry.text for entry in reversed(self.table.story) if entry.kind in _SPOKEN), ""))

    def name(self, seat: SeatId) -> str:
        return self.table.name(seat)

    def god(self, seat: SeatId) -> str:
        return prophet(self.table, seat).sheet.god

    def is_you(self, seat: SeatId) -> bool:
        return self.people == [seat]

    def order(self, seats: SeatId | list[SeatId], words: str) -> str:
        """An instruction. Friends are called by their Gods, which they picked, and so remember."""
        meant = [seats] if isinstance(seats, int) else seats
        if meant == self.people[:1] and len(self.people) == 1:
            return words[0].upper() + words[1:]
        return f"{' and '.join(map(self.god, meant))}: {words}"

    def scene(self, hero: SeatId | None = None, against: SeatId | None = None) -> ProphetsScene:
        table, turn = self.table, self.table.find_frame(Turn)
        hero = hero or self.turn.protagonist
        opponent = find_prophet(table, against or (turn.antagonist if turn else self.rival))
        return ProphetsScene(
            table.rules.world,
            prophet(table, hero).sheet,
            opponent.sheet if opponent else None,
            turn.goal if turn else "",
            (turn.twist or "") if turn else "",
            [entry.text for entry in table.story if entry.kind in _SPOKEN],
        )

    def handiest_kind(self, seat: SeatId) -> ChipKind:
        return "plot" if plot(self.table, seat) else "rewards"

    def chip_at(self, seat: SeatId, kind: ChipKind) -> Point:
        felt, name = self.table.felt, pile(kind, seat)
        return next((stack.top for stack in felt.stacks_of(name)), felt.layout.home(name))
