"""What players bring to the table: Agents and Missions."""

from engine.records import Record, Refusal
from engine.sheet import first_problem, folded, name_problem, text_problem

SKILL_POINTS = 4
HIGHEST_AT_FIRST = 2
HIGHEST_RATING = 3
RAISE_COST = 5
FEWEST_SCENARIOS = 5
MOST_SCENARIOS = 10
MOST_ASPECTS = 12
PHRASE_LIMIT = 120


class Agent(Record, frozen=True):
    name: str
    corporation: str
    social: int
    physical: int
    mental: int

    def problem(self, *, veteran: bool = False) -> Refusal | None:
        """A veteran has raised ratings with Experience, so may be past the limits of a new Agent."""
        return first_problem(
            name_problem("The Agent's name", self.name),
            name_problem("The Mega-Corporation", self.corporation),
            self._ratings_problem(veteran),
        )

    def _ratings_problem(self, veteran: bool) -> Refusal | None:
        ratings = {"Social": self.social, "Physical": self.physical, "Mental": self.mental}
        highest = HIGHEST_RATING if veteran else HIGHEST_AT_FIRST
        for skill, rating in ratings.items():
            if not 0 <= rating <= highest:
                return f"{skill} must be from 0 to {highest}, not {rating}."
        spent = sum(ratings.values())
        if spent < SKILL_POINTS or (spent > SKILL_POINTS and not veteran):
            return f"Social, Physical and Mental must share {SKILL_POINTS} points, not {spent}."
        if sum(min(rating, HIGHEST_AT_FIRST) for rating in ratings.values()) < SKILL_POINTS:
            return (
                f"A {HIGHEST_RATING} comes only from Experience, on top of the first {SKILL_POINTS} points."
            )
        return None


class Scenario(Record, frozen=True):
    """A place, a person or a doing. Its Aspects are only suggestions."""

    title: str
    aspects: tuple[str, ...] = ()

    def problem(self) -> Refusal | None:
        if len(self.aspects) > MOST_ASPECTS:
            return f"A Scenario may suggest at most {MOST_ASPECTS} Aspects, not {len(self.aspects)}."
        return first_problem(
            text_problem("A Scenario's title", self.title, PHRASE_LIMIT),
            *(text_problem("An Aspect", aspect, PHRASE_LIMIT) for aspect in self.aspects),
        )


class Mission(Record, frozen=True):
    title: str
    briefing: str
    scenarios: tuple[Scenario, ...]

    def problem(self) -> Refusal | None:
        return first_problem(
            name_problem("The Mission's title", self.title),
            text_problem("The briefing", self.briefing, needed=False),
            self._list_problem(),
            *(scenario.problem() for scenario in self.scenarios),
        )

    def _list_problem(self) -> Refusal | None:
        count = len(self.scenarios)
        if not FEWEST_SCENARIOS <= count <= MOST_SCENARIOS:
            return f"A Mission offers {FEWEST_SCENARIOS} to {MOST_SCENARIOS} Scenarios, not {count}."
        if len({folded(scenario.title) for scenario in self.scenarios}) < count:
            return "Two Scenarios have the same title."
        return None
