"""Throwing, keeping and typing rolls, and the dialogs for adding dice and setting a face."""

from collections.abc import Sequence
from functools import partial

from engine.dice import MOST_THROWN, TypedRoll
from engine.dice_looks import LOOKS, look_name
from engine.felt.die_kinds import DIE_KINDS, FACES
from engine.felt.pieces import Die
from engine.records import SeatId
from engine.rolls import dice_to_throw
from engine.sandbox.cups import PutInCup
from engine.sandbox.dice import AddDice, KeepDice, RemoveDice, SetFace, open_dice
from engine.sandbox.markers import marker_holder
from engine.sandbox.notation import LONGEST
from engine.sandbox.throws import offered_rolls
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Picture, Row, Rule, Sized, Text, TextField
from game.prompts.sandbox.drafts import SandboxDrafts
from game.prompts.sandbox.typed import try_send
from game.prompts.wording import dice, shortened

_MOST_KEEP_BUTTONS = 6
_ROLL = "roll"


def throw_button(at: Context, seat: SeatId) -> Button:
    table = at.session.table
    count, some_kept = len(dice_to_throw(table)), any(die.kept for die in table.felt.dice)
    return Button(
        f"Throw {dice(count)}" if some_kept else "Throw",
        partial(at.throw, seat),
        primary=all(marker_holder(table, each) == seat for each in table.rules.setup.markers[:1]),
        disabled=None if count else "Take a die first.",
        hotkey="r",
        hint=f"The dice that are not kept, or those that you drew a box round: at most {MOST_THROWN}.",
        key="Throw",
    )


def toggle_kept(at: Context, seat: SeatId, die_id: int) -> None:
    if (die := at.session.table.felt.die(die_id)) and not die.cup:
        at.send(seat, KeepDice((die.id,), not die.kept))


def keep_buttons(at: Context, seat: SeatId) -> list[Node]:
    """One for each of a few dice, from the lowest up. A digit keeps the next die that shows it."""
    lying = sorted(open_dice(at.table), key=lambda die: (die.value, die.id))
    keyed = {die.label: die for die in sorted(lying, key=lambda die: (not die.kept, -die.id))}
    buttons = [
        Button(
            die.label,
            partial(toggle_kept, at, seat, die.id),
            selected=die.kept,
            hotkey=die.label if die is keyed[die.label] and 0 < die.value < 10 and die.kind != "dF" else None,
            hint="Let this die be thrown" if die.kept else "Keep this die",
            key=f"keep:{number}",
        )
        for number, die in enumerate(lying if len(lying) <= _MOST_KEEP_BUTTONS else (), 1)
    ]
    return [Row([Text("Keep", colour="dim"), *buttons], gap=4)] if buttons else []


def faces(lying: Sequence[Die], size: int) -> Node:
    """For a dialog, which covers the felt. They run from the highest down."""
    pictures = [
        Picture("face", size, size, (die.kind, die.colour, die.face), label=die.label)
        for die in sorted(lying, key=lambda die: -die.value)
    ]
    return Row(pictures, justify="centre")


def roll_controls(at: Context, seat: SeatId, most: int, key: str = _ROLL) -> list[Node]:
    def roll(text: str) -> None:
        if problem := try_send(at, seat, TypedRoll(notation=text), close=key != _ROLL):
            at.notify(problem)
        else:
            at.texts.forget(key)

    field = Sized(TextField(key, "Type a roll: 3d6+2", limit=2 * LONGEST, on_submit=roll), width=190)
    recent = [
        Button(shortened(each, 14), partial(roll, each), hotkey=str(number), key=f"{key}:{each}")
        for number, each in enumerate(offered_rolls(at.table, most), 1)
    ]
    return [*([field] if at.typing else []), *recent]


def add_and_remove(at: Context, drafts: SandboxDrafts, seat: SeatId) -> list[Node]:
    last = open_dice(at.table)[-1:]
    another = AddDice(1, last[0].colour, kind=last[0].kind) if last else AddDice(1, drafts.dice_colour(at))
    return [
        at.button("Add a die", seat, another, hotkey="d", key="Add a die"),
        at.button(
            "Remove a die", seat, RemoveDice(tuple(die.id for die in last)), hotkey="x", key="Remove a die"
        ),
    ]


def dice_dialog(drafts: SandboxDrafts, at: Context) -> Dialog:
    seat, colour = drafts.seat(at), drafts.dice_colour(at)
    kinds = [
        Grow(at.button(kind, seat, AddDice(1, colour, kind=kind), key=f"add:{kind}")) for kind in DIE_KINDS
    ]
    looks = [
        Button(
            look_name(look), partial(setattr, drafts, "colour", look), selected=look == colour, compact=True
        )
        for look in LOOKS
    ]
    lying = [
        Button(
            f"{die.kind}: {die.label}",
            partial(open_die, at, drafts, die.id),
            selected=die.kept,
            compact=True,
            key=f"die:{die.id}",
        )
        for die in open_dice(at.table)
    ]
    body: list[Node] = [
        Row(roll_controls(at, seat, 8, "dialog-roll")),
        Text("Add a die", "label", "dim"),
        Row(kinds),
        Row(looks, gap=4),
    ]
    if lying:
        body += [Rule(), Text("Keep one, set its face or put it away", "label", "dim"), Row(lying, gap=4)]
    return at.dialog("Dice", Column(body), width=760, back="Close")


def open_die(at: Context, drafts: SandboxDrafts, die_id: int) -> None:
    at.open_dialog(partial(_die_dialog, drafts, die_id))


def _die_dialog(drafts: SandboxDrafts, die_id: int, at: Context) -> Dialog | None:
    seat, die = drafts.seat(at), at.table.felt.die(die_id)
    if die is None:
        return None
    labels = {face.label: number for number, face in enumerate(FACES[die.kind], 1)}
    choices = [
        Grow(at.closing_button(label, seat, SetFace(die.id, face), selected=label == die.label), minimum=80)
        for label, face in labels.items()
    ]
    return at.dialog(
        f"Set the {die.kind}’s face",
        Column([Text("The log tells everyone that it was set by hand.", "small", "dim"), Row(choices)]),
        at.closing_button("Put it away", seat, RemoveDice((die.id,))),
        at.closing_button(
            "Let it be thrown" if die.kept else "Keep it", seat, KeepDice((die.id,), not die.kept)
        ),
        at.closing_button("Into my cup", seat, PutInCup((die.id,))) if at.table.rules.setup.cup else None,
    )
