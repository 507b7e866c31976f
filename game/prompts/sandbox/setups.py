"""Choosing a setup from its card, reading how to play, altering the table and keeping it in the library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.records import SeatId
from engine.sandbox.setting_up import AlterSetup, ClearFelt, LayOut, SetOut, is_bare, present_setup
from engine.sandbox.setup import DiceGroup, Setup
from engine.text import NAME_LIMIT, one_line
from game.library import FileProblem, Listing
from game.library.setups import SETUPS, shipped
from game.prompts.context import Context
from game.prompts.nodes import (
    Button,
    Column,
    Dialog,
    Grow,
    Node,
    Picture,
    Row,
    Rule,
    Space,
    Text,
    TextField,
    Toggle,
)
from game.prompts.sandbox.drafts import SandboxDrafts
from game.prompts.sandbox.typed import try_send
from game.prompts.wording import shortened

TURN = "Turn"
ALTER = "Alter or keep this table…"
_NAME = "setup-name"
_MOST_PICTURED = 7


def open_setups(at: Context, drafts: SandboxDrafts) -> None:
    own = SETUPS.list() if at.library else Listing([], [])
    at.open_dialog(partial(_setups_dialog, drafts, own))


def open_setup_file(at: Context, drafts: SandboxDrafts, path: Path) -> None:
    try:
        entry = SETUPS.open(path)
    except FileProblem as problem:
        at.notify(str(problem))
        return
    if entry.note:
        at.notify(str(entry.note))
    _choose(at, drafts.arranger(at), entry.item)


def how_dialog(at: Context) -> Dialog:
    setup = at.table.rules.setup
    return at.dialog(setup.name, Column([Text(line) for line in setup.how]), back="Close")


def picture(setup: Setup, on_press: Callable[[], object], key: str) -> Picture:
    """A still life of the setup's own pieces."""
    dice = [(each.kind, each.colour) for each in (*setup.dice, *setup.cup) for _ in range(each.count)]
    chips = tuple(dict.fromkeys(each.colour for each in (*setup.buy_in, *setup.chips)))[:4]
    pieces = tuple(dice[: 3 if chips or setup.cup else _MOST_PICTURED]), chips, bool(setup.cup), setup.has_pad
    return Picture("setup", 0, 104, pieces, on_press, key=key)


def _setups_dialog(drafts: SandboxDrafts, own: Listing[Setup], at: Context) -> Dialog:
    seat = drafts.arranger(at)

    def card(key: str, setup: Setup) -> Node:
        choose = partial(_choose, at, seat, setup)
        button = Button(setup.name, choose, detail=shortened(setup.blurb, 70), key=f"setup:{key}")
        return Grow(Column([picture(setup, choose, f"picture:{key}"), Grow(button)], gap=2), minimum=270)

    cards = [card(*each) for each in shipped().items()] + [
        card(each.path.name, each.item) for each in own.entries
    ]
    blanks = [Grow(Space(), minimum=270)] * (-len(cards) % 3)
    faults = [*own.problems, *(entry.note for entry in own.entries if entry.note)]
    body = Column(
        [
            Row([*cards, *blanks], gap=12, align="stretch"),
            *(Text(str(each), "small", "bad") for each in faults),
        ]
    )
    alter = Button(ALTER, partial(at.open_dialog, partial(table_dialog, drafts)))
    return at.dialog("Choose a game", body, alter, width=940)


def _choose(at: Context, seat: SeatId, setup: Setup) -> None:
    def lay_out() -> None:
        at.close_dialog()
        at.send(seat, LayOut(setup))

    rules = at.table.rules
    if problem := at.why_not(seat, LayOut(setup)):
        at.notify(problem)
    elif rules.scores or rules.last_bet or rules.seals:
        at.confirm(
            f"Lay out {setup.name}?",
            f"This game of {rules.setup.name} will be put away.",
            "Lay it out",
            lay_out,
        )
    else:
        lay_out()


def table_dialog(drafts: SandboxDrafts, at: Context) -> Dialog:
    table, seat, setup = at.table, drafts.arranger(at), at.table.rules.setup

    def alter(**changes: Any) -> None:
        if problem := try_send(at, seat, AlterSetup(replace(at.session.table.rules.setup, **changes))):
            at.notify(problem)

    def toggle(label: str, on: object, when_on: dict[str, Any], when_off: dict[str, Any]) -> Node:
        refusal = at.why_not(seat, AlterSetup(setup))
        return Grow(
            Toggle(label, bool(on), lambda on: alter(**(when_on if on else when_off)), disabled=refusal),
            minimum=290,
        )

    def names(key: str, placeholder: str) -> Node:
        def submit(text: str) -> None:
            alter(**{key: tuple(filter(None, map(one_line, text.split(","))))})

        initial = ", ".join(getattr(setup, key))
        return TextField(f"setup-{key}:{initial}", placeholder, initial, on_submit=submit)

    def marker(label: str) -> Node:
        others = tuple(each for each in setup.markers if each != label)
        return toggle(
            f"{label} marker", label in setup.markers, {"markers": (*others, label)}, {"markers": others}
        )

    toggles = [
        toggle(
            "Places for chips", setup.places, {"places": True}, {"places": False, "pot": False, "buy_in": ()}
        ),
        toggle("A pot", setup.pot, {"pot": True, "places": True}, {"pot": False}),
        toggle("Cups of five dice", setup.cup, {"cup": (DiceGroup(count=5),)}, {"cup": ()}),
        toggle("A score pad", setup.has_pad, {"pad_grows": True}, {"pad": (), "pad_grows": False}),
        marker(TURN),
        marker("Dealer"),
    ]
    typed = [
        Text("Names, with commas between, then Enter", "label", "dim"),
        names("pad", "Rows of the pad"),
        names("markers", "Markers"),
    ]
    keep = partial(_keep, at)
    keeping = [
        Rule(),
        Row(
            [
                Grow(TextField(_NAME, "A name for this setup", limit=NAME_LIMIT, on_submit=keep)),
                Button("Keep in the Library", lambda: keep(at.texts.text(_NAME))),
            ]
        ),
    ]
    body = Column(
        [Row(toggles), *(typed if at.typing else ()), *(keeping if at.library and at.typing else ())]
    )
    label, command = ("Set out the pieces", SetOut()) if is_bare(table) else ("Clear the felt", ClearFelt())
    return at.dialog("This table", body, at.closing_button(label, seat, command, key=label), back="Close")


def _keep(at: Context, name: str) -> None:
    setup = present_setup(at.table, one_line(name))
    try:
        at.notify(setup.problem() or f"Kept in your Library as {SETUPS.save(setup).name}.")
    except FileProblem as problem:
        at.notify(str(problem))
