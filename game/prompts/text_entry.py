"""Asking for words: a line of the story, which never needs a keyboard, or a whole form."""

from collections.abc import Callable, Sequence

from engine.records import SeatId
from engine.text import TEXT_LIMIT, clean
from game.prompts.context import Context
from game.prompts.nodes import Button, Dialog, Grow, Node, Sized, TextField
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

    def give(text: str) -> None:
        at.close_dialog()
        at.texts.forget(draft)
        on_line(text)

    def suggestion(number: int, line: str) -> Node:
        digit = hotkey(at, seat, str(number))
        button = Button(line, lambda: give(line), compact=True, hotkey=digit, key=f"{seat}:line-{number}")
        return Grow(button, minimum=_NARROWEST_LINE)

    def editor(now: Context) -> Dialog | None:
        # An interruption closes the editor; the draft waits for the prompt to come back.
        return writing(now, draft, title, give) if now.table.prompt_opened == at.table.prompt_opened else None

    write = Button(
        "Write…", lambda: at.open_dialog(editor), hotkey=hotkey(at, seat, "w"), key=f"{seat}:write"
    )
    aloud = Button(
        "Said it aloud", lambda: give(SAID_ALOUD), hotkey=hotkey(at, seat, "a"), key=f"{seat}:aloud"
    )
    return [*(suggestion(*each) for each in enumerate(lines, 1)), *([write] if at.typing else []), aloud]


def writing(at: Context, draft: str, title: str, on_text: Callable[[str], object]) -> Dialog:
    def submit(text: str) -> None:
        if clean(text):
            on_text(text)

    field = TextField(draft, "In your own words", lines=4, limit=TEXT_LIMIT, on_submit=submit, autofocus=True)
    empty = None if clean(at.texts.text(draft)) else "Write something first."
    done = Button("Tell it", lambda: submit(at.texts.text(draft)), primary=True, disabled=empty)
    return Dialog(title, field, [Button("Back", at.close_dialog), done], at.close_dialog, width=680)


def form_dialog(at: Context, title: str, form: Node) -> Dialog:
    """A form over a game that goes on behind it. It keeps one size while the form turns its pages."""
    # Heights grow with the text, and the form's buttons must stay in the window.
    height = _FORM_HEIGHT / at.text_scale - _TITLE_HEIGHT
    return Dialog(title, Sized(form, height=height), on_close=at.close_dialog, width=980)
