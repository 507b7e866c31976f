import pytest

from engine.prophets.sheet import World
from engine.prophets.state import STAKES, plot
from engine.prophets.turns.plan import StatePlan
from game.prompts.prophets.votes.vote import marker_boxes
from game.tutorial.result_card import LONGEST_TEXT, CardScreen
from tests.game.kiosk.scanning import needs_scanner, scan
from tests.game.kiosk.visitors import by_keys, by_touch, declining


def shown(stand):
    return stand.screen.felt.shown


@pytest.mark.parametrize("act", [by_touch, by_keys])
def test_the_story_teaches_by_gestures_or_by_keys_and_ends_on_a_card(open_stand, act):
    stand = open_stand(3, dt=0.25)
    stand.begin()
    asked = stand.play(act)
    assert {skill for skill, _ in asked} >= {"Bid", "Throw", "Bump", "Narrate", "Twist", "Buy a vote"}
    assert stand.screen.summary.title == "Pip Tumble" and stand.app.now < 240
    assert stand.usage.counts.finished_games == 1


def test_it_names_the_exhibitors_world_and_then_offers_plans(open_stand):
    stand = open_stand(worlds=(World("Hall 4", "A trade fair that never closes."),))
    stand.begin()
    step = stand.screen.guide.step
    assert (step.headline, step.line) == ("Welcome to Hall 4", "A trade fair that never closes.")
    plan = stand.next_step().choices[1].label
    stand.tap("choice-2")
    assert stand.next_step().skill == "Bid" and shown(stand).story[-1].text.startswith(plan)


def test_a_whole_stack_bids_one_chip_and_a_chip_dropped_elsewhere_bids_none(open_stand):
    stand = open_stand()
    stand.begin()
    stand.play(by_touch, steps=1)
    chip, ring = map(stand.screen.felt.to_window, stand.next_step().gesture)
    stand.drag(chip, (120, 500))
    stand.wait(1)
    assert stand.next_step().skill == "Bid" and not shown(stand).count(STAKES)
    chip = stand.screen.felt.to_window(stand.next_step().gesture[0])
    stand.touch("down", chip)
    stand.wait(0.5)
    stand.touch("move", ring)
    stand.wait(0.3)
    stand.touch("up", ring)
    assert stand.next_step().skill == "Throw" and plot(shown(stand), 1) == 2


def test_touching_the_bank_or_the_rivals_chips_says_why_not(open_stand):
    stand = open_stand()
    stand.begin()
    stand.play(by_touch, steps=1)
    felt, lying = stand.screen.felt, shown(stand).felt
    for point, why in (
        (lying.layout.rack.centre, "the bank"),
        (lying.stacks_of("plot:2")[0].top, "chips are"),
    ):
        stand.tap(felt.to_window(point))
        assert why in felt.remarks[-1]


def test_the_votes_arrow_ends_on_the_rivals_cross(open_stand):
    stand = open_stand(dt=0.5)
    stand.begin()
    while not ((step := stand.next_step()).skill == "Buy a vote" and step.gesture):
        stand.play(by_touch, steps=1)
    assert step.gesture[1] == marker_boxes(stand.screen.context())[2].centre


def test_two_friends_throw_with_simultaneous_fingers(open_stand):
    stand = open_stand()
    stand.begin("Fame", "Love")
    stand.play(by_touch, steps=4)
    assert len(stand.next_step().choices) == 2
    stand.wait(1)
    felt = stand.screen.felt
    hands = [felt.to_window(felt.shown.felt.loose_dice(seat)[0].at) for seat in (1, 2)]
    for phase, reach in (("down", 0), ("move", 40), ("move", 90), ("up", 90)):
        for finger, (x, y) in enumerate(hands):
            stand.touch(phase, (x, y - reach), finger, dt=0.02)
    stand.wait(3)
    assert stand.screen.guide.learnt.done["Throw"] == {1, 2}


def test_a_friend_can_join_in_the_middle_and_is_on_the_card(open_stand):
    stand = open_stand(dt=0.5)
    stand.begin("Fame")
    stand.play(by_touch, steps=2)
    stand.tap("Add a friend")
    assert "Fame" not in stand.screen.ui.labels()
    stand.tap("Love")
    stand.play(by_touch)
    assert isinstance(stand.screen, CardScreen) and stand.screen.summary.gods == ("Fame", "Love")


@needs_scanner
def test_four_friends_story_scans_whole_from_the_smallest_screen(open_stand, tmp_path):
    stand = open_stand(size=(1024, 600), dt=0.5, draw_every=1000)
    stand.begin("Fame", "Love", "Chaos", "Wealth")
    stand.play(lambda stand, step: stand.tap("choice-1"))
    summary = stand.screen.summary
    (text,) = scan(stand.app, tmp_path)
    assert text == summary.as_text(LONGEST_TEXT) and "Dark Prophets" in text
    assert all(f"{chapter.number}. {chapter.who}" in text for chapter in summary.chapters)


def test_playing_on_brings_the_card_up_to_date(open_stand):
    stand = open_stand(dt=0.5)
    stand.begin()
    stand.play(declining)
    before = stand.screen.summary
    stand.tap("Play on")
    host = stand.kiosk.visit.showing._table.host
    host.move(StatePlan("Paint the moon"), 1)
    stand.tap("Our card")
    after = stand.screen.summary
    assert before.endings and not after.endings
    assert after.chapters[:-1] == before.chapters and after.chapters[-1].plan == "Paint the moon"
