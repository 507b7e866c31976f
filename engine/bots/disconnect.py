"""The Disconnect bot. It rolls as many dice as it can, attacks on good odds, and haggles over shares."""

from functools import partial
from random import Random
from typing import Literal

from msgspec.structs import replace

from engine.bots import DeckReader
from engine.disconnect import scenes
from engine.disconnect.deck import DisconnectDeck
from engine.disconnect.roles import agent_of, chair, game_master, is_in, opposable, still_in
from engine.disconnect.scenario.aspects import NarrateAspect, NarratingAspect
from engine.disconnect.scenario.declaring import DeclareTest, Declaring
from engine.disconnect.scenario.picking import PickingScenario, PickScenario, open_scenarios
from engine.disconnect.scenario.promises import AnswerOffer, OfferShare, counter_offers, open_offers
from engine.disconnect.scenario.skill_tests import Defend, SkillTest, best_aspect, dice_for
from engine.disconnect.scenario.winning import NarrateEnding, NarratingEnding
from engine.disconnect.setting_up import briefing
from engine.disconnect.setting_up.casting import BeGameMaster, ChooseAgent, needs_agent, taken_names
from engine.disconnect.setting_up.experience import RaiseSkill, affordable
from engine.disconnect.setting_up.mission import SetMission
from engine.disconnect.state import KITTY, SKILLS, DisconnectTable, Share, Skill, play_of, rating
from engine.records import Command, SeatId
from engine.sheet import folded
from engine.table import waiting_on, why_not

Strategy = Literal["judge", "always", "never"]
"""When to make an Opposed test."""

_OFFER_CHANCE = 0.25
_MOST_PAID = 3
_WHIM = 0.25
_SAFE_POOL = 3


class DisconnectBot:
    """Chooses Disconnect moves. `strategies` fixes how some seats attack, for studies."""

    def __init__(self, read_deck: DeckReader, random: Random) -> None:
        self._deck = DisconnectDeck.load(read_deck("disconnect"))
        self._random = random
        self.strategies: dict[SeatId, Strategy] = {}

    def choose(self, table: DisconnectTable, seat: SeatId) -> Command | None:
        if needs_agent(table, seat):
            return self._agent(table, seat)
        if skills := affordable(table, seat):
            return RaiseSkill(max(skills, key=lambda skill: rating(agent_of(table, seat), skill)))
        if offer := next((offer for offer in open_offers(table) if offer.taker == seat), None):
            price = _price(table, offer)
            return AnswerOffer(offer, offer.chips >= price, 0 if offer.chips >= price else price)
        if asked := next((each for each in counter_offers(table, seat) if each.chips <= _MOST_PAID), None):
            return OfferShare(asked.taker, asked.chips, asked.terms)
        return self._move(table, seat) if seat in waiting_on(table) else None

    def _move(self, table: DisconnectTable, seat: SeatId) -> Command | None:
        deck, random = self._deck, self._random
        match table.top:
            case briefing.Briefing() if seat == chair(table) and not table.rules.mission:
                return SetMission(random.choice(deck.missions))
            case briefing.Briefing() | PickingScenario() if briefing.recruiting(table):
                return BeGameMaster(on=False) if seat == game_master(table) else None
            case PickingScenario():
                return PickScenario(random.choice(open_scenarios(table)))
            case NarratingAspect():
                text = deck.aspects(random, scenes.scene_of(table, seat), 1)[0]
                return NarrateAspect(play_of(table).entrant(seat).unused[0].id, text)
            case Declaring():
                return self._offer(table, seat) or self._test(table, seat)
            case SkillTest(step="defending", skill=skill):
                return Defend(best_aspect(table, seat, skill))
            case NarratingEnding():
                return NarrateEnding(scenes.endings(deck, random, table, seat, 1)[0])
            case _:
                return None

    def _agent(self, table: DisconnectTable, seat: SeatId) -> Command:
        taken = set(map(folded, taken_names(table, seat)))
        return ChooseAgent(self._random.choice([a for a in self._deck.agents if folded(a.name) not in taken]))

    def _test(self, table: DisconnectTable, seat: SeatId) -> Command:
        best = max(self._random.sample(SKILLS, len(SKILLS)), key=partial(_best_dice, table, seat))
        test = self._attack(table, seat) or DeclareTest(best, aspect=best_aspect(table, seat, best))
        return replace(test, text=scenes.attempts(self._deck, self._random, table, seat, test, 1)[0])

    def _attack(self, table: DisconnectTable, seat: SeatId) -> DeclareTest | None:
        def edge(test: DeclareTest) -> int:
            return mine[test.skill] - _best_dice(table, test.rival, test.skill)

        def appeal(test: DeclareTest) -> tuple[int, int, int]:
            # Dice count twice over, since the challenger also pegs with them.
            return (
                edge(test) + mine[test.skill],
                -len(play.entrant(test.rival).pool),
                table.rules.agent_state(test.rival).pegs,
            )

        play, strategy = play_of(table), self.strategies.get(seat, "judge")
        rivals, mine = opposable(table, seat), {skill: _best_dice(table, seat, skill) for skill in SKILLS}
        if strategy == "judge" and len(still_in(table)) > 2:
            # It spares whoever has promised it a share, until nobody else is left.
            patrons = {share.giver for share in play.promises if share.taker == seat}
            rivals = tuple(rival for rival in rivals if rival not in patrons)
        attacks = [DeclareTest(skill, rival) for rival in rivals for skill in SKILLS]
        attack = max(attacks, key=appeal, default=None)
        if attack is None or strategy == "never":
            return None
        attack = replace(attack, aspect=best_aspect(table, seat, attack.skill))
        safe = len(play.entrant(seat).pool) >= _SAFE_POOL
        # It gives up dice by attacking in a lesser skill, and with one rival nothing else makes up for them.
        crowd = len(still_in(table)) > 2
        whim = crowd and self._random.random() < _WHIM
        good_odds = edge(attack) >= (0 if safe and crowd else 1)
        return attack if strategy == "always" or good_odds or whim else None

    def _offer(self, table: DisconnectTable, seat: SeatId) -> Command | None:
        """Once a Scenario at most, it may try to buy off its strongest rival."""
        play, rivals = play_of(table), opposable(table, seat)
        asked = any(share.giver == seat for share in play.offers + play.promises + play.declined)
        if asked or len(rivals) < 2 or not table.count(KITTY) or self._random.random() >= _OFFER_CHANCE:
            return None
        rival = max(rivals, key=lambda each: len(play.entrant(each).pool))
        terms = self._deck.terms(self._random, scenes.scene_of(table, seat, rival), 1)[0]
        offer = OfferShare(rival, self._random.randint(1, 2), terms)
        return None if why_not(table, seat, offer) else offer


def _best_dice(table: DisconnectTable, seat: SeatId, skill: Skill) -> int:
    return dice_for(table, seat, skill, best_aspect(table, seat, skill))


def _price(table: DisconnectTable, offer: Share) -> int:
    """What its goodwill costs: a chip more for a larger Pool than the giver's, and another for more pegs."""
    play, rules = play_of(table), table.rules
    if not is_in(table, offer.taker):
        return 1
    stronger = len(play.entrant(offer.taker).pool) > len(play.entrant(offer.giver).pool)
    return 1 + stronger + (rules.agent_state(offer.taker).pegs > rules.agent_state(offer.giver).pegs)
