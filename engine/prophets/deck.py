"""Ready worlds and Prophets, and lines that fit the story, for bots and as suggestions to players."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from random import Random
from typing import Any, NamedTuple, Self, TypeVar

import msgspec

from engine.lines import Lines, deal, fill, recognise, slots_of
from engine.prophets.deck_data import (
    GeneralSuit,
    PlanLines,
    ProphetsContent,
    ProphetSuit,
    Suit,
    TwistLines,
    WorldSuit,
)
from engine.prophets.lore import Lore
from engine.prophets.sheet import COMMANDMENTS, Prophet, World, same_god
from engine.prophets.state import RolledTrait
from engine.prophets.turn import Outcome

T = TypeVar("T")
_BLANK = Suit()
ANY_HERO = "the Protagonist"
"""In a Flock card, whoever it will be played on."""
_CALLBACKS = 4
"""How many lines about the table's own past are shuffled in with the most fitting ones."""


@dataclass(frozen=True)
class ProphetsScene:
    """The story at this moment. `used` holds the lines already told, oldest first."""

    world: World | None
    hero: Prophet
    rival: Prophet | None = None
    goal: str = ""
    twist: str = ""
    used: Sequence[str] = ()
    lore: Lore = field(default_factory=Lore)
    foe: str = ""
    """The name on the card that was played as the twist."""


class SuggestedPlan(NamedTuple):
    goal: str
    steps: Lines


class SuggestedAnswer(NamedTuple):
    text: str
    trait: RolledTrait


