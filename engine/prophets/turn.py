"""The state that a turn's procedures share. Their order is in `flow`."""

from typing import Any, Literal

from engine.dice import clear_dice
from engine.procedure import Events, Procedure
from engine.prophets.state import (
    Chapter,
    ProphetsFrame,
    ProphetsTable,
    RolledTrait,
    plot,
    present_players,
)
from engine.records import NOBODY, Event, SeatId

_CHAPTERS_KEPT = 8

Outcome = Literal["reached", "cost", "failed"]
Done = Literal[
    "pass",
    "plan",
    "bid",
    "no-twist",
    "call",
    "ante",
    "twist",
    "answer",
    "traits",
    "blank",
    "round",
    "narration",
    "steps",
    "result",
    "refresh",
]


class Turn(ProphetsFrame, frozen=True, tag="turn"):
    """A turn in progress: its plan, its two sides and the chips that each has won."""

    protagonist: SeatId
    done: Done
    """The last thing that happened in it."""
    goal: str = ""
    steps: tuple[str, ...] = ()
    twists: int = 0
    """Each uses up a step."""
    bid: int = 0
    """The Protagonist's latest, which is also the ante."""
    opposable: bool = False
    sitting_out: tuple[SeatId, ...] = ()
    screen_time: tuple[SeatId, ...] = ()
    """A seat for each fact that has been paid for and not yet stated."""
    rivals: tuple[SeatId, ...] = ()
    antagonist: SeatId = NOBODY
    twist: str | None = None
    protagonist_trait: RolledTrait = "career"
    antagonist_trait: RolledTrait = "career"
    blanks: int = 0
    narrator: SeatId = NOBODY
    taken: tuple[SeatId, ...] = ()
    """A seat for each chip taken from the Stakes."""
    rounds: int = 0
    """How many have been settled in the present twist, blank ones included."""
    taken_before: int = 0
    """How many chips had been taken when the present twist began."""
    voted_on: tuple[SeatId, ...] = ()
    """The sides whose trait a vote has settled, in the present twist."""
    skipped: bool = False
    """Whether somebody has asked not to watch the bots play it."""

    @property
    def sides(self) -> tuple[SeatId, SeatId]:
        return self.protagonist, self.antagonist

    def opponent(self, seat: SeatId) -> SeatId:
        return self.antagonist if seat == self.protagonist else self.protagonist

    def trait(self, seat: SeatId) -> RolledTrait:
        return self.protagonist_trait if seat == self.protagonist else self.antagonist_trait

    @property
    def score(self) -> tuple[int, int]:
        """The chips that the Protagonist has taken, and those of all Antagonists together."""
        own = self.taken.count(self.protagonist)
        return own, len(self.taken) - own

    @property
    def steps_left(self) -> tuple[str, ...]:
        return self.steps[self.twists :]

    @property
    def outcome(self) -> Outcome:
        own, against = self.score
        if own > against or not self.twists:
            return "reached"
        return "cost" if own == against else "failed"


class TurnEnded(Event, frozen=True, tag="turn-ended"):
    pass


def completed(table: ProphetsTable, done: Done, **changes: Any) -> ProphetsTable:
    """Close the procedure on top, and tell the turn what came of it."""
    return table.popped().with_frame(Turn, done=done, **changes)


def richest_rival(table: ProphetsTable, protagonist: SeatId) -> int:
    """The most Plot that another player could put against this one."""
    return max((plot(table, seat) for seat in present_players(table) if seat != protagonist), default=0)


def has_next_step(table: ProphetsTable) -> bool:
    turn = table.frame(Turn)
    hero = turn.protagonist
    able = hero in table.present and plot(table, hero) > 0 and richest_rival(table, hero) > 0
    return able and turn.twists < len(turn.steps)


def facts_bought(table: ProphetsTable, seat: SeatId) -> int:
    turn = table.find_frame(Turn)
    return turn.screen_time.count(seat) if turn else 0


def end(table: ProphetsTable) -> Events:
    return [*clear_dice(table.felt.dice), TurnEnded()]


def evolve(table: ProphetsTable, event: TurnEnded) -> ProphetsTable:
    turn, rules = table.frame(Turn), table.rules
    # Or each turn of a player left alone would bring a break, and starve the Prophets of those who are away.
    plays_alone = turn.bid > 0 and present_players(table) == (turn.protagonist,)
    if turn.goal:
        chapter = Chapter(turn.goal, turn.outcome != "failed")
        table = table.with_rules(past=(*rules.past, chapter)[-_CHAPTERS_KEPT:])
    return table.popped().with_rules(
        had_turn=tuple(dict.fromkeys((*rules.had_turn, turn.protagonist))),
        last_protagonist=turn.protagonist,
        idle=() if turn.opposable or plays_alone else (*rules.idle, turn.protagonist),
        facts=tuple(fact for fact in rules.facts if fact.last_chapter > rules.chapter),
    )


PROCEDURE = Procedure(Turn, events=TurnEnded, evolve=evolve)
