import pygame
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.widgets import fonts, unicode_text
from game.widgets.text import Pen, pieces, render_text, wrap

PEN = Pen(16)


def lines_of(text, width, max_lines=None):
    return ["".join(part for part, _ in line) for line in wrap(((text, PEN),), width, max_lines).lines]


@given(st.text(st.characters(exclude_categories=()), max_size=20), st.integers(1, 200))
@example("\0", 50)
@example("\ud800", 50)
@example("\u200b\u200d\ufeff", 50)
@example("\u0301" * 300, 50)
@example("", 1)
def test_any_text_can_be_drawn(text, width):
    assert render_text(text, 16, (255, 255, 255), width=width, max_lines=2).height <= 2 * PEN.line_height


@given(st.text("iW -\n龍。é", max_size=60), st.integers(40, 200))
def test_wrapping_loses_nothing_and_stays_within_the_width(text, width):
    assert "".join("".join(lines_of(text, width)).split()) == "".join(text.split())
    assert wrap(((text, PEN),), width).width <= width


def test_text_that_is_cut_short_ends_in_an_ellipsis():
    [line] = lines_of("Bartholomew the Exceedingly Long-Winded", 120, max_lines=1)
    assert line.startswith("Barth") and line.endswith("…")
    assert lines_of("Ada", 120, max_lines=1) == ["Ada"]


def test_japanese_breaks_between_characters_but_never_before_a_full_stop():
    text = "龍の物語。塩の道。"
    lines = [text[a:b] for a, b in unicode_text.break_lines(text, 4, lambda start, end: end - start)]
    assert lines == ["龍の物", "語。塩の", "道。"]


def test_right_to_left_text_is_ordered_from_the_right_and_its_numbers_are_not():
    shown = [piece.text.strip() for piece in pieces((("שלום 12 עולם", PEN),)) if piece.text.strip()]
    assert shown == ["עולם", "12", "שלום"]


@pytest.mark.parametrize("number", ["12:30", "3.14", "1,000", "50%"])
@pytest.mark.parametrize("opening", ["", "Ada says in so many words: "])
def test_a_number_inside_right_to_left_text_stays_in_one_piece(number, opening):
    shown = [piece.text.strip() for piece in pieces(((f"{opening}שלום {number} עולם", PEN),))]
    assert [word for word in shown if word][-3:] == ["עולם", number, "שלום"]


@given(st.text("אب1٢a :.\u202e\u2067\u200d\u0301\u05ff\u0378\x1c\n", max_size=12))
def test_every_character_gets_a_direction(text):
    assert len(unicode_text.direction_levels(text)) == len(text)


def test_an_english_sentence_keeps_its_order_around_right_to_left_names():
    shown = [piece.text for piece in pieces((("עבדאללה: 3 chips to שלום", PEN),))]
    assert "".join(shown) == "עבדאללה: 3 chips to שלום"


@pytest.mark.parametrize("pair", ["龍語", "مب", "🎲🐉"])
def test_other_scripts_are_drawn_in_system_fonts_and_not_as_boxes(pair):
    if fonts.font_for(pair[0], "text", False) == fonts.own_font("text", False):
        pytest.skip("no installed font has this script")
    first, second = (pygame.image.tobytes(render_text(char, 16, (255, 255, 255)), "RGBA") for char in pair)
    assert first != second


@pytest.mark.parametrize("content", [b"", b"not a font"])
def test_a_broken_font_file_is_passed_over(tmp_path, monkeypatch, content):
    (broken := tmp_path / "NotoSansCJK-Regular.ttc").write_bytes(content)
    monkeypatch.setattr(fonts, "_fallbacks", lambda char: [str(broken)])
    assert fonts.font_for.__wrapped__("山", "text", False) == fonts.own_font("text", False)
