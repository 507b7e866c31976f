"""Bots: the built-in player, names for its seats, and playing a seat as `prophets join --bot` does."""

import time
from collections.abc import Callable, Container, Iterator
from random import Random

import assets
from engine.bots import Bot
from engine.games import game_of
from engine.lobby import StartGame
from engine.presence import ComeBack
from engine.records import Command, SeatId
from engine.seats import Admit
from engine.table import finished, waiting_on, why_not
from net.errors import TableError
from net.session import Declined, Moved, Notice, Session

_SHORTEST_PAUSE = 0.001
"""It keeps a bot with no pace within the host's rate limit."""
_AFTER_REFUSAL = 0.05
_LOBBY_PATIENCE = 3.0
_HOST_PATIENCE = 120.0
_POLL = 0.2
_LAST_LOOK = 0.5


def standard_bot(seed: int | None = None) -> Bot:
    """The player behind the table's own bots. `choose(table, seat)` gives a legal command, or None."""
    return Bot(assets.deck, Random(seed))


def bot_names(game: str, count: int, taken: Container[str] = ()) -> list[str]:
    """So many names from the game's deck, at random."""
    known = assets.deck(game).get("common", {}).get("bot_names", ()) if count else ()
    free = [name for name in known if name not in taken]
    return Random().sample(free, count) if len(free) >= count else ["Bot"] * count


def play_seat(
    session: Session, pace: float, stopping: Callable[[], bool], notify: Callable[[str], None]
) -> Iterator[int]:
    """Play until the game ends, giving each accepted move's place in the journal. Raises `TableError`."""
    player = _Player(session)
    ticket, live_at = 0, time.monotonic()
    due = live_at + pace
    while not stopping() and (ticket or not finished(session.table)):
        now = time.monotonic()
        if session.status.state != "reconnecting":
            live_at = now
        elif now - live_at > _HOST_PATIENCE:
            raise TableError(
                f"The host has not answered for {_HOST_PATIENCE:g} s: join again once it is back."
            )
        if not ticket and now >= due and session.status.state == "live" and (choice := player.choose(now)):
            ticket = session.submit(*choice)
        for update in session.poll(min(due - now, _POLL) if due > now else _POLL):
            if isinstance(update, Notice):
                notify(update.text)
            elif isinstance(update, Moved | Declined) and ticket and update.number == ticket:
                pause = _SHORTEST_PAUSE if isinstance(update, Moved) else _AFTER_REFUSAL
                ticket, due = 0, time.monotonic() + max(pace, pause)
                if isinstance(update, Moved):
                    yield update.after.moves
        if session.status.state == "closed":
            raise TableError(session.status.text)
    # Another player's move may have crossed with the end, and this copy should have it too.
    if not stopping():
        time.sleep(_LAST_LOOK)


class _Player:
    """Chooses the next command for a session's seats."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._bot = standard_bot()
        self._asked: dict[SeatId, int] = {}
        self._lobby: tuple[int, float] = (-1, 0.0)

    def choose(self, now: float) -> tuple[SeatId, Command] | None:
        for seat in self._session.seats:
            if command := self._as_owner(seat, now) or self._as_player(seat):
                return seat, command
        return None

    def _as_player(self, seat: SeatId) -> Command | None:
        table = self._session.table
        if table.seat(seat).away:
            return ComeBack()
        wanted = game_of(table).free_play or seat in waiting_on(table)
        if table.seat(seat).bot or (not wanted and self._asked.get(seat) == table.prompt_opened):
            return None
        self._asked[seat] = table.prompt_opened
        return self._bot.choose(table, seat) if seat in table.playing else None

    def _as_owner(self, seat: SeatId, now: float) -> Command | None:
        """The first to join a headless table owns it, and people must not be left waiting on a program."""
        table = self._session.table
        if seat != table.owner:
            return None
        if table.started:
            return next((Admit(each.id) for each in table.seats if each.status == "waiting"), None)
        if self._lobby[0] != table.moves:
            self._lobby = table.moves, now
        quiet = now - self._lobby[1] >= _LOBBY_PATIENCE and not self._session.status.starts_at
        return StartGame() if quiet and why_not(table, seat, StartGame()) is None else None
