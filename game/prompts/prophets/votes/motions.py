"""The table's business: proposing a break, an ending, other options or a motion; gifts; another Prophet."""

from collections.abc import Callable
from functools import partial

from engine.prophets.options import OPTIONS
from engine.prophets.turns.refresh import Refresh
from engine.prophets.votes import motions
from engine.records import Command, SeatId
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.nodes import Button, Column, Dialog, Grow, Row, Text
from game.prompts.prophets import gifts
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.options import open_options
from game.prompts.prophets.setting_up import open_picker
from game.prompts.prophets.votes.speaking import speaker, speakers
from game.prompts.text_entry import line_dialog


def open_business(at: Context) -> None:
    drafts = Drafts()

    def dialog(now: Context) -> Dialog | None:
        if not speakers(now):
            return None
        seat, who = speaker(now, drafts)
        cards = Row([Grow(button, minimum=290) for button in _business(now, seat)], align="stretch")
        return now.dialog("More moves", Column([who, cards]))

    at.open_dialog(dialog)


def _business(at: Context, seat: SeatId) -> list[Button]:
    def opening(label: str, detail: str, open_: Callable[[], None], probe: Command | None = None) -> Button:
        return Button(label, open_, detail=detail, disabled=at.why_not(seat, probe) if probe else None)

    gift = gifts.smallest_gift(at, seat)
    other_options = motions.ProposeOptions(() if at.table.options else (OPTIONS[0].key,))
    return [
        at.closing_button(
            "Propose a break", seat, motions.ProposeBreak(), detail="Ends this session, between turns"
        ),
        at.closing_button(
            "Propose to finish", seat, motions.ProposeFinish(), detail="Epilogues, then the chronicle"
        ),
        opening(
            "Put a motion…",
            "Settle a quarrel about the rules",
            partial(_open_motion, at, seat),
            motions.ProposeMotion(""),
        ),
        opening("Change the options…", "At a break", partial(open_options, at, seat), other_options),
        opening("Give chips…", "Between turns", partial(gifts.open_gift, at, seat, gift), gift),
        at.closing_button("Move 1 Reward to Plot", seat, Refresh(1, done=False), detail="Between turns"),
        opening("Play another Prophet…", "From the end of the next break", partial(open_picker, at, seat)),
    ]


def _open_motion(at: Context, seat: SeatId) -> None:
    lines = prophets_deck().motions(at.random("motion"))

    def put(text: str) -> None:
        at.send(seat, motions.ProposeMotion(text))

    rule = Text("It passes if everyone says yes.", colour="dim")
    at.open_dialog(
        lambda now: line_dialog(
            now, "A motion", "draft:motion", put, rule, offers=lines, done="Put it to the vote"
        )
    )
