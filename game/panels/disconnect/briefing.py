"""The briefing: Agents are chosen, Experience is spent and the Mission is stated."""

from functools import partial

from engine.disconnect.briefing import SaveExperience, may_spend, recruiting
from engine.disconnect.casting import BeGameMaster, needs_agent
from engine.disconnect.roles import agents, chair, game_master
from engine.disconnect.sheet import RAISE_COST
from engine.records import SeatId
from engine.table import waiting_on
from game.panels.context import Context
from game.panels.disconnect import casting, experience
from game.panels.disconnect.drafts import Drafts
from game.panels.disconnect.words import to
from game.panels.view import WHOLE_FELT, Choices, Prompt, Tip
from game.table.players import add_bot_button
from game.widgets import Button, Node, Sized

_AGENT_TIP = Tip(
    "disconnect:agent", "Agents of rival corporations race to finish one Mission. Any of these will do."
)
_MISSION_TIP = Tip(
    "disconnect:mission", "Every Success earns a peg. Fewer pegs to win make a shorter Mission."
)


def prompt(at: Context, drafts: Drafts) -> Prompt:
    table = at.table
    if spenders := [seat for seat in at.awaited if may_spend(table, seat)]:
        return _spending(at, spenders)
    if chair(table) in at.seats and not table.rules.mission:
        seat = chair(table)
        controls = [Sized(casting.target_stepper(at, seat), width=240), *_recasting(at, drafts, seat)]
        sentence = to(at, seat, "choose the Mission that every Agent is after.")
        return Prompt(
            sentence,
            [Choices(seat, controls)],
            "mission",
            _MISSION_TIP,
            casting.mission_sheet(at, drafts),
            WHOLE_FELT,
        )
    coming = any(needs_agent(table, seat) for seat in table.present)
    if table.rules.mission and recruiting(table) and not coming:
        return too_few(at)
    stating = "" if table.rules.mission else f" {table.name(chair(table))} chooses the Mission."
    choices = [Choices(seat, _recasting(at, drafts, seat)) for seat in at.seats]
    return Prompt(f"Waiting for {at.names(waiting_on(table))} to get ready.{stating}", choices, "mission")


def choosing_agent(at: Context, drafts: Drafts) -> Prompt | None:
    """It comes before any other prompt for a seat with no Agent, unless this device is needed in play."""
    table = at.table
    seat = next((seat for seat in at.seats if needs_agent(table, seat)), None)
    if seat is None or (table.rules.underway and set(at.awaited) - {seat}):
        return None
    late = " You will join the next Scenario." if table.rules.underway else ""
    hint = "The Game Master states the Mission and plays no Agent"
    lead = [] if game_master(table) else [at.button("Be the Game Master", seat, BeGameMaster(), hint=hint)]
    sentence = to(at, seat, f"choose the Agent you will play.{late}")
    return Prompt(
        sentence,
        [Choices(seat, lead)],
        "agent",
        _AGENT_TIP,
        casting.agent_sheet(at, drafts, seat),
        WHOLE_FELT,
    )


def too_few(at: Context) -> Prompt:
    table, owner = at.table, at.table.owner
    choices = [Choices(owner, [add_bot_button(at)])] if owner in at.seats else []
    if (leader := game_master(table)) in at.seats:
        choices.append(Choices(leader, [at.button("Play an Agent", leader, BeGameMaster(on=False))]))
    return Prompt("A Scenario needs two Agents. Waiting for another.", choices, "agent")


def _spending(at: Context, seats: list[SeatId]) -> Prompt:
    choices = [
        Choices(
            seat,
            [
                *experience.raise_buttons(at, seat),
                at.button(
                    "Save it for later", seat, SaveExperience(), hotkey="return" if seat == seats[0] else None
                ),
            ],
        )
        for seat in seats
    ]
    sentence = f"Before the Mission, you may spend {RAISE_COST} Experience to raise a skill by 1."
    return Prompt(sentence, choices, "experience", experience.tip(at))


def _recasting(at: Context, drafts: Drafts, seat: SeatId) -> list[Node]:
    if seat == game_master(at.table):
        return [at.button("Play an Agent instead", seat, BeGameMaster(on=False))]
    if seat not in agents(at.table) or not at.typing:
        return []
    return [Button("Change my Agent…", partial(casting.open_agents, at, drafts, seat), key=f"{seat}:recast")]
