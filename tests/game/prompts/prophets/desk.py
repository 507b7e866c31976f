from engine.chips import pile
from tests.engine.prophets.staging import ADA
from tests.game.prompts import desk

GUESTS = desk.GUESTS


class Desk(desk.Desk):
    def chips_at(self, kind, seat=ADA):
        layout, name = self.room.table.felt.layout, pile(kind, seat)
        return next(s.top for s in self.room.table.felt.stacks_of(name) if not layout.ring.holds(s.at))