class ProphetsDeck:
    """Each method gives up to `count` suggestions, the most fitting first, and always at least one.

    The light-hearted lines are kept to the ready worlds that they were written for.
    """

    def __init__(self, content: ProphetsContent, grown_up: bool) -> None:
        self._content = content
        suits = (content.common, content.plain, content.remembering, *content.worlds, *content.prophets)
        self._plans = [card for suit in suits for card in suit.plans]
        self._twists = [card for suit in suits for card in suit.twists]
        self._offered = [suit for suit in content.prophets if grown_up or not suit.grown_up]
        self.worlds = tuple(suit.sheet() for suit in content.worlds if grown_up or not suit.grown_up)
        self.prophets = tuple(self.prophets_for(None))

    @classmethod
    def load(cls, data: Mapping[str, Any], grown_up: bool = False) -> Self:
        """`grown_up` says whether to offer those worlds and Prophets. Their lines are always there."""
        return cls(msgspec.convert(data, ProphetsContent), grown_up)

    def ready_world(self, world: World | None) -> WorldSuit | None:
        return next((suit for suit in self._content.worlds if world and suit.title == world.title), None)

    def nearest_god(self, god: str) -> ProphetSuit | None:
        """The ready Prophet whose God is named in a typed one, such as "Love", "god of money" or "Honour"."""
        words = re.findall(r"\w+", god.casefold())
        return next((s for word in words for s in self._offered if word in (s.god.casefold(), *s.also)), None)

    def prophets_for(self, world: World | None) -> list[Prophet]:
        """The grown-up ones come first in a grown-up world, and otherwise last."""
        grown_up = (self.ready_world(world) or _BLANK).grown_up
        return [suit.sheet() for suit in sorted(self._offered, key=lambda suit: suit.grown_up != grown_up)]

    def free_prophets(self, taken_gods: Sequence[str]) -> list[Prophet]:
        return [p for p in self.prophets if not any(same_god(p.god, god) for god in taken_gods)]

    def fitting_prophets(self, rng: Random, world: World | None, taken: Sequence[Prophet]) -> list[Prophet]:
        """Prophets in a world's own tone. Only a grown-up world is given a grown-up one."""
        ready, gods = self.ready_world(world), [each.god for each in taken]
        free = [s for s in self._content.prophets if not any(same_god(s.god, god) for god in gods)]
        if fitting := [suit.sheet() for suit in free if ready and suit.grown_up == ready.grown_up]:
            return fitting
        return [self.invent(rng, suit.god, taken) for suit in free if not suit.grown_up]

    def invent(self, rng: Random, god: str, others: Sequence[Prophet] = ()) -> Prophet:
        """A Prophet of any God, with a name and Career that the others do not have."""
        parts, near = self._content.invented, self.nearest_god(god)
        used = [text for each in others for text in (each.name, each.career, each.situation)]
        name, career, situation = (
            fill(deal(rng, [lines], used, 1)[0], {"god": god})
            for lines in (parts.names, parts.careers, parts.situations)
        )
        tenets = tuple(fill(line, {"god": god}) for line in rng.sample(parts.commandments, COMMANDMENTS))
        traits = (near or rng.choice(self._offered)).traits
        return Prophet(name, god, near.commandments if near else tenets, career, situation, *traits)

    def plans(self, rng: Random, scene: ProphetsScene, count: int = 3) -> list[SuggestedPlan]:
        own = self._god(scene, scene.hero).plans + self._world(scene).plans
        piles = self._piles(rng, scene, own, lambda suit: suit.plans, lambda card: card.goal)
        plans = []
        for card in deal(rng, piles, scene.used, count, lambda card: card.goal):
            slots = self._slots(scene, rng.getrandbits(32))
            plans.append(
                SuggestedPlan(fill(card.goal, slots), tuple(fill(step, slots) for step in card.steps))
            )
        return plans

    def twists(self, rng: Random, scene: ProphetsScene, count: int = 3) -> list[str]:
        """Complications from the Flock of `scene.rival`, from the world, or from the story so far."""
        own = self._god(scene, scene.rival).twists + self._world(scene).twists
        piles = self._piles(rng, scene, own, lambda suit: suit.twists, lambda card: card.text)
        slots = self._turn_slots(scene)
        return [
            fill(card.text, slots) for card in deal(rng, piles, scene.used, count, lambda card: card.text)
        ]

    def flock(self, scene: ProphetsScene, count: int = 2) -> list[tuple[str, str]]:
        """Names and twists to start the Flock of `scene.rival`, which suit whoever they are played on."""
        slots = self._slots(scene, 0) | {"hero": ANY_HERO}
        twists = self._god(scene, scene.rival).twists
        fit = (card for card in twists if slots_of(card.text) <= {"rival", "place", "hero"})
        return [(card.foe, fill(card.text, slots)) for card in fit][:count]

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
        own = _answers(self._god(scene, scene.hero), self._career(scene), trait)
        general = [_answers(suit, suit, trait) for suit in self._general(scene)]
        slots = self._turn_slots(scene)
        dealt = deal(rng, [fitting, own, *general], scene.used, count, lambda answer: answer.text)
        return [SuggestedAnswer(fill(answer.text, slots), answer.trait) for answer in dealt]

    def narrations(self, rng: Random, scene: ProphetsScene, protagonist: bool, count: int = 3) -> list[str]:
        """A round that went the Protagonist's way, or the Antagonist's. None of them ends the story."""
        card, suits = self._twist(scene.twist), (self._world(scene), *self._general(scene))
        own = [card.gain if protagonist else card.setback] if card else []
        world, first, *rest = (suit.gains if protagonist else suit.setbacks for suit in suits)
        return self._tell(rng, scene, [own, world + first, *rest], count)

    def results(self, rng: Random, scene: ProphetsScene, outcome: Outcome, count: int = 3) -> list[str]:
        card, _ = self._plan(scene.goal)
        own = [{"reached": card.reached, "cost": card.cost, "failed": card.failed}[outcome]] if card else []
        return self._tell(rng, scene, [own, *(suit.results[outcome] for suit in self._general(scene))], count)

    def facts(self, rng: Random, scene: ProphetsScene, count: int = 3) -> list[str]:
        piles = self._piles(rng, scene, self._world(scene).facts, lambda suit: suit.facts, str)
        return self._tell(rng, scene, piles, count)

    def epilogues(self, rng: Random, scene: ProphetsScene, count: int = 3) -> list[str]:
        suits = (self._god(scene, scene.hero), *self._general(scene))
        return self._tell(rng, scene, [suit.epilogues for suit in suits], count)

    def motions(self, rng: Random, count: int = 3) -> list[str]:
        return deal(rng, [self._content.common.motions], (), count)

    def _piles(
        self,
        rng: Random,
        scene: ProphetsScene,
        own: tuple[T, ...],
        cards_of: Callable[[Suit], tuple[T, ...]],
        line_of: Callable[[T], str],
    ) -> list[Sequence[T]]:
        """The cards to deal from, best first. Those that name something of the table's own come early."""
        slots, lore = self._slots(scene, 0).keys(), scene.lore
        callbacks = [card for card in cards_of(self._content.remembering) if slots_of(line_of(card)) <= slots]
        named = {"person": lore.people, "place": lore.places, "thing": lore.things}
        general = [cards_of(suit) for suit in self._general(scene)]
        homely = [card for card in general[0] if any(map(named.get, slots_of(line_of(card))))]
        best = (*own, *deal(rng, [callbacks], scene.used, _CALLBACKS, line_of), *homely)
        return [best, *([card for card in pile if card not in best] for pile in (*general, callbacks))]

    def _tell(
        self, rng: Random, scene: ProphetsScene, piles: Sequence[Sequence[str]], count: int
    ) -> list[str]:
        slots = self._turn_slots(scene)
        seeded = slots if scene.goal else self._slots(scene, rng.getrandbits(32))
        return [fill(line, seeded) for line in deal(rng, piles, scene.used, count)]

    def _turn_slots(self, scene: ProphetsScene) -> dict[str, str]:
        """Drawn from the goal, so that a whole turn happens in one place."""
        _, named = self._plan(scene.goal)
        return self._slots(scene, _hash(scene.goal)) | named

    def _slots(self, scene: ProphetsScene, seed: int) -> dict[str, str]:
        """A slot for which the table has nothing is left out."""
        hero, lore, world, twist = scene.hero, scene.lore, self._world(scene), self._twist(scene.twist)
        slots = {
            "hero": hero.name,
            "god": hero.god,
            "career": hero.career,
            "rival": scene.rival.name if scene.rival else "an old rival",
            "foe": twist.foe if twist else scene.foe or "the opposition",
            "world": scene.world.title if scene.world else "the world",
        }
        told, plain = f"{scene.goal} {scene.twist}".casefold(), self._content.plain

        def pick(own: Sequence[str], ready: Sequence[str] = (), last: Sequence[str] = ()) -> str:
            # One that the turn has named comes first. Hashing keeps the pick when cards are added meanwhile.
            spare = ready or [fill(each, slots) for each in last]
            named = [each for each in (*own, *spare) if each.casefold() in told]
            options = named or (own if own and seed % 3 else [*own, *spare])
            return min(options, key=lambda each: _hash(each, seed), default="")

        others = [name for name in lore.prophets if name not in (slots["hero"], slots["rival"])]
        picks = {
            "commandment": pick(hero.commandments or ("Carry on",)).rstrip("."),
            "place": pick(self._typed(scene, lore.places), world.places, plain.places),
            "thing": pick(lore.things, world.things, plain.things),
            "person": pick(
                [each for each in lore.people if each != hero.name], world.people or others, plain.people
            ),
            "name": pick(self._typed(scene, lore.names)),
            "fact": pick(lore.facts),
            "won": pick(lore.won),
            "lost": pick(lore.lost),
        }
        return slots | {slot: text for slot, text in picks.items() if text or slot == "commandment"}

    def _typed(self, scene: ProphetsScene, names: Lines) -> list[str]:
        """Without the capitalised words of ready worlds and Prophets, which were not written to be names."""
        world = self.ready_world(scene.world)
        texts = [suit.situation for suit in self._content.prophets if suit.name in scene.lore.prophets]
        ready = " ".join([*texts, *((world.setting, world.theme) if world else ())])
        return [name for name in names if name.removeprefix("the ") not in ready]

    def _is_cosy(self, scene: ProphetsScene) -> bool:
        ready = self.ready_world(scene.world)
        return ready is not None and not ready.grown_up

    def _general(self, scene: ProphetsScene) -> tuple[GeneralSuit, ...]:
        return (self._content.common, self._content.plain)[not self._is_cosy(scene) :]

    def _world(self, scene: ProphetsScene) -> Suit:
        return self.ready_world(scene.world) or _BLANK

    def _god(self, scene: ProphetsScene, prophet: Prophet | None) -> Suit:
        return self._suit(scene, lambda suit: prophet is not None and same_god(suit.god, prophet.god))

    def _career(self, scene: ProphetsScene) -> Suit:
        return self._suit(scene, lambda suit: suit.career.casefold() == scene.hero.career.strip().casefold())

    def _suit(self, scene: ProphetsScene, matches: Callable[[ProphetSuit], bool]) -> Suit:
        cosy = self._is_cosy(scene)
        return next(
            (suit for suit in self._content.prophets if (cosy or suit.grown_up) and matches(suit)), _BLANK
        )

    def _plan(self, goal: str) -> tuple[PlanLines | None, dict[str, str]]:
        for card in self._plans if goal else ():
            if (named := recognise(card.goal, goal)) is not None:
                return card, named
        return None, {}

    def _twist(self, text: str) -> TwistLines | None:
        return next((card for card in self._twists if text and recognise(card.text, text) is not None), None)


def _answers(god: Suit, career: Suit, only: RolledTrait | None) -> list[SuggestedAnswer]:
    answers = [SuggestedAnswer(line, "wrath") for line in god.wrath_answers]
    answers += [SuggestedAnswer(line, "career") for line in career.career_answers]
    return [answer for answer in answers if only in (None, answer.trait)]


def _hash(text: str, seed: int = 0) -> int:
    return int.from_bytes(blake2b(f"{seed}{text}".encode(errors="replace"), digest_size=4).digest())
