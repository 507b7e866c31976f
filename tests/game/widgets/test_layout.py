from itertools import combinations

import pygame
from hypothesis import given
from hypothesis import strategies as st

from game.prompts.nodes import (
    Button,
    Column,
    Grow,
    Panel,
    Row,
    Scroll,
    Sized,
    Stepper,
    Text,
    TextField,
    Toggle,
)
from game.widgets import Theme
from game.widgets.layout import TreeLayout
from game.widgets.measure import Ruler

WORDS = st.sampled_from(["Go", "Said it aloud", "A rather long line of words that has to wrap somewhere"])
LEAVES = st.one_of(
    st.builds(Text, WORDS),
    st.builds(Button, WORDS, st.just(print)),
    st.builds(Toggle, WORDS, st.booleans(), st.just(print)),
    st.builds(Stepper, WORDS, st.just(1), st.just(print)),
    st.builds(TextField, WORDS),
)
TREES = st.recursive(
    LEAVES,
    lambda inner: st.one_of(
        st.builds(Row, st.lists(inner, max_size=4)),
        st.builds(Column, st.lists(inner, max_size=4)),
        st.builds(Grow, inner),
        st.builds(Panel, inner),
        st.builds(Sized, inner, st.just(300)),
    ),
    max_leaves=10,
)


def boxes_of(tree, size=(400, 300), text_scale=1):
    layout = TreeLayout("test", Ruler(Theme(text_scale=text_scale)), {})
    layout.fit(tree, pygame.Rect((0, 0), size))
    return layout.boxes


@given(TREES, st.sampled_from([1, 1.5, 2]))
def test_widgets_never_overlap_and_every_control_can_be_brought_into_view(tree, text_scale):
    region = pygame.Rect(0, 0, 700, 500)
    boxes = [
        box for box in boxes_of(tree, region.size, text_scale) if not isinstance(box.node, Panel | Scroll)
    ]
    assert not any(a.visible.colliderect(b.visible) for a, b in combinations(boxes, 2))
    for box in filter(lambda box: box.is_control, boxes):
        box.reveal(0)
        assert box.rect.height >= 44
        assert box.visible and region.contains(box.visible)


def test_a_row_shares_its_spare_width_by_weight():
    row = Row([Grow(Button("a", print)), Grow(Button("b", print), 3)], gap=0)
    assert [box.rect.width for box in boxes_of(row)] == [100, 300]


def test_a_row_that_is_too_long_wraps():
    first, *_, last = boxes_of(Row([Button("Said it aloud", print)] * 4))
    assert last.rect.top > first.rect.bottom


def test_a_scroll_gives_way_so_that_the_button_below_it_stays_in_view():
    boxes = boxes_of(Column([Scroll("list", Column([Text("line")] * 100)), Button("Done", print)]))
    assert boxes[-1].visible.bottom == 300
