"""The chronicle as one self-contained HTML page."""

from collections.abc import Iterable
from html import escape

from engine.story.chronicle_outline import EMPTY, Outline, Passage

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_EMBLEM = (
    '<svg viewBox="-50 -50 100 100" aria-hidden="true">'
    '<circle r="47"/><circle r="42" stroke-dasharray="1 5"/>'
    '<path d="M0-42 36 21H-36Z"/><path d="M-18 2Q0-14 18 2 0 18-18 2Z"/><circle cy="2" r="5"/></svg>'
)
_STYLE = """
:root { --cloth: #0e2a21; --gilt: #dcb965; --paper: #f6eedb; --ink: #2a2318; --soft: #6b5d43;
  --accent: #7a5714; --twist: #8c2f23; --tint: #ede1c4;
  --face: "Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif }
.disconnect { --cloth: #101c2b; --gilt: #9fd3ee; --paper: #f2f5f8; --ink: #18222e; --soft: #526274;
  --accent: #1c5d86; --tint: #e0e8f0; --face: "Segoe UI", "Helvetica Neue", Arial, sans-serif }
* { box-sizing: border-box }
body { margin: 0; background: var(--cloth); color: var(--ink); font: 1.125rem/1.6 var(--face);
  overflow-wrap: anywhere }
header, footer { max-width: 44rem; margin: auto; padding: 3rem 1.5rem; text-align: center;
  color: var(--gilt) }
header svg { width: 5.5rem; fill: none; stroke: currentColor; stroke-width: 1.2 }
header p { margin: .4rem 0; color: var(--paper); font-style: italic }
h1 { margin: .3rem 0 1rem; font-size: clamp(2rem, 7vw, 3.4rem); line-height: 1.1; font-weight: 400 }
main { max-width: 48rem; margin: auto; padding: 1rem clamp(1.2rem, 6vw, 4rem) 3.5rem;
  background: var(--paper); outline: 1px solid var(--gilt); outline-offset: 6px }
h2 { display: flex; gap: 1rem; align-items: center; margin: 3rem 0 1.2rem; color: var(--accent);
  font-weight: 400; text-align: center; letter-spacing: .04em }
h2::before, h2::after { content: ""; flex: 1; border-top: 1px solid }
h3 { margin: 2.6rem 0 .6rem; font-size: 1.3rem; line-height: 1.3 }
h2 + h3 { margin-top: 0 }
p { margin: .7rem 0 }
small, footer { font-size: .72rem; letter-spacing: .12em; text-transform: uppercase; font-style: normal }
small { display: block }
main small { color: var(--soft) }
.members { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); gap: .8rem }
.members p { margin: 0; padding: .8rem 1rem; background: var(--tint); font-size: .92rem; line-height: 1.45 }
.members b { display: block; margin-bottom: .2rem; color: var(--accent); font-size: 1.15rem }
.plan, .world, .part, .cast, .epilogue { font-style: italic }
.world, .part, .cast, .ascended { text-align: center }
.twist, .aspect, .fact { margin: 1rem 0; padding: .1rem 1rem; border-inline-start: 3px solid var(--accent) }
.aspect + .aspect { margin-top: -1rem; padding-top: .4rem }
.twist { border-color: var(--twist) }
.twist small { color: var(--twist) }
.bribe, .advance { color: var(--soft); font-size: .95rem }
.fact { border-inline-start-style: dotted }
.result { margin-top: 1rem; padding: .7rem 1rem; background: var(--tint) }
.ascension { margin: 1.5rem 0; padding: 1.5rem; background: var(--cloth); color: var(--gilt);
  font-size: 1.3rem; text-align: center }
.ascension small { color: inherit }
@media print {
  body, main, .ascension { background: none; outline: 0 }
  header, header p, footer, .ascension { color: var(--ink) }
  h2, h3 { break-after: avoid }
}
"""


def html_page(story: Outline) -> str:
    mood = "disconnect" if story.game == "disconnect" else "prophets"
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(story.title)}</title>\n<style>{_STYLE}</style>\n</head>",
        f'<body class="{mood}">\n<header>{_EMBLEM}<small>{story.subtitle}</small>',
        f"<h1>{_text([story.title])}</h1>",
        *(f"<p>{_text([line])}</p>" for line in story.setting),
        "</header>\n<main>",
    ]
    parts += _members("The cast", story.cast)
    parts += [_passage(passage) for passage in story.passages] or [f"<p>{EMPTY}</p>"]
    if story.ascended:
        parts += ["<h2>The ascended</h2>", f'<p class="ascended">{_text(story.ascended)}</p>']
    parts += [*_members("The story’s cards", story.cards), *_members("Honours", story.honours)]
    return "\n".join([*parts, "</main>\n<footer>Told at Prophets’ Table</footer>\n</body>\n</html>\n"])


def _members(title: str, members: list[Passage]) -> list[str]:
    tiles = (
        f"<p><small>{_text([each.label])}</small><b>{_text([each.who])}</b>{_text(each.lines)}</p>"
        for each in members
    )
    return [f'<h2>{title}</h2>\n<div class="members">', *tiles, "</div>"] if members else []


def _passage(passage: Passage) -> str:
    if passage.level:
        tag = f"h{passage.level + 1}"
        below = f'\n<p class="{passage.kind}">{_text(passage.lines)}</p>' if passage.lines else ""
        return f"<{tag}>{_text([passage.label])}</{tag}>{below}"
    speaker = f" · {_text([passage.who])}" if passage.who else ""
    label = f"<small>{passage.label}{speaker}</small>" if passage.label else ""
    return f'<p class="{passage.kind}">{label}{_text(passage.lines)}</p>'


def _text(lines: Iterable[str]) -> str:
    """Each line is isolated, so that a right-to-left name cannot reorder its neighbours."""
    return "<br>".join(f"<bdi>{escape(line)}</bdi>" for line in lines)
