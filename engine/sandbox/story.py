"""The free table's log: who threw what, and who moved how much where."""

from collections import Counter
from collections.abc import Sequence

from engine.chips import BANK
from engine.felt.die_kinds import face_of
from engine.felt.pieces import Die
from engine.records import NOBODY, Event, SeatId
from engine.sandbox import cups, pad
from engine.sandbox.accounts import WorthMoved
from engine.sandbox.dice import FaceSet
from engine.sandbox.holders import holder_name, seat_of
from engine.sandbox.markers import MarkerPassed
from engine.sandbox.pots import SidePotsSet
from engine.sandbox.setting_up import FeltArranged, SetupChosen
from engine.sandbox.state import Result, SandboxTable
from engine.sandbox.throws import ThrowCounted
from engine.story.entries import StoryEntry


def tell(before: SandboxTable, event: Event, after: SandboxTable) -> list[StoryEntry]:
    def did(seat: SeatId, text: str) -> list[StoryEntry]:
        return [StoryEntry("roll", text, holder_name(after, str(seat)) if seat else "The host", seat)]

    match event:
        case ThrowCounted() if after.rules.result:
            return did(event.seat, result_text(after.rules.result))
        case WorthMoved():
            return did(event.seat or seat_of(event.source), _payment(after, event))
        case SidePotsSet() if len(event.numbers) > len(before.rules.side_pots):
            return [StoryEntry("note", f"Side pot {event.numbers[-1]} is opened.")]
        case FaceSet(die=die):
            label = face_of(die.kind, event.face).label
            return did(event.seat, f"turns a {die.kind} from {die.label} to {label} by hand")
        case cups.CupShaken():
            return did(event.seat, "slams their cup down")
        case cups.CupPeeked() if before.rules.seals != after.rules.seals:
            return did(event.seat, "peeks")
        case cups.CupLifted():
            whose = "their" if event.seat == event.target else f"{after.name(event.target)}’s"
            return did(event.seat, f"lifts {whose} cup: {faces_text(cups.cup_dice(after, event.target))}")
        case cups.CupRolledAgain():
            lost = f"The dice under {after.name(event.seat)}’s cup were lost with the old host"
            return [StoryEntry("result", f"{lost}, so they are rolled again.", seat=event.seat)]
        case pad.ScoreWritten():
            box = pad.rows(before)[event.row]
            box += "" if event.target == event.seat else f" for {after.name(event.target)}"
            return did(
                event.seat, f"rubs out {box}" if event.points is None else f"scores {event.points:,} in {box}"
            )
        case MarkerPassed():
            return did(event.target, f"gets the {event.marker} marker")
        case SetupChosen():
            return did(event.seat, f"lays out {event.setup.name}" if event.afresh else "alters the table")
        case FeltArranged():
            return did(event.seat, "tidies up" if event.how == "tidied" else "clears the felt")
        case _:
            return []


def faces_text(dice: Sequence[Die], between: str = ", ") -> str:
    return between.join(die.label for die in sorted(dice, key=lambda die: -die.value))


def result_text(result: Result) -> str:
    if result.notation:
        faces = ", ".join(
            f"({label})" if die.id in result.dropped else label
            for die, label in zip(result.dice, _typed_labels(result.dice), strict=True)
        )
        return f"rolls {result.notation}: {faces} = {result.total}"
    thrown, kept = ([die for die in result.dice if die.kept == each] for each in (False, True))
    kinds = Counter(die.kind for die in thrown)
    if set(kinds) == {"d6"}:
        text = faces_text(thrown, " + ")
    else:
        text = " and ".join(
            f"{kind}: {faces_text([die for die in thrown if die.kind == kind])}" for kind in kinds
        )
    text += f", keeping {faces_text(kept, ' + ')}" if kept else ""
    return f"throws {text} = {result.total}" if len(result.dice) > 1 else f"throws {text}"


def _typed_labels(dice: Sequence[Die]) -> list[str]:
    """The d10 that follows a tens die gives the units, so its 10 reads as 0."""
    return [
        str(die.value % 10) if index and dice[index - 1].kind == "d%" else die.label
        for index, die in enumerate(dice)
    ]


def _payment(table: SandboxTable, event: WorthMoved) -> str:
    amount = f"{event.amount:,}"
    source, target = holder_name(table, event.source), holder_name(table, event.target)
    actor = event.seat or seat_of(event.source)
    if actor != NOBODY and seat_of(event.source) == actor:
        if event.target == BANK:
            return f"cashes in {amount}"
        if seat_of(event.target):
            return f"pays {target} {amount}"
        return f"puts {amount} {'in' if event.target else 'on'} {target}"
    if actor != NOBODY and seat_of(event.target) == actor:
        return f"buys in for {amount}" if event.source == BANK else f"takes {amount} from {source}"
    return f"moves {amount} from {source} to {target}"
