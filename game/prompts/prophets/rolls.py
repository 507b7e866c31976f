"""Throwing and bumping: in a round, to recuperate, and to advance."""

from collections.abc import Callable
from functools import partial

from engine.chips import kind_of
from engine.felt.pieces import Die
from engine.prophets import bumps
from engine.prophets.break_time import advancement
from engine.prophets.break_time.advancement import Advancement
from engine.prophets.break_time.breaks import Break
from engine.prophets.break_time.recuperation import Recuperation
from engine.prophets.payment import Payment, plot_first, rewards_first
from engine.prophets.state import STAKES, ProphetsTable, prophet
from engine.prophets.story import chips_text
from engine.prophets.turn import Turn
from engine.prophets.turns import rounds
from engine.records import NOBODY, SeatId
from engine.rolls import owed_roll
from game.prompts.context import Context
from game.prompts.nodes import Button, Dialog, Node, Text
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import any_chips_at, around
from game.prompts.prophets.turns.traits import late_objections
from game.prompts.prophets.wording import dice_odds
from game.prompts.targets import Lift, Target
from game.prompts.wording import capital, does, hotkey, name, told, waiting, whom


def prompt(at: Context, drafts: Drafts) -> Prompt:
    roll = at.table.frame(bumps.Roll)
    throwing = [seat for seat in at.awaited if (owed := owed_roll(at.table, seat)) and not owed.automatic]
    bumping = [seat for seat in at.awaited if seat in roll.thrown]
    rows = [Choices(seat, [_throw_button(at, seat)]) for seat in throwing]
    rows += [Choices(seat, _bump_controls(at, seat)) for seat in bumping]
    rows += late_objections(at)
    tip: Tip | None
    if throwing:
        order, tip = "scoop up your dice and throw them.", _throw_tip(at, throwing[0])
        order = told(at, throwing[0], order) if len(throwing) == 1 else capital(order)
    elif bumping:
        order, tip = _bump_order(at, bumping), _bump_tip(at, bumping[0]) if roll.opposed else None
    else:
        order, tip = waiting(at), None
    topic = {Recuperation: "recuperate", Advancement: "advance"}.get(
        type(roll), "bump" if roll.step else "round"
    )
    rising = roll.opposed and not roll.step and rounds.extra_dice(at.table)
    return Prompt(f"{_situation(at)} {order}", rows, "party" if rising else topic, tip)


