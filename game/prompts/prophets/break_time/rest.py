"""The table's pauses, and the end of a break."""

from functools import partial

from engine.prophets.break_time import feeding, rest
from engine.prophets.break_time.breaks import Break
from engine.prophets.options import act_count
from engine.prophets.pause import Pause
from engine.prophets.setting_up import cast
from engine.prophets.state import find_prophet, prophet, rewards
from engine.prophets.story import session_name
from engine.prophets.votes.motions import ProposeFinish
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.nodes import Button, Node
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.options import open_options
from game.prompts.prophets.setting_up import open_picker
from game.prompts.wording import hotkey, shortened, waiting


def pause_prompt(at: Context, drafts: Drafts) -> Prompt:
    if seat := at.table.frame(Pause).ascending:
        return Prompt(f"Six 6s! {prophet(at.table, seat).sheet.name} ascends.", topic="ascension")
    if at.table.frame(Break).done == "recuperation":
        if any(die.face == 6 for die in at.table.felt.dice):
            return Prompt(
                "Each 6 saves a Plot chip as a Reward. The rest goes back to the bank.", topic="recuperate"
            )
        return Prompt("No 6s, so the unspent Plot goes back to the bank.", topic="recuperate")
    tries = len(at.table.frame(Break).attempts)
    results = [f"{entry.who} {entry.text}." for entry in at.table.story if entry.kind == "roll"][-tries:]
    return Prompt(shortened(" ".join(results), 150), topic="advance")


def prompt(at: Context, drafts: Drafts) -> Prompt:
    over = f"{session_name(at.table)} is over."
    if not at.awaited:
        return Prompt(f"{over} {waiting(at)}", topic="break")
    seat = at.awaited[0]
    if at.is_you(seat) and feeding.lacking(at.table, seat) and not rewards(at.table, seat):
        over += " You had too few Rewards to refill your traits, so they stay low."
    tip = Tip("rest", "Everything is saved, so this is a good place to stop for today.")
    rows = [Choices(seat, _controls(at, seat)) for seat in at.awaited]
    last = act_count(at.table.options) == at.table.rules.session + 1
    return Prompt(
        f"{over} Play {'the last act' if last else 'on'}, or finish the story here.", rows, "break", tip
    )


def _controls(at: Context, seat: SeatId) -> list[Node]:
    swap = cast.next_of(at.table, seat) if find_prophet(at.table, seat) else None
    label = f"Play on as {shortened(swap.sheet.name, 20)}" if swap else "Play on"
    play_on = at.button(
        label, seat, rest.PlayOn(), primary=True, hotkey=hotkey(at, seat, "space"), key=f"{seat}:play-on"
    )
    if seat != at.awaited[0]:
        return [play_on]
    return [
        play_on,
        Button("Another Prophet…", partial(open_picker, at, seat), hotkey="s"),
        Button("Options…", partial(open_options, at, seat), hotkey="c"),
        at.button("Finish the story", seat, ProposeFinish(), hotkey="e"),
    ]
