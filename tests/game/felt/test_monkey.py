"""Random hands on the felt of each game while bots play."""

from contextlib import closing
from random import Random

import pytest

import assets
from engine.bots import Bot
from engine.felt.pieces import HEIGHT, WIDTH
from engine.simulation import self_play
from game.widgets import Wheel
from net.in_process import device_named
from tests.game.driving import press
from tests.game.felt.sitting import Sitting


def under_way(game, chance):
    if game == "sandbox":
        return None
    tables = self_play(game, 3, Bot(assets.deck, chance), chance)
    table = next(table for _, table in tables if table.felt.dice and table.felt.stacks)
    return table.with_seat(1, name="Ada", bot=False, device=device_named("Ada"))


def fidget(ada, chance, bot, down):
    felt, hand = ada.table.felt, chance.choice([None, 0, 1, 2])
    pieces = [piece.at for piece in (*felt.stacks, *felt.dice)]
    anywhere = chance.randrange(-10, WIDTH + 10), chance.randrange(-10, HEIGHT + 10)
    at = chance.choice([anywhere, chance.choice(pieces or [anywhere])])
    phase = chance.choice(["move", "up"]) if hand in down else "down"
    (down.discard if phase == "up" else down.add)(hand)
    ada.step(ada.event(phase, at, hand), dt=chance.choice([1 / 60, 0.1, 0.3]))
    if ada.felt.holding and chance.random() < 0.2:
        ada.step(Wheel((0, 0), chance.choice([-1, 3])))
        press(ada.app, chance.choice(["r", "2", "p"]))
    if chance.random() < 0.15 and (command := bot.choose(ada.table, ada.seat)):
        ada.session.submit(ada.seat, command)


@pytest.mark.parametrize("game", ["sandbox", "prophets", "disconnect"])
def test_whatever_hands_do_the_felt_ends_as_the_table_is(game, seed=1, events=100):
    chance, down = Random(seed), set()
    bot = Bot(assets.deck, chance)
    with closing(Sitting(game, (640, 360), under_way(game, chance), bot=bot)) as ada:
        ada.felt.on_menu, ada.room.pace = lambda: None, 0.1
        for _ in range(events):
            fidget(ada, chance, bot, down)
            ada.screen.context.close_dialog()
        assert ada.table.moves > 8
        ada.felt.release_all()
        ada.step()
        ada.session.poll = list
        ada.assert_drawn_as_a_newcomer_sees_it()
        assert ada.felt.shown == ada.session.table
