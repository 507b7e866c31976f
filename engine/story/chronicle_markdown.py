"""The chronicle as Markdown."""

import html
import re
from collections.abc import Iterable

from engine.story.chronicle_outline import EMPTY, Outline, Passage

# Markup anywhere in a line, what would start a link by itself, and markup only at a line's start.
_MARKUP = re.compile(r"[\\`*_\[\]{}#|~$@]|:(?=\S)|(?<=www)\.|^[-+=:]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def markdown_page(story: Outline) -> str:
    blocks = [f"# {_escape(story.title)}", f"*{story.subtitle}*", _text(story.setting)]
    blocks += _members("The cast", story.cast)
    blocks += [_passage(passage) for passage in story.passages] or [EMPTY]
    if story.ascended:
        blocks += ["## The ascended", "\n".join(f"- {_escape(name)}" for name in story.ascended)]
    blocks += [*_members("The story’s cards", story.cards), *_members("Honours", story.honours)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _members(title: str, members: list[Passage]) -> list[str]:
    def item(member: Passage) -> str:
        label = f" ({_escape(member.label)})" if member.label else ""
        return f"- **{_escape(member.who)}**{label}  \n  {_text(member.lines, '  ')}".rstrip()

    return [f"## {title}", "\n".join(map(item, members))] if members else []


def _passage(passage: Passage) -> str:
    if passage.level:
        return f"{'#' * (passage.level + 1)} {_escape(passage.label)}\n\n{_text(passage.lines)}".rstrip()
    if not passage.label:
        return _text(passage.lines)
    lead = f"**{passage.label}** ({_escape(passage.who)}): " if passage.who else f"**{passage.label}:** "
    quote = "> " if passage.kind in ("twist", "ascension") else ""
    return quote + lead + _text(passage.lines, quote)


def _text(lines: Iterable[str], indent: str = "") -> str:
    return f"  \n{indent}".join(map(_escape, lines))


def _escape(line: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", html.escape(line, quote=False)))
