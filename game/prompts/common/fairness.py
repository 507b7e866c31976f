"""Each player's face counts, beside what fair dice would give."""

from engine.fairness import face_counts, verdict
from game.prompts.context import Context
from game.prompts.nodes import Column, Grow, Node, Picture, Row, Text

_HOW = (
    "The host draws every face from its operating system’s randomness, and the tumble only shows it. "
    "Bars count each face before any bump; the line is what fair dice give on average."
)


def open_fairness(at: Context) -> None:
    counts = face_counts(at.session.moves())
    only_d6 = all(kind == "d6" for _, kind in counts)
    rows = [
        _row(at.table.name(seat) + ("" if only_d6 else f": {kind}"), faces)
        for (seat, kind), faces in counts.items()
        if at.table.find_seat(seat)
    ]
    body = Column([Text(_HOW, "small", "dim"), *(rows or [Text("No dice have been thrown yet.")])], gap=14)
    dialog = at.dialog("Are the dice fair?", body, back="Close")
    at.open_dialog(lambda _: dialog)


def _row(name: str, faces: dict[str, int]) -> Node:
    counts = list(faces.values())
    expected = sum(counts) / len(counts)
    tallest = max(*counts, 1)
    between = " " if len(counts) <= 6 else "\n"
    bars = [
        Grow(
            Column(
                [
                    Picture("bar", height=34, state=(count / tallest, expected / tallest)),
                    Text(f"{face}:{between}{count}", "small", align="centre"),
                ],
                gap=0,
            )
        )
        for face, count in faces.items()
    ]
    who = Column([Text(name, bold=True, max_lines=1), Text(verdict(counts), "small", "dim")], gap=0)
    return Row(
        [Grow(who, minimum=220), Grow(Row(bars, gap=0, wrap=False), 1.4, minimum=max(340, 30 * len(bars)))]
    )
