"""The Dossier of Aspects: reading it, choosing one to exploit, and where its cards lie."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.disconnect.layout import middle_of
from engine.disconnect.scenes import scenario_of
from engine.disconnect.state import Aspect, ScenarioState, Skill, play_of
from engine.felt.pieces import Box
from engine.records import NOBODY, SeatId
from game.prompts.context import Context
from game.prompts.disconnect.words import aspect_text, worth
from game.prompts.forms.form import card_grid
from game.prompts.nodes import Button, Column, Dialog, Node, Run, Text
from game.prompts.targets import Lift, Target
from game.prompts.wording import name, shortened

_ROWS = 5
CARD_PROP = "card:"
HAND_PROP = "hand"


@dataclass(frozen=True)
class AspectChoice:
    """A seat at this device may exploit an Aspect now."""

    seat: SeatId
    chosen: int
    pick: Callable[[int], int | None]
    """Given an Aspect's number, or 0 for none."""
    skill: Skill | None = None
    """The skill that it must suit, when that is settled already."""


def card_number(prop: str) -> int:
    return int(prop.removeprefix(CARD_PROP)) if prop.startswith(CARD_PROP) else 0


def first_card(at: Context) -> Box:
    return card_slots(middle_of(at.table).dossier, 2 * _ROWS)[0]


def hand_box(at: Context) -> Box:
    """Where the dice for a test are gathered. A card dropped there adds its own."""
    tray = middle_of(at.table).tray
    return Box(tray.centre[0] - 210, tray.bottom - 72, 420, 70)


def card_targets(at: Context, picking: AspectChoice, lift: Lift) -> list[Target]:
    aspect, place = play_of(at.table).aspect(card_number(lift.prop)), at.table.felt.layout.place(picking.seat)
    if aspect is None:
        return []
    boxes = filter(None, (hand_box(at), place))
    return [
        Target(box, f"Exploit it: {worth(aspect, picking.seat)}", lambda _: picking.pick(aspect.number))
        for box in boxes
    ]


def dossier_dialog(at: Context) -> Dialog | None:
    mission, scenario, play = at.table.rules.mission, scenario_of(at.table), at.table.rules.play
    if mission is None:
        return None
    body: list[Node | None] = [Text(mission.briefing, italic=True) if mission.briefing else None]
    if scenario and play:
        spent = exploited(at, play, None)
        body.append(Text(f"Dossier: {scenario.title}", "label", "accent"))
        body += [_line(at, aspect, aspect.number in spent) for aspect in play.dossier]
        body.append(None if play.dossier else Text("No Aspect has been narrated yet.", colour="dim"))
    return at.dialog(mission.title, Column(body), back="Close")


def open_picker(at: Context, picking: AspectChoice) -> None:
    def pick(number: int) -> None:
        at.close_dialog()
        picking.pick(number)

    def dialog(now: Context) -> Dialog:
        cards = [
            Button(
                shortened(aspect_text(now, aspect), 120),
                partial(pick, aspect.number),
                selected=aspect.number == picking.chosen,
                hotkey=str(position) if position < 10 else None,
                detail=worth(aspect, picking.seat),
                align="left",
                key=f"aspect:{aspect.number}",
            )
            for position, aspect in enumerate(
                now.table.rules.play.fresh_aspects(picking.seat, picking.skill), 1
            )
        ]
        body = Column(
            [
                Text("Each adds dice to one test. You can exploit each Aspect once.", "small", "dim"),
                card_grid(cards),
            ]
        )
        return now.dialog(
            "Exploit an Aspect", body, Button("No Aspect", partial(pick, 0), hotkey="n"), width=920
        )

    at.open_for_this_prompt(dialog)


def viewer(at: Context, picking: AspectChoice | None) -> SeatId:
    """The one Agent who is looking at the screen, if there is just one."""
    return picking.seat if picking else at.seats[0] if len(at.seats) == 1 else NOBODY


def exploited(at: Context, play: ScenarioState, picking: AspectChoice | None) -> tuple[int, ...]:
    entrant = play.find_entrant(viewer(at, picking))
    return entrant.exploited if entrant else ()


def _line(at: Context, aspect: Aspect, spent: bool) -> Node:
    rating = Run(f"{worth(aspect, NOBODY)}  ", "accent", bold=True)
    own = f" (+{aspect.dice(aspect.seat)} for {name(at, aspect.seat)})" if aspect.skill else ""
    return Text([rating, aspect_text(at, aspect), Run(" (exploited)" if spent else own, "dim", italic=True)])


def card_slots(area: Box, count: int) -> list[Box]:
    columns = 1 if count <= _ROWS else 2
    width, height = area.width // columns, area.height // _ROWS
    return [
        Box(area.x + width * (index % columns), area.y + height * (index // columns), width, height)
        for index in range(columns * _ROWS)
    ]
