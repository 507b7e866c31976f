"""From the menu through whole turns with one kind of input only, and on a simulated clock."""

import time
from collections import Counter
from random import Random

import pytest

import assets
import net
from engine.bots import Bot
from engine.dice import DiceThrown
from engine.prophets.turns.plan import Planning, PlanStated
from engine.table import waiting_on
from game.prompts.nodes import Button
from game.screens.menu import MenuScreen
from game.screens.table.screen import TableScreen
from game.settings import Settings
from game.widgets.theme import TARGET
from net.in_process import InProcessTable
from tests.game.driving import press, tap
from tests.game.kiosk.visitors import QuickApp

DETOURS = ("…", "Make my own", "Write my own", "Game Master", "Pass", "Object")


def by_keys(app, ui, label):
    """Only Tab and Enter, so that nothing rests on knowing a hotkey."""
    for _ in range(len(ui.labels()) + 8):
        press(app, "tab")
        if ui.focused == label:
            assert app.rect.colliderect(ui._stage.focused.visible), f"the focus on {label} cannot be seen"
            press(app, "return")
            return
    pytest.fail(f"Tab never reaches {label!r} among {ui.labels()}")


def by_touch(app, ui, label):
    for box in ui._stage.named().values():
        if isinstance(box.node, Button):
            assert min(box.rect.size) >= TARGET, f"{box.label} is too small for a finger"
    tap(app, ui, label)


@pytest.fixture
def sit_down(monkeypatch):
    apps = []

    def sit(use, game, text_size=100):
        app = QuickApp(Settings(volume=0, text_size=text_size, name="Ada"), (1280, 720))
        apps.append(app)
        app.draw_every = 25

        def play(game, name, **_):
            bot = Bot(assets.deck, Random(1))
            return InProcessTable(
                game, clock=lambda: app.now, draw=Random(1).randrange, bot=bot, pace=0.1
            ).join(name)

        monkeypatch.setattr(net, "play", play)
        monkeypatch.setattr("game.prompts.forms.form.Random", lambda: Random(1))
        app.push(MenuScreen(app))
        app.step()
        use(app, app.screen.ui, game)
        use(app, app.screen.ui, "Play here")
        while not isinstance(app.screen, TableScreen):
            assert app.now < 200, app.screen.ui.texts()
            time.sleep(0.01)
            app.step(dt=0.1)
            if start := next((label for label in app.screen.ui.labels() if label.startswith("Start")), None):
                use(app, app.screen.ui, start)
        return app

    yield sit
    for app in apps:
        app.close()


def play_until(app, use, is_done):
    """Whenever the table waits on the player, presses the most prominent of the buttons that answer it."""
    screen, pressed_at = app.screen, Counter()
    while not is_done(screen.session.table):
        assert app.now < 900, screen.ui.texts()
        app.step(dt=0.4)
        table = screen.session.table
        if not (screen.felt.busy or is_done(table)) and screen.session.seats[0] in waiting_on(table):
            pressed_at[screen.session.table.moves] += 1
            assert max(pressed_at.values()) < 8, f"no way on from {screen.ui.texts()}"
            regions = [region for name, region in screen.ui._stage.regions.items() if name != "side"]
            buttons = [box.node for region in regions for box in region.boxes if isinstance(box.node, Button)]
            usable = [
                each for each in buttons if not (each.disabled or any(w in each.label for w in DETOURS))
            ]
            assert usable, f"nothing to press in {screen.ui.texts()}"
            use(app, screen.ui, max(usable, key=lambda each: (each.primary, each.hotkey == "1")).label)


def own_events(app):
    session = app.screen.session
    return [event for move in session.moves() if move.seat == session.seats[0] for event in move.events]


@pytest.mark.parametrize(("use", "text_size"), [(by_keys, 100), (by_touch, 100), (by_touch, 200)])
def test_a_lap_of_dark_prophets_is_played_by_keys_alone_and_by_touch_alone(sit_down, use, text_size):
    app = sit_down(use, "Dark Prophets", text_size)
    play_until(app, use, lambda table: table.rules.chapter > 3 or table.rules.session > 1)
    assert {PlanStated, DiceThrown} <= set(map(type, own_events(app)))


@pytest.mark.parametrize("use", [by_keys, by_touch])
def test_a_scenario_of_disconnect_is_played_by_keys_alone_and_by_touch_alone(sit_down, use):
    app = sit_down(use, "Disconnect")
    play_until(
        app,
        use,
        lambda table: sum(entry.kind == "chapter" for entry in table.story) > 1 or table.rules.champion,
    )
    assert DiceThrown in map(type, own_events(app))


@pytest.mark.parametrize("use", [by_keys, by_touch])
def test_the_sandboxs_dice_are_thrown_by_keys_alone_and_by_touch_alone(sit_down, use):
    app = sit_down(use, "Sandbox")
    app.step(dt=1)
    use(app, app.screen.ui, "Throw")
    app.step(dt=1)
    assert DiceThrown in map(type, own_events(app))


def test_a_plan_is_written_by_touch_alone(sit_down):
    app = sit_down(by_touch, "Dark Prophets")
    play_until(
        app, by_touch, lambda table: isinstance(table.top, Planning) and "Write…" in app.screen.ui.labels()
    )
    app.draw_every = 1
    tap(app, app.screen.ui, "Write…")
    app.step()
    tap(app, app.screen.ui, "The goal, or say it aloud")
    for key in ("Shift", "w", "i", "n", "Enter"):
        app.step()
        tap(app, app.keyboard.ui, key.upper() if key == "w" else key)
    app.step()
    assert [event.goal for event in own_events(app) if isinstance(event, PlanStated)] == ["Win"]
