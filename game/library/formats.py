"""The four kinds of library file. docs/library.md describes them for users."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from engine.disconnect.sheet import Agent, Mission, Scenario
from engine.prophets.sheet import Prophet
from engine.sheet import first_problem, name_problem, text_problem
from engine.text import clean
from game.library.reading import Document
from game.library.shelf import VERSION, Shelf

MOST_EXPERIENCE = 1_000_000


@dataclass(frozen=True)
class FlockEntry:
    """A prepared twist, private until played. With no God, it suits any of the player's Prophets."""

    name: str
    twist: str
    god: str = ""

    def problem(self) -> str | None:
        return first_problem(
            name_problem("The name", self.name),
            text_problem("The twist", self.twist),
            name_problem("The God", self.god) if self.god else None,
        )


@dataclass(frozen=True)
class Veteran:
    """An Agent as kept between Missions, with raised ratings and the Experience not yet spent."""

    agent: Agent
    experience: int = 0

    def problem(self) -> str | None:
        if not 0 <= self.experience <= MOST_EXPERIENCE:
            return f"Experience must be from 0 to {MOST_EXPERIENCE:,}, not {self.experience}."
        return self.agent.problem(veteran=True)


class _File(msgspec.Struct, kw_only=True):
    kind: str = ""
    version: Annotated[int, msgspec.Meta(ge=1)] = VERSION


class _Traits(msgspec.Struct):
    wrath: int
    career: int
    prophecy: int


class _ProphetFile(_File):
    name: str
    god: str
    commandments: tuple[str, ...]
    career: str
    traits: _Traits
    situation: str = ""


class _FlockFile(_File):
    name: str
    twist: str
    god: str = ""


class _AgentFile(_File):
    name: str
    corporation: str
    social: int
    physical: int
    mental: int
    experience: int = 0


class _ScenarioTable(msgspec.Struct):
    title: str
    aspects: tuple[str, ...] = ()


class _MissionFile(_File):
    title: str
    scenarios: tuple[str | _ScenarioTable, ...]
    briefing: str = ""


def _read_prophet(document: Document) -> Prophet:
    file = document.convert(_ProphetFile)
    words = _tidy(file.name), _tidy(file.god), _tidy_all(file.commandments), _tidy(file.career)
    prophet = Prophet(*words, _tidy(file.situation), *msgspec.structs.astuple(file.traits))
    _refuse(document, prophet.problem())
    return prophet


def _read_flock(document: Document) -> FlockEntry:
    file = document.convert(_FlockFile)
    entry = FlockEntry(_tidy(file.name), _tidy(file.twist), _tidy(file.god))
    _refuse(document, entry.problem())
    return entry


def _read_agent(document: Document) -> Veteran:
    file = document.convert(_AgentFile)
    agent = Agent(_tidy(file.name), _tidy(file.corporation), file.social, file.physical, file.mental)
    veteran = Veteran(agent, file.experience)
    _refuse(document, veteran.problem())
    return veteran


def _read_mission(document: Document) -> Mission:
    file = document.convert(_MissionFile)
    tables = [_ScenarioTable(entry) if isinstance(entry, str) else entry for entry in file.scenarios]
    scenarios = tuple(Scenario(_tidy(table.title), _tidy_all(table.aspects)) for table in tables)
    for index, scenario in enumerate(scenarios):
        if problem := scenario.problem():
            raise document.problem(problem, "scenarios", index)
    mission = Mission(_tidy(file.title), _tidy(file.briefing), scenarios)
    _refuse(document, mission.problem())
    return mission


# How a sheet's refusal starts, and the key that it is about. The first match counts.
_BLAME = {
    "Wrath, Career": ("traits",),
    "Career must": ("traits", "career"),
    "Wrath": ("traits", "wrath"),
    "Prophecy": ("traits", "prophecy"),
    "A Prophet has": ("commandments",),
    "Commandment": ("commandments",),
    "The Mega-Corporation": ("corporation",),
    "A Mission offers": ("scenarios",),
    "Two Scenarios": ("scenarios",),
    "The Mission's title": ("title",),
    "The Prophet's name": ("name",),
    "The Agent's name": ("name",),
}


def _refuse(document: Document, problem: str | None) -> None:
    if problem:
        subject = problem.removeprefix("The ").split()[0].rstrip(",")
        trail = next((keys for start, keys in _BLAME.items() if problem.startswith(start)), (subject,))
        raise document.problem(problem, *trail)


def _tidy(text: str) -> str:
    return clean(text.replace("\u00a0", " "))


def _tidy_all(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(_tidy, texts))


def _prophet_table(prophet: Prophet) -> dict[str, Any]:
    table = msgspec.structs.asdict(prophet)
    traits = {
        "wrath": table.pop("wrath"),
        "career": table.pop("career_score"),
        "prophecy": table.pop("prophecy"),
    }
    return table | {"traits": traits}


def _flock_table(entry: FlockEntry) -> dict[str, Any]:
    return {"name": entry.name, "god": entry.god, "twist": entry.twist}


def _agent_table(veteran: Veteran) -> dict[str, Any]:
    return msgspec.structs.asdict(veteran.agent) | {"experience": veteran.experience}


def _mission_table(mission: Mission) -> dict[str, Any]:
    scenarios = [msgspec.structs.asdict(scenario) for scenario in mission.scenarios]
    return {"title": mission.title, "briefing": mission.briefing, "scenarios": scenarios}


PROPHETS: Shelf[Prophet] = Shelf(
    "prophet", "prophets", lambda prophet: prophet.name, Prophet.problem, _read_prophet, _prophet_table
)
FLOCK: Shelf[FlockEntry] = Shelf(
    "flock", "flock", lambda entry: entry.name, FlockEntry.problem, _read_flock, _flock_table
)
AGENTS: Shelf[Veteran] = Shelf(
    "agent", "agents", lambda veteran: veteran.agent.name, Veteran.problem, _read_agent, _agent_table
)
MISSIONS: Shelf[Mission] = Shelf(
    "mission", "missions", lambda mission: mission.title, Mission.problem, _read_mission, _mission_table
)
