"""Choosing Agents, the Game Master, the Mission and its target: in the lobby, at the briefing, or late."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.disconnect.roles import chair, game_master
from engine.disconnect.setting_up.casting import BeGameMaster, ChooseAgent, taken_names
from engine.disconnect.setting_up.mission import HIGHEST_TARGET, LOWEST_TARGET, SetMission, SetTarget
from engine.disconnect.sheet import SKILL_POINTS, Agent, Mission
from engine.disconnect.state import SKILLS, experience_of, rating
from engine.records import SeatId
from game.library import Veteran
from game.prompts.context import Context
from game.prompts.disconnect.drafts import DisconnectDrafts
from game.prompts.disconnect.setting_up.experience import keep_button
from game.prompts.forms.agent import AgentForm, described
from game.prompts.forms.decks import disconnect_deck
from game.prompts.forms.form import card_grid
from game.prompts.forms.mission import MissionForm
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Sized, Stepper, Text, Toggle
from game.prompts.text_entry import form_dialog
from game.prompts.wording import capital, name, whose

_Close = Callable[[], None] | None


def agent_sheet(at: Context, drafts: DisconnectDrafts, seat: SeatId, close: _Close = None) -> Node:
    def choose(veteran: Veteran) -> None:
        at.close_dialog()
        at.send(seat, ChooseAgent(veteran.agent, veteran.experience))

    def taken() -> list[str]:
        return taken_names(at.session.table, seat)

    if at.guest or not at.typing:
        cards = [_ready_agent(at, seat, agent) for agent in disconnect_deck().agents]
        return Column([Text("Choose your Agent", "heading"), card_grid(cards)])
    if seat not in drafts.agents:
        drafts.agents[seat] = AgentForm(
            at.texts, choose, taken=taken, library=at.library, random=at.random(seat), key=f"agent:{seat}"
        )
    return drafts.agents[seat].view(close)


def mission_sheet(at: Context, drafts: DisconnectDrafts, close: _Close = None) -> Node:
    if at.typing and not at.guest:
        return _mission_form(at, drafts).view(close)
    cards = [
        at.button(mission.title, chair(at.table), SetMission(mission), detail=mission.briefing, align="left")
        for mission in disconnect_deck().missions
    ]
    return Column([Text("Choose a Mission", "heading"), card_grid(cards, 380)])


def target_stepper(at: Context, seat: SeatId) -> Node:
    target = at.table.rules.target
    return Stepper(
        "Pegs to win",
        target,
        lambda value: at.send(seat, SetTarget(value)),
        LOWEST_TARGET,
        HIGHEST_TARGET,
        step=10,
        disabled=at.why_not(seat, SetTarget(target)),
    )


def open_agents(at: Context, drafts: DisconnectDrafts, seat: SeatId) -> None:
    def dialog(now: Context) -> Dialog:
        sheet = Column([_parting(now, seat), Grow(agent_sheet(now, drafts, seat, now.close_dialog))])
        return form_dialog(now, f"{capital(whose(now, seat))} Agent", sheet)

    if seat in drafts.agents:
        drafts.agents[seat].read_library()
    at.open_dialog(dialog)


def open_missions(at: Context, drafts: DisconnectDrafts) -> None:
    at.open_dialog(lambda now: form_dialog(now, "The Mission", mission_sheet(now, drafts, now.close_dialog)))


def open_mission_file(at: Context, drafts: DisconnectDrafts, path: Path) -> None:
    seat = chair(at.table) if chair(at.table) in at.seats else next(iter(at.seats), None)
    if seat is None:
        return
    if problem := at.why_not(seat, SetMission(disconnect_deck().missions[0])):
        at.notify(problem)
        return
    _mission_form(at, drafts).open_file(path)
    if not at.table.started or at.table.rules.mission:
        open_missions(at, drafts)


def lobby(at: Context, drafts: DisconnectDrafts) -> Node:
    table, mission = at.table, at.table.rules.mission
    title = mission.title if mission else "chosen at the table"
    rows: list[Node | None] = [Text(f"Mission: {title}. First to {table.rules.target} pegs wins.")]
    if chair(table) in at.seats:
        label = f"Mission: {title}" if mission else "Choose the Mission…"
        choose = Button(label, partial(open_missions, at, drafts), key="Mission")
        rows = [choose, target_stepper(at, chair(table))]
    if game_master(table) and game_master(table) not in at.seats:
        rows.append(Text(f"{name(at, game_master(table))} is the Game Master.", "small", "dim"))
    later = Text("Whatever is not chosen here is asked for at the table.", "small", "dim")
    return Column([*rows, *(_lobby_seat(at, drafts, seat) for seat in at.seats), later])


def _lobby_seat(at: Context, drafts: DisconnectDrafts, seat: SeatId) -> Node:
    table, agent_state = at.table, at.table.rules.find_agent_state(seat)
    prefix = "" if at.is_you(seat) else f"{name(at, seat)}: "
    leads = seat == game_master(table)
    agent = Button(
        prefix + ("No Agent" if leads else agent_state.agent.name if agent_state else "Choose an Agent…"),
        partial(open_agents, at, drafts, seat),
        disabled="The Game Master plays no Agent." if leads else None,
        key=f"{seat}:Agent",
    )
    toggle = Toggle(
        "Game Master",
        leads,
        lambda on: at.send(seat, BeGameMaster(on)),
        disabled=at.why_not(seat, BeGameMaster(not leads)),
        key=f"{seat}:Game Master",
    )
    return Row([Grow(agent, minimum=200), Sized(toggle, width=190)])


def _parting(at: Context, seat: SeatId) -> Node | None:
    """A warning, for one who is about to give up an Agent that has earned something."""
    agent_state = at.table.rules.find_agent_state(seat)
    if agent_state is None or not at.table.rules.missions:
        return None
    agent = agent_state.agent
    raised = sum(rating(agent, skill) for skill in SKILLS) > SKILL_POINTS
    if not (raised or at.table.count(experience_of(seat))):
        return None
    warning = Text(f"What {agent.name} has earned leaves the table with them.", colour="accent")
    return Row([Grow(warning), *keep_button(at, seat)])


def _ready_agent(at: Context, seat: SeatId, agent: Agent) -> Button:
    return at.button(agent.name, seat, ChooseAgent(agent), detail=described(Veteran(agent)), align="left")


def _mission_form(at: Context, drafts: DisconnectDrafts) -> MissionForm:
    def state(mission: Mission) -> None:
        at.close_dialog()
        seat = chair(at.session.table)
        at.send(seat, SetMission(mission))
        drafts.mission = None

    drafts.mission = drafts.mission or MissionForm(at.texts, state, library=at.library, random=at.random())
    return drafts.mission
