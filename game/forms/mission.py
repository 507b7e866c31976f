"""Picking a Mission, typing one, or opening one from a file."""

from collections.abc import Callable
from pathlib import Path

from engine.disconnect.sheet import FEWEST_SCENARIOS, MOST_SCENARIOS, Mission, Scenario
from engine.text import NAME_LIMIT, one_line
from game.forms.decks import disconnect_deck
from game.forms.form import Form, side_by_side
from game.library import MISSIONS, FileProblem
from game.widgets import Column, Node, Text, Ui


class MissionForm(Form[Mission]):
    pick_title = "Choose a Mission"
    write_title = "Write a Mission"
    write_label = "Write my own"
    card_width = 380

    def __init__(
        self,
        ui: Ui,
        on_done: Callable[[Mission], object],
        *,
        initial: Mission | None = None,
        done_label: str = "Play this Mission",
        on_cancel: Callable[[], object] | None = None,
        editing: bool = False,
        key: str = "mission",
    ) -> None:
        super().__init__(
            ui,
            on_done,
            ready=disconnect_deck().missions,
            shelf=MISSIONS,
            initial=initial,
            done_label=done_label,
            on_cancel=on_cancel,
            editing=editing,
            key=key,
        )

    def open_file(self, path: Path | str) -> None:
        """Shows the file's Mission in the editor, or says what is wrong with the file."""
        try:
            self._load(MISSIONS.read(Path(path)))
        except FileProblem as problem:
            self._notice = str(problem)
        else:
            self._turn_page(True)

    def draft(self) -> Mission:
        scenarios = self._scenarios()
        return Mission(self._text("title"), self._text("briefing"), tuple(scenarios))

    def _scenarios(self) -> list[Scenario]:
        titles = filter(None, map(one_line, self._text("scenarios").splitlines()))
        return [Scenario(title, self._aspects.get(title, ())) for title in titles]

    def _load(self, item: Mission | None) -> None:
        mission = item or Mission("", "", ())
        self._aspects: dict[str, tuple[str, ...]] = {}
        self._write(title=mission.title, briefing=mission.briefing)
        self._write_scenarios(list(mission.scenarios))

    def _write_scenarios(self, scenarios: list[Scenario]) -> None:
        # Only titles are edited here; suggested Aspects stay with the title they came with.
        self._aspects |= {one_line(scenario.title): scenario.aspects for scenario in scenarios}
        self._write(scenarios="\n".join(one_line(scenario.title) for scenario in scenarios))

    def _problem(self, item: Mission) -> str | None:
        return item.problem()

    def _card(self, item: Mission) -> tuple[str, str, str]:
        briefing = item.briefing if len(item.briefing) <= 160 else item.briefing[:159] + "…"
        return item.title, briefing, " · ".join(scenario.title for scenario in item.scenarios)

    def _choices(self) -> Node:
        tip = Text("You can also drop a Mission's TOML file on this window.", "small", "dim")
        return Column([super()._choices(), tip])

    def _fields(self) -> Node:
        count = len(self._scenarios())
        label = f"Scenarios, one a line: {count} ({FEWEST_SCENARIOS} to {MOST_SCENARIOS})"
        about = [
            self._field("title", "Title", "What is the job called?", limit=NAME_LIMIT),
            self._field("briefing", "Briefing", "What is everyone after? Or say it aloud.", lines=6),
        ]
        scenarios = self._field("scenarios", label, "A place, a person or a doing", lines=MOST_SCENARIOS)
        return side_by_side(Column(about), scenarios, minimum=320)

    def _suggest_rest(self) -> None:
        model, own = self._random.choice(self._ready), self._scenarios()
        if not self._text("title"):
            self._write_blanks(title=model.title, briefing=model.briefing)
        spare = [scenario for scenario in model.scenarios if scenario.title not in {s.title for s in own}]
        self._write_scenarios(own + spare[: max(0, FEWEST_SCENARIOS - len(own))])
