from tests.game.felt.sandbox import RED, THERE


def test_an_own_drop_stays_put_while_the_host_has_not_answered(ada, monkeypatch):
    ada.carry(RED, THERE)
    with monkeypatch.context() as patch:
        patch.setattr(ada.session, "poll", list)
        ada.release(THERE)
        ada.wait(2, 0.1)
        assert ada.bounds_of_colour("red", (THERE[0] - 40, THERE[1] - 40, 80, 80)).collidepoint(THERE)
    ada.settle()
    ada.assert_drawn_as_a_newcomer_sees_it()
