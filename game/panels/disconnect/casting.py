"""Choosing Agents, the Game Master, the Mission and its target: in the lobby, at the briefing, or late."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.disconnect.casting import BeGameMaster, ChooseAgent, taken_names
from engine.disconnect.mission import HIGHEST_TARGET, LOWEST_TARGET, SetMission, SetTarget
from engine.disconnect.roles import chair, game_master
from engine.disconnect.sheet import Agent, Mission
from engine.records import SeatId
from game.forms.agent import AgentForm
from game.forms.decks import disconnect_deck
from game.forms.mission import MissionForm
from game.library import Veteran
from game.panels.context import Context
from game.panels.disconnect.dossier import grid
from game.panels.disconnect.drafts import Drafts
from game.widgets import Button, Column, Dialog, Grow, Node, Row, Sized, Stepper, Text, Toggle

_FORM_HEIGHT = 440


def agent_sheet(at: Context, drafts: Drafts, seat: SeatId) -> Node:
    def choose(veteran: Veteran) -> None:
        at.close_dialog()
        at.send(seat, ChooseAgent(veteran.agent, veteran.experience))

    def taken() -> list[str]:
        return taken_names(at.session.table, seat)

    if at.guest or not at.typing:
        cards = [_ready_agent(at, seat, agent) for agent in disconnect_deck().agents]
        return Column([Text("Choose your Agent", "heading"), grid(cards)])
    if seat not in drafts.agents:
        drafts.agents[seat] = AgentForm(at.ui, choose, taken_names=taken, key=f"agent:{seat}")
    return drafts.agents[seat].view()


def mission_sheet(at: Context, drafts: Drafts) -> Node:
    if at.typing and not at.guest:
        return _mission_form(at, drafts).view()
    cards = [
        at.button(mission.title, chair(at.table), SetMission(mission), detail=mission.briefing, align="left")
        for mission in disconnect_deck().missions
    ]
    return Column([Text("Choose a Mission", "heading"), grid(cards, 380)])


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


def open_agents(at: Context, drafts: Drafts, seat: SeatId) -> None:
    _open(at, at.table.name(seat), lambda now: agent_sheet(now, drafts, seat))


def open_missions(at: Context, drafts: Drafts) -> None:
    _open(at, "The Mission", lambda now: mission_sheet(now, drafts))


def open_mission_file(at: Context, drafts: Drafts, path: Path) -> None:
    seat = chair(at.table) if chair(at.table) in at.seats else next(iter(at.seats), None)
    if seat is None:
        return
    if problem := at.why_not(seat, SetMission(disconnect_deck().missions[0])):
        at.app.toast(problem)
        return
    _mission_form(at, drafts).open_file(path)
    open_missions(at, drafts)


def lobby(at: Context, drafts: Drafts) -> Node:
    table, mission = at.table, at.table.rules.mission
    title = mission.title if mission else "chosen at the table"
    rows: list[Node | None] = [Text(f"Mission: {title}. First to {table.rules.target} pegs wins.")]
    if chair(table) in at.seats:
        label = f"Mission: {title}" if mission else "Choose the Mission…"
        choose = Button(label, partial(open_missions, at, drafts), key="Mission")
        rows = [choose, target_stepper(at, chair(table))]
    if game_master(table) and game_master(table) not in at.seats:
        rows.append(Text(f"{table.name(game_master(table))} is the Game Master.", "small", "dim"))
    later = Text("Whatever is not chosen here is asked for at the table.", "small", "dim")
    return Column([*rows, *(_lobby_seat(at, drafts, seat) for seat in at.seats), later])


def _lobby_seat(at: Context, drafts: Drafts, seat: SeatId) -> Node:
    table, operative = at.table, at.table.rules.find_operative(seat)
    whose = "" if at.is_you(seat) else f"{table.name(seat)}: "
    leads = seat == game_master(table)
    agent = Button(
        whose + ("No Agent" if leads else operative.agent.name if operative else "Choose an Agent…"),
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


def ratings(agent: Agent) -> str:
    return f"Social {agent.social} · Physical {agent.physical} · Mental {agent.mental}"


def _ready_agent(at: Context, seat: SeatId, agent: Agent) -> Button:
    detail = f"{agent.corporation}\n{ratings(agent)}"
    return at.button(agent.name, seat, ChooseAgent(agent), detail=detail, align="left")


def _mission_form(at: Context, drafts: Drafts) -> MissionForm:
    def state(mission: Mission) -> None:
        at.close_dialog()
        seat = chair(at.session.table)
        at.send(seat, SetMission(mission))
        drafts.mission = None

    drafts.mission = drafts.mission or MissionForm(at.ui, state)
    return drafts.mission


def _open(at: Context, title: str, sheet: Callable[[Context], Node]) -> None:
    def dialog(now: Context) -> Dialog:
        body = Sized(sheet(now), height=_FORM_HEIGHT)
        return Dialog(title, body, [Button("Close", now.close_dialog)], now.close_dialog, width=940)

    at.open_dialog(dialog)
