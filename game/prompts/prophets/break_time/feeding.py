"""Feeding the traits and trying to advance, with buttons or by dropping Rewards on a track."""

from fractions import Fraction
from functools import partial

from engine.felt.pieces import Box
from engine.prophets.break_time import feeding
from engine.prophets.state import TRAITS, Score, Trait, prophet, rewards, rewards_pile
from engine.records import SeatId
from engine.text import counted, listed
from game.prompts.context import Context
from game.prompts.nodes import Dialog, Node, Text
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import chips_at
from game.prompts.targets import Lift, Target, track_box
from game.prompts.wording import percent, told, waiting

SHEET = Box(176, 136, 640, 274)


def prompt(at: Context, drafts: Drafts) -> Prompt:
    if not at.awaited:
        return Prompt(
            f"At the break, traits drain and are refilled with Rewards. {waiting(at)}", topic="feed"
        )
    seat = at.awaited[0]
    if feeding.lacking(at.table, seat):
        order = "at the break your traits drain. Drop Rewards on one to refill it, a chip a point."
        line = "Wrath and Career are the dice that you roll after the break. Spare Rewards are kept."
        controls, topic = _feeding_controls(at, seat), "feed"
    else:
        order = f"your traits are full. For {feeding.ADVANCE_COST} Rewards you may try to raise one for good."
        line = "You roll one die, which must beat the trait. Spare Rewards can bump it."
        controls, topic = _advancing_controls(at, seat), "advance"
    pointless = topic == "feed" and not feeding.best_meal(at.table, seat)
    if pointless:
        order = "one more point would buy no more dice, since a trait at 0 still rolls one."
    done = at.button("Keep my Rewards", seat, feeding.FinishFeeding(), primary=pointless, hotkey="n")
    tip = Tip(f"sheet-{topic}", line, (chips_at(at, seat, "rewards"), row_box(0).centre))
    return Prompt(told(at, seat, order), [Choices(seat, [*controls, done])], topic, tip)


def row_box(index: int) -> Box:
    return Box(SHEET.x + 18, SHEET.y + 66 + 66 * index, SHEET.width - 36, 60)


def targets(at: Context, lift: Lift) -> list[Target]:
    """The small tracks at a place work too, so that nobody at a shared screen has to wait for the sheet."""
    place = at.table.felt.layout.place(lift.seat)
    if lift.pile != rewards_pile(lift.seat) or place is None:
        return []
    found = []
    for index, trait in enumerate(TRAITS):
        command = _command(at, lift.seat, trait, lift.count)
        label = f"{'Feed' if isinstance(command, feeding.Feed) else 'Try to raise'} {trait.title()}"
        box = row_box(index) if lift.seat == seat_on_sheet(at) else track_box(place, index)
        found.append(Target(box, label, partial(_dropped, at, trait), refusal=at.why_not(lift.seat, command)))
    return found


def seat_on_sheet(at: Context) -> SeatId | None:
    return next(iter(at.awaited or feeding.waiting_on(at.table)), None)


def _feeding_controls(at: Context, seat: SeatId) -> list[Node]:
    meal, whole = feeding.best_meal(at.table, seat), feeding.even_meal(at.table, seat)
    lacking = feeding.lacking(at.table, seat)
    controls: list[Node] = [
        at.button(f"+1 {trait.title()}", seat, feeding.Feed((trait,)), hotkey=str(number))
        for number, trait in enumerate(feeding.hungry_traits(at.table), 1)
    ]
    if len(meal) < len(whole) == lacking:
        hint = "This buys no more dice in a twist, but only a full Prophet can try to raise a trait"
        label = f"Fill them all: {counted(lacking, 'Reward')}"
        controls.append(at.button(label, seat, feeding.Feed(whole), hotkey="a", hint=hint, key=f"{seat}:all"))
    if meal:
        label = (
            "Fill them all"
            if len(meal) == lacking
            else f"Feed {listed([t.title() for t in dict.fromkeys(meal)])}"
        )
        label = f"{label}: {counted(len(meal), 'Reward')}"
        controls.append(
            at.button(label, seat, feeding.Feed(meal), primary=True, hotkey="space", key=f"{seat}:fill")
        )
    return controls


def _advancing_controls(at: Context, seat: SeatId) -> list[Node]:
    return [
        at.button(
            f"Raise {trait.title()}: {_chance(prophet(at.table, seat).score(trait))}",
            seat,
            feeding.TryAdvance(trait),
            hotkey=str(number),
            key=f"{seat}:raise-{trait}",
        )
        for number, trait in enumerate(TRAITS, 1)
    ]


def _chance(score: Score) -> str:
    return f"{percent(Fraction(6 - score.maximum, 6))} chance" if score.maximum < 6 else "bumps only"


def track_note(at: Context, seat: SeatId, trait: Trait) -> str:
    character = prophet(at.table, seat)
    score = character.score(trait)
    if not feeding.advance_problem(at.table, seat, trait):
        return f"Roll {score.maximum + 1} or more to raise it"
    if trait == "prophecy":
        return f"{score.current} Plot after the break"
    return f"{counted(character.dice(trait), 'die', 'dice')} after the break"


def _command(at: Context, seat: SeatId, trait: Trait, count: int) -> feeding.Feed | feeding.TryAdvance:
    if not feeding.lacking(at.table, seat):
        return feeding.TryAdvance(trait)
    return feeding.Feed((trait,) * max(min(count, prophet(at.table, seat).score(trait).lacking), 1))


def feed_one(at: Context, seat: SeatId, trait: Trait) -> None:
    _dropped(at, trait, Lift(seat, count=1))


def _dropped(at: Context, trait: Trait, lift: Lift) -> int | None:
    command = _command(at, lift.seat, trait, lift.count)
    if isinstance(command, feeding.Feed):
        return at.send(lift.seat, command, lift.stack)
    at.open_dialog(partial(_confirmation, lift.seat, command))
    return None


def _confirmation(seat: SeatId, command: feeding.TryAdvance, at: Context) -> Dialog | None:
    if at.why_not(seat, command):
        return None
    score = prophet(at.table, seat).score(command.trait)
    spare = rewards(at.table, seat) - feeding.ADVANCE_COST
    text = (
        f"You need {score.maximum + 1} or more on one die ({_chance(score)}), "
        f"and will have {counted(spare, 'Reward')} left for bumps."
    )
    pay = at.button(f"Pay {feeding.ADVANCE_COST} Rewards", seat, command, primary=True, hotkey="y")
    return at.dialog(f"Raise {command.trait.title()}?", Text(text), pay, width=560)
