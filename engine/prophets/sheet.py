"""The sheets that players fill in, a world and a starting Prophet, with their checks."""

from typing import Literal

from engine.records import NOBODY, Record, Refusal, SeatId
from engine.sheet import Checks, Sheet, first_problem, folded, range_problem, text_problem
from engine.text import NAME_LIMIT

TRAIT_POINTS = 8
LOWEST_TRAIT = 1
HIGHEST_TRAIT = 5
COMMANDMENTS = 3


DetailKind = Literal["person", "place", "thing", "fact"]
MOST_DETAILS = 24
FACT_LIMIT = 120


class WorldDetail(Record, frozen=True):
    """Something that a player adds to a world: a name, or for a fact a sentence."""

    kind: DetailKind
    text: str
    seat: SeatId = NOBODY

    def problem(self) -> Refusal | None:
        return text_problem(f"A {self.kind}", self.text, FACT_LIMIT if self.kind == "fact" else NAME_LIMIT)


class World(Sheet, frozen=True):
    """The setting and theme of a story."""

    title: str
    setting: str = ""
    theme: str = ""
    details: tuple[WorldDetail, ...] = ()

    def checks(self) -> Checks:
        return {
            "title": text_problem("The world's title", self.title, NAME_LIMIT),
            "setting": text_problem("The setting", self.setting, needed=False),
            "theme": text_problem("The theme", self.theme, needed=False),
            "details": self._details_problem(),
        }

    def _details_problem(self) -> Refusal | None:
        if len(self.details) > MOST_DETAILS:
            return f"A world starts with at most {MOST_DETAILS} additions. Cards can add more in play."
        if len({folded(detail.text) for detail in self.details}) < len(self.details):
            return "The world has that already."
        return first_problem(detail.problem() for detail in self.details)


class Prophet(Sheet, frozen=True):
    """A starting character. `career` is the job, and `career_score` its trait."""

    name: str
    god: str
    commandments: tuple[str, ...]
    career: str
    situation: str
    wrath: int
    career_score: int
    prophecy: int

    def checks(self) -> Checks:
        traits = {"Wrath": self.wrath, "Career": self.career_score, "Prophecy": self.prophecy}
        spent = sum(traits.values())
        overspent = f"Wrath, Career and Prophecy must share exactly {TRAIT_POINTS} points, not {spent}."
        return {
            "name": text_problem("The Prophet's name", self.name, NAME_LIMIT),
            "god": text_problem("The God", self.god, NAME_LIMIT),
            "commandments": self._commandments_problem(),
            "career": text_problem("The Career", self.career, NAME_LIMIT),
            "situation": text_problem("The Situation", self.situation, needed=False),
            **{
                f"traits.{trait.lower()}": range_problem(trait, score, LOWEST_TRAIT, HIGHEST_TRAIT)
                for trait, score in traits.items()
            },
            "traits": None if spent == TRAIT_POINTS else overspent,
        }

    def _commandments_problem(self) -> Refusal | None:
        if len(self.commandments) != COMMANDMENTS:
            return f"A Prophet has exactly three Commandments, not {len(self.commandments)}."
        numbered = enumerate(self.commandments, 1)
        return first_problem((text_problem(f"Commandment {number}", text) for number, text in numbered))


def same_god(one: str, other: str) -> bool:
    return folded(one) == folded(other)
