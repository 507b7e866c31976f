"""The whole tale, to read at the table or to keep."""

from functools import partial

from engine.story.entries import StoryEntry
from engine.story.honours import honours
from engine.table import finished
from engine.text import mid_sentence
from game.prompts.common.story import told_on_screen, whole_tale
from game.prompts.common.talk import open_lines
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Node, Rule, Run, Text


def open_chronicle(at: Context) -> None:
    tale = whole_tale(at)
    body = Column(
        told_on_screen(at.table, tale) + _appendix(at, tale)
        or [Text("Nothing has been told yet.", colour="dim")],
        gap=6,
    )
    caption = Button("Caption a line…", partial(open_lines, at, tale)) if at.seats and at.typing else None
    keep = Button("Save as a page", at.save_chronicle, primary=True) if at.save_chronicle else None
    dialog = at.dialog("The chronicle", body, caption, keep, width=760, back="Close")
    at.open_dialog(lambda _: dialog)


def _appendix(at: Context, tale: list[StoryEntry]) -> list[Node]:
    cast = {entry.who: entry for entry in tale if entry.kind == "cast" and entry.detail}.values()
    sections = {
        "Commandments": [(f"{each.who}, of {each.title}", each.detail.replace("\n", " · ")) for each in cast],
        "Honours": [
            (f"{each.who}, {mid_sentence(each.title)}", each.reason)
            for each in (honours(tale) if finished(at.table) else ())
        ],
    }
    return [
        Column(
            [
                Rule(),
                Text(title, "label", align="centre"),
                *(Text([Run(f"{lead}: ", bold=True), text]) for lead, text in lines),
            ]
        )
        for title, lines in sections.items()
        if lines
    ]
