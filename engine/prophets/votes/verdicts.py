"""The events that follow when a vote passes or fails."""

from typing import assert_never

from engine.options import OptionsSet
from engine.procedure import Events
from engine.prophets import questions
from engine.prophets.setting_up.world import WorldAgreed
from engine.prophets.state import ProphetsTable
from engine.prophets.turn import Turn
from engine.prophets.turns import refresh
from engine.prophets.turns.traits import TraitDecided, other_trait
from engine.prophets.votes.motions import BreakAgreed, FinishDecided


def consequences(table: ProphetsTable, question: questions.Question, passed: bool) -> Events:
    match question:
        case questions.OnWorld():
            return [WorldAgreed(question.world)] if passed else []
        case questions.OnFact() | questions.OnMotion():
            return []
        case questions.OnTrait():
            proposed = table.frame(Turn).trait(question.seat)
            return [TraitDecided(question.seat, proposed if passed else other_trait(proposed))]
        case questions.OnBreak():
            return [BreakAgreed()] if passed and table.rules.in_session else []
        case questions.OnFinish():
            return [FinishDecided(passed)]
        case questions.OnOptions():
            return [OptionsSet(question.options)] if passed else []
        case questions.OnCommandment():
            return refresh.judgement(question, passed)
        case _:
            assert_never(question)
