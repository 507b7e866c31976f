"""The prompts as a phone is offered them: with a door to come in by, tabs, and a hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from engine.fold import story_of
from engine.games import game_of
from engine.records import NOBODY, Refusal, SeatId
from engine.state import HOST
from engine.story.chronicle import to_html
from game.library import FlockEntry
from game.prompts.context import Context
from game.prompts.driver import Offer, PromptDriver
from game.prompts.moments import MomentQueue
from game.prompts.prompt import Prompt
from game.web import door
from game.web.encoding import Json
from game.web.hand import PhoneHand
from game.web.held_back import HeldBackSession
from game.web.messages import DropChips, FlickDice, LiftChips, ShakeDice, TapDie
from game.web.tabs import tabs
from net.files import file_stem
from net.peer_session import PeerSession
from net.session import Moved, Session, Update

_NEXT_MOMENT = "moment:next"
"""The key that the page sends when a moment is tapped."""

Sleepers = dict[SeatId, Callable[[], None]]
"""The seats of the phones that are asleep, and how to mark each away."""


class PhoneDriver(PromptDriver):
    """One phone's prompts. It has no library or settings, so no prompt can reach the host's files."""

    def __init__(
        self,
        session: PeerSession,
        clock: Callable[[], float],
        name: str,
        flock: list[FlockEntry],
        notify: Callable[[str], None],
        rejoin: Callable[[str], None],
        asleep: Callable[[], Sleepers],
    ) -> None:
        self.held_back = HeldBackSession(session, clock)
        super().__init__(cast(Session, self.held_back), notify, session.close)
        self.moments = MomentQueue()
        self.lifted: LiftChips | None = None
        self.download: Json | None = None
        """A file for the page to save."""
        self._peer = session.peer
        self._name, self._flock, self._rejoin, self._asleep = name, flock, rejoin, asleep
        self._clock, self._polled_at = clock, clock()
        self._watching = False
        self._claimed, self._may_ask = NOBODY, False

    @property
    def context(self) -> Context:
        return replace(
            super().context,
            compact=True,
            player_name=self._name,
            flock=self._flock,
            save_chronicle=self._save_chronicle,
        )

    @property
    def at_the_door(self) -> bool:
        return self.session.status.state in ("closed", "connecting") or not (
            self.session.seats or self._watching
        )

    @property
    def hand(self) -> PhoneHand | None:
        """That of the first seat that is awaited, if several share the phone."""
        at = self.context
        seat = next(iter(at.awaited), NOBODY) or self.game.acting_seat(at)
        return PhoneHand(at, self.game, seat) if seat and at.table.started else None

    def offer(self) -> Offer:
        at = self.context
        if self.at_the_door:
            return Offer(self._door(at), [], None)
        offer = super().offer()
        if finale := self.moments.prompt(at):
            offer = replace(offer, prompt=finale)
        elif self.held_back.throwing & set(at.seats) and not game_of(at.table).free_play:
            # The prompt is still the one from before the throw.
            offer = replace(offer, prompt=Prompt("The dice are rolling…", topic=offer.prompt.topic))
        return replace(offer, tabs=[*tabs(at, self.game, offer.prompt.topic), *offer.tabs])

    def poll(self) -> list[Update]:
        """Take in what has come from the table, and let time pass."""
        updates, now = self.session.poll(), self._clock()
        self.table = self.session.table
        for update in updates:
            self.game.typists.hear(update)
            for event in update.move.events if isinstance(update, Moved) else ():
                self.game.witness(self.context, event)
        self.moments.update(now - self._polled_at)
        self._polled_at = now
        self._ask_for_seat()
        if updates and self.table.started:
            self.moments.follow(self.context)
        return updates

    def work(self, key: str, value: bool | int | str | None = None, label: str = "") -> Refusal | None:
        if key != _NEXT_MOMENT:
            return super().work(key, value, label)
        self.moments.next()
        return None

    def shake(self, shake: ShakeDice) -> None:
        if hand := self.hand:
            hand.shake(shake)

    def let_go(self) -> None:
        self.lifted = None
        self.shake(ShakeDice(0.5, 0.5))

    def release(self, release: DropChips | FlickDice | TapDie) -> Refusal | None:
        hand, refusal = self.hand, None
        if hand and isinstance(release, DropChips):
            refusal = hand.drop(release)
        elif hand and isinstance(release, FlickDice):
            hand.flick(release)
        elif hand and isinstance(release, TapDie):
            hand.tap(release)
        self.let_go()
        return refusal

    def _door(self, at: Context) -> Prompt:
        status, failure = at.session.status, self._peer.failure
        if status.state == "connecting":
            return Prompt(status.text)
        if status.state == "closed":
            reason = status.text if failure else "You have left the table."
            return door.shut_out(at, reason, bool(failure and failure.needs_code), self._rejoin)
        gone = {*status.disconnected, *self._asleep()}
        people = (seat for seat in at.table.seats if seat.status == "playing" and seat.device != HOST)
        vacant = [seat.id for seat in people if seat.away or seat.id in gone]
        claimed = self._claimed if self._claimed in status.claims else NOBODY
        return door.sitting_down(at, vacant, claimed, self._claim, partial(setattr, self, "_watching", True))

    def _claim(self, seat: SeatId) -> None:
        """Only a seat that is away or disconnected can be claimed, and a sleeping phone's is neither."""
        self._claimed, self._may_ask = seat, True
        self._asleep().get(seat, lambda: None)()
        self._ask_for_seat()

    def _ask_for_seat(self) -> None:
        seat = self.table.find_seat(self._claimed) if self._may_ask else None
        if seat and (seat.away or seat.id in self.session.status.disconnected):
            self._may_ask = False
            self.session.claim(seat.id)

    def _save_chronicle(self) -> None:
        game, title = self.table.game, self.table.title
        page = to_html(title, game, story_of(game, title, self.session.moves()))
        self.download = {"name": f"{file_stem(title, game)}.html", "text": page}
