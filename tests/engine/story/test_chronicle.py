from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from engine.story.chronicle import to_html, to_markdown
from engine.story.entries import StoryEntry

STORY = [
    StoryEntry("world", "A sinking city.\nThe Doge is gone.", "Lowtide"),
    StoryEntry("cast", "Prophet of Fame", "Lulu"),
    StoryEntry("part", "First session"),
    StoryEntry("chapter", "A passed turn"),
    StoryEntry("note", "Bo passes."),
    StoryEntry("chapter", "Lulu's turn"),
    StoryEntry("plan", "Be seen", "Lulu"),
    StoryEntry("fact", "Eels can read.", "Bo", ref=1),
    StoryEntry("fact", "Lulu is a duck.", "Bo", ref=2),
    StoryEntry("struck", "Lulu is a duck.", ref=2),
    StoryEntry("twist", "A goose.", "Bo"),
    StoryEntry("roll", "throws 6 6", "Lulu"),
    StoryEntry("narration", "", "Lulu"),
    StoryEntry("result", "She is seen.", "Lulu"),
    StoryEntry("ascension", "Lulu rises.", "Lulu"),
    StoryEntry("cast", "Prophet of Art", "Indigo"),
    StoryEntry("part", "A quiet break"),
]
TOLD = (
    "world",
    "cast",
    "part",
    "chapter",
    "plan",
    "twist",
    "answer",
    "aspect",
    "narration",
    "result",
    "fact",
)
HOSTILE = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "</title></style><!--",
    "[a](javascript:alert(1)) ![b](//example.com/b.png) <https://example.com>",
    "a\n\n# heading\n- item\n1. item\n2) item\n> quote\n---\n===\n```\n    code",
    "*a* **b** _c_ `d` ~~e~~ &amp; &#60; \\",
    "a | b\n--- | ---\nc | d",
    "[ref]: https://example.com",
]
FORMATS = pytest.mark.parametrize("export", [to_markdown, to_html])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, attrs))

    def handle_data(self, data):
        self.words += data


def shown(export, text):
    entries = [StoryEntry(kind, text, text) for kind in (*TOLD, "ascension", "epilogue")]
    page = export(text, "prophets", entries)
    page = Page(
        MarkdownIt().enable(["table", "strikethrough"]).render(page) if export is to_markdown else page
    )
    return [tag for tag in page.tags if tag[0] not in ("br", "bdi", "p")], page.words


@FORMATS
def test_the_story_is_told_in_order(export):
    page = export("Friday", "prophets", STORY)
    parts = [
        "Lowtide",
        "The Doge is gone.",
        "The cast",
        "Prophet of Art",
        "First session",
        "Be seen",
        "A goose.",
    ]
    parts += ["She is seen.", "Lulu rises.", "Indigo enters", "The ascended"]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)


@FORMATS
def test_only_facts_that_stood_are_kept(export):
    page = export("Friday", "prophets", STORY)
    assert "Eels can read." in page
    assert "duck" not in page


@FORMATS
def test_table_business_and_empty_chapters_are_left_out(export):
    page = export("Friday", "prophets", STORY)
    assert not [text for text in ("throws", "passes", "A passed turn", "A quiet break") if text in page]


def test_a_verdict_and_its_telling_make_one_outcome():
    entries = [
        StoryEntry("result", "Reached."),
        StoryEntry("narration", "Hurrah.", "Bo"),
        StoryEntry("narration", "Later.", "Bo"),
    ]
    assert "**The outcome** (Bo): Reached.  \nHurrah.\n\nLater." in to_markdown("Friday", "prophets", entries)


def test_each_mission_has_its_own_heading():
    entries = [StoryEntry("world", "Go.", "First job"), StoryEntry("world", "Again.", "Second job")]
    headings = [line for line in to_markdown("Friday", "disconnect", entries).splitlines() if "#" in line]
    assert headings == ["# Friday", "## First job", "## Second job"]


@FORMATS
def test_an_empty_story_says_so(export):
    assert "Nothing has happened yet." in export("Friday", "sandbox", [])


@FORMATS
@pytest.mark.parametrize("text", HOSTILE)
def test_players_text_stays_text(export, text):
    tags, words = shown(export, text)
    assert tags == shown(export, "plain")[0]
    assert all(line.strip() in words for line in text.splitlines())


@given(st.text("\\`*_[]()<>&#|~!-+=:.1a \n", min_size=1).filter(str.strip))
@example("1.")
def test_no_mix_of_punctuation_becomes_markdown(text):
    assert shown(to_markdown, text)[0] == shown(to_markdown, "plain")[0]


def test_the_page_needs_no_other_file():
    page = to_html("Friday", "prophets", STORY)
    assert not [name for _, attrs in Page(page).tags for name, _ in attrs if name in ("src", "href")]
    assert "url(" not in page


def test_the_cast_of_a_second_mission_does_not_enter_the_story_again():
    mission = [
        StoryEntry("world", "Get it.", "Job"),
        StoryEntry("cast", "An Agent", "Null"),
        StoryEntry("chapter", "A vault"),
    ]
    page = to_markdown("Table", "disconnect", [*mission, *mission, StoryEntry("cast", "A latecomer", "Kit")])
    assert "Kit enters" in page and "Null enters" not in page
