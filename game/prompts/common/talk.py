"""Around the story: applauding a line, captioning one, and the setting for a table that talks."""

from collections.abc import Sequence
from functools import partial

from engine.story.entries import BEATS, StoryEntry
from engine.talk import CAPTION_LIMIT, Applaud, CaptionBeat, SetSpoken
from engine.text import clean
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Node, Text, TextField, Toggle
from game.prompts.stage import beat_of, latest_line
from game.prompts.wording import shortened


def spoken_toggle(at: Context) -> Node:
    owner = at.table.owner
    return Toggle(
        "We tell it aloud",
        at.table.spoken,
        lambda on: at.send(owner, SetSpoken(on)),
        detail="No lines to pick: speak, and your next chip or throw moves play on.",
        disabled=None if owner in at.seats else "The table’s owner sets this.",
    )


def asides(at: Context) -> list[Button]:
    """What anyone can do about the latest line."""
    line = latest_line(at.table)
    if line is None or not at.seats:
        return []
    caption = Button(
        "Caption…", partial(open_line, at, line), hint="Write down what was said, or add a remark"
    )
    return [applause_button(at, line), *([caption] if at.typing else [])]


def applause_button(at: Context, line: StoryEntry) -> Button:
    """At a shared screen, each press is the next player's."""
    command = Applaud(line.number)
    seat = next((seat for seat in at.seats if not at.why_not(seat, command)), at.seats[0])
    return at.button("Applaud", seat, command, hotkey="l", key="applaud")


def open_line(at: Context, line: StoryEntry) -> None:
    """One line in full, with its caption to write or change."""
    draft, beat = f"draft:caption:{line.number}", beat_of(at.table, line)

    def dialog(now: Context) -> Dialog:
        words = Text(line.text or beat.text, "large", italic=beat.aloud)
        if not (now.seats and now.typing and line.kind in BEATS):
            return now.dialog(beat.label, words, back="Close")

        def caption(_: str = "") -> None:
            now.close_dialog()
            now.send(now.seats[0], CaptionBeat(line.number, clean(now.texts.text(draft, line.caption))))
            now.texts.forget(draft)

        hint = "Add a remark, for the chronicle" if line.text else "What was said? It goes into the chronicle"
        field = TextField(draft, hint, line.caption, 2, CAPTION_LIMIT, on_submit=caption, autofocus=True)
        same = (
            "Write something first." if clean(now.texts.text(draft, line.caption)) == line.caption else None
        )
        return now.dialog(
            beat.label, Column([words, field]), Button("Caption it", caption, primary=True, disabled=same)
        )

    at.open_dialog(dialog)


def open_lines(at: Context, tale: Sequence[StoryEntry]) -> None:
    """Every line that was told, the latest first, to pick one to caption."""
    buttons, chapter = [], ""
    for entry in tale:
        if entry.kind in ("chapter", "part"):
            chapter = entry.who or entry.text
        elif entry.kind in BEATS:
            beat = beat_of(at.table, entry)
            buttons.append(
                Button(
                    shortened(beat.text, 90),
                    partial(open_line, at, entry),
                    detail=f"{chapter} · {beat.label}",
                    align="left",
                    key=f"line:{entry.number}",
                )
            )
    dialog = at.dialog("Caption which line?", Column(buttons[::-1] or [Text("Nothing has been told yet.")]))
    at.open_dialog(lambda _: dialog)
