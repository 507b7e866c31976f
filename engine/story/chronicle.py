"""Export a game's story as Markdown or HTML. Write either result as UTF-8."""

from collections.abc import Sequence

from engine.story.chronicle_html import html_page
from engine.story.chronicle_markdown import markdown_page
from engine.story.chronicle_outline import outline
from engine.story.entries import StoryEntry


def to_markdown(title: str, game: str, entries: Sequence[StoryEntry]) -> str:
    return markdown_page(outline(title, game, entries))


def to_html(title: str, game: str, entries: Sequence[StoryEntry]) -> str:
    """One page that needs no other file, and runs no script."""
    return html_page(outline(title, game, entries))
