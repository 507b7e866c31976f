"""Choosing the world, and choosing Prophets: at the start, as a latecomer, or for a swap."""

from collections.abc import Callable
from functools import partial

from engine.prophets.setting_up import cast
from engine.prophets.setting_up.world import ProposeWorld
from engine.prophets.sheet import Prophet, World
from engine.prophets.state import TRAITS, find_prophet
from engine.records import SeatId
from engine.table import waiting_on
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.forms.form import card_grid
from game.prompts.forms.prophet import ProphetForm, prophet_card
from game.prompts.forms.world import WorldForm, world_card
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Scroll, Text
from game.prompts.prompt import WHOLE_FELT, Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.text_entry import form_dialog
from game.prompts.wording import told, waiting


def world_prompt(at: Context, drafts: Drafts) -> Prompt:
    if not at.awaited:
        return Prompt(f"The players are choosing a world for the story. {waiting(at)}", topic="world")
    seat, alone = at.awaited[0], len(waiting_on(at.table)) == 1

    def propose(world: World) -> None:
        # Bots say yes at once, which would leave a lone person no time to add to it.
        at.send(seat, ProposeWorld(world, undecided=alone and at.typing))

    if at.typing:
        form = drafts.kept(
            ("world", seat),
            lambda: WorldForm(at.texts, propose, grown_up=at.offers_grown_up, random=at.random()),
        )
        form.on_done = propose  # The form outlives the view that it was made for.
        sheet = form.view()
    else:
        worlds = prophets_deck(at.offers_grown_up).worlds
        sheet = Scroll("worlds", card_grid([world_card(each, partial(propose, each)) for each in worlds]))
    tip = Tip(
        "world",
        "You will make up a story together, a turn each. There is no game master, and no wrong answer.",
    )
    sentence = (
        "Pick a world for your story." if alone else "Anyone may propose a world. It needs everyone’s yes."
    )
    return Prompt(sentence, topic="world", tip=tip, sheet=sheet, sheet_box=WHOLE_FELT)


def casting_prompt(at: Context, drafts: Drafts) -> Prompt:
    seat = next(iter(uncast(at)), None)
    if seat is None:
        meanwhile = " Meanwhile, write a twist for later." if at.seats and at.typing else ""
        return Prompt(f"Each player chooses a Prophet to play. {waiting(at)}{meanwhile}", topic="prophet")
    ascended = any(each.seat == seat and each.ascended for each in at.table.rules.characters)
    order = (
        "choose a new Prophet: yours has ascended."
        if ascended
        else "choose your Prophet, the character you will play."
    )
    tip = Tip("prophet", "Wrath and Career are the dice you roll. Prophecy is the chips you start with.")
    sheet = _picker(at, drafts, seat, None)
    return Prompt(told(at, seat, order), topic="prophet", tip=tip, sheet=sheet, sheet_box=WHOLE_FELT)


def uncast(at: Context) -> list[SeatId]:
    """The seats here that have no Prophet in play and none waiting to enter."""
    return [seat for seat in at.seats if not (find_prophet(at.table, seat) or cast.next_of(at.table, seat))]


def latecomer_choices(at: Context) -> list[Choices]:
    rows = []
    for seat in (seat for seat in at.seats if not find_prophet(at.table, seat)):
        ready = cast.next_of(at.table, seat)
        label = "Change my Prophet…" if ready else "Choose my Prophet…"
        button = Button(label, partial(open_picker, at, seat), primary=not ready, key=f"{seat}:prophet")
        if at.table.seat(seat).status == "waiting":
            line = "You join once the table’s owner seats you."
        else:
            line = f"{ready.sheet.name} enters between turns." if ready else "You can join between turns."
        rows.append(Choices(seat, [Column([Text(line, colour="dim")], justify="centre"), button]))
    return rows


def open_picker(at: Context, seat: SeatId) -> None:
    # Its own drafts, since the game goes on behind the dialog.
    own = Drafts()

    def dialog(now: Context) -> Dialog:
        title = "Your next Prophet" if find_prophet(now.table, seat) else "Join the story"
        return form_dialog(now, title, _picker(now, own, seat, now.close_dialog))

    at.open_dialog(dialog)


def _picker(at: Context, drafts: Drafts, seat: SeatId, close: Callable[[], None] | None) -> Node:
    def send(command: cast.MakeProphet | cast.ChooseProphet) -> None:
        at.send(seat, command)
        if close:
            close()

    def make(sheet: Prophet) -> None:
        if form and sheet == form.draft() and (card := form.flock_card()):
            drafts.flocks.write(at, seat, card)
        send(cast.MakeProphet(sheet))

    def taken() -> list[str]:
        return cast.taken_gods(at.session.table, seat)

    owned = [
        Button(
            each.sheet.name,
            partial(send, cast.ChooseProphet(each.number)),
            detail=" · ".join(f"{trait.title()} {each.score(trait).maximum}" for trait in TRAITS),
            selected=each.status == "next" or (each.status == "playing" and not cast.next_of(at.table, seat)),
            disabled=at.why_not(seat, cast.ChooseProphet(each.number)),
            key=f"owned:{each.number}",
        )
        for each in cast.owned(at.table, seat)
    ]
    key = f"prophet:{seat}"
    form: ProphetForm | None = None
    if at.typing and not at.guest:
        form = shown = drafts.kept(
            key,
            lambda: ProphetForm(
                at.texts,
                make,
                taken=taken,
                on_cancel=close,
                library=at.library,
                grown_up=at.offers_grown_up,
                random=at.random(seat),
                world=at.table.rules.world,
                with_flock=close is None,
                key=key,
            ),
        )
        new = shown.view()
    else:
        free = prophets_deck(at.offers_grown_up).free_prophets(taken())
        new = Scroll(key, card_grid([prophet_card(each, partial(make, each)) for each in free]))
    if not owned:
        return new
    cut = Text("A swap cuts the new Prophet’s current Wrath and Career to the old one’s.", "small", "dim")
    yours = Row([Text("Yours", "label", "dim"), *owned])
    return Column([yours, cut if find_prophet(at.table, seat) else None, Grow(new)])
