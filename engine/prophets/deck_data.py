"""The shape of the TOML files in assets/prophets. A suit is the lines of one world, of one God, or of all."""

from engine.lines import DeckData, Lines
from engine.prophets.sheet import Prophet, World
from engine.prophets.state import RolledTrait
from engine.prophets.turn import Outcome


class PlanLines(DeckData, frozen=True):
    goal: str
    steps: Lines
    reached: str
    cost: str
    failed: str


class TwistLines(DeckData, frozen=True):
    text: str
    foe: str
    trait: RolledTrait
    answer: str
    gain: str
    setback: str


class Suit(DeckData, frozen=True, kw_only=True):
    grown_up: bool = False
    plans: tuple[PlanLines, ...] = ()
    twists: tuple[TwistLines, ...] = ()
    facts: Lines = ()
    wrath_answers: Lines = ()
    career_answers: Lines = ()
    gains: Lines = ()
    setbacks: Lines = ()
    epilogues: Lines = ()
    places: Lines = ()
    things: Lines = ()
    people: Lines = ()


class WorldSuit(Suit, frozen=True):
    """A ready world and its lines. `scene` names the picture on its card."""

    title: str
    setting: str
    theme: str
    scene: str

    def sheet(self) -> World:
        return World(self.title, self.setting, self.theme)


class ProphetSuit(Suit, frozen=True):
    """A ready Prophet, and the lines of its God and Career. `also` has other words for that God."""

    name: str
    god: str
    also: Lines
    sigil: str
    commandments: Lines
    career: str
    situation: str
    traits: tuple[int, int, int]

    def sheet(self) -> Prophet:
        return Prophet(self.name, self.god, self.commandments, self.career, self.situation, *self.traits)


class GeneralSuit(Suit, frozen=True):
    results: dict[Outcome, Lines]


class CommonSuit(GeneralSuit, frozen=True):
    motions: Lines
    bot_names: Lines


class ProphetParts(DeckData, frozen=True):
    names: Lines
    careers: Lines
    commandments: Lines
    situations: Lines


class ProphetsContent(DeckData, frozen=True):
    common: CommonSuit
    plain: GeneralSuit
    remembering: Suit
    invented: ProphetParts
    worlds: tuple[WorldSuit, ...]
    prophets: tuple[ProphetSuit, ...]
