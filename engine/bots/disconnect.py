"""A Disconnect player. It rolls its best skill with the best Aspect, and attacks when the odds are good."""

from random import Random
from typing import Literal

from msgspec.structs import replace

from engine.bots import DeckReader
from engine.disconnect import scenes
from engine.disconnect.deck import DisconnectDeck
from engine.disconnect.roles import agent_of, chair, game_master, opposable, still_in
from engine.disconnect.scenario.aspects import NarrateAspect, NarratingAspect
from engine.disconnect.scenario.declaring import DeclareTest, Declaring
from engine.disconnect.scenario.picking import PickingScenario, PickScenario, open_scenarios
from engine.disconnect.scenario.promises import AnswerOffer, OfferShare, open_offers
from engine.disconnect.scenario.skill_tests import Defend, SkillTest, dice_for
from engine.disconnect.scenario.winning import NarrateEnding, NarratingEnding
from engine.disconnect.setting_up import briefing
from engine.disconnect.setting_up.casting import BeGameMaster, ChooseAgent, needs_agent, taken_names
from engine.disconnect.setting_up.experience import RaiseSkill, affordable
from engine.disconnect.setting_up.mission import SetMission
from engine.disconnect.state import KITTY, SKILLS, DisconnectTable, play_of, rating
from engine.records import Command, SeatId
from engine.sheet import folded
from engine.table import waiting_on, why_not

Strategy = Literal["judge", "always", "never"]
"""When to make an Opposed test."""

_OFFER_CHANCE = 0.12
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
            return AnswerOffer(offer, accept=True)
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
            case SkillTest(step="defending"):
                return Defend(_best_aspect(table, seat))
            case NarratingEnding():
                return NarrateEnding(scenes.endings(deck, random, table, seat, 1)[0])
            case _:
                return None

    def _agent(self, table: DisconnectTable, seat: SeatId) -> Command:
        taken = set(map(folded, taken_names(table, seat)))
        return ChooseAgent(self._random.choice([a for a in self._deck.agents if folded(a.name) not in taken]))

    def _test(self, table: DisconnectTable, seat: SeatId) -> Command:
        agent, aspect = agent_of(table, seat), _best_aspect(table, seat)
        best = max(self._random.sample(SKILLS, len(SKILLS)), key=lambda skill: rating(agent, skill))
        test = self._attack(table, seat, aspect) or DeclareTest(best, aspect=aspect)
        return replace(test, text=scenes.attempts(self._deck, self._random, table, seat, test, 1)[0])

    def _attack(self, table: DisconnectTable, seat: SeatId, aspect: int) -> DeclareTest | None:
        def edge(test: DeclareTest) -> int:
            theirs = dice_for(table, test.rival, test.skill, _best_aspect(table, test.rival))
            return dice_for(table, seat, test.skill, aspect) - theirs

        def appeal(test: DeclareTest) -> tuple[int, int, int]:
            # Dice count twice over, since the challenger also pegs with them.
            mine = dice_for(table, seat, test.skill, aspect)
            return (
                edge(test) + mine,
                -len(play.entrant(test.rival).pool),
                table.rules.agent_state(test.rival).pegs,
            )

        play, strategy = play_of(table), self.strategies.get(seat, "judge")
        rivals = opposable(table, seat)
        if strategy == "judge" and len(still_in(table)) > 2:
            # It spares whoever has promised it a share, until nobody else is left.
            patrons = {share.giver for share in play.promises if share.taker == seat}
            rivals = tuple(rival for rival in rivals if rival not in patrons)
        attacks = [DeclareTest(skill, rival, aspect) for rival in rivals for skill in SKILLS]
        attack = max(attacks, key=appeal, default=None)
        if attack is None or strategy != "judge":
            return attack if strategy == "always" else None
        safe = len(play.entrant(seat).pool) >= _SAFE_POOL
        return attack if edge(attack) >= (0 if safe else 1) or self._random.random() < _WHIM else None

    def _offer(self, table: DisconnectTable, seat: SeatId) -> Command | None:
        """Once a Scenario at most, it may try to buy off its strongest rival."""
        play, rivals = play_of(table), opposable(table, seat)
        asked = any(share.giver == seat for share in play.offers + play.promises)
        if asked or len(rivals) < 2 or not table.count(KITTY) or self._random.random() >= _OFFER_CHANCE:
            return None
        rival = max(rivals, key=lambda each: len(play.entrant(each).pool))
        terms = self._deck.terms(self._random, scenes.scene_of(table, seat, rival), 1)[0]
        offer = OfferShare(rival, self._random.randint(1, 2), terms)
        return None if why_not(table, seat, offer) else offer


def _best_aspect(table: DisconnectTable, seat: SeatId) -> int:
    return next((aspect.number for aspect in play_of(table).fresh_aspects(seat)), 0)
