"""What players bring to the table: a world and a starting Prophet."""

from engine.records import Record, Refusal
from engine.sheet import first_problem, folded, name_problem, text_problem

TRAIT_POINTS = 8
LOWEST_TRAIT = 1
HIGHEST_TRAIT = 5
COMMANDMENTS = 3


class World(Record, frozen=True):
    title: str
    setting: str = ""
    theme: str = ""

    def problem(self) -> Refusal | None:
        return first_problem(
            name_problem("The world's title", self.title),
            text_problem("The setting", self.setting, needed=False),
            text_problem("The theme", self.theme, needed=False),
        )


class Prophet(Record, frozen=True):
    """A starting character. `career` is the job, and `career_score` its trait."""

    name: str
    god: str
    commandments: tuple[str, ...]
    career: str
    situation: str
    wrath: int
    career_score: int
    prophecy: int

    def problem(self) -> Refusal | None:
        return first_problem(
            name_problem("The Prophet's name", self.name),
            name_problem("The God", self.god),
            self._commandments_problem(),
            name_problem("The Career", self.career),
            text_problem("The Situation", self.situation, needed=False),
            self._traits_problem(),
        )

    def _commandments_problem(self) -> Refusal | None:
        if len(self.commandments) != COMMANDMENTS:
            return f"A Prophet has exactly three Commandments, not {len(self.commandments)}."
        numbered = enumerate(self.commandments, 1)
        return first_problem(*(text_problem(f"Commandment {number}", text) for number, text in numbered))

    def _traits_problem(self) -> Refusal | None:
        traits = {"Wrath": self.wrath, "Career": self.career_score, "Prophecy": self.prophecy}
        for trait, score in traits.items():
            if not LOWEST_TRAIT <= score <= HIGHEST_TRAIT:
                return f"{trait} must be from {LOWEST_TRAIT} to {HIGHEST_TRAIT}, not {score}."
        spent = sum(traits.values())
        if spent != TRAIT_POINTS:
            return f"Wrath, Career and Prophecy must share exactly {TRAIT_POINTS} points, not {spent}."
        return None


def same_god(one: str, other: str) -> bool:
    return folded(one) == folded(other)
