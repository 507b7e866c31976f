"""The sheets that players fill in, Agents and Missions, with their checks."""

from engine.records import Refusal
from engine.sheet import Checks, Sheet, first_problem, folded, range_problem, text_problem
from engine.text import NAME_LIMIT

SKILL_POINTS = 4
HIGHEST_AT_FIRST = 2
HIGHEST_RATING = 3
RAISE_COST = 5
FEWEST_SCENARIOS = 5
MOST_SCENARIOS = 10
MOST_ASPECTS = 12
PHRASE_LIMIT = 120


class Agent(Sheet, frozen=True):
    """A character, with a rating in each kind of skill."""

    name: str
    corporation: str
    social: int
    physical: int
    mental: int

    def checks(self, *, veteran: bool = False) -> Checks:
        """A veteran has raised ratings with Experience, so may be past the limits of a new Agent."""
        ratings = {"social": self.social, "physical": self.physical, "mental": self.mental}
        highest = HIGHEST_RATING if veteran else HIGHEST_AT_FIRST
        checks = {
            "name": text_problem("The Agent's name", self.name, NAME_LIMIT),
            "corporation": text_problem("The Mega-Corporation", self.corporation, NAME_LIMIT),
            **{skill: range_problem(skill.title(), rating, 0, highest) for skill, rating in ratings.items()},
        }
        return (
            checks if first_problem(checks.values()) else {"social": self._points_problem(ratings, veteran)}
        )

    def problem(self, *, veteran: bool = False) -> Refusal | None:
        return first_problem(self.checks(veteran=veteran).values())

    def _points_problem(self, ratings: dict[str, int], veteran: bool) -> Refusal | None:
        spent = sum(ratings.values())
        if spent < SKILL_POINTS or (spent > SKILL_POINTS and not veteran):
            return f"Social, Physical and Mental must share {SKILL_POINTS} points, not {spent}."
        if sum(min(rating, HIGHEST_AT_FIRST) for rating in ratings.values()) < SKILL_POINTS:
            return (
                f"A {HIGHEST_RATING} comes only from Experience, on top of the first {SKILL_POINTS} points."
            )
        return None


class Scenario(Sheet, frozen=True):
    """A place, a person or a doing. Its Aspects are only suggestions."""

    title: str
    aspects: tuple[str, ...] = ()

    def checks(self) -> Checks:
        if len(self.aspects) > MOST_ASPECTS:
            return {
                "aspects": f"A Scenario may suggest at most {MOST_ASPECTS} Aspects, not {len(self.aspects)}."
            }
        return {
            "title": text_problem("A Scenario's title", self.title, PHRASE_LIMIT),
            "aspects": first_problem(text_problem("An Aspect", each, PHRASE_LIMIT) for each in self.aspects),
        }


class Mission(Sheet, frozen=True):
    """A briefing, and the Scenarios that can be picked."""

    title: str
    briefing: str
    scenarios: tuple[Scenario, ...]

    def checks(self) -> Checks:
        return {
            "title": text_problem("The Mission's title", self.title, NAME_LIMIT),
            "briefing": text_problem("The briefing", self.briefing, needed=False),
            "scenarios": self._list_problem(),
            **{f"scenarios.{index}": scenario.problem() for index, scenario in enumerate(self.scenarios)},
        }

    def _list_problem(self) -> Refusal | None:
        count = len(self.scenarios)
        if not FEWEST_SCENARIOS <= count <= MOST_SCENARIOS:
            return f"A Mission offers {FEWEST_SCENARIOS} to {MOST_SCENARIOS} Scenarios, not {count}."
        if len({folded(scenario.title) for scenario in self.scenarios}) < count:
            return "Two Scenarios have the same title."
        return None
