"""Ready worlds and Prophets, and lines that fit the story, for bots and as suggestions to players."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, Self

import msgspec

from engine.lines import DeckData, Lines, deal, fill, recognise
from engine.prophets.sheet import Prophet, World, same_god
from engine.prophets.state import RolledTrait
from engine.prophets.turn import Outcome


@dataclass(frozen=True)
class ProphetsScene:
    """The story at this moment. `used` holds the lines already told, oldest first."""

    world: World | None
    hero: Prophet
    rival: Prophet | None = None
    goal: str = ""
    twist: str = ""
    used: Sequence[str] = ()


class SuggestedPlan(NamedTuple):
    goal: str
    steps: Lines


class SuggestedAnswer(NamedTuple):
    text: str
    trait: RolledTrait


class _PlanCard(DeckData, frozen=True):
    goal: str
    steps: Lines
    reached: str
    cost: str
    failed: str


class _TwistCard(DeckData, frozen=True):
    text: str
    foe: str
    trait: RolledTrait
    answer: str
    gain: str
    setback: str


class _Suit(DeckData, frozen=True, kw_only=True):
    """The lines that belong to one world, to one God, or to all."""

    plans: tuple[_PlanCard, ...] = ()
    twists: tuple[_TwistCard, ...] = ()
    facts: Lines = ()
    wrath_answers: Lines = ()
    career_answers: Lines = ()
    gains: Lines = ()
    setbacks: Lines = ()
    epilogues: Lines = ()
    places: Lines = ()
    things: Lines = ()
    people: Lines = ()


class _WorldSuit(_Suit, frozen=True):
    title: str
    setting: str
    theme: str


class _ProphetSuit(_Suit, frozen=True):
    """A ready Prophet, and the lines that belong to its God and Career."""

    name: str
    god: str
    commandments: Lines
    career: str
    situation: str
    traits: tuple[int, int, int]

    def sheet(self) -> Prophet:
        return Prophet(self.name, self.god, self.commandments, self.career, self.situation, *self.traits)


class _CommonSuit(_Suit, frozen=True):
    results: dict[Outcome, Lines]
    motions: Lines
    bot_names: Lines


class _Content(DeckData, frozen=True):
    common: _CommonSuit
    worlds: tuple[_WorldSuit, ...]
    prophets: tuple[_ProphetSuit, ...]


_BLANK = _Suit()


class ProphetsDeck:
    """Each method gives up to `count` suggestions, the most fitting first, and always at least one."""

    def __init__(self, content: _Content) -> None:
        self._common = content.common
        self._worlds = content.worlds
        self._prophets = content.prophets
        suits = (content.common, *content.worlds, *content.prophets)
        self._plans = [card for suit in suits for card in suit.plans]
        self._twists = [card for suit in suits for card in suit.twists]
        self.worlds = tuple(World(suit.title, suit.setting, suit.theme) for suit in content.worlds)
        self.prophets = tuple(suit.sheet() for suit in content.prophets)

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        return cls(msgspec.convert(data, _Content))

    def free_prophets(self, taken_gods: Sequence[str]) -> list[Prophet]:
        return [p for p in self.prophets if not any(same_god(p.god, god) for god in taken_gods)]

    def plans(self, rng: Random, scene: ProphetsScene, count: int = 3) -> list[SuggestedPlan]:
        piles = [self._god(scene.hero).plans + self._world(scene).plans, self._common.plans]
        plans = []
        for card in deal(rng, piles, scene.used, count, lambda card: card.goal):
            slots = self._slots(scene, rng.getrandbits(32))
            plans.append(
                SuggestedPlan(fill(card.goal, slots), tuple(fill(step, slots) for step in card.steps))
            )
        return plans

    def twists(self, rng: Random, scene: ProphetsScene, count: int = 3) -> list[str]:
        """Complications from the Flock of `scene.rival`, or from the world."""
        fitting = self._god(scene.rival).twists + self._world(scene).twists
        borrowed = [card for suit in self._prophets for card in suit.twists if card not in fitting]
        piles = [fitting, self._common.twists, borrowed]
        cards = deal(rng, piles, scene.used, count, lambda card: card.text)
        slots = self._turn_slots(scene)
        return [fill(card.text, slots) for card in cards]

    def twist_trait(self, twist: str) -> RolledTrait | None:
        """The trait that suits one of the deck's twists."""
        card = self._twist(twist)
        return card.trait if card else None

    def answers(
        self, rng: Random, scene: ProphetsScene, count: int = 3, trait: RolledTrait | None = None
    ) -> list[SuggestedAnswer]:
        """Ways around `scene.twist`; with `trait`, only those that call on it."""
        card = self._twist(scene.twist)
        # A twist's own answer is told as quick thinking, which either trait can claim.
        fitting = [SuggestedAnswer(card.answer, trait or card.trait)] if card else []
        own = _answers(self._god(scene.hero).wrath_answers, self._career(scene.hero).career_answers, trait)
        common = _answers(self._common.wrath_answers, self._common.career_answers, trait)
        slots = self._turn_slots(scene)
        dealt = deal(rng, [fitting, own, common], scene.used, count, lambda answer: answer.text)
        return [SuggestedAnswer(fill(answer.text, slots), answer.trait) for answer in dealt]

    def narrations(self, rng: Random, scene: ProphetsScene, protagonist: bool, count: int = 3) -> list[str]:
        """A round that went the Protagonist's way, or the Antagonist's. None of them ends the story."""
        card, world = self._twist(scene.twist), self._world(scene)
        if protagonist:
            piles = [[card.gain] if card else [], world.gains + self._common.gains]
        else:
            piles = [[card.setback] if card else [], world.setbacks + self._common.setbacks]
        return self._tell(rng, scene, piles, count)

    def results(self, rng: Random, scene: ProphetsScene, outcome: Outcome, count: int = 3) -> list[str]:
        card, _ = self._plan(scene.goal)
        own = [{"reached": card.reached, "cost": card.cost, "failed": card.failed}[outcome]] if card else []
        return self._tell(rng, scene, [own, self._common.results[outcome]], count)

    def facts(self, rng: Random, scene: ProphetsScene, count: int = 3) -> list[str]:
        return self._tell(rng, scene, [self._world(scene).facts, self._common.facts], count)

    def epilogues(self, rng: Random, scene: ProphetsScene, count: int = 3) -> list[str]:
        return self._tell(rng, scene, [self._god(scene.hero).epilogues, self._common.epilogues], count)

    def motions(self, rng: Random, count: int = 3) -> list[str]:
        return deal(rng, [self._common.motions], (), count)

    def _tell(
        self, rng: Random, scene: ProphetsScene, piles: Sequence[Sequence[str]], count: int
    ) -> list[str]:
        slots = self._turn_slots(scene)
        return [fill(line, slots) for line in deal(rng, piles, scene.used, count)]

    def _turn_slots(self, scene: ProphetsScene) -> dict[str, str]:
        """Drawn from the goal, so that a whole turn happens in one place."""
        _, named = self._plan(scene.goal)
        return self._slots(scene, zlib.crc32(scene.goal.encode(errors="replace"))) | named

    def _slots(self, scene: ProphetsScene, seed: int) -> dict[str, str]:
        rng, world, twist = Random(seed), self._world(scene), self._twist(scene.twist)
        return {
            "hero": scene.hero.name,
            "god": scene.hero.god,
            "career": scene.hero.career,
            "commandment": rng.choice(scene.hero.commandments or ("Carry on",)).rstrip("."),
            "rival": scene.rival.name if scene.rival else "an old rival",
            "foe": twist.foe if twist else "the opposition",
            "place": rng.choice(world.places or self._common.places),
            "thing": rng.choice(world.things or self._common.things),
            "person": rng.choice(world.people or self._common.people),
        }

    def _world(self, scene: ProphetsScene) -> _Suit:
        return next(
            (suit for suit in self._worlds if scene.world and suit.title == scene.world.title), _BLANK
        )

    def _god(self, prophet: Prophet | None) -> _Suit:
        god = prophet.god.strip().casefold() if prophet else ""
        return next((suit for suit in self._prophets if suit.god.casefold() == god), _BLANK)

    def _career(self, prophet: Prophet) -> _Suit:
        career = prophet.career.strip().casefold()
        return next((suit for suit in self._prophets if suit.career.casefold() == career), _BLANK)

    def _plan(self, goal: str) -> tuple[_PlanCard | None, dict[str, str]]:
        for card in self._plans if goal else ():
            if (named := recognise(card.goal, goal)) is not None:
                return card, named
        return None, {}

    def _twist(self, text: str) -> _TwistCard | None:
        return next((card for card in self._twists if text and recognise(card.text, text) is not None), None)


def _answers(wrath: Lines, career: Lines, only: RolledTrait | None) -> list[SuggestedAnswer]:
    answers = [SuggestedAnswer(line, "wrath") for line in wrath] + [
        SuggestedAnswer(line, "career") for line in career
    ]
    return [answer for answer in answers if only in (None, answer.trait)]
