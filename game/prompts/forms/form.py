"""The base of every form: a page of things to pick with one click, and a page to write one's own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from engine.text import TEXT_LIMIT, clean
from game.library import FileProblem, Shelf
from game.prompts.context import Texts
from game.prompts.nodes import (
    Action,
    Button,
    Column,
    Grow,
    Node,
    Row,
    Rule,
    Scroll,
    Space,
    Text,
    TextField,
    Toggle,
)


class _Checked(Protocol):
    """Something that can say what is wrong with it."""

    def problem(self) -> str | None: ...


T = TypeVar("T", bound=_Checked)


@dataclass(eq=False)
class Form(ABC, Generic[T]):
    """Holds a draft. Show `view()`, built afresh after any input; `on_done` gets only a valid value."""

    kind: ClassVar[str]
    pick_title: ClassVar[str]
    write_title: ClassVar[str]
    write_label: ClassVar[str] = "Make my own"
    done_label: ClassVar[str]
    card_width: ClassVar[int] = 270
    shelf: ClassVar[Shelf[Any] | None] = None

    texts: Texts
    on_done: Callable[[T], object]
    _: KW_ONLY
    initial: T | None = None
    taken: Callable[[], Iterable[str]] = tuple
    """The Gods or names that other players have, which this form refuses."""
    on_cancel: Callable[[], object] | None = None
    library: bool = False
    """Whether to offer what is in this machine's library, and to keep new things there."""
    editing: bool = False
    """Whether to show only the fields, with a Save button."""
    grown_up: bool = True
    """Whether what is ready-made includes the grown-up worlds and Prophets."""
    random: Random = field(default_factory=Random)
    key: str = ""
    """Starts the key of every control, to tell apart two forms of one kind."""

    def __post_init__(self) -> None:
        self.key = self.key or self.kind
        self._ready = self._ready_made()
        self._shelf = self.shelf if self.library else None
        self._shuffled = self.random.sample(self._ready, len(self._ready))
        self._writing = self.editing or self.initial is not None
        self._keep = True
        self._notice = self._first_field = ""
        self._kept: list[T] = []
        self._broken: list[FileProblem] = []
        self.read_library()
        self._load(self.initial)

    @abstractmethod
    def _ready_made(self) -> Sequence[T]: ...

    @abstractmethod
    def draft(self) -> T:
        """What the fields hold, valid or not."""

    @abstractmethod
    def _load(self, item: T | None) -> None:
        """Fill every field from `item`, or empty them all."""

    def _clash(self, item: T) -> str | None:
        """Why a valid item cannot be played beside the other players'."""
        return None

    def _problem(self, item: T) -> str | None:
        return self._clash(item) or item.problem()

    @abstractmethod
    def _card(self, item: T, pick: Action) -> Button:
        """The button that picks it."""

    @abstractmethod
    def _fields(self) -> Node: ...

    @abstractmethod
    def _suggest_rest(self) -> None:
        """Complete the draft, leaving alone what the player has written."""

    def view(self, on_cancel: Callable[[], object] | None = None) -> Node:
        """`on_cancel` is for a form that is shown in a dialog only some of the time."""
        if self._writing:
            keep = Toggle(
                "Keep in my library", self._keep, partial(setattr, self, "_keep"), key=f"{self.key}:keep"
            )
            body = Column([self._fields(), keep if self._shelf else None])
            return self._page(self.write_title, body, self._writing_buttons())
        return self._page(
            self.pick_title, self._choices(), self._picking_buttons(on_cancel or self.on_cancel)
        )

    def _page(self, title: str, body: Node, buttons: Sequence[Node | None]) -> Node:
        notice = Text(self._notice, "small", "bad") if self._notice else None
        scroll = Scroll(f"{self.key}:{title}", body)
        return Column([Text(title, "heading"), Grow(scroll), Rule(), notice, Row(buttons, justify="right")])

    def _choices(self) -> Node:
        return Column(
            [
                Text("From your library", "label", "dim") if self._kept or self._broken else None,
                self._cards(self._kept, "kept") if self._kept else None,
                *(Text(str(problem), "small", "bad") for problem in self._broken),
                Text("Ready-made", "label", "dim") if self._kept or self._broken else None,
                self._cards(self._ready, "ready"),
            ]
        )

    def _cards(self, items: Sequence[T], group: str) -> Node:
        cards = [
            replace(
                self._card(item, partial(self.on_done, item)),
                disabled=self._clash(item),
                key=f"{self.key}:{group}:{number}",
            )
            for number, item in enumerate(items)
        ]
        return card_grid(cards, self.card_width)

    def _surprises(self) -> Sequence[T]:
        return self._ready

    def _picking_buttons(self, on_cancel: Callable[[], object] | None) -> list[Node | None]:
        free = [item for item in self._surprises() if not self._clash(item)]
        return [
            Button("Cancel", on_cancel, key=f"{self.key}:cancel") if on_cancel else None,
            Grow(Space()),
            Button(self.write_label, partial(self._turn_page, True), key=f"{self.key}:write"),
            Button(
                "Surprise me",
                lambda: self.on_done(self.random.choice(free)),
                primary=True,
                disabled=None if free else "Every ready-made one is taken.",
                key=f"{self.key}:surprise",
            ),
        ]

    def _writing_buttons(self) -> list[Node | None]:
        back = self.on_cancel if self.editing else partial(self._turn_page, False)
        done, problem = "Save" if self.editing else self.done_label, self._problem(self.draft())
        return [
            Button("Cancel" if self.editing else "Back", back, key=f"{self.key}:back") if back else None,
            Grow(Space()),
            Button("Suggest the rest", self._suggest_rest, key=f"{self.key}:suggest"),
            Button(done, self._finish, primary=True, disabled=problem, key=f"{self.key}:done"),
        ]

    def _turn_page(self, writing: bool) -> None:
        self._writing, self._notice = writing, ""
        self.read_library()

    def read_library(self) -> None:
        if self._shelf:
            listing = self._shelf.list()
            notes = [entry.note for entry in listing.entries if entry.note]
            self._kept, self._broken = listing.items, [*listing.problems, *notes]

    def _finish(self) -> None:
        item = self.draft()
        # The button may be a frame behind the fields.
        self._notice = self._problem(item) or self._save(item)
        if not self._notice:
            self.on_done(item)

    def _save(self, item: T) -> str:
        if self._shelf and self._keep:
            try:
                self._shelf.save(item)
            except FileProblem as problem:
                self._keep = False
                return f"{problem}. Press again to play without keeping it."
        return ""

    def _field(
        self,
        name: str,
        label: str,
        placeholder: str,
        suggestions: Callable[[], Sequence[str]] | None = None,
        *,
        lines: int = 1,
        limit: int = TEXT_LIMIT,
    ) -> Node:
        key = f"{self.key}:{name}"
        self._first_field = self._first_field or name
        entry = TextField(key, placeholder, lines=lines, limit=limit, autofocus=name == self._first_field)
        row: list[Node] = [Grow(entry)]
        if suggestions:
            suggest = partial(self._suggest_next, name, suggestions)
            row.append(Button("Suggest", suggest, compact=True, key=f"{key}:suggest"))
        return Column([Text(label, "label", "dim") if label else None, Row(row, 4, False, "top")], gap=2)

    def _text(self, name: str) -> str:
        return clean(self.texts.text(f"{self.key}:{name}"))

    def _write(self, **texts: str) -> None:
        for name, text in texts.items():
            self.texts.set_text(f"{self.key}:{name}", text)

    def _write_blanks(self, **texts: str) -> None:
        self._write(**{name: text for name, text in texts.items() if not self._text(name)})

    def _suggest_next(self, name: str, suggestions: Callable[[], Sequence[str]]) -> None:
        options, now = suggestions(), self._text(name)
        if options:
            self._write(**{name: options[(options.index(now) + 1) % len(options) if now in options else 0]})


def card_grid(cards: Sequence[Node], width: int = 270) -> Node:
    # Blanks keep the cards of a short last row as wide as the rest.
    return Row([Grow(card, minimum=width) for card in (*cards, Space(), Space())], align="stretch")


def side_by_side(*nodes: Node, minimum: int = 260) -> Node:
    """Columns of equal width, which stack when the text is large."""
    return Row([Grow(node, minimum=minimum) for node in nodes], gap=12, align="top")
