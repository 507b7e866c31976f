"""Asking for words: a line of the story, which never needs a keyboard, or a whole form."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.records import NOBODY, Refusal, SeatId
from engine.text import TEXT_LIMIT, clean
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Sized, Text, TextField
from game.prompts.wording import hotkey

SAID_ALOUD = ""
_NARROWEST_LINE = 190
_FORM_HEIGHT = 540
_TITLE_HEIGHT = 40


def line_choices(
    at: Context, seat: SeatId, key: str, title: str, lines: Sequence[str], on_line: Callable[[str], object]
) -> list[Node]:
    """Suggestions to pick from, *Write* and *Said it aloud*, for a row of the prompt.

    What is half typed is kept under `key` until a line is given.
    """
    draft = f"draft:{seat}:{key}"
    give = partial(_give, at, draft, on_line)

    def suggestion(number: int, line: str) -> Node:
        digit = hotkey(at, seat, str(number))
        button = Button(line, lambda: give(line), compact=True, hotkey=digit, key=f"{seat}:line-{number}")
        return Grow(button, minimum=_NARROWEST_LINE)

    def editor(now: Context) -> Dialog:
        return line_dialog(now, title, draft, on_line, lines=4, teller=seat)

    write = Button(
        "Write…", lambda: at.open_for_this_prompt(editor), hotkey=hotkey(at, seat, "w"), key=f"{seat}:write"
    )
    aloud = Button(
        "Said it aloud", lambda: give(SAID_ALOUD), hotkey=hotkey(at, seat, "a"), key=f"{seat}:aloud"
    )
    return [*(suggestion(*each) for each in enumerate(lines, 1)), *([write] if at.typing else []), aloud]


def line_dialog(
    at: Context,
    title: str,
    draft: str,
    on_line: Callable[[str], object],
    *above: Node | None,
    offers: Sequence[str] = (),
    done: str = "Tell it",
    lines: int = 2,
    teller: SeatId = NOBODY,
    limit: int = TEXT_LIMIT,
    refusal: Refusal | None = None,
) -> Dialog:
    """A field whose text is kept under `draft`. With `offers`, the line can also be picked or said aloud.

    While there is a `refusal` nothing is sent, so that the words are not lost.
    """
    give = partial(_give, at, draft, on_line)

    def give_typed(_: str = "") -> None:
        if (text := clean(at.texts.text(draft))) and not refusal:
            give(text)

    key = draft.removeprefix("draft:")
    picks = [
        Button(line, partial(give, line), compact=True, disabled=refusal, key=f"{key}-{n}")
        for n, line in enumerate(offers, 1)
    ]
    aloud = (
        Button("Said it aloud", partial(give, SAID_ALOUD), disabled=refusal, key=f"{key}-aloud")
        if offers
        else None
    )
    if not at.typing:
        return at.dialog(title, Column([*above, *picks]), aloud)
    field = TextField(
        draft,
        "In your own words",
        lines=lines,
        limit=limit,
        on_submit=give_typed,
        autofocus=True,
        teller=teller,
    )
    empty = None if clean(at.texts.text(draft)) else "Write something first."
    finish = Button(done, give_typed, primary=True, disabled=refusal or empty, key=f"{key}-done")
    kept = Text(f"{refusal} Your words are kept for next time.", "small", "accent") if refusal else None
    return at.dialog(title, Column([*above, *picks, field, kept]), aloud, finish)


def form_dialog(at: Context, title: str, form: Node) -> Dialog:
    """A form over a game that goes on behind it. It keeps one size while the form turns its pages."""
    # Heights grow with the text, and the form's buttons must stay in the window.
    height = _FORM_HEIGHT / at.text_scale - _TITLE_HEIGHT
    return Dialog(title, Sized(form, height=height), on_close=at.close_dialog, width=980)


def _give(at: Context, draft: str, on_line: Callable[[str], object], text: str) -> None:
    at.close_dialog()
    at.texts.forget(draft)
    on_line(text)
