"""The phones' server on a real socket of this machine's loopback."""

import asyncio
import json
import secrets
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.asyncio.server import ServerConnection
from websockets.sync.client import connect

import net
from engine.lobby import StartGame
from engine.sandbox.moves import DrawChips
from engine.seats import AddBot, Remove
from game.web import messages, server
from game.web.service import PhoneOptions, serve_phones
from tests.net.sessions import until


@pytest.fixture
def table():
    with closing(net.play("sandbox", "Ada", keep=False)) as session:
        serve_phones(session)
        until(session, lambda _: session.status.phone_address)
        yield session


@pytest.fixture
def page(table):
    """Opens a WebSocket as the page does."""
    address = table.status.phone_address
    with ExitStack() as sockets:

        def page(secret=None, origin=f"http://{address}", **options):
            link = sockets.enter_context(
                connect(f"ws://{address}/table", origin=origin, proxy=None, **options)
            )
            link.send(json.dumps({"type": "hello", "secret": secret or secrets.token_hex(32)}))
            return link

        yield page


def get(table, path, **headers):
    with closing(HTTPConnection(table.status.phone_address, timeout=10)) as http:
        http.request("GET", path, headers=headers)
        response = http.getresponse()
        return response.status, response.headers, response.read()


def read_until(link, words):
    while words not in link.recv(15):
        pass


def close_code(link):
    with pytest.raises(ConnectionClosed) as closed:
        read_until(link, "never")
    return closed.value.rcvd and closed.value.rcvd.code


def sit(link, name):
    read_until(link, "Sit down")
    for number, fields in enumerate(({"key": "your-name", "value": name}, {"key": "Sit down"}), 1):
        link.send(json.dumps({"type": "work", "number": number, "prompt": 0, **fields}))
    read_until(link, "tab:story")
    return link


def test_the_page_comes_with_a_strict_policy(table):
    status, headers, body = get(table, "/?from=qr")
    assert status == 200 and b"main.js" in body
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize(
    "path",
    ["/../pyproject.toml", "/art/../../__init__.py", "/%2e%2e/help/controls.toml", "/art/", "//main.js"],
)
def test_only_the_listed_files_are_served(table, path):
    assert get(table, path)[0] == 404


@pytest.mark.parametrize(
    "host", ["table.example", "127.0.0.1.example", "127.0.0.1; script-src *", "a@127.0.0.1", ""]
)
def test_a_host_header_that_is_no_plain_address_is_refused(table, host):
    assert get(table, "/", Host=host)[0] == 403


@pytest.mark.parametrize("origin", [None, "null", "http://table.example", "http://127.0.0.1:1"])
def test_only_the_tables_own_page_may_connect(page, origin):
    with pytest.raises(InvalidStatus, match="403"):
        page(origin=origin)


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("{", 1008),
        ('{"type": "submit", "seat": 1}', 1008),
        ('{"type": "shake", "x": 9, "y": 0}', 1008),
        ("[" * 50_000, 1008),
        ("x" * (messages.LONGEST + 1), 1009),
    ],
    ids=["cut short", "unknown", "out of range", "deep", "long"],
)
def test_a_bad_message_ends_only_its_own_connection(page, message, code):
    good, bad = page(), page()
    bad.send(message)
    assert close_code(bad) == code
    sit(good, "Bo")


def test_a_secret_must_be_long(page):
    assert close_code(page("1234")) == 1008


def test_a_second_tab_takes_the_seat_and_the_first_is_told(page):
    secret = secrets.token_hex(32)
    first = sit(page(secret), "Bo")
    read_until(page(secret), '"name":"Bo"')
    assert close_code(first) == server.OPENED_ELSEWHERE


def test_one_address_has_a_limit_of_phones_and_of_sockets(table, page, monkeypatch):
    monkeypatch.setattr(server, "PHONES_AN_ADDRESS", 2)
    monkeypatch.setattr(server, "SOCKETS_AN_ADDRESS", 3)
    for _ in range(2):
        read_until(page(), "Sit down")
    assert close_code(page()) == 1013
    host, port = table.status.phone_address.split(":")
    with socket.create_connection((host, port)), socket.create_connection((host, port), 5) as extra:
        assert extra.recv(1) == b""


def test_a_flood_is_slowed_to_its_share(page):
    link, began = page(max_queue=None), time.monotonic()
    for number in range(1, 401):
        link.send(json.dumps({"type": "tap", "number": number, "prompt": 0, "die": 0}))
    read_until(link, '"done":400')
    assert time.monotonic() - began > 0.9


def test_a_phone_whose_socket_takes_no_more_holds_nobody_up(table, page, monkeypatch):
    stalled, blocked, send = sit(page(), "Bo"), [], ServerConnection.send

    async def send_unless_stalled(link, message, **options):
        if link.remote_address != stalled.local_address:
            return await send(link, message, **options)
        blocked.append(message)
        return await asyncio.Future()

    monkeypatch.setattr(ServerConnection, "send", send_unless_stalled)
    cy = sit(page(), "Cy")
    for _ in range(37):
        table.submit(table.seats[0], DrawChips("purple", 1))
    until(table, lambda _: table.table.count("purple") >= 37)
    read_until(cy, f'"count":{table.table.count("purple")}')
    assert len(blocked) == 1


def test_the_port_closes_with_the_table_and_a_taken_one_is_explained(table):
    host, port = table.status.phone_address.split(":")
    with (
        closing(net.play("sandbox", keep=False)) as other,
        pytest.raises(net.TableError, match=f"Port {port} is taken: choose another with --web-port"),
    ):
        serve_phones(other, PhoneOptions(port=int(port)))
    table.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((host, port))


def test_a_host_that_became_the_tv_takes_no_seat_when_it_resumes():
    with closing(net.play("prophets", "Ada")) as session:
        server, (ada,) = session.peer.server, session.seats
        for command in (AddBot("Omen"), AddBot("Rune"), Remove(ada), StartGame()):
            session.peer.env.post(lambda command=command: server.move(command))
        until(session, lambda _: session.table.started)
    with closing(net.resume(session.save)) as resumed:
        until(resumed, lambda _: resumed.status.watchers)
        assert resumed.peer.client._credentials.name is None


def test_a_headless_host_prints_the_address_and_its_code_and_loads_no_pygame():
    program = "import sys; sys.modules['pygame'] = None; from game.cli import main; main()"
    command = [sys.executable, "-c", program, "host", "--headless", "--bind", "127.0.0.1", "--web-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as host:
        try:
            hosting, phones, *code = (host.stdout.readline() for _ in range(5))
            address = phones.split("http://")[1].strip()
            with connect(f"ws://{address}/table", origin=f"http://{address}", proxy=None) as link:
                link.send(json.dumps({"type": "hello", "secret": secrets.token_hex(32)}))
                read_until(link, "Sit down")
        finally:
            host.kill()
    assert hosting.startswith("Hosting") and "█" in code[-1]


def test_local_play_opens_no_socket_until_phones_are_invited():
    program = """if True:
        import sys, net
        from game.web.service import USUAL_PHONES, serve_phones, with_phones
        opened = []
        sys.addaudithook(lambda event, _: event == "socket.bind" and opened.append(event))
        session = with_phones(net.play("prophets", keep=False), USUAL_PHONES)
        with_phones(session, None).poll(0.2)
        assert not opened
        serve_phones(session)
        assert opened
        session.close()
    """
    subprocess.run([sys.executable, "-c", program], check=True)
