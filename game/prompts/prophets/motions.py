"""The table's business: proposing a break, an ending, other options or a motion; gifts; another Prophet."""

from collections.abc import Callable
from functools import partial

from engine.prophets.options import OPTIONS
from engine.prophets.turns.refresh import Refresh
from engine.prophets.votes import motions
from engine.records import Command, SeatId
from engine.text import TEXT_LIMIT, clean
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Text, TextField, Toggle
from game.prompts.prophets import gifts
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.setting_up import open_picker
from game.prompts.prophets.speaking import speaker, speakers

_FIELD = "draft:motion"


def open_business(at: Context) -> None:
    drafts = Drafts()

    def dialog(now: Context) -> Dialog | None:
        if not speakers(now):
            return None
        seat, who = speaker(now, drafts)
        cards = Row([Grow(button, minimum=290) for button in _business(now, seat)], align="stretch")
        return Dialog(
            "More moves",
            Column([who, cards]),
            [Button("Back", now.close_dialog)],
            now.close_dialog,
            700,
        )

    at.open_dialog(dialog)


def open_options(at: Context, seat: SeatId) -> None:
    chosen = set(at.table.options)

    def dialog(now: Context) -> Dialog:
        toggles = [
            Toggle(each.title, each.key in chosen, partial(_switch, chosen, each.key), detail=each.line)
            for each in OPTIONS
        ]
        propose = _closing(
            now, "Propose these options", seat, motions.ProposeOptions(tuple(sorted(chosen))), primary=True
        )
        return Dialog(
            "Options", Column(toggles), [Button("Back", now.close_dialog), propose], now.close_dialog, 680
        )

    at.open_dialog(dialog)


def _business(at: Context, seat: SeatId) -> list[Button]:
    def opening(label: str, detail: str, open_: Callable[[], None], probe: Command | None = None) -> Button:
        return Button(label, open_, detail=detail, disabled=at.why_not(seat, probe) if probe else None)

    gift = gifts.smallest_gift(at, seat)
    other_options = motions.ProposeOptions(() if at.table.options else (OPTIONS[0].key,))
    return [
        _closing(at, "Propose a break", seat, motions.ProposeBreak(), "Ends this session, between turns"),
        _closing(at, "Propose to finish", seat, motions.ProposeFinish(), "Epilogues, then the chronicle"),
        opening(
            "Put a motion…",
            "Settle a quarrel about the rules",
            partial(_open_motion, at, seat),
            motions.ProposeMotion(""),
        ),
        opening("Change the options…", "At a break", partial(open_options, at, seat), other_options),
        opening("Give chips…", "Between turns", partial(gifts.open_gift, at, seat, gift), gift),
        _closing(at, "Move 1 Reward to Plot", seat, Refresh(1, done=False), "Between turns"),
        opening("Play another Prophet…", "From the end of the next break", partial(open_picker, at, seat)),
    ]


def _closing(
    at: Context, label: str, seat: SeatId, command: Command, detail: str = "", primary: bool = False
) -> Button:
    def send() -> None:
        at.close_dialog()
        at.send(seat, command)

    return Button(label, send, primary=primary, detail=detail, disabled=at.why_not(seat, command))


def _switch(chosen: set[str], key: str, on: bool) -> None:
    (chosen.add if on else chosen.discard)(key)


def _open_motion(at: Context, seat: SeatId) -> None:
    lines = prophets_deck().motions(at.random("motion"))

    def dialog(now: Context) -> Dialog:
        def put(text: str) -> None:
            now.texts.forget(_FIELD)
            now.close_dialog()
            now.send(seat, motions.ProposeMotion(text))

        typed = clean(now.texts.text(_FIELD))
        body: list[Node] = [Text("It passes if everyone says yes.", colour="dim")]
        body += [
            Button(line, partial(put, line), compact=True, key=f"motion-{n}")
            for n, line in enumerate(lines, 1)
        ]
        buttons = [
            Button("Back", now.close_dialog),
            Button("Said it aloud", partial(put, ""), key="motion-aloud"),
        ]
        if now.typing:
            body.append(
                TextField(
                    _FIELD, "In your own words", lines=2, limit=TEXT_LIMIT, on_submit=put, autofocus=True
                )
            )
            empty = None if typed else "Write something first."
            buttons.append(Button("Put it to the vote", partial(put, typed), primary=True, disabled=empty))
        return Dialog("A motion", Column(body), buttons, now.close_dialog, width=680)

    at.open_dialog(dialog)
