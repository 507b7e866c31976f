"""The library files of the story games. docs/library.md describes them for users."""

from typing import Annotated, Any, TypeVar

import msgspec

from engine.disconnect.sheet import Agent, Mission, Scenario
from engine.prophets.sheet import Prophet
from engine.sheet import Checks, Sheet, range_problem, text_problem
from engine.text import NAME_LIMIT, clean
from game.library.reading import Document
from game.library.shelf import VERSION, Shelf

MOST_EXPERIENCE = 1_000_000
_SheetT = TypeVar("_SheetT", bound=Sheet)


class FlockEntry(Sheet, frozen=True):
    """A prepared twist, private until played. With no God, it suits any of the player's Prophets."""

    name: str
    twist: str
    god: str = ""

    def checks(self) -> Checks:
        return {
            "name": text_problem("The name", self.name, NAME_LIMIT),
            "twist": text_problem("The twist", self.twist),
            "god": text_problem("The God", self.god, NAME_LIMIT, needed=False),
        }


class Veteran(Sheet, frozen=True):
    """An Agent as kept between Missions, with raised ratings and the Experience not yet spent."""

    agent: Agent
    experience: int = 0

    def checks(self) -> Checks:
        experience = range_problem("Experience", self.experience, 0, MOST_EXPERIENCE)
        return {"experience": experience, **self.agent.checks(veteran=True)}


class LibraryFile(msgspec.Struct, kw_only=True):
    """The keys that every kind of file has."""

    kind: str = ""
    version: Annotated[int, msgspec.Meta(ge=1)] = VERSION


class _Traits(msgspec.Struct):
    wrath: int
    career: int
    prophecy: int


class _ProphetFile(LibraryFile):
    name: str
    god: str
    commandments: tuple[str, ...]
    career: str
    traits: _Traits
    situation: str = ""


class _FlockFile(LibraryFile):
    name: str
    twist: str
    god: str = ""


class _AgentFile(LibraryFile):
    name: str
    corporation: str
    social: int
    physical: int
    mental: int
    experience: int = 0


class _ScenarioTable(msgspec.Struct):
    title: str
    aspects: tuple[str, ...] = ()


class _MissionFile(LibraryFile):
    title: str
    scenarios: tuple[str | _ScenarioTable, ...]
    briefing: str = ""


def _read_prophet(document: Document) -> Prophet:
    file = document.convert(_ProphetFile)
    words = _tidy(file.name), _tidy(file.god), _tidy_all(file.commandments), _tidy(file.career)
    return _checked(document, Prophet(*words, _tidy(file.situation), *msgspec.structs.astuple(file.traits)))


def _read_flock(document: Document) -> FlockEntry:
    file = document.convert(_FlockFile)
    return _checked(document, FlockEntry(_tidy(file.name), _tidy(file.twist), _tidy(file.god)))


def _read_agent(document: Document) -> Veteran:
    file = document.convert(_AgentFile)
    agent = Agent(_tidy(file.name), _tidy(file.corporation), file.social, file.physical, file.mental)
    return _checked(document, Veteran(agent, file.experience))


def _read_mission(document: Document) -> Mission:
    file = document.convert(_MissionFile)
    tables = [_ScenarioTable(entry) if isinstance(entry, str) else entry for entry in file.scenarios]
    scenarios = tuple(Scenario(_tidy(table.title), _tidy_all(table.aspects)) for table in tables)
    return _checked(document, Mission(_tidy(file.title), _tidy(file.briefing), scenarios))


def _checked(document: Document, sheet: _SheetT) -> _SheetT:
    for key, problem in sheet.checks().items():
        if problem:
            raise document.problem(problem, *(int(k) if k.isdigit() else k for k in key.split(".")))
    return sheet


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
