"""The player's own Prophets, Flock, Agents, Missions and setups."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click

from game.app import App
from game.library import AGENTS, FLOCK, MISSIONS, PROPHETS, FileProblem, Listing, Shelf, ShelfEntry
from game.library.setups import SETUPS
from game.prompts.forms import AgentForm, FlockForm, MissionForm, ProphetForm
from game.prompts.forms.form import Form
from game.prompts.nodes import Button, Column, Grow, Node, Panel, Row, Scroll, Text
from game.screens.background import in_background
from game.screens.page import Page, Pager, card, framed, nothing_here, titled
from game.widgets import Ui

_REREAD_SECONDS = 2
"""People edit these files by hand while the screen is open."""


@dataclass(frozen=True)
class _Kind:
    tab: str
    one: str
    game: str
    shelf: Shelf[Any]
    form: type[Form[Any]] | None
    summary: Callable[[Any], str]
    about: str


_KINDS = (
    _Kind(
        "Prophets",
        "Prophet",
        "prophets",
        PROPHETS,
        ProphetForm,
        lambda it: (
            f"Prophet of {it.god}  ·  {it.career} {it.career_score}, Wrath {it.wrath}, Prophecy {it.prophecy}"
        ),
        "Prophets that you keep here can be played at any table of Dark Prophets.",
    ),
    _Kind(
        "Flock",
        "Flock entry",
        "prophets",
        FLOCK,
        FlockForm,
        lambda it: it.twist,
        "Your Flock is private: people and troubles that you keep ready, to use as twists.",
    ),
    _Kind(
        "Agents",
        "Agent",
        "disconnect",
        AGENTS,
        AgentForm,
        lambda it: (
            f"{it.agent.corporation}  ·  Social {it.agent.social}, Physical {it.agent.physical}, "
            f"Mental {it.agent.mental}  ·  {it.experience} Experience"
        ),
        "Agents that you keep here can be played at any table of Disconnect.",
    ),
    _Kind(
        "Missions",
        "Mission",
        "disconnect",
        MISSIONS,
        MissionForm,
        lambda it: f"{len(it.scenarios)} Scenarios  ·  {it.briefing}",
        "Missions that you keep here can be brought to any table of Disconnect.",
    ),
    _Kind(
        "Setups",
        "setup",
        "sandbox",
        SETUPS,
        None,
        lambda it: it.blurb,
        "Setups lay out the sandbox for a game. Keep one there under Games, or write its file yourself.",
    ),
)


class LibraryScreen(Page):
    """Lists each shelf of the library, and opens its forms."""

    def __init__(self, app: App, game: str = "prophets") -> None:
        super().__init__(app)
        self._form: Form[Any] | None = None
        self._listing: Listing[Any] | None = None
        self._show(next((kind for kind in _KINDS if kind.game == game), _KINDS[0]))

    def update(self, dt: float) -> bool:
        if self._reading.done():
            self._listing = self._reading.result()
            if self._form is None and self.app.now - self._read_at > _REREAD_SECONDS:
                self._read()
        return super().update(dt)

    def view(self) -> Node:
        if self._form:
            return framed("Library", Panel(self._form.view(), padding=16), self._ask_to_discard)
        kind, listing = self._kind, self._listing or Listing([], [])
        tabs = [Button(each.tab, partial(self._show, each), selected=each is kind) for each in _KINDS]
        files: list[FileProblem | ShelfEntry[Any]] = [*listing.problems, *listing.entries]
        rows = [
            self._broken(each) if isinstance(each, FileProblem) else self._entry(each)
            for each in files[self._pager.shown(len(files))]
        ]
        empty = nothing_here("Nothing here yet", "Make one, or drop a friend’s file on this window.")
        if self._listing is None:
            empty = nothing_here("Reading…", "")
        shelf = Scroll(f"{kind.tab} {self._pager.page}", Column(rows or [empty]))
        tools: list[Node | None] = [
            Grow(Text(kind.about, colour="dim"), minimum=280),
            Button("Open the folder", self._open_folder, hint=str(kind.shelf.folder)),
            Button(f"New {kind.one}", partial(self._edit, None), primary=True, hotkey="n")
            if kind.form
            else None,
        ]
        body = Column(
            [Row(tabs), Grow(shelf), self._pager.buttons(len(files)), Row(tools, justify="right")], gap=12
        )
        return framed("Library", Panel(body, padding=16), self.app.pop)

    def open_file(self, path: Path) -> None:
        """Keeps a copy of a dropped file, on whichever shelf can read it."""
        problems = []
        for kind in dict.fromkeys([self._kind, *_KINDS]):
            try:
                kind.shelf.save((entry := kind.shelf.open(path)).item)
            except FileProblem as problem:
                problems.append(problem)
                continue
            self.app.toast(f"{kind.shelf.name_of(entry.item)} is in your library. {entry.note or ''}".strip())
            self._show(self._kind if self._form else kind)
            return
        self.app.toast(str(problems[0]))

    def _show(self, kind: _Kind) -> None:
        self._kind: _Kind = kind
        self._listing = None
        self._pager: Pager = Pager()
        self.game = kind.game
        self._read()

    def _read(self) -> None:
        self._reading: Future[Listing[Any]] = in_background(self._kind.shelf.list, self.app.wake)
        self._read_at: float = self.app.now

    def _entry(self, entry: ShelfEntry[Any]) -> Node:
        name = self._kind.shelf.name_of(entry.item)
        words = Grow(titled(name, self._kind.summary(entry.item)), minimum=240)
        edit = (
            Button("Edit", partial(self._edit, entry), key=f"Edit {entry.path.name}")
            if self._kind.form
            else None
        )
        note = Text(str(entry.note), "small", "bad") if entry.note else None
        return card(Column([Row([words, edit, self._deleter(entry.path, name)]), note], gap=4))

    def _broken(self, problem: FileProblem) -> Node:
        words = titled(f"Cannot be read: {problem.path.name}", str(problem), fault=True)
        return card(Row([Grow(words, minimum=240), self._deleter(problem.path, problem.path.name)]))

    def _deleter(self, path: Path, name: str) -> Button:
        delete = partial(self._try, partial(self._kind.shelf.delete, path))
        ask = partial(
            self.app.confirm,
            f"Delete {name}?",
            f"The file {path.name} will be gone for good.",
            "Delete",
            delete,
        )
        return Button("Delete", ask, key=f"Delete {path.name}")

    def _edit(self, entry: ShelfEntry[Any] | None) -> None:
        def save(item: Any) -> None:
            if self._try(lambda: self._kind.shelf.save(item, entry.path if entry else None)):
                self._close_form()

        self.ui = Ui(self.app)  # The last form's drafts must not show in this one.
        assert self._kind.form
        self._form = self._kind.form(self.ui, save, initial=entry.item if entry else None, editing=True)

    def _ask_to_discard(self) -> None:
        if self.ui.edited:
            self.app.confirm(
                "Leave without saving?", "What you have typed will be lost.", "Leave", self._close_form
            )
        else:
            self._close_form()

    def _close_form(self) -> None:
        self._form = None

    def _open_folder(self) -> None:
        folder = self._kind.shelf.folder
        if self._try(partial(folder.mkdir, parents=True, exist_ok=True)):
            click.launch(str(folder))
            self.app.toast(f"The files are in {folder}")

    def _try(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except (FileProblem, OSError) as problem:
            self.app.toast(str(problem))
            return False
        self._read()
        return True
