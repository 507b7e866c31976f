"""Ready Missions and Agents, and lines that fit the Scenario, for bots and as suggestions to players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Self

import msgspec

from engine.disconnect.sheet import Agent, Mission, Scenario
from engine.disconnect.state import Skill
from engine.lines import DeckData, Lines, deal, fill


@dataclass(frozen=True)
class DisconnectScene:
    """The story at this moment. `used` holds the lines already told, oldest first."""

    mission: Mission | None
    scenario: Scenario | None
    agent: Agent
    rival: Agent | None = None
    aspect: str = ""
    used: Sequence[str] = ()


class _ScenarioCard(DeckData, frozen=True):
    title: str
    aspects: Lines
    ending: str


class _MissionCard(DeckData, frozen=True):
    """A ready Mission, with an ending for it and for each Scenario."""

    title: str
    briefing: str
    ending: str
    scenarios: tuple[_ScenarioCard, ...]

    def sheet(self) -> Mission:
        return Mission(self.title, self.briefing, tuple(Scenario(s.title, s.aspects) for s in self.scenarios))


class _AgentCard(DeckData, frozen=True):
    name: str
    corporation: str
    ratings: tuple[int, int, int]


class _Common(DeckData, frozen=True):
    bot_names: Lines
    aspects: Lines
    arrivals: Lines
    solitary: dict[Skill, Lines]
    opposed: dict[Skill, Lines]
    exploits: dict[Skill, Lines]
    scenario_endings: Lines
    mission_endings: Lines
    terms: Lines


class _Content(DeckData, frozen=True):
    common: _Common
    agents: tuple[_AgentCard, ...]
    missions: tuple[_MissionCard, ...]


class DisconnectDeck:
    """Each method gives up to `count` suggestions, the most fitting first, and always at least one."""

    def __init__(self, content: _Content) -> None:
        self._common = content.common
        self._missions = content.missions
        self.missions = tuple(card.sheet() for card in content.missions)
        self.agents = tuple(Agent(card.name, card.corporation, *card.ratings) for card in content.agents)

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        return cls(msgspec.convert(data, _Content))

    def aspects(self, rng: Random, scene: DisconnectScene, count: int = 3) -> list[str]:
        # A Scenario's own Aspects may be a player's text, so they are never filled in.
        own = scene.scenario.aspects if scene.scenario else ()
        return deal(rng, [own, self._common.aspects], scene.used, count)

    def arrivals(self, rng: Random, scene: DisconnectScene, count: int = 3) -> list[str]:
        return _tell(rng, scene, [self._common.arrivals], count)

    def solitary(self, rng: Random, scene: DisconnectScene, skill: Skill, count: int = 3) -> list[str]:
        """An attempt, told before the dice decide it."""
        exploits = self._common.exploits[skill] if scene.aspect else ()
        return _tell(rng, scene, [exploits, self._common.solitary[skill]], count)

    def opposed(self, rng: Random, scene: DisconnectScene, skill: Skill, count: int = 3) -> list[str]:
        """An attempt on `scene.rival`, told before the dice decide it."""
        return _tell(rng, scene, [self._common.opposed[skill]], count)

    def scenario_endings(self, rng: Random, scene: DisconnectScene, count: int = 3) -> list[str]:
        title = scene.scenario.title if scene.scenario else ""
        own = [card.ending for mission in self._missions for card in mission.scenarios if card.title == title]
        return _tell(rng, scene, [own, self._common.scenario_endings], count)

    def mission_endings(self, rng: Random, scene: DisconnectScene, count: int = 3) -> list[str]:
        own = [card.ending for card in self._missions if scene.mission and card.title == scene.mission.title]
        return _tell(rng, scene, [own, self._common.mission_endings], count)

    def terms(self, rng: Random, scene: DisconnectScene, count: int = 3) -> list[str]:
        """What an Agent asks in return for a promised share."""
        return _tell(rng, scene, [self._common.terms], count)


def _tell(rng: Random, scene: DisconnectScene, piles: Sequence[Sequence[str]], count: int) -> list[str]:
    slots = {
        "agent": scene.agent.name,
        "corporation": scene.agent.corporation,
        "rival": scene.rival.name if scene.rival else "the competition",
        "aspect": scene.aspect.rstrip("."),
    }
    return [fill(line, slots) for line in deal(rng, piles, scene.used, count)]
