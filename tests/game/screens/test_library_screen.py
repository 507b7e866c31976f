import shutil
from pathlib import Path

import pygame
import pytest

from game.library import AGENTS, FLOCK, MISSIONS, PROPHETS
from game.screens.library import LibraryScreen
from tests.game.driving import click, make_app, press, type_text

SAMPLES = Path(__file__).parents[2] / "saves" / "library"


@pytest.fixture
def app():
    app = make_app()
    app.push(LibraryScreen(app))
    yield app
    app.close()


def let_it_read(app):
    app.screen._reading.result(30)
    app.step()


def choose(app, *labels):
    for label in labels:
        click(app, app.dialog_ui if app.has_dialog else app.screen.ui, label)
        let_it_read(app)


@pytest.mark.parametrize(
    ("tab", "one", "shelf"),
    [
        ("Prophets", "Prophet", PROPHETS),
        ("Flock", "Flock entry", FLOCK),
        ("Agents", "Agent", AGENTS),
        ("Missions", "Mission", MISSIONS),
    ],
)
def test_each_kind_can_be_made_edited_and_deleted(app, tab, one, shelf):
    choose(app, tab, f"New {one}", "Suggest the rest", "Save")
    [made] = shelf.list().entries
    choose(app, "Edit")
    press(app, "ctrl+a")
    type_text(app, "Renamed")
    choose(app, "Save")
    [edited] = shelf.list().entries
    assert (edited.path, shelf.name_of(edited.item)) == (made.path, "Renamed")
    choose(app, "Delete", "Delete")
    assert not shelf.list().entries


def test_typed_work_is_not_thrown_away_without_asking(app):
    choose(app, "New Prophet", "Suggest the rest", "Back", "Cancel", "Save")
    assert PROPHETS.list().entries


def test_a_broken_file_is_named_with_its_line_beside_those_that_load(app):
    shutil.copytree(SAMPLES / "prophets", PROPHETS.folder)
    (PROPHETS.folder / "bad.toml").write_text('name = "Bad"\ngod = = 3\n')
    let_it_read(app)
    app.step(dt=3)
    let_it_read(app)
    texts = app.screen.ui.texts()
    assert PROPHETS.list().items[0].name in texts
    assert any(text.startswith("bad.toml, line 2") for text in texts)


def test_a_dropped_file_goes_to_its_own_shelf(app):
    app.step([pygame.event.Event(pygame.DROPFILE, file=str(SAMPLES / "agents" / "ines.toml"))])
    let_it_read(app)
    assert AGENTS.list().items[0].agent.name in app.screen.ui.texts()


def test_a_long_shelf_is_shown_a_page_at_a_time(app):
    FLOCK.folder.mkdir(parents=True)
    for number in range(40):
        (FLOCK.folder / f"{number}.toml").write_text(f'name = "Sheep {number:02}"\ntwist = "It bolts."')
    choose(app, "Flock", "Next")
    assert {"31 to 40 of 40", "Sheep 30"} <= set(app.screen.ui.texts())
