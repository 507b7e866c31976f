import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from engine.seats import Rename
from engine.table import why_not
from engine.text import clean, counted, listed, name_problem, one_line
from tests.engine.tables import do, table_of


@given(st.text(st.characters()))
def test_clean_text_has_no_control_characters_and_stays_clean(text):
    once = clean(text)
    assert clean(once) == once
    assert not [c for c in once if unicodedata.category(c) in ("Cc", "Cs") and c != "\n"]


def test_clean_keeps_what_scripts_and_emoji_need():
    assert clean("  Zoe\u0308\x00\x1b 👩\u200d🚀\r\nمی\u200cروم\u202e ") == "Zoë 👩\u200d🚀\nمی\u200cروم"


def test_a_name_of_nothing_visible_is_no_name():
    assert name_problem("\u200d\u200b ") == "A name is needed."


def test_the_host_cleans_and_limits_what_players_send():
    table = table_of("sandbox", 1)
    assert do(table, 1, Rename("A\x07da\nthe Bold")).name(1) == "Ada the Bold"
    assert "40" in why_not(table, 1, Rename("x" * 41))
    assert "2,000" in why_not(table, 1, Rename("x" * 2001))


def test_counts_and_lists_read_as_english():
    assert [counted(1, "die", "dice"), counted(2, "die", "dice"), counted(0, "chip")] == [
        "1 die",
        "2 dice",
        "0 chips",
    ]
    assert [listed([]), listed(["A"]), listed(["A", "B", "C"])] == ["", "A", "A, B and C"]


def test_joiners_around_any_kind_of_space_are_no_text():
    assert one_line("\u200d\u00a0\u200d") == ""
