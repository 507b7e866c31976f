"""The state of a Disconnect game apart from the procedures in progress, and its accessors."""

from typing import Any, Literal

from msgspec.structs import replace

from engine.chips import pile
from engine.disconnect.sheet import Agent, Mission
from engine.records import NOBODY, Frame, Record, SeatId, required
from engine.state import Table

KITTY = "kitty"
EXPERIENCE = "xp"
USUAL_TARGET = 60

Skill = Literal["social", "physical", "mental"]
SKILLS: tuple[Skill, ...] = ("social", "physical", "mental")


class AgentState(Record, frozen=True):
    """A seat's Agent, and its two pegs on the board."""

    seat: SeatId
    agent: Agent
    pegs: int = 0
    back_peg: int = 0


class PoolDie(Record, frozen=True):
    id: int
    face: int
    part: Literal["fifteen", "lone", "used"]


class Entrant(Record, frozen=True):
    """An Agent's part in one Scenario."""

    seat: SeatId
    dice: int
    """How many it rolls in the Scenario Test."""
    pool: tuple[PoolDie, ...] = ()
    arrived: bool = False
    exploited: tuple[int, ...] = ()

    @property
    def drained(self) -> bool:
        return self.arrived and not self.pool

    def part(self, part: str) -> tuple[PoolDie, ...]:
        return tuple(die for die in self.pool if die.part == part)

    @property
    def unused(self) -> tuple[PoolDie, ...]:
        """A die for each Success that has yet to become an Aspect, highest first."""
        highest = sorted(self.part("fifteen"), key=lambda die: -die.face)[:1]
        return tuple(sorted((*highest, *self.part("lone")), key=lambda die: -die.face))


class Aspect(Record, frozen=True):
    """A card of the Dossier, which adds dice to a Skill Test."""

    number: int
    """Its place in the Dossier, from 1."""
    seat: SeatId
    rating: int
    text: str
    skill: Skill | None = None
    """The one kind of skill that it suits, or None for all."""

    def suits(self, skill: Skill) -> bool:
        return self.skill in (None, skill)

    def dice(self, seat: SeatId) -> int:
        """What it adds to this Agent's test, in a skill that it suits."""
        return self.rating + (self.skill is not None and seat == self.seat)


class Share(Record, frozen=True):
    giver: SeatId
    taker: SeatId
    chips: int
    terms: str = ""


class ScenarioState(Record, frozen=True):
    """The Scenario on the table."""

    index: int
    entrants: tuple[Entrant, ...]
    first: SeatId = NOBODY
    turn: SeatId = NOBODY
    """Who took the latest turn."""
    dossier: tuple[Aspect, ...] = ()
    offers: tuple[Share, ...] = ()
    promises: tuple[Share, ...] = ()
    """Accepted offers, oldest first."""
    over: bool = False
    declined: tuple[Share, ...] = ()
    """Offers turned down and not made again, each with the chips that its taker asked for instead, or 0."""

    def find_entrant(self, seat: SeatId) -> Entrant | None:
        return next((each for each in self.entrants if each.seat == seat), None)

    def entrant(self, seat: SeatId) -> Entrant:
        return required(self.find_entrant(seat), f"seat {seat} is not in this Scenario")

    def aspect(self, number: int) -> Aspect | None:
        return self.dossier[number - 1] if 1 <= number <= len(self.dossier) else None

    def fresh_aspects(self, seat: SeatId, skill: Skill | None = None) -> tuple[Aspect, ...]:
        """Those that this Agent has yet to exploit, best first; with `skill`, those that suit it."""
        spent = self.entrant(seat).exploited
        fresh = (
            aspect
            for aspect in self.dossier
            if aspect.number not in spent and (not skill or aspect.suits(skill))
        )
        return tuple(sorted(fresh, key=lambda aspect: -aspect.dice(seat)))


class DisconnectRules(Record, frozen=True):
    """The Agents, the Mission and the Scenario being played."""

    agent_states: tuple[AgentState, ...] = ()
    game_master: SeatId = NOBODY
    mission: Mission | None = None
    target: int = USUAL_TARGET
    underway: bool = False
    """From the end of the briefing until the Mission is won."""
    missions: int = 0
    """How many have begun at this table."""
    scenarios: int = 0
    """How many have begun in this Mission."""
    played: tuple[int, ...] = ()
    """The Scenarios that cannot be picked until all have been."""
    play: ScenarioState | None = None
    winner: SeatId = NOBODY
    """Of the last Scenario."""
    sharers: tuple[SeatId, ...] = ()
    champion: SeatId = NOBODY
    """The winner of the Mission, until the next is called."""

    def find_agent_state(self, seat: SeatId) -> AgentState | None:
        return next((each for each in self.agent_states if each.seat == seat), None)

    def name_of(self, seat: SeatId) -> str:
        """A seat goes by its Agent's name, which is the one that the story's lines use."""
        found = self.find_agent_state(seat)
        return found.agent.name if found else ""

    def agent_state(self, seat: SeatId) -> AgentState:
        return required(self.find_agent_state(seat), f"seat {seat} has no Agent")


DisconnectTable = Table[DisconnectRules, Frame]


def experience_of(seat: SeatId) -> str:
    return pile(EXPERIENCE, seat)


def rating(agent: Agent, skill: Skill) -> int:
    return {"social": agent.social, "physical": agent.physical, "mental": agent.mental}[skill]


def best_skill(agent: Agent) -> Skill:
    return max(SKILLS, key=lambda skill: rating(agent, skill))


def scores(table: DisconnectTable, seat: SeatId) -> dict[str, int]:
    state = table.rules.find_agent_state(seat)
    if state is None:
        return {}
    return {"pegs": state.pegs, "target": table.rules.target, **{s: rating(state.agent, s) for s in SKILLS}}


def play_of(table: DisconnectTable) -> ScenarioState:
    return required(table.rules.play, "no Scenario is being played")


def with_play(table: DisconnectTable, **changes: Any) -> DisconnectTable:
    return table.with_rules(play=replace(play_of(table), **changes))


def with_entrant(table: DisconnectTable, seat: SeatId, **changes: Any) -> DisconnectTable:
    entrants = (replace(each, **changes) if each.seat == seat else each for each in play_of(table).entrants)
    return with_play(table, entrants=tuple(entrants))


def with_agent_state(table: DisconnectTable, seat: SeatId, **changes: Any) -> DisconnectTable:
    agent_states = (
        replace(each, **changes) if each.seat == seat else each for each in table.rules.agent_states
    )
    return table.with_rules(agent_states=tuple(agent_states))
