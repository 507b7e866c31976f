"""The Scenario Test, and the die that breaks a tie for first."""

from engine.disconnect.first_player import TieBreak
from engine.disconnect.opening import ScenarioTest
from engine.disconnect.state import play_of
from engine.disconnect.successes import chance_of_fifteen
from engine.table import waiting_on
from game.panels.context import Context
from game.panels.disconnect.throwing import throw_choices, throw_tip, throwers
from game.panels.disconnect.words import percent, to
from game.panels.view import Prompt

_RULE = "Scoop up your dice and flick them. A total of 15 is one Success; each die left over is another."


def prompt(at: Context, test: ScenarioTest) -> Prompt:
    mine, awaited = throwers(at), at.names(waiting_on(at.table))
    if mine:
        chance = percent(chance_of_fifteen(play_of(at.table).entrant(mine[0]).dice))
        why = "to scout the scene" if test.opening else "again, since you have no Success yet"
        sentence = to(at, mine[0], f"throw {why}. You need a total of 15 ({chance} chance).")
    elif test.opening:
        others = tuple(seat for seat in waiting_on(at.table) if seat not in at.seats)
        still = f" Waiting for {at.names(others)}." if others else ""
        sentence = f"Everyone throws for 15 to scout the scene.{still}"
    else:
        sentence = f"No Success yet for {awaited}, so this turn is another throw for 15."
    return Prompt(sentence, throw_choices(at), "scenario-test", throw_tip(at, "scenario-test", _RULE))


def tie_prompt(at: Context, tie: TieBreak) -> Prompt:
    so_far = "".join(f" {at.table.name(seat)} threw {die.face}." for seat, die in tie.rolls[-3:])
    sentence = f"A tie between {at.names(tie.tied)}: the highest die plays first.{so_far}"
    tip = throw_tip(at, "tie-break", "The winner also keeps the die, as one more Success.")
    return Prompt(sentence, throw_choices(at), "scenario-test", tip)
