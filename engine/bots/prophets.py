"""The Dark Prophets bot. It takes its lines from the deck, and lets people decide votes."""

from collections.abc import Callable
from random import Random

from engine.bots import DeckReader, prophets_chips
from engine.prophets import bumps, ending, questions
from engine.prophets.break_time import feeding, rest
from engine.prophets.deck import ProphetsDeck
from engine.prophets.scenes import Scenes
from engine.prophets.setting_up import cast, world
from engine.prophets.sheet import COMMANDMENTS
from engine.prophets.state import CHIP_KINDS, ProphetsTable, find_prophet, prophet
from engine.prophets.turn import Turn, facts_bought
from engine.prophets.turns import (
    answer,
    auction,
    bid,
    call,
    intervention,
    narration,
    plan,
    refresh,
    traits,
    twist,
)
from engine.prophets.votes import facts, motions, vote
from engine.records import Command, SeatId
from engine.state import HOST
from engine.table import waiting_on, why_not

SESSIONS_ALONE = 3
_FACTS_A_TURN = 0.3

_WITH_CHIPS: dict[type, Callable[[ProphetsTable, SeatId, Random], Command]] = {
    bid.Bidding: prophets_chips.opening_bid,
    call.TwistCall: prophets_chips.twist_or_pass,
    auction.Auction: prophets_chips.raise_or_give_way,
    intervention.Intervention: prophets_chips.invoke_or_concede,
    feeding.Feeding: prophets_chips.feed,
}


