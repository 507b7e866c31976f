"""From what a player typed to the one table that they mean."""

import time
from collections.abc import Callable

from engine.text import listed, one_line
from net.adapters import lan_is_off
from net.addresses import is_ip, is_loopback, looks_like_address, parsed, typed
from net.browser import Found, Lookout, nothing_found_hint
from net.errors import TableError
from net.machine import Address
from net.runner import Runner

_BROWSING = 3.5
_NAMESAKES = 1.5
"""How much longer to listen for a second match. A host repeats an answer only after a second."""
_CALLING = 4.0


def find_table(runner: Runner, target: str) -> Found:
    """`target` is an address, a title, or empty for the only table there is. Raises `TableError`."""
    lookout, address = Lookout(runner.machine), parsed(target)
    try:
        if address and looks_like_address(target):
            try:
                return _at_address(runner, lookout, address)
            except TableError:
                named = not (is_ip(address[0]) or is_loopback(address[0]))
                if named and (found := _by_title(runner, lookout, one_line(target))):
                    return found  # A title such as “Room:2”.
                raise
        if found := _by_title(runner, lookout, one_line(target)):
            return found
        if address and not lan_is_off():
            try:
                return _at_address(runner, lookout, address)
            except TableError:
                pass  # It was a title after all.
        raise _not_found(one_line(target), lookout.tables)
    finally:
        runner.tick = lambda: None
        runner.post(lookout.caller.hang_up)


def _at_address(runner: Runner, lookout: Lookout, address: Address) -> Found:
    if not 0 < address[1] < 65536:
        raise TableError(f"There is no port {address[1]}: use the address on the host’s screen.")

    def answers() -> list[Found]:
        return [found for found in lookout.tables if (found.address, found.port) == address]

    lookout.browsing, lookout.asked, runner.tick = False, (address,), lookout.tick
    runner.post(lookout.tick)
    _wait(lambda: answers() or address in lookout.caller.failures, _CALLING)
    if found := answers():
        return found[0]
    why = lookout.caller.failures.get(address, "nothing answered")
    if why.endswith("."):
        raise TableError(why)
    raise TableError(
        f"Cannot reach a table at {typed(address)} ({why}): check the address on the host’s screen, "
        "and the host’s firewall."
    )


def _by_title(runner: Runner, lookout: Lookout, title: str) -> Found | None:
    def matches() -> list[Found]:
        exact = [found for found in lookout.tables if found.title == title]
        return exact or [
            found for found in lookout.tables if _as_typed(title) in ("", _as_typed(found.title))
        ]

    lookout.browsing, lookout.asked, runner.tick = True, (), lookout.tick
    if lan_is_off() or not _wait(matches, _BROWSING):
        return None
    time.sleep(_NAMESAKES)
    found = matches()
    if len(found) > 1:
        choices = listed([f"“{each.title}” at {typed((each.address, each.port))}" for each in found])
        raise TableError(f"There are {len(found)} such tables, {choices}: join one by its address.")
    return found[0] if found else None


def _as_typed(title: str) -> str:
    """The usual title has a curly apostrophe, which few keyboards do."""
    return title.casefold().replace("’", "'")


def _not_found(title: str, tables: tuple[Found, ...]) -> TableError:
    wanted = f"No table called “{title}” was found" if title else "No table was found"
    if tables:
        return TableError(
            f"{wanted}, only {listed([f'“{found.title}”' for found in tables])}: name one of those."
        )
    return TableError(f"{wanted}. {nothing_found_hint()}")


def _wait(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)
    return bool(condition())
