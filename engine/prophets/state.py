"""The state of a Dark Prophets game apart from the procedures in progress, and its accessors."""

from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from engine.chips import pile
from engine.prophets.questions import Question
from engine.prophets.sheet import Prophet, World
from engine.records import NOBODY, Frame, Record, Refusal, SeatId, required
from engine.state import Table

STAKES = "stakes"
ChipKind = Literal["plot", "rewards"]
CHIP_KINDS: tuple[ChipKind, ...] = ("plot", "rewards")
RolledTrait = Literal["wrath", "career"]
ROLLED_TRAITS: tuple[RolledTrait, ...] = ("wrath", "career")
Trait = Literal["wrath", "career", "prophecy"]
TRAITS: tuple[Trait, ...] = ("wrath", "career", "prophecy")


class Score(Record, frozen=True):
    """A trait's current and maximum values."""

    current: int
    maximum: int

    @property
    def lacking(self) -> int:
        return self.maximum - self.current


class ProphetState(Record, frozen=True):
    """A Prophet at this table, as play has changed it."""

    number: int
    seat: SeatId
    sheet: Prophet
    wrath: Score
    career: Score
    prophecy: Score
    status: Literal["next", "playing", "resting", "retired"] = "next"
    ascended: bool = False
    intervened: bool = False
    """Whether it has had this game session's Divine Intervention."""
    savings: int = 0
    """Its Rewards while it rests, which the bank holds for it."""
    may_refresh: int = 0
    content_with: tuple[int, int] | None = None
    """The Plot and Rewards with which its player last ended a refresh."""

    def score(self, trait: Trait) -> Score:
        return {"wrath": self.wrath, "career": self.career, "prophecy": self.prophecy}[trait]

    def dice(self, trait: RolledTrait) -> int:
        return max(self.score(trait).current, 1)

    @property
    def best_trait(self) -> RolledTrait:
        return max(ROLLED_TRAITS, key=self.dice)


class Fact(Record, frozen=True):
    """A fact that can still be objected to."""

    number: int
    seat: SeatId
    text: str
    last_chapter: int


class Chapter(Record, frozen=True):
    """A finished turn, as later suggestions remember it."""

    goal: str
    reached: bool


CardKind = Literal["person", "place", "thing", "fact", "flock"]


class StoryCard(Record, frozen=True):
    """Something that the story remembers. Cards and facts are numbered together, and a fact has no name."""

    number: int
    kind: CardKind
    name: str
    text: str
    seat: SeatId
    plays: int = 0
    """How many plans and twists it has been in."""
    chapter: int = 0
    """The latest in which it was written or played."""
    bought: bool = False
    """With screen time, so that only its author may correct it."""
    earlier: tuple[str, str] | None = None
    """Its name and text before the last correction, which come back if that is voted down."""


class Pitch(Record, frozen=True):
    """A twist that a bystander offers to the Antagonist."""

    seat: SeatId
    chapter: int
    text: str


class ProphetsRules(Record, frozen=True):
    world: World | None = None
    characters: tuple[ProphetState, ...] = ()
    characters_made: int = 0
    facts: tuple[Fact, ...] = ()
    facts_stated: int = 0
    agenda: tuple[Question, ...] = ()
    """Questions that wait for their vote."""
    session: int = 0
    in_session: bool = False
    chapter: int = 0
    """How many turns have had a plan."""
    session_began: int = 0
    """What `chapter` was when this game session opened."""
    last_protagonist: SeatId = NOBODY
    idle: tuple[SeatId, ...] = ()
    """Who has passed, or could not be opposed, since the last turn that could be."""
    break_agreed: bool = False
    finish_agreed: bool = False
    finish_declined: bool = False
    """Whether the table has voted in this game session, or its break, to go on."""
    cards: tuple[StoryCard, ...] = ()
    pitches: tuple[Pitch, ...] = ()
    had_turn: tuple[SeatId, ...] = ()
    """Who has been the Protagonist in this game session."""
    finale_told: bool = False
    """Whether this game session, as the last act, has led to its finale."""
    break_offered: bool = False
    past: tuple[Chapter, ...] = ()
    """The latest chapters, oldest first."""


class ProphetsFrame(Frame, frozen=True):
    """Base of every Dark Prophets procedure's frame."""

    calm: ClassVar[bool] = False
    """Whether a vote may interrupt it: no chips are promised and no dice are owed."""


ProphetsTable = Table[ProphetsRules, Any]


def find_prophet(table: ProphetsTable, seat: SeatId) -> ProphetState | None:
    return next((c for c in table.rules.characters if c.seat == seat and c.status == "playing"), None)


def prophet(table: ProphetsTable, seat: SeatId) -> ProphetState:
    return required(find_prophet(table, seat), f"seat {seat} has no Prophet in play")


def with_character(table: ProphetsTable, number: int, **changes: Any) -> ProphetsTable:
    characters = (replace(c, **changes) if c.number == number else c for c in table.rules.characters)
    return table.with_rules(characters=tuple(characters))


def with_prophet(table: ProphetsTable, seat: SeatId, **changes: Any) -> ProphetsTable:
    return with_character(table, prophet(table, seat).number, **changes)


def with_score(table: ProphetsTable, seat: SeatId, trait: Trait, **changes: int) -> ProphetsTable:
    return with_prophet(table, seat, **{trait: replace(prophet(table, seat).score(trait), **changes)})


def players(table: ProphetsTable) -> tuple[SeatId, ...]:
    """The seats with a Prophet in play, away or not, in turn order."""
    cast = {c.seat for c in table.rules.characters if c.status == "playing"}
    return tuple(seat for seat in table.playing if seat in cast)


def present_players(table: ProphetsTable) -> tuple[SeatId, ...]:
    return tuple(seat for seat in players(table) if table.seat(seat).present)


def is_absent(table: ProphetsTable, seat: SeatId) -> bool:
    return not table.seat(seat).present


def player_problem(table: ProphetsTable, seat: SeatId) -> Refusal | None:
    return None if seat in players(table) else "You can do that once your Prophet is in the story."


def plot_pile(seat: SeatId) -> str:
    return pile("plot", seat)


def rewards_pile(seat: SeatId) -> str:
    return pile("rewards", seat)


def plot(table: ProphetsTable, seat: SeatId) -> int:
    return table.count(plot_pile(seat))


def rewards(table: ProphetsTable, seat: SeatId) -> int:
    return table.count(rewards_pile(seat))


def chips(table: ProphetsTable, seat: SeatId) -> int:
    return plot(table, seat) + rewards(table, seat)


def scores(table: ProphetsTable, seat: SeatId) -> dict[str, int]:
    """Each trait's current score, and its maximum under a key such as `wrath_maximum`."""
    character = find_prophet(table, seat)
    traits = {trait: character.score(trait) for trait in TRAITS} if character else {}
    current: dict[str, int] = {trait: score.current for trait, score in traits.items()}
    return current | {f"{trait}_maximum": score.maximum for trait, score in traits.items()}
