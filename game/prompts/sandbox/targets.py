"""Where chips, dice, cups and markers may be dropped at a free table."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.felt.die_kinds import DIE_KINDS
from engine.felt.pieces import Box
from engine.records import Command
from engine.sandbox.cups import LiftCup, PutInCup, ShakeCup, is_down
from engine.sandbox.dice import AddDice, MoveDie, RemoveDice
from engine.sandbox.layout import DICE_BOX, PLAQUE, RACK
from engine.sandbox.markers import PassMarker
from engine.sandbox.rack import DrawChips, MakeChange, ReturnChips
from game.prompts.context import Context
from game.prompts.sandbox.dice import open_die
from game.prompts.sandbox.drafts import SandboxDrafts
from game.prompts.targets import Lift, Target
from game.prompts.wording import name

CUP_PROP = "cup:"
MARKER_PROP = "marker:"

_Commands = Callable[[Lift], list[Command]]


def targets(at: Context, drafts: SandboxDrafts, lift: Lift) -> list[Target]:
    table, layout = at.table, at.table.felt.layout

    def sending(box: Box, label: str, commands: _Commands) -> Target:
        return Target(
            box, label, lambda held: max((at.send(held.seat, c) for c in commands(held)), default=None)
        )

    def giving(box: Box, label: str, command: Command) -> Target:
        return sending(box, label, lambda _: [command])

    if lift.prop.startswith(MARKER_PROP):
        marker = lift.prop.removeprefix(MARKER_PROP)
        return [
            giving(each.box, f"To {name(at, each.seat)}", PassMarker(marker, each.seat))
            for each in layout.places
        ]
    if lift.prop.startswith(CUP_PROP):
        if is_down(table, lift.seat):
            return [giving(layout.tray.inset(40), "Lift it, and show everyone", LiftCup())]
        return [giving(table.felt.box, "Shake, and let go to slam it down", ShakeCup())]
    bare = sending(table.felt.box, "", _laid)
    if lift.fresh:
        return [
            Target(RACK if lift.fresh in table.rules.setup.colours else DICE_BOX, "Put back", lambda _: None),
            bare,
        ]
    if lift.stacks:
        left = replace(RACK, width=RACK.width * 2 // 5)
        right = replace(RACK, x=left.right, width=RACK.width - left.width)
        change = sending(left, "Make change", lambda held: [MakeChange(*stack) for stack in held.stacks])
        return [
            change,
            sending(right, "Cash in" if table.rules.setup.places else "Put back", _put_away),
            bare,
        ]
    found = [sending(DICE_BOX, "Put back", _put_away)]
    if len(lift.dice) == 1:
        found.append(Target(PLAQUE, "Set its face", lambda held: open_die(at, drafts, held.dice[0])))
    if table.rules.setup.cup and (place := layout.place(lift.seat)):
        found.append(giving(place, "Into your cup", PutInCup(lift.dice)))
    return [*found, bare]


def _put_away(lift: Lift) -> list[Command]:
    return [*(ReturnChips(*stack) for stack in lift.stacks), *([RemoveDice(lift.dice)] if lift.dice else [])]


def _laid(lift: Lift) -> list[Command]:
    colour, _, kind = lift.fresh.partition(" ")
    if kind in DIE_KINDS:
        return [AddDice(lift.count, colour, lift.at, kind)]
    return [DrawChips(colour, lift.count, lift.at) if colour else MoveDie(lift.dice[0], *lift.at)]
