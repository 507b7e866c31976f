"""A Skill Test under way: the rival's defence, and then the throws."""

from functools import partial

from engine.disconnect.scenario.skill_tests import Defend, SkillTest
from engine.disconnect.state import play_of
from engine.disconnect.story import successes_text
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.disconnect.scenario import dossier
from game.prompts.disconnect.scenario.dossier import AspectChoice
from game.prompts.disconnect.scenario.throwing import throw_choices, throw_tip, throwers
from game.prompts.disconnect.words import aspect_text, prospects, worth
from game.prompts.nodes import Button
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.wording import capital, dice, does, name, shortened, told, whom

_DEFENCE_TIP = (
    "Drag a card to your hand to defend with its dice. If you lose your last Pool die, you are out."
)


def prompt(at: Context, test: SkillTest) -> Prompt:
    if test.rival is None:
        return _solitary(at, test)
    return _defence(at, test, test.rival.seat) if test.step == "defending" else _opposed(at, test)


def picking(at: Context, test: SkillTest) -> AspectChoice | None:
    seat = test.sides[-1].seat
    if test.step != "defending" or seat not in at.seats:
        return None
    return AspectChoice(seat, 0, lambda number: at.send(seat, Defend(number)), test.skill)


def _solitary(at: Context, test: SkillTest) -> Prompt:
    seat, count = test.challenger.seat, test.challenger.dice
    if throwers(at):
        sentence = told(at, seat, f"throw your dice: {prospects(count)}.")
    else:
        deed = capital(does(at, seat, "test"))
        sentence = f"{deed} {test.skill.title()} alone with {dice(count)}: {prospects(count)}."
    tip = throw_tip(
        at, "skill-test", "Reach 15 with few dice: each one left over is another Success, and a peg."
    )
    return Prompt(sentence, throw_choices(at), "skill-test", tip)


def _defence(at: Context, test: SkillTest, seat: SeatId) -> Prompt:
    attack = f"{_contest(at, test)}, with {dice(test.challenger.dice)}."
    choice = picking(at, test)
    if choice is None:
        return Prompt(f"{attack} {name(at, seat)} may defend with an Aspect.", topic="opposed")
    best, *others = play_of(at.table).fresh_aspects(seat, test.skill)
    label = f"{worth(best, seat)}: {shortened(aspect_text(at, best), 48)}"
    another = Button(
        "Another Aspect…", partial(dossier.open_picker, at, choice), hotkey="e", key=f"{seat}:exploit"
    )
    controls = [
        at.button(label, seat, Defend(best.number), primary=True, hotkey="return", key=f"{seat}:defend"),
        *([another] if others else []),
        at.button("No Aspect", seat, Defend(), hotkey="n"),
    ]
    tip = Tip(
        "disconnect:defend",
        _DEFENCE_TIP,
        (dossier.first_card(at).centre, dossier.hand_box(at).centre),
        needs_felt=True,
    )
    sentence = f"{attack} {told(at, seat, 'defend with an Aspect for more dice?')}"
    return Prompt(sentence, [Choices(seat, controls)], "opposed", tip)


def _contest(at: Context, test: SkillTest) -> str:
    challenger, rival = test.sides
    return f"{capital(does(at, challenger.seat, 'oppose'))} {whom(at, rival.seat)} in {test.skill.title()}"


def _opposed(at: Context, test: SkillTest) -> Prompt:
    challenger, rival = test.sides
    thrown = [side for side in test.sides if side.successes is not None]
    news = "More Successes wins."
    for side in thrown:
        news = f"{capital(does(at, side.seat, 'have'))} {successes_text(side.successes or 0)}."
    call = f" {told(at, throwers(at)[0], 'throw your dice.')}" if throwers(at) else ""
    tip = throw_tip(
        at, "opposed", "Each Success you fall short costs a Pool die, which becomes a chip in the Kitty."
    )
    sentence = f"{_contest(at, test)}, {challenger.dice} dice to {rival.dice}. {news}{call}"
    return Prompt(sentence, throw_choices(at), "opposed", tip)
