"""What every form shares: a page of things to pick with one click, and a page to write one's own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import ClassVar, Generic, TypeVar

from engine.text import TEXT_LIMIT, clean
from game.library import FileProblem, Shelf
from game.prompts.context import Texts
from game.prompts.nodes import Button, Column, Grow, Node, Row, Rule, Scroll, Space, Text, TextField, Toggle

T = TypeVar("T")


class Form(ABC, Generic[T]):
    """Holds a draft. Show `view()`, built afresh after any input; `on_done` gets only a valid value.

    With `editing` there is nothing to pick and nothing is kept in the library: the caller saves.
    """

    pick_title: ClassVar[str] = ""
    write_title: ClassVar[str]
    write_label: ClassVar[str] = "Make my own"
    card_width: ClassVar[int] = 270

    def __init__(
        self,
        ui: Texts,
        on_done: Callable[[T], object],
        *,
        ready: Sequence[T],
        shelf: Shelf[T] | None,
        initial: T | None,
        done_label: str,
        on_cancel: Callable[[], object] | None,
        editing: bool,
        key: str,
    ) -> None:
        self._ui = ui
        self._on_done = on_done
        self._ready = ready
        self._shelf = None if editing else shelf
        self._done_label = done_label
        self._on_cancel = on_cancel
        self._editing = editing
        self._key = key
        self._random = Random()
        self._writing = editing or initial is not None
        self._keep = True
        self._notice = ""
        self._kept: list[T] = []
        self._broken: list[FileProblem] = []
        self.read_library()
        self._load(initial)

    @abstractmethod
    def draft(self) -> T:
        """What the fields hold, valid or not."""

    @abstractmethod
    def _load(self, item: T | None) -> None:
        """Fill every field from `item`, or empty them all."""

    @abstractmethod
    def _problem(self, item: T) -> str | None: ...

    @abstractmethod
    def _card(self, item: T) -> tuple[str, str, str]:
        """The label, second line and tooltip of the button that picks it."""

    @abstractmethod
    def _fields(self) -> Node: ...

    @abstractmethod
    def _suggest_rest(self) -> None:
        """Complete the draft, leaving alone what the player has written."""

    def view(self, on_cancel: Callable[[], object] | None = None) -> Node:
        """`on_cancel` is for a form that is shown in a dialog only some of the time."""
        if self._writing:
            keep = Toggle("Keep in my library", self._keep, self._set_keep) if self._shelf else None
            return self._page(self.write_title, Column([self._fields(), keep]), self._writing_buttons())
        return self._page(
            self.pick_title, self._choices(), self._picking_buttons(on_cancel or self._on_cancel)
        )

    def _page(self, title: str, body: Node, buttons: Sequence[Node | None]) -> Node:
        notice = Text(self._notice, "small", "bad") if self._notice else None
        scroll = Scroll(f"{self._key}:{title}", body)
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
        cards = []
        for number, item in enumerate(items):
            label, detail, hint = self._card(item)
            button = Button(
                label,
                partial(self._on_done, item),
                detail=detail,
                hint=hint,
                disabled=self._problem(item),
                align="left",
                key=f"{self._key}:{group}:{number}",
            )
            cards.append(button)
        return card_grid(cards, self.card_width)

    def _picking_buttons(self, on_cancel: Callable[[], object] | None) -> list[Node | None]:
        free = [item for item in self._ready if not self._problem(item)]
        return [
            Button("Cancel", on_cancel) if on_cancel else None,
            Grow(Space()),
            Button(self.write_label, partial(self._turn_page, True)),
            Button(
                "Surprise me",
                lambda: self._on_done(self._random.choice(free)),
                primary=True,
                disabled=None if free else "Every ready-made one is taken.",
            ),
        ]

    def _writing_buttons(self) -> list[Node | None]:
        back = self._on_cancel if self._editing else partial(self._turn_page, False)
        return [
            Button("Cancel" if self._editing else "Back", back) if back else None,
            Grow(Space()),
            Button("Suggest the rest", self._suggest_rest),
            Button(self._done_label, self._finish, primary=True, disabled=self._problem(self.draft())),
        ]

    def _turn_page(self, writing: bool) -> None:
        self._writing, self._notice = writing, ""
        self.read_library()

    def _set_keep(self, keep: bool) -> None:
        self._keep = keep

    def read_library(self) -> None:
        if self._shelf:
            listing = self._shelf.list()
            self._kept, self._broken = listing.items, listing.problems

    def _finish(self) -> None:
        item = self.draft()
        # The button may be a frame behind the fields.
        self._notice = self._problem(item) or self._save(item)
        if not self._notice:
            self._on_done(item)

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
        key = f"{self._key}:{name}"
        row: list[Node] = [Grow(TextField(key, placeholder, lines=lines, limit=limit))]
        if suggestions:
            suggest = partial(self._suggest_next, name, suggestions)
            row.append(Button("Suggest", suggest, compact=True, key=f"{key}:suggest"))
        return Column([Text(label, "label", "dim") if label else None, Row(row, 4, False, "top")], gap=2)

    def _text(self, name: str) -> str:
        return clean(self._ui.text(f"{self._key}:{name}"))

    def _write(self, **texts: str) -> None:
        for name, text in texts.items():
            self._ui.set_text(f"{self._key}:{name}", text)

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
