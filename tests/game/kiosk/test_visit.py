import pygame
import pytest

from game.art.branding import BRANDING
from game.art.cache import STORE
from game.art.chips import chip_icon
from game.art.cloth import backdrop, cloth
from game.library.setups import shipped
from game.prompts.nodes import Button
from game.tutorial.guest_table import GuestTable
from tests.game.kiosk.scanning import needs_scanner, scan
from tests.game.kiosk.visitors import declining, tour, watching_for_escapes

LINK = "https://example.org/dice"


def test_a_visit_and_all_that_it_offers_use_no_socket_program_or_file(open_stand, home):
    stand, games = open_stand(dt=0.5, typing=True), set()
    with watching_for_escapes() as escapes:
        for screen in tour(stand):
            if isinstance(screen, GuestTable):
                games.add(screen.session.table.game)
                assert "New player" in screen.ui.labels() and "Menu" not in screen.ui.labels()
    assert not escapes and games == {"prophets", "disconnect", "sandbox"}
    assert [path.name for path in home.iterdir()] == ["kiosk-counts.toml"]


@needs_scanner
@pytest.mark.parametrize("size", [(1024, 600), (1080, 1920)])
def test_on_every_screen_the_link_scans_targets_fit_a_finger_and_an_upright_felt_takes_half(
    open_stand, tmp_path, size
):
    stand = open_stand(size=size, dt=0.5, link=LINK, draw_every=1000)
    for screen in tour(stand):
        assert LINK in scan(stand.app, tmp_path), screen
        buttons = [box for box in screen.ui._stage.named().values() if isinstance(box.node, Button)]
        assert not [box.label for box in buttons if min(box.rect.size) < 44], screen
        if size[1] > size[0] and (felt := getattr(screen, "felt", None)):
            rect = felt.rect_of(felt.shown.felt.box.inset(-14))
            assert rect.width * rect.height >= size[0] * size[1] / 2, screen


def test_a_game_that_was_left_for_another_goes_on_from_where_it_was(open_stand):
    stand = open_stand(dt=0.5)
    stand.choose("Try Disconnect")
    stand.tap("A short Mission")
    session = stand.screen.session
    stand.tap("Other games")
    stand.wait(50)
    stand.choose("Try Disconnect")
    assert stand.screen.session is session and session.status.state == "live"
    assert session.seats[0] in session.table.present


def test_the_free_table_offers_only_the_exhibitors_setups(open_stand):
    stand = open_stand(setups=(shipped()["yacht"],))
    stand.choose("Just chips and dice")
    for label in ("2", "Yacht"):
        stand.tap(label)
    assert stand.screen.session.table.rules.setup.name == "Yacht" and len(stand.screen.session.seats) == 2
    stand.tap("Games…")
    assert [tile.title for tile in stand.screen.tiles] == ["Yacht"]


def test_a_visit_is_counted_with_its_people_its_time_and_where_it_ended(open_stand):
    stand = open_stand(dt=0.5)
    stand.begin("Fame", "Love")
    stand.play(declining)
    seconds = stand.app.now
    stand.wait(75)
    (hour,) = stand.usage.counts.hours
    assert (hour.hour, hour.visits, hour.finished_games, hour.people) == ("2030-05-04 09:00", 1, 1, 2)
    assert hour.left_at == {"card": 1} and seconds - 8 < hour.seconds < seconds + 1


def test_the_exhibitors_colour_dyes_the_cloth_and_their_mark_is_on_the_chips(open_stand, tmp_path):
    def forget():
        BRANDING.felt = BRANDING.chip_mark = None
        for clear in (STORE.clear, cloth.cache_clear, backdrop.cache_clear):
            clear()

    mark = pygame.Surface((20, 20))
    mark.fill("cyan")
    pygame.image.save(mark, tmp_path / "mark.png")
    forget()
    try:
        open_stand(felt_colour=(20, 40, 160), chip_mark=(tmp_path / "mark.png").read_bytes())
        red, green, blue, _ = pygame.transform.average_color(cloth("occult", 1))
        chip = chip_icon("plot", 30, 1).image
        assert blue > 2 * green > 2 * red and chip.get_at(chip.get_rect().center)[0] < 10
    finally:
        forget()


@needs_scanner
def test_the_countdown_dims_no_qr_code(open_stand, tmp_path):
    def white_pixels():
        codes = scan(stand.app, tmp_path)
        return codes, pygame.mask.from_threshold(stand.app.surface, "white", (1, 1, 1)).count()

    def check(codes):
        stand.wait(1)
        before = white_pixels()
        while not stand.app.has_dialog:
            stand.app.step(dt=5)
        assert white_pixels() == before and len(before[0]) == codes
        stand.tap((5, 300))
        stand.wait(1)

    stand = open_stand(dt=0.5, link=LINK, draw_every=1000)
    stand.choose("Play a story")
    check(codes=1)
    stand.tap("Chaos")
    stand.play(declining)
    check(codes=2)
