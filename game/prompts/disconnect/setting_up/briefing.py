"""The briefing: Agents are chosen, Experience is spent and the Mission is stated."""

from functools import partial

from engine.disconnect.roles import agents, chair, game_master
from engine.disconnect.setting_up.briefing import SaveExperience, may_spend, recruiting
from engine.disconnect.setting_up.casting import BeGameMaster, needs_agent
from engine.disconnect.sheet import RAISE_COST
from engine.records import NOBODY, SeatId
from engine.table import waiting_on
from game.prompts.common.lobby_players import add_bot_button
from game.prompts.context import Context
from game.prompts.disconnect.drafts import DisconnectDrafts
from game.prompts.disconnect.setting_up import casting, experience
from game.prompts.nodes import Button, Column, Dialog, Node, Sized
from game.prompts.prompt import WHOLE_FELT, Choices, Prompt, Tip
from game.prompts.stage import Beat, choosing_beat
from game.prompts.wording import hotkey, name, told, waiting

_AGENT_TIP = Tip(
    "disconnect:agent", "Agents of rival corporations race to finish one Mission. Any of these will do."
)
_MISSION_TIP = Tip(
    "disconnect:mission", "Every Success earns a peg. Fewer pegs to win make a shorter Mission."
)


def prompt(at: Context, drafts: DisconnectDrafts) -> Prompt:
    table = at.table
    if spenders := [seat for seat in at.awaited if may_spend(table, seat)]:
        return _spending(at, spenders)
    if chair(table) in at.seats and not table.rules.mission:
        seat = chair(table)
        controls = [Sized(casting.target_stepper(at, seat), width=270), *_recasting(at, drafts)]
        sentence = told(at, seat, "choose the Mission that every Agent is after.")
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
    return Prompt(_still_to_do(at), [Choices(NOBODY, _recasting(at, drafts))], "mission")


def beat(at: Context) -> Beat:
    table, mission = at.table, at.table.rules.mission
    if any(needs_agent(table, seat) for seat in table.present):
        return choosing_beat(at, "The briefing", "Choose your Agents.", agents(table))
    return Beat("The Mission", mission.title) if mission else Beat("The briefing", "What is the Mission?")


def choosing_agent(at: Context, drafts: DisconnectDrafts) -> Prompt | None:
    """It comes before any other prompt for a seat with no Agent, unless this device is needed in play."""
    table = at.table
    seat = next((seat for seat in at.seats if needs_agent(table, seat)), None)
    if seat is None or (table.rules.underway and set(at.awaited) - {seat}):
        return None
    late = " You will join the next Scenario." if table.rules.underway else ""
    sentence = told(at, seat, f"choose the Agent you will play.{late}")
    return Prompt(
        sentence,
        [Choices(seat, _leading(at, seat))],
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
                at.button("Save it for later", seat, SaveExperience(), hotkey=hotkey(at, seat, "return")),
            ],
        )
        for seat in seats
    ]
    sentence = f"Before the Mission, you may spend {RAISE_COST} Experience to raise a skill by 1."
    return Prompt(sentence, choices, "experience", experience.tip(at))


def _recasting(at: Context, drafts: DisconnectDrafts) -> list[Node]:
    """One row serves all the players at this device."""
    leader, cast = game_master(at.table), [seat for seat in at.seats if seat in agents(at.table)]
    controls: list[Node] = []
    if leader in at.seats:
        controls.append(at.button("Play an Agent instead", leader, BeGameMaster(on=False)))
    if at.guest or not at.typing or not cast:
        return controls
    if at.is_you(cast[0]):
        change = Button("Change my Agent…", partial(casting.open_agents, at, drafts, cast[0]))
        return [change, *_leading(at, cast[0])]
    return [*controls, Button("Change an Agent…", partial(at.open_dialog, partial(_whose_agent, drafts)))]


def _whose_agent(drafts: DisconnectDrafts, at: Context) -> Dialog:
    players = [
        Button(name(at, seat), partial(casting.open_agents, at, drafts, seat), key=f"{seat}:recast")
        for seat in at.seats
        if seat in agents(at.table)
    ]
    return at.dialog("Whose Agent?", Column(players), width=560)


def _leading(at: Context, seat: SeatId) -> list[Node]:
    hint = "The Game Master states the Mission and plays no Agent"
    return [] if game_master(at.table) else [at.button("Be the Game Master", seat, BeGameMaster(), hint=hint)]


def _still_to_do(at: Context) -> str:
    table = at.table
    if table.rules.mission:
        return f"The Mission is about to begin. {waiting(at)}"
    others = [seat for seat in waiting_on(table) if seat != chair(table)]
    return f"{name(at, chair(table))} is choosing the Mission. {waiting(at, others)}".strip()
