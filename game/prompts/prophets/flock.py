"""Looking through one's Flock, and writing a card for it."""

from functools import partial

from engine.prophets.cards import CARD_TEXT_LIMIT
from engine.records import SeatId
from engine.text import NAME_LIMIT
from game.library import FlockEntry
from game.prompts.context import Context
from game.prompts.forms.flock import whole_card
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Text, TextField
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.flock_hands import sheet_of
from game.prompts.prophets.playing_cards import play_flock, twist_problem
from game.prompts.wording import capital, name, shortened, whose

_WHAT = "Your Flock is whoever and whatever serves your God. Nobody sees a card until you twist with it."


def holders(at: Context) -> list[SeatId]:
    """The seats here that have a Flock, the awaited ones first."""
    return sorted((seat for seat in at.seats if sheet_of(at, seat)), key=lambda seat: seat not in at.awaited)


def open_flock(at: Context, drafts: Drafts) -> None:
    """At a shared screen it first asks whose, so that the others can look away."""
    seats = holders(at)
    if len(seats) == 1:
        open_hand(at, drafts, seats[0])
        return
    buttons = [
        Button(name(at, seat), partial(open_hand, at, drafts, seat), key=f"{seat}:flock") for seat in seats
    ]
    dialog = at.dialog(
        "Whose Flock?", Column([Text("The others look away.", colour="dim"), *buttons]), width=420
    )
    at.open_dialog(lambda _: dialog)


def open_hand(at: Context, drafts: Drafts, seat: SeatId) -> None:
    def row(now: Context, number: int, card: FlockEntry) -> Node:
        edit = partial(open_writer, now, drafts, seat, card)
        face = Button(
            card.name, edit, detail=shortened(card.twist, 200), align="left", key=f"flock:{number}:read"
        )
        return Row([Grow(face), _play_button(now, drafts, seat, card, f"flock:{number}")], wrap=False)

    def dialog(now: Context) -> Dialog:
        rows = [row(now, number, card) for number, card in enumerate(drafts.flocks.hand(now, seat))]
        write = Button("Write a card…", partial(open_writer, now, drafts, seat), primary=not rows, hotkey="w")
        body = Column([Text(_WHAT, "small", "dim"), *rows])
        return now.dialog(f"{capital(whose(now, seat))} Flock", body, write if now.typing else None)

    at.open_dialog(dialog)


def open_writer(at: Context, drafts: Drafts, seat: SeatId, old: FlockEntry | None = None) -> None:
    """For a new card, or to read and change an `old` one."""
    first = old or FlockEntry("", "")
    name_key, twist_key = (f"draft:{seat}:flock:{first.name}:{part}" for part in ("name", "twist"))

    def dialog(now: Context) -> Dialog | None:
        sheet = sheet_of(now, seat)
        if sheet is None:
            return None

        def written() -> FlockEntry:
            words = now.texts.text(name_key, first.name), now.texts.text(twist_key, first.twist)
            return whole_card(*words, old.god if old else sheet.god)

        def keep(_: str = "") -> None:
            if not (card := written()).problem():
                now.close_dialog()
                if card != old:
                    drafts.flocks.write(now, seat, card, old)
                now.texts.forget(name_key)
                now.texts.forget(twist_key)

        def put_away() -> None:
            now.close_dialog()
            drafts.flocks.put_away(now, first)

        play = _play_button(now, drafts, seat, written(), "flock:play") if old else None
        if not now.typing:
            return now.dialog(first.name, Text(first.twist, "large"), play)
        fields = [
            TextField(
                name_key, f"Who or what serves {sheet.god}?", first.name, limit=NAME_LIMIT, autofocus=True
            ),
            TextField(
                twist_key,
                "How do they get in somebody’s way?",
                first.twist,
                3,
                max(CARD_TEXT_LIMIT, len(first.twist)),
                on_submit=keep,
            ),
        ]
        done = Button("Keep it", keep, primary=True, disabled=written().problem())
        body = Column([Text(_WHAT, "small", "dim"), *fields])
        return now.dialog("A Flock card", body, Button("Put it away", put_away) if old else None, play, done)

    at.open_dialog(dialog)


def _play_button(at: Context, drafts: Drafts, seat: SeatId, card: FlockEntry, key: str) -> Button:
    def play() -> None:
        at.close_dialog()
        play_flock(at, drafts, seat, card)

    return Button("Twist with it", play, disabled=card.problem() or twist_problem(at, seat), key=key)
