import pygame
import pytest

from engine.booth.attract import HANDFUL
from engine.dice import DiceThrown
from engine.throwing.thrower import throw
from game.boards.board import Board
from game.kiosk.attract import AttractScreen
from tests.game.driving import press


@pytest.fixture
def thrown(monkeypatch):
    """Waits, and gives every throw that has been shown."""
    events = []
    monkeypatch.setattr(Board, "witness", lambda _board, _at, event: events.append(event))

    def throws(stand, seconds):
        stand.wait(seconds)
        return [event for event in events if isinstance(event, DiceThrown)]

    return throws


def test_left_alone_it_throws_dice_in_silence_and_counts_no_visit(open_stand, thrown):
    stand = open_stand(volume=80)
    assert len(thrown(stand, 10)) >= 4
    assert stand.app.settings.volume == 0 and not pygame.display.get_allow_screensaver()
    assert stand.usage.counts.visits == 0 and not stand.screen.ui.labels()


@pytest.mark.parametrize("pos", [(480, 690), (130, 220), (640, 40), (1200, 400)])
def test_the_first_touch_anywhere_picks_up_dice_and_letting_go_throws_them(open_stand, thrown, pos):
    stand = open_stand(volume=80)
    stand.touch("down", pos)
    assert stand.screen.felt.holding and stand.app.settings.volume == 80
    stand.touch("up", pos)
    assert [len(event.dice) for event in thrown(stand, 4)] == [HANDFUL]
    assert stand.usage.counts.visits == 1


def test_a_touch_on_a_tower_throws_chips(open_stand, thrown):
    stand = open_stand()
    felt = stand.screen.felt
    before = felt.shown.felt.stacks
    stand.tap(felt.to_window(before[0].at))
    assert not thrown(stand, 2) and felt.shown.felt.stacks != before


def test_four_people_throw_at_once(open_stand, thrown):
    stand = open_stand()
    for phase in ("down", "up"):
        for finger in range(4):
            stand.touch(phase, (100 + 240 * finger, 700), finger, dt=0)
    assert len({die.id for event in thrown(stand, 8) for die in event.dice}) == 4 * HANDFUL


def test_a_key_throws_too(open_stand, thrown):
    stand = open_stand()
    press(stand.app, "space")
    assert len(thrown(stand, 4)) == 1


def test_towers_fall_and_are_built_again(open_stand):
    stand, counts = open_stand(thrower=throw), []
    while stand.app.now < 60 and not (counts and max(counts) > counts[0] == counts[-1]):
        counts.append(len(stand.screen.felt.shown.felt.stacks))
        stand.wait(0.3)
    assert max(counts) > counts[0] == counts[-1]


def test_only_the_exhibitors_games_are_offered(open_stand):
    stand = open_stand(games=("sandbox",))
    stand.tap((300, 300))
    assert stand.screen.ui.labels() == ["Just chips and dice"]


def test_someone_who_only_throws_is_forgotten_soon_and_without_a_countdown(open_stand):
    stand = open_stand(dt=0.5)
    stand.tap((300, 300))
    stand.wait(16)
    assert stand.is_attracting and isinstance(stand.screen, AttractScreen) and not stand.app.has_dialog
    assert stand.usage.counts.hours[0].left_at == {"first throws": 1}
