"""A LAN of network namespaces: hosts on machines 1 and 3, and every phone's browser on machine 2."""

import pytest
from playwright.sync_api import sync_playwright

from tests.namespaces import Lan
from tests.phones.phone import HeadlessHost, Phone, launch_browser
from tests.windows.person import Person


@pytest.fixture
def lan():
    with Lan(3) as lan:
        yield lan


@pytest.fixture
def browser(lan, tmp_path):
    with sync_playwright() as playwright:
        browser = launch_browser(playwright, lan, tmp_path)
        yield browser
        browser.close()


@pytest.fixture
def scan(browser):
    """Opens a link on a new phone. No phone's page may have met an error or broken its policy."""
    phones = []

    def scan(link, **options):
        phones.append(Phone(browser, link, secret=f"{len(phones):064x}", **options))
        return phones[-1]

    yield scan
    assert not [error for phone in phones for error in phone.errors]


@pytest.fixture
def host(lan, tmp_path):
    """Starts `prophets host --headless`. A second call resumes the same table."""
    hosts = []

    def host(*arguments, machine=1):
        hosts.append(HeadlessHost(lan.prefix(machine), tmp_path, arguments))
        return hosts[-1]

    yield host
    for each in hosts:
        each.kill()
    assert not [each.errors for each in hosts if "Traceback" in each.errors]


@pytest.fixture
def window(lan, tmp_path):
    """A person at a real window on machine 1."""
    person = Person(tmp_path / "window", lan.prefix(1))
    yield person
    person.close()
    assert "Traceback" not in person.errors
