"""Picking a Mission, typing one, or opening one from a file."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from engine.disconnect.sheet import (
    FEWEST_SCENARIOS,
    MOST_ASPECTS,
    MOST_SCENARIOS,
    PHRASE_LIMIT,
    Mission,
    Scenario,
)
from engine.text import NAME_LIMIT, one_line
from game.library import MISSIONS, FileProblem
from game.prompts.forms.decks import disconnect_deck
from game.prompts.forms.form import Form, side_by_side
from game.prompts.nodes import Action, Button, Column, Node, Text
from game.prompts.wording import shortened

_DASH = re.compile(r"[-–—•](?!\d) ?")  # "-40 degrees" is a title.
_LONGEST_LIST = MOST_SCENARIOS * (MOST_ASPECTS + 1) * (PHRASE_LIMIT + len("\n- "))


class MissionForm(Form[Mission]):
    """A title, a briefing, and Scenarios typed one a line."""

    kind = "mission"
    pick_title = "Choose a Mission"
    write_title = "Write a Mission"
    write_label = "Write my own"
    card_width = 380
    done_label = "Play this Mission"
    shelf = MISSIONS

    def _ready_made(self) -> Sequence[Mission]:
        return disconnect_deck().missions

    def open_file(self, path: Path | str) -> None:
        """Shows the file's Mission in the editor, or says what is wrong with the file."""
        try:
            entry = MISSIONS.open(Path(path))
        except FileProblem as problem:
            self._notice = str(problem)
        else:
            self._load(entry.item)
            self._turn_page(True)
            self._notice = str(entry.note or "")

    def draft(self) -> Mission:
        return Mission(self._text("title"), self._text("briefing"), _read(self._text("scenarios")))

    def _load(self, item: Mission | None) -> None:
        mission = item or Mission("", "", ())
        self._write(title=mission.title, briefing=mission.briefing, scenarios=_written(mission.scenarios))

    def _card(self, item: Mission, pick: Action) -> Button:
        return Button(
            item.title,
            pick,
            detail=shortened(item.briefing, 160),
            hint=" · ".join(each.title for each in item.scenarios),
            align="left",
        )

    def _choices(self) -> Node:
        tip = Text("You can also drop a Mission's TOML file on this window.", "small", "dim")
        return Column([super()._choices(), tip if self.library else None])

    def _fields(self) -> Node:
        count = len(self.draft().scenarios)
        label = f"Scenarios, one a line: {count} ({FEWEST_SCENARIOS} to {MOST_SCENARIOS})"
        about = [
            self._field("title", "Title", "What is the job called?", limit=NAME_LIMIT),
            self._field("briefing", "Briefing", "What is everyone after? Or say it aloud.", lines=6),
        ]
        scenarios = [
            self._field("scenarios", label, "A place, a person or a doing", lines=10, limit=_LONGEST_LIST),
            Text("To suggest an Aspect, add a line that starts with a dash.", "small", "dim"),
        ]
        return side_by_side(Column(about), Column(scenarios, gap=4), minimum=320)

    def _suggest_rest(self) -> None:
        model, own = self.random.choice(self._ready), self.draft().scenarios
        if not self._text("title"):
            self._write_blanks(title=model.title, briefing=model.briefing)
        spare = [scenario for scenario in model.scenarios if scenario.title not in {s.title for s in own}]
        self._write(scenarios=_written([*own, *spare[: max(0, FEWEST_SCENARIOS - len(own))]]))


def _read(text: str) -> tuple[Scenario, ...]:
    scenarios: list[Scenario] = []
    for line in filter(None, map(one_line, text.splitlines())):
        dash = _DASH.match(line)
        if dash is None or not scenarios:
            scenarios.append(Scenario(line))
        elif aspect := line[dash.end() :]:
            scenarios[-1] = Scenario(scenarios[-1].title, (*scenarios[-1].aspects, aspect))
    return tuple(scenarios)


def _written(scenarios: Iterable[Scenario]) -> str:
    lines = (line for each in scenarios for line in (each.title, *(f"- {aspect}" for aspect in each.aspects)))
    return "\n".join(map(one_line, lines))
