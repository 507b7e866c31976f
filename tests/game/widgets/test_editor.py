from hypothesis import example, given
from hypothesis import strategies as st

from game.widgets.editor import Editor

WAYS = st.sampled_from([-1, 1])
TYPED = st.text("ab \n\te\u0301龍\u200d👩🇫\0", max_size=5)
EDITS = st.lists(
    st.one_of(
        st.tuples(st.just("insert"), TYPED),
        st.tuples(st.just("compose"), TYPED),
        st.tuples(st.just("erase"), WAYS, st.booleans()),
        st.tuples(st.just("move"), WAYS, st.booleans(), st.booleans()),
        st.tuples(st.just("move_to"), st.integers(-2, 20), st.booleans()),
        st.tuples(st.just("select_word"), st.integers(-2, 20)),
        st.tuples(st.sampled_from(["select_all", "undo", "redo"])),
    ),
    max_size=30,
)


def after(editor, edits):
    for name, *arguments in edits:
        editor = getattr(editor, name)(*arguments)
        yield editor


def typing(text, editor=None):
    *_, editor = after(editor or Editor(), [("insert", char) for char in text])
    return editor


@given(EDITS, st.booleans())
@example([("insert", "\n"), ("insert", "a"), ("insert", "a"), ("move", -1, True), ("insert", "a")], True)
def test_no_edit_breaks_the_limit_or_puts_the_caret_outside_the_text(edits, multiline):
    for editor in after(Editor(limit=12, multiline=multiline), edits):
        assert 0 <= editor.span[0] <= editor.span[1] <= len(editor.text) <= 12
        assert "\0" not in editor.text
        assert multiline or "\n" not in editor.text


@given(EDITS)
def test_undoing_everything_gives_the_first_text_and_redoing_gives_the_last(edits):
    *_, editor = after(Editor.holding("first"), [*edits, ("insert", "!")])
    last = editor.text
    while editor.past:
        editor = editor.undo()
    assert editor.text == "first"
    while editor.future:
        editor = editor.redo()
    assert editor.text == last


def test_undo_takes_back_a_word_at_a_time():
    assert typing("salt road").undo().text == "salt "


def test_an_accent_typed_after_its_letter_joins_it():
    assert typing("cafe\u0301").text == "café"


def test_backspace_removes_a_whole_emoji_and_one_flag_of_two():
    assert Editor.holding("a👩‍🚀").erase(-1).text == "a"
    assert Editor.holding("🇫🇷🇯🇵").erase(-1).text == "🇫🇷"


def test_composed_text_is_not_part_of_the_text_until_it_is_committed():
    editor = Editor.holding("a").compose("りゅう")
    assert editor.text == "a"
    assert (editor.insert("龍").text, editor.insert("龍").composing) == ("a龍", "")


def test_words_are_selected_and_erased_whole():
    editor = Editor.holding("the ruined chapel")
    assert editor.select_word(6).selected == "ruined"
    assert editor.erase(-1, by_word=True).text == "the ruined "
