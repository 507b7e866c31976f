"""The free table's prompt: a row of the buttons that its pieces call for."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from engine.records import NOBODY, Event, SeatId
from engine.sandbox.cups import CupShaken
from engine.sandbox.dice import open_dice
from engine.sandbox.flow import keeps_seats
from engine.sandbox.free_play import FREE_PLAY
from engine.sandbox.holders import worth
from engine.sandbox.markers import PassMarker, marker_holder, next_holder
from engine.sandbox.setting_up import SetOut, TidyUp
from engine.sandbox.setup import CHIP_COLOURS, Setup
from engine.takeback import AskTakeBack
from game.prompts.common.players import players_dialog
from game.prompts.common.take_back import take_back_dialog
from game.prompts.context import Context, DialogBuilder
from game.prompts.hand import HandPieces
from game.prompts.nodes import Button, Column, Node
from game.prompts.prompt import Choices, GamePrompts, PlaceFacts, Prompt
from game.prompts.sandbox import chips, cups, dice, hand, pad, setups, targets
from game.prompts.sandbox.drafts import SandboxDrafts
from game.prompts.targets import Lift, Target
from game.prompts.wording import name, shortened, whom

_LONGEST_SENTENCE = 140


class SandboxPrompts(GamePrompts):
    """Offers what can be done with the pieces of the present setup. People keep the rules themselves."""

    mood = "casino"
    rack = CHIP_COLOURS

    def __init__(self) -> None:
        self.drafts = SandboxDrafts()
        self._greeted = False

    def prompt(self, at: Context) -> Prompt:
        seat = self.acting_seat(at)
        if not seat:
            return Prompt(f"{_first_marker(at)}You are watching {at.table.rules.setup.name}.")
        self._greet(at, seat)
        controls = [*self._piece_controls(at, seat), *self._turn_controls(at, seat)]
        return Prompt(self._sentence(at, seat), [Choices(seat, controls)], _help_topic(at.table.rules.setup))

    def has_the_move(self, at: Context) -> bool:
        """The rules await nobody here, but the marker for turns comes round from other devices."""
        takes_turns = setups.TURN in at.table.rules.setup.markers and len(at.seats) < len(at.table.playing)
        return bool(at.awaited) or (takes_turns and marker_holder(at.table, setups.TURN) in at.seats)

    def acting_seat(self, at: Context) -> SeatId:
        return self.drafts.seat(at)

    def place(self, at: Context, seat: SeatId) -> PlaceFacts:
        if not at.table.rules.setup.places:
            return PlaceFacts()
        return PlaceFacts(piles=hand.piles(at, seat), total=f"{worth(at.table, str(seat)):,}")

    def character_sheet(self, at: Context, seat: SeatId) -> Node | None:
        def play_as() -> None:
            self.drafts.choose(seat)
            at.close_dialog()

        acting = self.acting_seat(at)
        lines = chips.place_lines(at, acting, seat) if at.table.rules.setup.places else []
        if seat != acting and seat in at.seats:
            lines.append(Button(f"Play as {name(at, seat)}", play_as, primary=True, key="Play as them"))
        return Column(lines) if lines else None

    def targets(self, at: Context, lift: Lift) -> Sequence[Target]:
        return targets.targets(at, self.drafts, lift)

    def hand(self, at: Context, seat: SeatId) -> HandPieces:
        return hand.hand(at, self.drafts, seat)

    def die_tapped(self, at: Context, seat: SeatId, die: int) -> None:
        dice.toggle_kept(at, seat, die)

    def throws_together(self, at: Context) -> bool:
        setup: Setup = at.table.rules.setup
        return setup.has_pad

    def standing_buttons(self, at: Context) -> Sequence[Button]:
        seat, setup, drafts = self.acting_seat(at), at.table.rules.setup, self.drafts
        column = seat or next(iter(at.table.playing), NOBODY)
        for_all = [
            _opening(at, "How to play", setups.how_dialog) if setup.how else None,
            _opening(at, "Accounts…", partial(chips.accounts_dialog, drafts)) if setup.places else None,
            Button("Score pad…", partial(pad.open_pad, at, drafts, column)) if setup.has_pad else None,
        ]
        if not seat:
            return [*filter(None, for_all)]
        add_dice, use_rack, _ = self.menu_items(at)
        games = partial(setups.open_setups, at, drafts)
        return [
            *filter(None, for_all),
            use_rack if setup.places else add_dice,
            at.button("Tidy up", seat, TidyUp(), hotkey="t", key="Tidy up"),
            _opening(
                at, "Take back…", take_back_dialog, disabled=at.why_not(seat, AskTakeBack(1)), hotkey="z"
            ),
            Button("Games…", games, primary=setup.name == FREE_PLAY.name, hotkey="g"),
        ]

    def menu_items(self, at: Context) -> Sequence[Button]:
        dialogs = {"Dice…": dice.dice_dialog, "Rack…": chips.rack_dialog, setups.ALTER: setups.table_dialog}
        return [
            _opening(at, label, partial(each, self.drafts)) for label, each in dialogs.items() if at.seats
        ]

    def open_file(self, at: Context, path: Path) -> None:
        setups.open_setup_file(at, self.drafts, path)

    def witness(self, at: Context, event: Event) -> None:
        if isinstance(event, CupShaken):
            self.drafts.peeking.discard(event.seat)

    def _sentence(self, at: Context, seat: SeatId) -> str:
        setup = at.table.rules.setup
        if setup.cup:
            return cups.sentence(at, self.drafts, seat)
        how = setup.how or FREE_PLAY.how
        return _first_marker(at) + shortened(how[0], _LONGEST_SENTENCE)

    def _piece_controls(self, at: Context, seat: SeatId) -> list[Node]:
        setup, drafts = at.table.rules.setup, self.drafts
        controls: list[Node] = []
        if open_dice(at.table) or not (setup.cup or setup.pot):
            controls.append(dice.throw_button(at, seat))
        if setup.has_pad:
            controls += [*dice.keep_buttons(at, seat), pad.score_button(at, drafts, seat)]
        elif setup.rolls:
            controls += dice.roll_controls(at, seat, 8)
        elif not (setup.cup or setup.pot):
            controls += [*dice.add_and_remove(at, drafts, seat), *dice.roll_controls(at, seat, 4)]
        controls += cups.controls(at, drafts, seat) if setup.cup else []
        controls += chips.controls(at, drafts, seat) if setup.pot and setup.places else []
        return controls

    def _turn_controls(self, at: Context, seat: SeatId) -> list[Node]:
        setup, alone = at.table.rules.setup, len(at.table.playing) == 1
        controls: list[Node] = [
            at.button(
                f"Next {marker.lower()}"
                if alone
                else f"{marker} to {name(at, next_holder(at.table, marker))}",
                seat,
                PassMarker(marker),
                hotkey=None if index else "n",
                key=f"pass:{marker}",
            )
            for index, marker in enumerate(setup.markers)
        ]
        if len(at.seats) > 1:
            following = at.seats[(at.seats.index(seat) + 1) % len(at.seats)]
            choose = partial(self.drafts.choose, following)
            controls.append(Button(f"Play as {name(at, following)}", choose, hotkey="a", key="Play as"))
        gathering = len(at.seats) == len(at.table.playing) and not at.table.rules.begun
        if (alone or gathering) and keeps_seats(at.table) and at.typing and not at.guest:
            controls.append(_opening(at, "Add players…", players_dialog))
        return controls

    def _greet(self, at: Context, seat: SeatId) -> None:
        """The owner's window lays out a table on which nothing has ever lain."""
        table = at.session.table
        untouched = table.felt.next_id == 1 and table.rules.setup == Setup()
        if untouched and table.owner in at.seats and not self._greeted:
            self._greeted = True
            at.send(seat, SetOut())


def _first_marker(at: Context) -> str:
    markers = at.table.rules.setup.markers[:1] if at.table.playing else ()
    return "".join(f"{each}: {whom(at, marker_holder(at.table, each))}. " for each in markers)


def _help_topic(setup: Setup) -> str:
    topics = {"cups": setup.cup, "pots": setup.pot, "pad": setup.has_pad, "dice": setup.rolls}
    return next((topic for topic, present in topics.items() if present), "overview")


def _opening(at: Context, label: str, dialog: DialogBuilder, **looks: Any) -> Button:
    return Button(label, partial(at.open_dialog, dialog), **looks)
