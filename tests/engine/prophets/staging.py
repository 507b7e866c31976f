"""A Dark Prophets table that can be put into any situation in a line or two."""

from random import Random

from msgspec.structs import replace

from engine.chips import BANK, pile, transfer
from engine.dice import LandDice
from engine.fold import apply_all, new_table
from engine.lobby import SetOptions, StartGame
from engine.prophets.bumps import Bump, FinishBumping, Roll
from engine.prophets.payment import Payment
from engine.prophets.setting_up import cast
from engine.prophets.setting_up.world import ProposeWorld
from engine.prophets.sheet import Prophet, World
from engine.prophets.state import STAKES, plot, prophet, rewards, with_score
from engine.prophets.turn import Turn
from engine.prophets.turns.answer import AnswerTwist
from engine.prophets.turns.bid import Bidding, PlaceBid
from engine.prophets.turns.call import OfferTwist, PassTwist, TwistCall
from engine.prophets.turns.narration import Narrate, Narrating
from engine.prophets.turns.plan import Planning, StatePlan
from engine.prophets.turns.refresh import Refresh, Refreshing
from engine.prophets.turns.traits import ShowingTraits
from engine.prophets.turns.twist import TellTwist
from engine.prophets.votes import motions, vote
from engine.records import NOBODY
from engine.seats import AddPlayer
from engine.simulation import perform
from engine.table import Intent, play, timer, waiting_on, why_not
from tests.engine.tables import NAMES

ADA, BO, CY, DI, ED, FLO = range(1, 7)
GODS = ("Fame", "Wealth", "Art", "Control", "Order", "Luck", "Speed", "Sleep", "Cake")
WORLD = World("Lowtown", "A town below the tide.", "The sea wall is cracking.")


def sheet(god, wrath=3, career=2, prophecy=3):
    tenets = ("Be seen", "Never apologise", "Arrive late")
    return Prophet(f"Saint {god}", god, tenets, "Baker", "Wants more.", wrath, career, prophecy)


class Stage:
    """Everyone has Wrath 3, Career 2 and Prophecy 3, and it is Ada's turn."""

    def __init__(self, players=3, options=(), until="play", names=NAMES):
        self.table = new_table("prophets", "Test")
        for name in names[:players]:
            self.join(name)
        self.do(NOBODY, SetOptions(tuple(options)))
        self.table = replace(self.table, seats=tuple(replace(s, ready=True) for s in self.table.seats))
        self.do(NOBODY, StartGame())
        if until != "world":
            self.do(ADA, ProposeWorld(WORLD)).all_vote()
        for seat in self.table.playing if until == "play" else ():
            self.do(seat, cast.MakeProphet(sheet(GODS[seat - 1])))

    @property
    def top(self):
        return self.table.top

    @property
    def turn(self):
        return self.table.frame(Turn)

    @property
    def awaited(self):
        return waiting_on(self.table)

    @property
    def stakes(self):
        return self.table.count(STAKES)

    def chips(self, seat):
        return plot(self.table, seat), rewards(self.table, seat)

    def prophet(self, seat):
        return prophet(self.table, seat)

    def current(self, seat):
        return tuple(self.prophet(seat).score(trait).current for trait in ("wrath", "career", "prophecy"))

    def told(self, kind):
        return [entry.text for entry in self.table.story if entry.kind == kind]

    def why_not(self, seat, command):
        return why_not(self.table, seat, command)

    def join(self, name):
        self.table = play(self.table, Intent(name.lower(), NOBODY, 0, AddPlayer(name)))[1]
        return self

    def do(self, seat, *commands):
        for command in commands:
            self.table = perform(self.table, seat, command, Random(0))[1]
        return self

    def holding(self, seat, plot=0, rewards=0):
        for kind, count in (("plot", plot), ("rewards", rewards)):
            name = pile(kind, seat)
            events = transfer(name, BANK, self.table.count(name)) + transfer(BANK, name, count)
            self.table = apply_all(self.table, events)
        return self

    def scoring(self, seat, trait, current, maximum=None):
        maximum = current if maximum is None else maximum
        self.table = with_score(self.table, seat, trait, current=current, maximum=maximum)
        return self

    def wait(self):
        return self.do(NOBODY, timer(self.table).command)

    def all_vote(self, yes=True):
        for seat in self.awaited:
            self.do(seat, vote.CastVote(yes))
        return self

    def plan(self, bid=1, steps=1):
        self.do(self.table.frame(Planning).seat, StatePlan("Steal the bell", ("Go",) * steps))
        return self.bid(bid)

    def bid(self, count):
        return self.do(self.turn.protagonist, PlaceBid(count)) if isinstance(self.top, Bidding) else self

    def call(self, *twisters):
        for seat in self.awaited if isinstance(self.top, TwistCall) else ():
            self.do(seat, OfferTwist() if seat in twisters else PassTwist())
        return self

    def twist(self, seat=BO):
        return self.call(seat).do(seat, TellTwist("A goose objects.", "wrath"))

    def answer(self):
        return self.do(self.turn.protagonist, AnswerTwist("Bribe it.", "wrath"))

    def to_round(self, seat=BO):
        self.twist(seat).answer()
        return self.wait() if isinstance(self.top, ShowingTraits) else self

    def throw(self, seat, faces):
        dice = zip(self.table.felt.loose_dice(seat), faces, strict=True)
        return self.do(seat, LandDice(tuple(replace(die, face=int(face)) for die, face in dice)))

    def throws(self, own, other):
        protagonist, antagonist = self.turn.sides
        return self.throw(protagonist, own).throw(antagonist, other)

    def round(self, own, other):
        return self.throws(own, other).keep()

    def keep(self):
        roll = self.table.prompt_opened
        while isinstance(self.top, Roll) and self.table.prompt_opened == roll and self.awaited:
            if self.why_not(self.awaited[0], FinishBumping()):
                break
            self.do(self.awaited[0], FinishBumping())
        return self

    def die(self, seat, face):
        return next(die for die in self.table.felt.loose_dice(seat) if die.face == face)

    def bump(self, seat, face, plot=0, rewards=0):
        return self.do(seat, Bump(self.die(seat, face).id, Payment(plot, rewards)))

    def narrate(self):
        return self.do(self.turn.narrator, Narrate("So it goes."))

    def finish_turn(self):
        self.narrate() if isinstance(self.top, Narrating) else None
        while isinstance(self.top, Refreshing):
            self.do(self.awaited[0], Refresh(0))
        return self

    def quiet_turn(self):
        return self.plan().call().finish_turn()

    def to_break(self):
        return self.do(ADA, motions.ProposeBreak()).all_vote()

    def to_feeding(self, *held):
        """With no Plot there is no recuperation. `held` is each seat's Rewards."""
        self.do(ADA, motions.ProposeBreak())
        for seat in self.table.playing:
            self.holding(seat, 0, held[seat - 1] if seat <= len(held) else 0)
        return self.all_vote()
