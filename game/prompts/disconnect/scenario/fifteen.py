"""Choosing another fifteen, on a sheet where the dice are large."""

from functools import partial

from engine.dice_looks import look_of
from engine.disconnect import keeping
from engine.disconnect.scenario import fifteen
from engine.disconnect.scenario.fifteen import ChooseFifteen
from engine.disconnect.state import play_of
from engine.disconnect.successes import RATING_NAMES, Faces, aspect_ratings, lone_faces
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Picture, Row, Text
from game.prompts.wording import name


def buttons(at: Context) -> list[Button]:
    """Only for those who have a choice."""
    seats = [seat for seat in at.seats if len(fifteen.choices(at.table, seat)) > 1]
    seats.sort(key=lambda seat: seat not in at.awaited)
    return [
        Button(
            "Another fifteen…" if at.is_you(seat) else f"{name(at, seat)}’s fifteen…",
            partial(open_sheet, at, seat),
            compact=True,
            hotkey="f",
            key=f"{seat}:fifteen",
        )
        for seat in seats[:1]
    ]


def open_sheet(at: Context, seat: SeatId) -> None:
    at.open_dialog(partial(_dialog, seat))


def _dialog(seat: SeatId, at: Context) -> Dialog | None:
    choices = fifteen.choices(at.table, seat)
    if not choices:
        return None
    rule = (
        "The framed dice make 15, and give one Aspect, rated by their highest. Each spare die gives another."
    )
    rows = [_choice(at, seat, faces, number) for number, faces in enumerate(choices, 1)]
    body = Column([Text(rule, "small", "dim"), *rows])
    return at.dialog("Your fifteen", body, width=760, back="Close")


def _choice(at: Context, seat: SeatId, faces: Faces, number: int) -> Node:
    def choose() -> None:
        at.close_dialog()
        at.send(seat, ChooseFifteen(faces))

    roll = keeping.faces_of(fifteen.rolled_dice(at.table, seat))
    current = keeping.faces_of(play_of(at.table).entrant(seat).part("fifteen")) == faces
    look = faces, lone_faces(roll, faces), look_of(at.table, seat)
    picture = Picture("fifteen", 50 * len(roll) + 30, 66, look, choose, key=f"fifteen:{number}:dice")
    ratings = ", ".join(RATING_NAMES[rating] for rating in aspect_ratings(roll, faces))
    digit = str(number) if number < 10 else None
    return Row(
        [picture, Grow(Button(ratings, choose, selected=current, hotkey=digit, key=f"fifteen:{number}"))]
    )