class ProphetsBot:
    """Chooses Dark Prophets moves, both when awaited and unprompted."""

    def __init__(self, read_deck: DeckReader, random: Random) -> None:
        self._deck = ProphetsDeck.load(read_deck("prophets"))
        self._random = random
        self._scenes = Scenes()

    def choose(self, table: ProphetsTable, seat: SeatId) -> Command | None:
        if seat in waiting_on(table):
            return self._asked(table, seat)
        command = self._unasked(table, seat)
        return None if command is None or why_not(table, seat, command) else command

    def _asked(self, table: ProphetsTable, seat: SeatId) -> Command | None:
        deck, random = self._deck, self._random
        if spend := _WITH_CHIPS.get(type(table.top)):
            return spend(table, seat, random)
        match table.top:
            case world.ChoosingWorld():
                return world.ProposeWorld(random.choice(deck.worlds))
            case vote.Vote():
                return self._vote(table, seat)
            case plan.Planning():
                return plan.StatePlan(*deck.plans(random, self._scenes.about(table, seat), 1)[0])
            case twist.Twisting():
                return self._twist(table, seat)
            case answer.Answering():
                return prophets_chips.intervention_opening(table, seat, random) or self._answer(table, seat)
            case bumps.Roll():
                return prophets_chips.bump_or_keep(table, seat, random)
            case narration.Narrating(outcome=outcome):
                scene, hero = self._scenes.of_turn(table), seat == table.frame(Turn).protagonist
                lines = (
                    deck.results(random, scene, outcome) if outcome else deck.narrations(random, scene, hero)
                )
                return narration.Narrate(lines[0])
            case refresh.Refreshing() if facts_bought(table, seat):
                return self._fact(table, seat)
            case refresh.Refreshing():
                return self._claim(table, seat) or prophets_chips.refresh_step(table, seat, random)
            case rest.RestingAtBreak():
                return motions.ProposeFinish() if _has_had_enough(table, seat) else rest.PlayOn()
            case ending.Ending():
                return ending.TellEpilogue(deck.epilogues(random, self._scenes.about(table, seat), 1)[0])
            case _:
                return self._new_prophet(table, seat)

    def _unasked(self, table: ProphetsTable, seat: SeatId) -> Command | None:
        if not find_prophet(table, seat):
            return self._new_prophet(table, seat) if table.rules.session else None
        if isinstance(table.top, traits.ShowingTraits):
            return traits.Nod()
        chatty = isinstance(table.top, twist.Twisting) and not table.rules.facts
        if facts_bought(table, seat) or (chatty and self._random.random() < _FACTS_A_TURN):
            return self._fact(table, seat)
        return None

    def _fact(self, table: ProphetsTable, seat: SeatId) -> Command:
        return facts.StateFact(self._deck.facts(self._random, self._scenes.about(table, seat), 1)[0])

    def _new_prophet(self, table: ProphetsTable, seat: SeatId) -> Command | None:
        if cast.next_of(table, seat):
            return None
        returning = (cast.ChooseProphet(each.number) for each in cast.owned(table, seat))
        if owned := next((each for each in returning if not why_not(table, seat, each)), None):
            return owned
        sheets = [each.sheet for each in table.rules.characters]
        taken = [
            each.sheet for each in table.rules.characters if each.seat != seat and each.status != "retired"
        ]
        free = self._deck.fitting_prophets(self._random, table.rules.world, taken)
        free = free or self._deck.free_prophets(cast.taken_gods(table, seat))
        return cast.MakeProphet(self._random.choice([sheet for sheet in free if sheet not in sheets] or free))

    def _twist(self, table: ProphetsTable, seat: SeatId) -> Command:
        """The most fitting twist that calls on the bot's better trait, if there is one."""
        best = prophet(table, seat).best_trait
        lines = self._deck.twists(self._random, self._scenes.of_turn(table))
        line = next((line for line in lines if self._deck.twist_trait(line) == best), lines[0])
        return twist.TellTwist(line, self._deck.twist_trait(line) or best)

    def _answer(self, table: ProphetsTable, seat: SeatId) -> Command:
        best = prophet(table, seat).best_trait
        return answer.AnswerTwist(*self._deck.answers(self._random, self._scenes.of_turn(table), 1, best)[0])

    def _claim(self, table: ProphetsTable, seat: SeatId) -> Command | None:
        turn = table.frame(Turn)
        if refresh.may_claim(table) and seat == turn.protagonist and turn.outcome == "cost":
            return refresh.ClaimCommandment(self._random.randrange(COMMANDMENTS), kept=True)
        return None

    def _vote(self, table: ProphetsTable, seat: SeatId) -> Command:
        ballot, question = table.frame(vote.Vote), table.frame(vote.Vote).question
        if ballot.step == "cast":
            return vote.CastVote(_opinion(table, seat, question))
        # A bot pays only to keep its own trait, and only once.
        if isinstance(question, questions.OnTrait) and question.seat == seat:
            spent = any(each.flipped_by == seat for each in ballot.ballots)
            against = [each.seat for each in vote.counted_ballots(table) if not each.yes]
            kind = next(kind for kind in CHIP_KINDS if vote.spendable(table, seat, kind))
            if not spent and 2 * (len(against) - 1) <= len(vote.counted_ballots(table)):
                return vote.FlipVote(against[0], kind)
        return vote.AcceptOutcome()


def _opinion(table: ProphetsTable, seat: SeatId, question: questions.Question) -> bool:
    """In consensus a bot's yes leaves the matter to the people. On a trait it has a view of its own."""
    if isinstance(question, questions.OnTrait):
        turn = table.frame(Turn)
        if seat in turn.sides:
            return turn.trait(question.seat) != prophet(table, question.seat).best_trait
        return not table.seat(question.seat).bot or table.seat(question.objector).bot
    if isinstance(question, questions.OnFact) and table.seat(question.seat).bot:
        return table.seat(question.objector).bot
    return True


def _has_had_enough(table: ProphetsTable, seat: SeatId) -> bool:
    """A bot that joined over the network cannot tell its like from people, so it asks when all can vote."""
    seats = [table.seat(each) for each in table.playing]
    alone = all(each.device == HOST for each in seats)
    all_can_vote = all(each.device == HOST or not (each.away or each.bot) for each in seats)
    may_ask = alone or (not table.seat(seat).bot and all_can_vote)
    return may_ask and table.rules.session >= SESSIONS_ALONE and not table.rules.finish_declined