def targets(at: Context, lift: Lift) -> list[Target]:
    payment = Payment(plot=1) if kind_of(lift.pile) == "plot" else Payment(rewards=1)
    found = []
    for die in sorted(at.table.felt.dice, key=lambda die: die.seat != lift.seat):
        bump, value = bumps.Bump(die.id, payment), bumps.value_of(at.table, die)
        drop = partial(_drop, at, bump)
        box = around((die.x, die.y - die.size // 5), die.size * 7 // 10)
        found.append(
            Target(box, f"Bump to {value + 1}", drop, round=True, refusal=at.why_not(lift.seat, bump))
        )
    return found


def dice_lifted(at: Context, seat: SeatId) -> None:
    if seat in at.awaited and not at.why_not(seat, bumps.FinishBumping()):
        at.send(seat, bumps.FinishBumping())


def _situation(at: Context) -> str:
    roll = at.table.frame(bumps.Roll)
    if isinstance(roll, Recuperation):
        if any(seat in roll.thrown for seat in at.awaited):
            return "Each 6 saves one Plot as a Reward, and the rest is lost anyway."
        return "A break. Unspent Plot is lost, but each 6 saves one as a Reward."
    if isinstance(roll, Advancement):
        seat = next(iter(at.awaited), roll.rollers[0])
        trait = at.table.frame(Break).trait_tried(seat).title()
        needed = advancement.to_beat(at.table, seat) + 1
        return f"{capital(does(at, seat, 'need'))} {needed} or more to raise {trait}."
    if roll.step:
        sixes = ", ".join(f"{len(bumps.sixes(at.table, s))} for {whom(at, s)}" for s in roll.rollers)
        ahead = rounds.leader(at.table) if rounds.leaders_rest(at.table) else NOBODY
        return f"Sixes: {sixes}." + (f" {capital(whom(at, ahead))} would take the rest." if ahead else "")
    again = "No 6s, so again. " if at.table.frame(Turn).blanks else ""
    stakes = at.table.count(STAKES)
    if rounds.is_decisive(at.table):
        return f"{again}The ring holds {stakes}. Each 6 wins a chip, and whoever then leads takes the rest."
    rising = "Both sides gain a die. " if rounds.extra_dice(at.table) else ""
    return f"{again}{rising}Each 6 wins a chip from the ring, which holds {stakes}."


def _bump_order(at: Context, seats: list[SeatId]) -> str:
    roll = at.table.frame(bumps.Roll)
    otherwise = "give up" if isinstance(roll, Advancement) else "keep your roll"
    if len(seats) > 1:
        return f"Drop a chip on one of your dice to add 1 to it, or {otherwise}."
    (seat,) = seats
    fate = f"goes to {name(at, at.table.frame(Turn).opponent(seat))}" if roll.opposed else "is spent"
    return told(at, seat, f"drop a chip on a die to add 1 to it (the chip {fate}), or {otherwise}.")


def _throw_button(at: Context, seat: SeatId) -> Node:
    dice = len(at.table.felt.loose_dice(seat))
    plain = isinstance(at.table.top, Advancement) or len(at.awaited) > 2
    label = "Throw" if plain else f"Throw: {dice_odds(dice)}"
    return Button(
        label, partial(at.throw, seat), primary=True, hotkey=hotkey(at, seat, "r"), key=f"{seat}:throw"
    )


def _next_bump(at: Context, seat: SeatId) -> tuple[Die, int]:
    """The die that an awaited roller would bump, and by how much."""
    die = bumps.nearest_to_six(at.table, seat)
    if die and not isinstance(at.table.top, Advancement):
        return die, 6 - die.face
    return at.table.felt.loose_dice(seat)[0], advancement.shortfall(at.table, seat)


def _bump_controls(at: Context, seat: SeatId) -> list[Node]:
    die, cost = _next_bump(at, seat)
    ways = dict.fromkeys(pay(at.table, seat, cost) for pay in _ways_to_pay(at))
    # A try at advancing is already paid for, so the key that skips other bumps must not throw it away.
    trying = isinstance(at.table.top, Advancement)
    buttons = [
        Button(
            f"Make it a {bumps.value_of(at.table, die) + cost}: {chips_text(payment)}",
            partial(_bump, at, seat, bumps.Bump(die.id, payment)),
            primary=trying,
            hotkey=hotkey(at, seat, key),
            key=f"{seat}:bump-{key}",
        )
        for payment, key in zip(ways, "bv", strict=False)
    ]
    label, key = ("Give up", "n") if trying else ("Keep my roll", "space")
    keep = at.button(label, seat, bumps.FinishBumping(), primary=not trying, hotkey=hotkey(at, seat, key))
    return [*buttons, keep]


def _ways_to_pay(at: Context) -> list[Callable[[ProphetsTable, SeatId, int], Payment]]:
    """Plot is about to be lost when recuperating, so no button spends Rewards in its place."""
    return [plot_first] if isinstance(at.table.top, Recuperation) else [plot_first, rewards_first]


def _drop(at: Context, bump: bumps.Bump, lift: Lift) -> int | None:
    return _bump(at, lift.seat, bump, lift.stack)


def _bump(at: Context, seat: SeatId, bump: bumps.Bump, stack: int = 0) -> int | None:
    if not bumps.would_ascend(at.table, seat, bump):
        return at.send(seat, bump, stack)
    at.open_dialog(partial(_warning, seat, bump))
    return None


def _warning(seat: SeatId, bump: bumps.Bump, at: Context) -> Dialog | None:
    if at.why_not(seat, bump):
        return None
    sheet = prophet(at.table, seat).sheet
    text = (
        f"That makes six 6s. {sheet.name} will ascend to {sheet.god} "
        "and leave the story for good, with all their chips. You play on with another Prophet."
    )
    ascend = at.closing_button("Ascend", seat, bump, primary=True)
    return at.dialog("The Number of the Best", Text(text), ascend, width=560, back="Not yet")


def _throw_tip(at: Context, seat: SeatId) -> Tip:
    x, y = at.table.felt.loose_dice(seat)[0].at
    middle = at.table.felt.layout.tray.centre
    path = (x, y), (x + (170 if x < middle[0] else -170), middle[1] - 50)
    key, line = "throw", "Drag your dice and let go while moving. Whoever has more 6s tells what happens."
    if isinstance(at.table.top, Recuperation):
        key, line = "recuperate", "You roll the lower of Wrath and Career. You will need Rewards in a moment."
    elif isinstance(at.table.top, Advancement):
        key, line = "advance", "The die must beat the trait. You may bump it with Rewards, even past 6."
    return Tip(key, line, path, flick=True)


def _bump_tip(at: Context, seat: SeatId) -> Tip:
    line = "A bump can win you the story, but it costs chips. Picking up your dice keeps the roll."
    line += "" if at.guest else " The Menu can turn this question off."
    return Tip("bump", line, (any_chips_at(at, seat), _next_bump(at, seat)[0].at))
