"""Stating facts, and objecting to recent ones."""

from functools import partial

from engine.prophets.state import Fact
from engine.prophets.turn import facts_bought
from engine.prophets.votes.facts import ObjectToFact, StateFact
from engine.records import NOBODY, SeatId
from engine.text import counted
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.nodes import Button, Column, Dialog, Grow, Row, Run, Text
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.votes.speaking import speaker, speakers
from game.prompts.text_entry import line_dialog
from game.prompts.wording import name


def state_button(at: Context) -> Button:
    here = speakers(at)
    bought = sum(facts_bought(at.table, seat) for seat in here)
    label = f"State a fact ({bought} paid)" if bought else "State a fact"
    problems = [at.why_not(seat, StateFact("")) for seat in here]
    problem = problems[0] if all(problems) else None
    return Button(label, partial(open_statement, at), disabled=problem, hotkey="f", key="fact")


def objection_buttons(at: Context) -> list[Button]:
    button = Button(
        "Object",
        partial(_open_objections, at),
        hotkey="o",
        hint="Dispute a recent fact or card",
        key="Object to a fact…",
    )
    return [button] if _disputable(at) else []


def _disputable(at: Context) -> list[Fact]:
    recent = reversed(at.table.rules.facts)
    return [f for f in recent if any(not at.why_not(seat, ObjectToFact(f.number)) for seat in speakers(at))]


def open_statement(at: Context, first_speaker: SeatId = NOBODY) -> None:
    drafts = Drafts()
    drafts.set("speaker", first_speaker)

    def dialog(now: Context) -> Dialog | None:
        if not speakers(now):
            return None
        seat, who = speaker(now, drafts)
        lines = drafts.kept(
            seat,
            lambda: prophets_deck().facts(now.random(now.table.moves), drafts.scenes.about(now.table, seat)),
        )
        bought = facts_bought(now.table, seat)
        rule = (
            f"You paid for {counted(bought, 'fact')} that nobody can object to."
            if bought
            else "It is true unless someone objects."
        )
        rules = Text(f"Say anything about the story. {rule}", colour="dim")
        return line_dialog(
            now,
            "State a fact",
            "draft:fact",
            lambda text: now.send(seat, StateFact(text)),
            who,
            rules,
            offers=lines,
            done="State it",
            teller=seat,
            refusal=now.why_not(seat, StateFact("")),
        )

    at.open_dialog(dialog)


def _open_objections(at: Context) -> None:
    drafts, teller = Drafts(), _disputable(at)[0].seat
    drafts.set("speaker", next((seat for seat in speakers(at) if seat != teller), teller))

    def dialog(now: Context) -> Dialog | None:
        if not _disputable(now):
            return None
        seat, who = speaker(now, drafts)
        rows = [
            Row(
                [
                    Grow(
                        Text(
                            [Run(f"{name(now, fact.seat)}: ", bold=True), fact.text or "Said aloud"],
                            max_lines=4,
                        )
                    ),
                    now.closing_button(
                        "Object", seat, ObjectToFact(fact.number), key=f"object:{fact.number}"
                    ),
                ],
                wrap=False,
            )
            for fact in _disputable(now)
        ]
        rule = Text("A fact that you object to is struck, unless its teller buys your vote.", "small", "dim")
        return now.dialog("Recent facts and cards", Column([who, *rows, rule]))

    at.open_dialog(dialog)
