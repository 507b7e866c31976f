"""The plain data that prompts and screens are made of. Sizes are logical pixels of a 1280×720 window.

Callbacks take no part in comparisons, so a tree that is rebuilt with new lambdas is still equal.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from game.colours import Rgb

Role = Literal["ink", "dim", "accent", "good", "bad", "line", "panel", "well", "ground"]
Colour = Role | Rgb
Style = Literal["title", "heading", "label", "display", "large", "body", "small"]
Align = Literal["left", "centre", "right"]
Action = Callable[[], object]


@dataclass(frozen=True)
class Run:
    """A stretch of a `Text` with its own look."""

    text: str
    colour: Colour | None = None
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True)
class Text:
    """Words that wrap: one string, or runs with looks of their own."""

    text: str | Sequence[str | Run]
    style: Style = "body"
    colour: Colour | None = None
    align: Align = "left"
    max_lines: int | None = None
    bold: bool = False
    italic: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            object.__setattr__(self, "text", tuple(self.text))

    @property
    def runs(self) -> list[Run]:
        parts = [self.text] if isinstance(self.text, str) else self.text
        return [Run(part) if isinstance(part, str) else part for part in parts]

    @property
    def plain(self) -> str:
        return "".join(run.text for run in self.runs)


class _Keyed:
    """A control's `key` names it from one tree to the next. It is the label, unless one is given."""

    key: str
    label: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", self.key or self.label)


@dataclass(frozen=True)
class Button(_Keyed):
    """`disabled` is the reason why it cannot be pressed, shown to whoever tries."""

    label: str
    on_press: Action = field(compare=False)
    primary: bool = False
    selected: bool = False
    disabled: str | None = None
    hotkey: str | None = None
    detail: str = ""
    hint: str = ""
    align: Align = "centre"
    compact: bool = False
    key: str = ""
    sigil: str = ""
    """With a sigil beside its words, or a `scene` above them, it is an illustrated card."""
    scene: str = ""
    lines: tuple[str, ...] = ()
    """What a card says under its detail."""


@dataclass(frozen=True)
class Toggle(_Keyed):
    label: str
    value: bool
    on_change: Callable[[bool], object] = field(compare=False)
    detail: str = ""
    disabled: str | None = None
    key: str = ""


@dataclass(frozen=True)
class Stepper(_Keyed):
    label: str
    value: int
    on_change: Callable[[int], object] = field(compare=False)
    low: int = 0
    high: int = 99
    step: int = 1
    shown: str | None = None
    disabled: str | None = None
    key: str = ""


@dataclass(frozen=True)
class TextField:
    """Its text lives in `Context.texts` under `key`, so it outlasts the field being off screen."""

    key: str
    placeholder: str = ""
    initial: str = ""
    lines: int = 1
    limit: int = 2000
    on_submit: Callable[[str], object] | None = field(default=None, compare=False)
    on_change: Callable[[str], object] | None = field(default=None, compare=False)
    autofocus: bool = False
    teller: int = 0
    """The seat whose line this is, if the whole table should see it being typed."""


@dataclass(frozen=True)
class Row:
    children: Sequence[Node | None]
    gap: float = 8
    wrap: bool = True
    align: Literal["top", "centre", "bottom", "stretch"] = "centre"
    justify: Align = "left"


@dataclass(frozen=True)
class Column:
    children: Sequence[Node | None]
    gap: float = 8
    justify: Literal["top", "centre", "bottom"] = "top"


@dataclass(frozen=True)
class Grow:
    """Takes a share of the spare width of a `Row`, or of the spare height of a `Column`."""

    child: Node
    weight: float = 1
    minimum: float = 0


@dataclass(frozen=True)
class Sized:
    child: Node
    width: float | None = None
    height: float | None = None


@dataclass(frozen=True)
class Scroll:
    """With `stick`, it follows new entries for as long as the reader stays at the bottom."""

    key: str
    child: Node
    stick: bool = False
    max_height: float | None = None


@dataclass(frozen=True)
class Panel:
    child: Node
    padding: float = 12
    fill: Colour | None = "panel"
    border: Colour | None = "line"
    radius: float = 8


@dataclass(frozen=True)
class Space:
    size: float = 0


@dataclass(frozen=True)
class Rule:
    colour: Colour = "line"


@dataclass(frozen=True)
class Picture(_Keyed):
    """A drawing named by plain data: whatever shows the tree paints `subject` from the values in `state`.

    With `on_press` it can be clicked, and with a `label` as well it can be reached by keyboard.
    """

    subject: str
    width: float = 0
    height: float = 0
    state: Any = ()
    on_press: Action | None = field(default=None, compare=False)
    label: str = ""
    key: str = ""


Leaf = Text | Button | Toggle | Stepper | TextField | Space | Rule | Picture
Node = Leaf | Row | Column | Grow | Sized | Scroll | Panel


@dataclass(frozen=True)
class Dialog:
    """A titled box over everything else, which takes all input until it is closed."""

    title: str
    body: Node
    buttons: Sequence[Node | None] = ()
    on_close: Action | None = field(default=None, compare=False)
    width: float = 560
    aside: Node | None = None
    """Something that waits for the player, shown under the buttons."""

    def tree(self) -> Node:
        title = Text(self.title, "heading", align="centre")
        body = Scroll(f"dialog:{self.title}", self.body)
        buttons = Row(self.buttons, justify="right") if self.buttons else None
        return Panel(
            Column([title, Rule(), body, buttons, self.aside], gap=12), padding=20, border="accent", radius=10
        )


def leaves(node: Node | None) -> Iterator[Leaf]:
    if isinstance(node, Row | Column):
        for child in node.children:
            yield from leaves(child)
    elif isinstance(node, Grow | Sized | Scroll | Panel):
        yield from leaves(node.child)
    elif node is not None:
        yield node


def with_leaves(node: Node, change: Callable[[Leaf], Node]) -> Node:
    """The same tree, with each leaf passed through `change`."""
    if isinstance(node, Row | Column):
        return replace(node, children=[child and with_leaves(child, change) for child in node.children])
    if isinstance(node, Grow | Sized | Scroll | Panel):
        return replace(node, child=with_leaves(node.child, change))
    return change(node)


def has_field(node: Node | None) -> bool:
    return any(isinstance(leaf, TextField) for leaf in leaves(node))
