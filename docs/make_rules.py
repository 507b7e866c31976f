"""Writes the two rule pages from the in-game help: `python docs/make_rules.py`."""

import textwrap
from pathlib import Path

from assets import Topic, help_topics

PAGES = {"dark-prophets.md": ("prophets", "Dark Prophets"), "disconnect.md": ("disconnect", "Disconnect")}
# The designers give no rule for these, so they appear only among the rulings.
_ONLY_RULINGS = ("gifts", "ending", "away")


def page(game: str, title: str) -> str:
    topics = dict(help_topics(game))
    overview, credits = topics.pop("overview"), topics.pop("credits")
    del topics["phones"], topics["controls"]
    blocks = [
        f"<!-- Made by docs/make_rules.py from assets/help/{game}.toml. Edit that file. -->",
        f"# {title}",
        *map(_wrap, overview.paragraphs),
        _wrap(
            f"Try it with `prophets play --game {game} --bots 2`. The table prompts every step, and F1 shows "
            "the rule in play. [The rules](#the-rules) are all you need to start; "
            "[our rulings](#our-rulings) settle the details."
        ),
        "## The rules",
    ]
    for topic in topics.values():
        if not _is_ours(topic):
            blocks += [f"### {topic.title}", *map(_wrap, topic.paragraphs)]
    blocks += ["## Our rulings", "These are this table's decisions, not the designer's."]
    for topic in topics.values():
        if topic.rulings:
            reasons = map(_wrap, topic.paragraphs if _is_ours(topic) else ())
            rulings = "\n".join(_wrap(ruling, bullet="- ") for ruling in topic.rulings)
            blocks += [f"### {topic.title}", *reasons, rulings]
    return "\n\n".join([*blocks, "## Credits", *map(_wrap, credits.paragraphs)]) + "\n"


def _is_ours(topic: Topic) -> bool:
    return topic.key in _ONLY_RULINGS or topic.title.startswith("Option:")


def _wrap(text: str, bullet: str = "") -> str:
    indent = " " * len(bullet)
    return textwrap.fill(text, 110, initial_indent=bullet, subsequent_indent=indent, break_on_hyphens=False)


if __name__ == "__main__":
    for name, (game, title) in PAGES.items():
        (Path(__file__).parent / name).write_text(page(game, title), encoding="utf-8", newline="\n")
