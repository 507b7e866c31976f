"""Shaking, peeking and lifting. At a shared screen, faces show only for as long as their player looks."""

from functools import partial

from engine.presence import MarkAway
from engine.records import SeatId
from engine.sandbox.cups import LiftCup, Peek, ShakeCup, cup_dice, is_down
from engine.sandbox.dice import RemoveDice
from engine.sandbox.story import faces_text
from game.prompts.context import Context
from game.prompts.nodes import Button, Dialog, Node
from game.prompts.sandbox.dice import faces
from game.prompts.sandbox.drafts import SandboxDrafts
from game.prompts.wording import capital, dice, name, several, whose


def is_showing(at: Context, drafts: SandboxDrafts, seat: SeatId) -> bool:
    """Whether this screen shows what is under a cup."""
    covered = [die for die in cup_dice(at.table, seat) if die.covered]
    return seat in drafts.peeking and seat in at.seats and any(die.face for die in covered)


def peek(at: Context, drafts: SandboxDrafts, seat: SeatId, looking: bool) -> None:
    (drafts.peeking.add if looking else drafts.peeking.discard)(seat)
    if looking and not all(die.face for die in cup_dice(at.session.table, seat)):
        at.send(seat, Peek())


def sentence(at: Context, drafts: SandboxDrafts, seat: SeatId) -> str:
    table = at.table
    total = sum(bool(die.cup) for die in table.felt.dice)
    down = [each for each in table.playing if is_down(table, each)]
    left = [each for each in table.playing if cup_dice(table, each)]
    if len(left) == 1 < len(table.playing):
        return f"Only {name(at, left[0])} has dice left."
    if table.rules.lifted:
        return (
            f"Still to lift: {several(at, down)}."
            if down
            else "All cups are lifted: count the dice, then shake again."
        )
    if not any(each in down for each in at.seats):
        return "Shake your cup and slam it down: drag it about, and let go."
    if not at.is_you(seat):
        return f"{capital(dice(total))} in all. Hold your own cup to peek, while the others look away."
    seen = (
        f"You have {faces_text(cup_dice(table, seat))}."
        if is_showing(at, drafts, seat)
        else "Tap your cup to peek."
    )
    return f"{capital(dice(total))} in all. {seen}"


def controls(at: Context, drafts: SandboxDrafts, seat: SeatId) -> list[Node]:
    """At a shared screen, one press shakes or lifts every cup there."""
    table, alone = at.table, at.is_you(seat)
    down = [each for each in at.seats if is_down(table, each)]

    def for_all(
        label: str, seats: list[SeatId], command: ShakeCup | LiftCup, hotkey: str, primary: bool
    ) -> Button:
        return Button(
            label if alone else f"{label} all",
            lambda: [at.send(each, command) for each in seats],
            primary=primary,
            disabled=None if seats else at.why_not(seat, command),
            hotkey=hotkey,
            key=label,
        )

    showing = is_showing(at, drafts, seat)
    look = partial(peek, at, drafts, seat, not showing) if alone else partial(_open_peek, at, drafts, seat)
    gone = [each for each in at.session.status.disconnected if is_down(table, each)]
    lose = RemoveDice(tuple(die.id for die in cup_dice(table, seat)[-1:]))
    return [
        for_all("Shake", [each for each in at.seats if cup_dice(table, each)], ShakeCup(), "s", not down),
        Button(
            "Hide" if showing and alone else "Peek",
            look,
            disabled=at.why_not(seat, Peek()),
            hotkey="k",
            key="Peek",
        ),
        for_all("Lift", down, LiftCup(), "l", bool(down and table.rules.lifted)),
        at.button("Lose a die", seat, lose, hotkey="x", key="Lose a die"),
        *(_lift_for(at, drafts.arranger(at), each) for each in gone),
    ]


def _lift_for(at: Context, seat: SeatId, gone: SeatId) -> Button:
    def lift() -> None:
        if not at.table.seat(gone).away:
            at.send(seat, MarkAway(gone))
        at.send(seat, LiftCup(gone))

    may = at.table.seat(gone).away or seat == at.table.owner
    refusal = None if may else f"{name(at, at.table.owner)}, who owns the table, can lift it."
    return Button(f"Lift {name(at, gone)}’s", lift, disabled=refusal, key=f"lift:{gone}")


def _open_peek(at: Context, drafts: SandboxDrafts, seat: SeatId) -> None:
    def dialog(now: Context) -> Dialog | None:
        if not is_down(now.table, seat):
            return None
        seen = faces([die for die in cup_dice(now.table, seat) if die.face], 56)
        cover = Button("Cover them", now.close_dialog, primary=True, hotkey="k")
        return Dialog(f"Under {whose(now, seat)} cup", seen, [cover], now.close_dialog)

    peek(at, drafts, seat, True)
    drafts.peeking.discard(seat)
    at.open_dialog(dialog)
