"""The Scenario Test, and the die that breaks a tie for first."""

from engine.disconnect.scenario.first_player import TieBreak
from engine.disconnect.scenario.opening import ScenarioTest
from engine.disconnect.state import play_of
from engine.disconnect.successes import chance_of_fifteen
from engine.table import waiting_on
from game.prompts.context import Context
from game.prompts.disconnect.scenario.throwing import throw_choices, throw_tip, throwers
from game.prompts.prompt import Prompt
from game.prompts.wording import capital, dice, percent, several, told, waiting, whom

_RULE = "Scoop up your dice and flick them. A total of 15 is one Success; each die left over is another."


def prompt(at: Context, test: ScenarioTest) -> Prompt:
    tip = throw_tip(at, "scenario-test", _RULE)
    return Prompt(_sentence(at, test), throw_choices(at), "scenario-test", tip)


def tie_prompt(at: Context, tie: TieBreak) -> Prompt:
    so_far = "".join(f" {capital(whom(at, seat))} threw {die.face}." for seat, die in tie.rolls[-3:])
    sentence = f"A tie between {several(at, tie.tied)}: the highest die plays first.{so_far}"
    tip = throw_tip(at, "tie-break", "The winner also keeps the die, as one more Success.")
    return Prompt(sentence, throw_choices(at), "scenario-test", tip)


def _sentence(at: Context, test: ScenarioTest) -> str:
    mine = throwers(at)
    if mine:
        count = min(play_of(at.table).entrant(seat).dice for seat in mine)
        chance = percent(chance_of_fifteen(count))
        if len(mine) > 1:
            return f"Everyone throws to scout the scene, and needs 15 ({chance} with {dice(count)})."
        why = "to scout the scene" if test.opening else "again, since you have no Success yet"
        return told(at, mine[0], f"throw {why}. You need a total of 15 ({chance} chance).")
    if test.opening:
        others = [seat for seat in waiting_on(at.table) if seat not in at.seats]
        return f"Everyone throws for 15 to scout the scene. {waiting(at, others)}".strip()
    return f"No Success yet for {several(at, test.rollers)}, so this turn is another throw for 15."
