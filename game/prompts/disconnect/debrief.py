"""After the Mission: the standings, Experience to spend, and the call for another."""

from engine.disconnect.debrief import CallMission
from engine.disconnect.layout import middle_of
from engine.disconnect.roles import agent_of, agents, chair
from engine.felt.pieces import WIDTH, Box
from engine.records import NOBODY
from engine.text import counted
from game.colours import SEAT_COLOURS
from game.prompts.common.chronicle import open_chronicle
from game.prompts.context import Context
from game.prompts.disconnect.setting_up import experience
from game.prompts.nodes import Button, Column, Node, Row, Run, Text
from game.prompts.prompt import Choices, Prompt
from game.prompts.wording import capital, does, name

_FEW = 4


def prompt(at: Context) -> Prompt:
    table, tray = at.table, middle_of(at.table).tray
    choices = [Choices(seat, experience.raise_buttons(at, seat)) for seat in at.seats]
    choices.append(Choices(NOBODY, _afterwards(at)))
    caller = (
        "Play another, or stop here."
        if chair(table) in at.seats
        else f"{name(at, chair(table))} may call another."
    )
    sentence = f"{capital(does(at, table.rules.champion, 'win'))} the Mission. {caller}"
    right_margin = 10 if len(agents(table)) > _FEW else tray.x + 10
    box = Box(tray.x + 10, tray.y + 4, WIDTH - tray.x - 10 - right_margin, tray.height + 30)
    return Prompt(sentence, choices, "experience", experience.tip(at), _standings(at), box)


def _afterwards(at: Context) -> list[Node]:
    caller = chair(at.table)
    again = at.button("Another Mission", caller, CallMission(), primary=True, hotkey="m")
    return [
        *experience.keep_button(at, *at.seats),
        *([again] if caller in at.seats else []),
        Button("Read the story", lambda: open_chronicle(at), hotkey="c"),
    ]


def _standings(at: Context) -> Node:
    table, rules = at.table, at.table.rules
    winner, last_words = agent_of(table, rules.champion), ""
    for entry in table.story:
        last_words = entry.words if entry.kind == "epilogue" else "" if entry.kind == "part" else last_words
    scores = [
        Text(
            [
                Run(name(at, seat), SEAT_COLOURS[table.seat(seat).colour], bold=True),
                f": {counted(rules.agent_state(seat).pegs, 'peg')}",
            ]
        )
        for seat in sorted(agents(table), key=lambda seat: -rules.agent_state(seat).pegs)
    ]
    return Column(
        [
            Text("The Mission goes to", "label", "dim", align="centre"),
            Text(f"{winner.name} of {winner.corporation}", "heading", align="centre"),
            Text(last_words, italic=True, align="centre", max_lines=3) if last_words else None,
            Row(scores, gap=16, justify="centre"),
        ]
    )
