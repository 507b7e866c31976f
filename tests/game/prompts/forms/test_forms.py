from pathlib import Path

import pytest

from engine.disconnect.sheet import Agent, Mission, Scenario
from game.library import PROPHETS, Veteran
from game.prompts.forms import AgentForm, FlockForm, MissionForm, ProphetForm, WorldForm
from game.prompts.nodes import Space
from tests.game.driving import Showing, click, make_app, press, type_text

SAMPLES = Path(__file__).parents[3] / "saves/library"


class Sheet:
    def __init__(self, kind, text_size=100, **options):
        self.app, self.form, self.done = make_app(text_size=text_size), None, []
        self.ui = Showing(self.app, lambda: self.form.view() if self.form else Space(), (0, 0, 900, 520)).ui
        self.form = kind(self.ui, self.done.append, library=not options.get("editing"), **options)

    def click(self, *targets):
        for target in targets:
            click(self.app, self.ui, target)

    def write(self, field, text):
        self.click(field)
        type_text(self.app, text)

    def says(self, words):
        self.app.step()
        return any(words in text for text in self.ui.texts())


def test_a_ready_prophet_is_one_click_unless_the_god_is_taken():
    sheet = Sheet(ProphetForm, taken=lambda: [" ART"])
    sheet.click("Indigo Finch, of Art", "Pip Tumble, of Chaos")
    assert [prophet.god for prophet in sheet.done] == ["Chaos"]


def test_a_typed_god_that_is_taken_is_refused_with_the_reason():
    sheet = Sheet(ProphetForm, taken=lambda: ["Tea"])
    sheet.click("Make my own")
    sheet.write("prophet:god", "TEA")
    sheet.click("Suggest the rest", "Play this Prophet")
    assert sheet.says("Tea already has a Prophet")
    assert not sheet.done


@pytest.mark.parametrize("text_size", [100, 200])
@pytest.mark.parametrize("kind", [ProphetForm, WorldForm, FlockForm, AgentForm, MissionForm])
def test_typing_is_never_required(kind, text_size):
    sheet = Sheet(kind, text_size, editing=True)
    sheet.click("Save")
    assert not sheet.done
    sheet.click("Suggest the rest", "Save")
    assert [item.problem() for item in sheet.done] == [None]


def test_the_point_buy_stops_at_eight_and_shows_the_odds():
    sheet = Sheet(ProphetForm, editing=True)
    sheet.click(*["Wrath +"] * 4)
    assert sheet.form.draft().wrath == 4
    assert sheet.says("4 dice: 52% chance of a 6")


def test_a_new_prophet_is_kept_and_offered_next_time():
    sheet = Sheet(ProphetForm)
    sheet.click("Make my own")
    sheet.write("prophet:name", "Ada")
    sheet.click("Back", "Make my own", "Suggest the rest", "Play this Prophet")
    assert PROPHETS.list().items == sheet.done
    assert Sheet(ProphetForm).says("Ada, of ")


def test_a_library_that_cannot_be_written_does_not_stop_play(home):
    home.mkdir(exist_ok=True)
    (home / "library").write_text("in the way")
    sheet = Sheet(ProphetForm)
    sheet.click("Make my own", "Suggest the rest", "Play this Prophet")
    assert sheet.says("cannot be saved")
    sheet.click("Play this Prophet")
    assert len(sheet.done) == 1


def test_five_experience_raise_a_rating():
    sheet = Sheet(AgentForm, initial=Veteran(Agent("Ada", "Acme", 2, 1, 1), 7), editing=True)
    sheet.click("Buy a point for 5", "Buy a point for 5", "Save", "Social +", "Save")
    assert sheet.done == [Veteran(Agent("Ada", "Acme", 3, 1, 1), 2)]


def test_a_mission_can_be_typed_a_scenario_a_line():
    sheet = Sheet(MissionForm, editing=True)
    sheet.write("mission:title", "Job")
    sheet.click("mission:scenarios")
    for title in "abcde":
        type_text(sheet.app, title)
        press(sheet.app, "return")
    sheet.click("Save")
    assert [scenario.title for scenario in sheet.done[0].scenarios] == list("abcde")


def test_lines_that_start_with_a_dash_are_aspects_of_the_scenario_above():
    sheet = Sheet(MissionForm, editing=True)
    sheet.click("mission:scenarios")
    for line in ("The vault", "- A sleepy guard", "-Wet paint", "-", "-40 degrees"):
        type_text(sheet.app, line)
        press(sheet.app, "return")
    sheet.click("Suggest the rest", "Save")
    typed = Scenario("The vault", ("A sleepy guard", "Wet paint")), Scenario("-40 degrees")
    assert sheet.done[0].scenarios[:2] == typed


def test_the_largest_mission_passes_through_the_form_unchanged():
    aspects = tuple(f"{number:a<120}" for number in range(12))
    mission = Mission("Job", "", tuple(Scenario(f"{number:t<120}", aspects) for number in range(10)))
    assert Sheet(MissionForm, initial=mission).form.draft() == mission


def test_a_dropped_mission_keeps_its_aspects_and_a_wrong_file_is_explained():
    sheet = Sheet(MissionForm)
    sheet.form.open_file(SAMPLES / "agents/ines.toml")
    assert sheet.says("ines.toml, line 1")
    sheet.form.open_file(SAMPLES / "missions/recipe.toml")
    sheet.click("Play this Mission")
    assert sheet.done[0].scenarios[0].aspects[0] == "A jumpy pastry chef"
