from dataclasses import replace
from types import SimpleNamespace

import pytest

from engine.chips import pile
from engine.prophets.state import CHIP_KINDS
from game.boards.prophets.board import ProphetsBoard
from game.prompts.prophets.prompts import ProphetsPrompts
from game.prompts.targets import Lift
from tests.engine.prophets.staging import Stage
from tests.engine.prophets.test_any_play import wild_game
from tests.game.prompts.prophets.desk import Desk


@pytest.mark.parametrize("seed", [1])
def test_whoever_comes_and_goes_every_awaited_seat_has_something_to_press(seed):
    desk = Desk(Stage())
    for _, table in wild_game(seed, 400):
        if not table.started or table.take_back:
            continue
        seat = table.seats[table.moves % len(table.seats)]
        session = SimpleNamespace(
            seats=(seat.id,) if seat.status != "left" else (),
            status=desk.screen.session.status,
            table=table,
            moves=tuple,
        )
        at, view = replace(desk.screen.context, table=table, session=session), ProphetsPrompts()
        prompt = view.prompt(at)
        offered = prompt.sheet or any(row.controls for row in prompt.choices)
        automatic = "throw" not in prompt.sentence.lower() and table.felt.dice
        assert prompt.sentence and (offered or automatic or not at.awaited), table.top
        props = ProphetsBoard(desk.app, view).props(at)
        assert len({prop.key for prop in props}) == len(props)
        assert view.place(at, seat.id) and view.character_sheet(at, seat.id)
        assert len(view.standing_buttons(at)) <= 5
        for kind in CHIP_KINDS if at.seats else ():
            assert all(target.label for target in view.targets(at, Lift(seat.id, pile(kind, seat.id), 1)))
