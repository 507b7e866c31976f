from engine.booth.challenge import CHIPS_PILE, sixes
from game.kiosk.usage import BoardScore, UsageFile


def test_the_clock_waits_for_the_first_throw_and_then_stops_the_play(open_stand):
    stand = open_stand(dt=0.5)
    stand.choose("30-second challenge")
    stand.wait(20)
    assert stand.screen.seconds_left == 30
    stand.tap((800, 400))
    stand.wait(31)
    table = stand.screen.felt.shown
    assert stand.screen.points == 100 * sixes(table) < 600
    stand.tap(stand.screen.felt.to_window(table.felt.loose_dice(1)[0].at))
    stand.wait(3)
    assert stand.screen.felt.shown == table


def test_six_6s_score_time_and_chips_and_go_on_the_board_under_a_picked_name(open_stand):
    stand = open_stand(3, dt=0.25)
    stand.choose("30-second challenge")
    stand.play_challenge()
    screen, table = stand.screen, stand.screen.felt.shown
    assert sixes(table) == 6 and table.count(CHIPS_PILE) < 5
    assert screen.points == 600 + 10 * screen.seconds_left + 20 * table.count(CHIPS_PILE)
    name = screen.ui.labels()[0]
    stand.tap(name)
    assert UsageFile(clock=stand.usage.clock).today.best == [BoardScore(name, screen.points)]
    stand.tap("Try again")
    assert screen.seconds_left == 30 and not sixes(screen.felt.shown)
