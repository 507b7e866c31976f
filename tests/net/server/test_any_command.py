"""Every command of every game, with arbitrary fields, through the wire to a real host."""

import logging
from functools import cache
from itertools import islice
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import assets
from engine.bots import Bot
from engine.games import GAME_KEYS, game_named
from engine.sandbox.moves import AddDice, DrawChips
from engine.schema import digest, schema
from engine.simulation import self_play
from engine.table import waiting_on
from net.in_process import InProcessTable, device_named
from net.server.command_queue import BUG
from net.session import Declined, Moved
from tests.engine.tables import do, table_of
from tests.net.arbitrary import values_of
from tests.net.faults import check_chips


@cache
def moments(game):
    """A table at each kind of prompt that bots come to, with every seat on Ada's device."""
    if game == "sandbox":
        tables = [do(do(table_of(game, 2), 1, DrawChips("red", 9)), 1, AddDice(4))]
    else:
        options = list({each.group or each.key: each.key for each in game_named(game).options}.values())
        plays = (
            self_play(game, 3, Bot(assets.deck, Random(seed)), Random(seed), options) for seed in range(2)
        )
        tables = [table for play in plays for _, table in islice(play, 600)]
    kinds = {
        (table.started, type(table.top), getattr(table.top, "step", None) == 0): table for table in tables
    }
    return [
        replace(
            table,
            owner=1,
            seats=tuple(replace(each, device=device_named("Ada"), bot=False) for each in table.seats),
        )
        for table in kinds.values()
    ]


@pytest.mark.parametrize(
    ("game", "kind"),
    [(game, kind) for game in GAME_KEYS for kind in schema(game).by_command],
    ids=lambda value: getattr(value, "__name__", value),
)
@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_a_command_is_made_whole_or_refused_with_a_reason(game, kind, data, caplog):
    procedure = schema(game).by_command[kind]
    fitting = [table for table in moments(game) if procedure.applies_to(type(table.top))] or moments(game)
    table = data.draw(st.sampled_from(fitting))
    seat = data.draw(st.sampled_from([*waiting_on(table) * 3, *table.playing, 0, 99]))
    room = InProcessTable(game, table=table, draw=Random(0).randrange)
    ada = room.join("Ada")
    before = room.table

    number = ada.submit(seat, data.draw(values_of(kind)), stack=data.draw(st.integers(0, 9)))
    (answer,) = (each for each in ada.poll() if isinstance(each, Moved | Declined) and each.number == number)

    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    if isinstance(answer, Declined):
        assert answer.reason and answer.reason != BUG
        assert room.table.chips == before.chips
    assert digest(ada.table) == digest(room.table)
    check_chips(room.table)
