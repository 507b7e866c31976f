"""Reloads, lost networks and lost hosts."""

import time

from playwright.sync_api import expect

from tests.phones.phone import PHONES, SETTLING, camera
from tests.windows.person import needs_display


def is_live(phone):
    expect(phone.page.locator("#page")).to_have_attribute("data-link", "live")


def test_a_seat_a_half_typed_line_and_a_move_outlast_a_reload_a_new_network_and_a_killed_host(
    host, scan, lan
):
    table = host()
    ada = scan(table.link).sit("Ada").tap("Rename").write("Ada of the")
    ada.page.reload()
    expect(ada.page.locator("dialog .field")).to_have_value("Ada of the")

    lan.ip(1, "link set eth0 down")
    ada.page.keyboard.press("End")
    ada.page.keyboard.type(" Marsh")
    ada.reads("Connecting…")
    lan.ip(1, "link set eth0 up")
    ada.tap("Done")
    expect(ada.page.locator("header h1")).to_have_text("Ada of the Marsh")

    # The press reaches the host, and the phone changes its address before the answer reaches it.
    time.sleep(SETTLING)
    lan.ip(1, f"route add blackhole {lan.address(PHONES)}")
    ada.button("Add a bot").tap()
    lan.ip(PHONES, "addr flush dev eth0")
    lan.ip(PHONES, "addr add 10.77.0.22/24 dev eth0")
    ada.settle()
    ada.tap("Add a bot")
    expect(ada.page.locator(".sigil-picture")).to_have_count(3)
    assert len(table.table.seats) == 3

    table.kill()
    ada.reads("Connecting…")
    assert host().link == table.link
    is_live(ada)
    ada.tap("Start").reads("world")
    expect(ada.page.locator("header h1")).to_have_text("Ada of the Marsh")


def test_a_flock_card_outlasts_a_resume(host, scan):
    table = host("--bots", "1")
    ada = scan(table.link).sit("Ada").tap("Start", "Lowtide", "Play in this world", "Surprise me")
    ada.tap("Flock", "Write a card…").write("The goose").write("It has the key.", 1).tap("Keep it")
    table.kill()
    ada.reads("Connecting…")
    host()
    is_live(ada)
    expect(ada.tap("Flock").page.locator("dialog")).to_contain_text("It has the key.")


@needs_display
def test_after_a_takeover_the_new_code_and_one_tap_give_the_seat_back(host, window, scan, lan):
    table = host(machine=3)
    window.launch("join", lan.address(3), "--name", "Ada")
    window.reads("Add a bot")
    bo = scan(camera(window)).sit("Bo").tap("I’m ready")
    window.click("Start")
    bo.reads("world")

    table.kill()
    window.click("Continue here")
    window.click("Menu")
    link = camera(window)
    assert link.startswith(f"http://{lan.address(1)}:")
    bo.page.goto(link)
    bo.tap("I am Bo")
    window.click("Let Bo back in")
    expect(bo.page.locator("header h1")).to_have_text("Bo")
    assert [seat.name for seat in window.table.seats] == ["Ada", "Bo"]
