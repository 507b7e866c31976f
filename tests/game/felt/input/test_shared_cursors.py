from engine.handling import MoveChips
from net.session import Hand, HandSeen, HoldDenied
from tests.game.driving import press
from tests.game.felt.sandbox import BLUE, RED, THERE


def test_a_long_hold_keeps_its_lease_and_the_second_to_grab_is_told(ada):
    bo = ada.room.join("Bo")
    ada.carry(RED, THERE)
    ada.wait(8, 0.25)
    stack = ada.table.felt.stacks_of("red")[0]
    bo.show_hand(Hand(bo.seats[0], 0, *RED, chips=((stack.id, 1),)))
    updates = bo.poll()
    assert any(isinstance(update, HoldDenied) for update in updates)
    assert [u.hand for u in updates if isinstance(u, HandSeen)][-1].chips == ((stack.id, 1),)
    assert ada.felt.holding


def test_another_players_chips_follow_their_hand_and_land_without_going_back(ada):
    bo = ada.room.join("Bo")
    seat, stack = bo.seats[0], ada.table.felt.stacks_of("blue")[0]
    for at in (BLUE, THERE):
        bo.show_hand(Hand(seat, 0, *at, chips=((stack.id, 3),)))
        ada.wait(0.4, 0.05)
    ada.press(BLUE)
    ada.release(BLUE)
    assert ada.felt.remarks == ["Bo is holding those."]
    bo.show_hand(Hand(seat, 0, *THERE, gone=True))
    for frame in range(30):
        if frame == 5:
            bo.submit(seat, MoveChips(stack.id, 3, *THERE))
        ada.step()
        assert ada.bounds_of_colour("blue", (100, 200, 600, 300)).left > THERE[0] - 40


def test_pings_reach_the_others_and_the_menu_has_a_gesture(ada):
    bo = ada.room.join("Bo")
    ada.step(ada.event("down", THERE, button=2), ada.event("up", THERE, button=2))
    press(ada.app, "p")
    for _ in range(2):
        ada.press(THERE, hand=0)
        ada.release(THERE, hand=0)
    pings = [u.hand for u in bo.poll() if isinstance(u, HandSeen) and u.hand.ping]
    assert [(ping.x, ping.y) for ping in pings] == [THERE] * 3
    opened = []
    ada.felt.on_menu = lambda: opened.append(True)
    ada.step(ada.event("down", THERE, button=3), ada.event("up", THERE, button=3))
    ada.press(THERE, hand=0)
    ada.wait(0.7, 0.1)
    assert len(opened) == 2
