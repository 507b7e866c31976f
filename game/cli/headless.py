"""Hosting and playing with no window. Nothing here may import pygame."""

import contextlib
import sys
import time
from itertools import islice
from pathlib import Path
from typing import Any

import click
import segno
from wakepy import keep

from engine.games import game_named
from engine.text import listed
from game.cli.terminal import complain, plain, print_json, stop_requests
from game.web.service import PhoneOptions, with_phones
from net import connect
from net.bot import play_seat
from net.running_table import RunningTable
from net.session import Notice, Status
from net.transport.addresses import lan_is_off, own_addresses

_WATCH = 0.1


def host_headless(game: str, phones: PhoneOptions | None, **terms: Any) -> None:
    """`terms` are those of `net.host`."""
    with (
        stop_requests() as stopping,
        contextlib.closing(connect.host(game, None, **terms)) as table,
        keep.running(on_fail="pass"),
    ):
        with_phones(table, phones)
        if not (lan_is_off() or terms["bind"] or own_addresses()):
            complain("This machine is on no network, so nobody else can join until it is.")
        shown, said = Status("connecting"), ""
        while not stopping() and shown.state != "closed":
            for update in table.poll():
                if isinstance(update, Notice):
                    complain(update.text)
            if table.status != shown:
                before, shown = shown, table.status
                # The table goes on even if nobody is reading any more.
                with contextlib.suppress(OSError):
                    if said != (said := plain(_condition(table, shown))):
                        click.echo(said, err=shown.state == "paused")
                    if shown.phone_address not in ("", before.phone_address):
                        _invite(f"http://{shown.phone_address}")
            time.sleep(_WATCH)


def join_as_bot(
    target: str, name: str, code: str, save: Path | None, moves: int | None, pace: float, as_json: bool
) -> None:
    session = connect.join(target, name, code=code, save=save, can_host=False)
    with stop_requests() as stopping, contextlib.closing(session):
        if not as_json:
            names = listed([session.table.name(seat) for seat in session.seats])
            click.echo(plain(f"Playing at “{session.table.title}” as {names}. Ctrl-C leaves."))
        if not set(session.seats) & set(session.table.playing):
            complain("Play has begun, so this bot waits until the table’s owner seats it.")
        for place in islice(play_seat(session, pace, stopping, complain), moves):
            if as_json:
                print_json({"seq": place})


def _invite(link: str) -> None:
    click.echo(f"Phones on this network can join at {link}")
    # An output that is not Unicode has no block characters, and the address must do.
    with contextlib.suppress(UnicodeEncodeError):
        segno.make_qr(link, error="l").terminal(sys.stdout, compact=True)
        sys.stdout.flush()


def _condition(table: RunningTable, status: Status) -> str:
    if status.state != "live":
        return status.text
    header = table.peer.journal.header
    return (
        f"Hosting “{header.title}” ({game_named(header.game).title}) at {' or '.join(status.addresses)} "
        f"and saving to {table.save}. Ctrl-C stops."
    )
