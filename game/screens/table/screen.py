"""The screen on which a game is played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pygame

from engine.games import game_of
from engine.records import SeatId
from game.app import App
from game.boards.board import Board
from game.prompts.common.dialogs import OpenDialog
from game.prompts.common.interruptions import table_prompt
from game.prompts.common.menu import menu_dialog
from game.prompts.common.notices import notices
from game.prompts.common.phones import qr_picture, screen_only_button
from game.prompts.common.sheet import sheet_dialog
from game.prompts.context import Context, DialogBuilder
from game.prompts.nodes import Button, Column, Grow, Node, Panel, Row, Text
from game.prompts.prompt import WHOLE_FELT, GamePrompts, Prompt
from game.screens.context import window_context
from game.screens.help import open_help
from game.screens.table.board_view import BoardView
from game.screens.table.layout import FOLDS_FROM_TEXT_SIZE, Arrangement, arrange, prompt_bar, side_column
from game.screens.table.moment_view import MomentView
from game.screens.table.story_side import StorySide
from game.screens.table.tips import Tips
from game.widgets import Event, Key, Pointer, Ui
from game.widgets.theme import TARGET, is_upright
from net.session import Declined, Notice, Session

_QR_SIDE = 116


@dataclass(frozen=True)
class Guests:
    """How a table differs for people who may only play at it, as at a kiosk or in a lesson."""

    tools: Callable[[Context], Sequence[Button]]
    """In place of the menu and everything that it leads to."""
    typing: bool = False


class TableScreen:
    """Wires the felt, the prompt bar, the side column and the open dialog to a session."""

    follows_pointer = True

    def __init__(
        self,
        app: App,
        session: Session,
        board: Board[GamePrompts] | None = None,
        guests: Guests | None = None,
    ) -> None:
        self.session = session
        self._view = BoardView(app, session, lambda: self.context, board)
        self.felt, self.board, self.prompts = self._view.felt, self._view.board, self._view.board.prompts
        self.ui = Ui(app)
        self.felt.on_menu = self._open_menu
        self.prompt = Prompt("")
        self._drawn_in: object = None
        self._panels_changed = self._tip_drawn = self._handled_input = False
        self._app = app
        self._guests = guests
        self.tips = Tips(app, endless=guests is not None)
        self._dialog = OpenDialog()
        self._question = 0
        self._folded: bool | None = None
        self._your_move = False
        self._built_for: object = None
        self._side_waits = False
        self._story = StorySide()
        self._moment = MomentView(app, self.felt, self.prompts.mood)
        self.moments = self._moment.queue
        self._rebuild()

    @property
    def context(self) -> Context:
        guests = self._guests
        return window_context(
            self._app,
            self.ui,
            self.session,
            self.felt.shown,
            self._open,
            self.felt.throw,
            guest=guests is not None,
            typing=guests is None or guests.typing,
        )

    @property
    def impatient(self) -> bool:
        return self.felt.awaits_track

    def refresh(self) -> None:
        """Have the panels built again, for a change that the table's state does not show."""
        self._built_for = None

    def handle(self, event: Event) -> None:
        escape = isinstance(event, Key) and event.down and event.key == pygame.K_ESCAPE
        on_felt = (
            isinstance(event, Pointer) and event.phase == "down" and self._parts.felt.collidepoint(event.pos)
        )
        if self.moments.current and (escape or on_felt) and not self._dialog.builder:
            # A press goes on to the felt, for a player who is ready, but not to a sheet that was hidden.
            self.moments.next()
            if escape or self.prompt.sheet:
                return
        elif isinstance(event, Key) and event.down and self.prompt.sheet:
            self.moments.skip_all()
        for_widgets = not self.felt.wants(event) and self.ui.handle(event)
        if not (for_widgets or self.felt.handle(event)) and escape:
            self._open_menu()
        if not (isinstance(event, Pointer) and event.phase == "move"):
            self.refresh()
        self._handled_input = True

    def update(self, dt: float) -> bool:
        moving = self._view.update(dt)
        for update in self._view.received:
            if isinstance(update, Declined):
                self._app.toast(update.reason)
            elif isinstance(update, Notice):
                self._app.toast(update.text, 8)
        moving |= self._moment.update(dt)
        outdated = self._keep_up()
        self._panels_changed = panels_changed = self.ui.update(dt) | outdated
        return (
            panels_changed
            | self.tips.update(dt, hidden=self.felt.holding or self.felt.busy or bool(self.moments.current))
            | moving
        )

    def changed_areas(self) -> list[list[pygame.Rect]] | None:
        panels = self.ui.changed_areas() if self._panels_changed or self._handled_input else []
        if panels is None or self._drawn_in != self._parts:
            return None
        felt = (
            [self._parts.felt]
            if self.tips.showing or self._tip_drawn or self._moment.changed
            else self._view.changed_areas()
        )
        return [group for group in (felt, *([panel] for panel in panels)) if group]

    def draw(self, surface: pygame.Surface) -> None:
        self._drawn_in, self._tip_drawn, self._handled_input = self._parts, self.tips.showing, False
        self._view.draw(surface)
        self.tips.draw(surface, self.felt.to_window, self.felt.scale)
        self.ui.draw(surface)
        if not self._dialog.builder:
            self._moment.draw(surface)

    def open_file(self, path: Path) -> None:
        if self._guests is None:
            self.prompts.open_file(self.context, path)
            self.refresh()

    def close(self) -> None:
        self.session.close()

    def _inputs(self) -> object:
        app, session = self._app, self.session
        shown = self.felt.shown, self.felt.busy, self._view.board.phase
        stage = self.prompts.typists.lines, self.moments.current
        return shown, stage, session.status, session.seats, app.rect, app.theme

    def _keep_up(self) -> bool:
        """Rebuilds what is outdated. A throw's first and last frames are busy enough, so some waits."""
        may_wait = self._built_for is not None
        if self._built_for != self._inputs():
            if not (may_wait and self._view.began_a_throw):
                self._rebuild(side_waits=may_wait and self._view.ended_a_throw)
        elif self._side_waits:
            self._side_tree, self._side_waits = self._side(self.context), False
            self.ui.replace("side", self._side_tree)
        else:
            return False
        return True

    def _rebuild(self, side_waits: bool = False) -> None:
        at, app = self.context, self._app
        self.moments.follow(at)
        self._built_for, self._side_waits = self._inputs(), side_waits
        self.prompt = self.moments.prompt(at) or table_prompt(at, self.prompts)
        form = self.prompt.sheet_box == WHOLE_FELT and not self.prompt.choices
        rows = 1 if game_of(at.table).free_play else len(at.seats)
        self._parts: Arrangement = arrange(
            app.rect.size, app.theme, rows, self._is_folded, form, at.table.felt.height
        )
        self._view.place(self._parts.felt)
        self.felt.show(self._view.scene(self._open_sheet))
        self.tips.offer(self.prompt.tip)
        self._announce(self.prompts.has_the_move(at))
        if not side_waits:
            self._side_tree = self._side(at)
        self.ui.show(self._regions(at), self.felt.spots(), self._dialog.shown(at, self.prompt))
        if self._question != at.table.prompt_opened:
            self._question = at.table.prompt_opened
            self.ui.renew("sheet", "prompt")

    def _regions(self, at: Context) -> dict[str, tuple[Node, pygame.Rect]]:
        regions: dict[str, tuple[Node, pygame.Rect]] = {}
        if self.prompt.sheet:
            sheet, room = Panel(self.prompt.sheet, border="accent"), self._sheet_room()
            rect = pygame.Rect(0, 0, room.width, min(self.ui.measure(sheet, room.width), room.height))
            regions["sheet"] = sheet, rect.move_to(center=room.center)
        bar = prompt_bar(at, self.prompt, self._your_move, self._app.theme, self._is_tv)
        regions["prompt"] = bar, self._parts.prompt
        regions["side"] = self._side_tree, self._parts.side
        return regions

    def _sheet_room(self) -> pygame.Rect:
        """Its box on the felt, enlarged where the felt has shrunk and the controls have not."""
        app, room = self._app, self.felt.rect_of(self.prompt.sheet_box)
        above = app.rect.move_to(height=self._parts.prompt.top)
        if app.keyboard.height and not is_upright(app.size):
            return above.inflate(-above.width // 6, 0)
        return room.scale_by(1, app.theme.target / app.theme.px(TARGET)).clip(above)

    def _side(self, at: Context) -> Node:
        folded = self._is_folded
        story = self._story.tree(at.table, self.prompts.progress(at), folded=folded, tv=self._is_tv)
        menu = Button("Menu", self._open_menu, compact=True)
        if self._is_tv:
            return side_column(Column([Grow(story), _scan_code(at)]), None, (), [*notices(at), menu])
        tools = [
            Button("Story" if folded else "Hide", self._fold, compact=True, hint="Show or hide the story"),
            Button("Help", self._open_help, compact=True, hotkey="f1"),
        ]
        standing = self.prompts.standing_buttons(at)
        if self._guests:
            return side_column(story, self.tips.current, [*standing, *self._guests.tools(at)], tools)
        if game_of(at.table).free_play and at.session.status.hosting and not folded:
            # A free table has no lobby in which to invite phones.
            story = Column([Grow(story), _scan_code(at), screen_only_button(at)], gap=4)
        return side_column(story, self.tips.current, [*notices(at), *standing], [*tools, menu])

    @property
    def _is_tv(self) -> bool:
        """Nobody plays at this window, so it is laid out to be read from across a room."""
        return not self.session.seats and self._guests is None

    def _announce(self, your_move: bool) -> None:
        if your_move and not self._your_move:
            self._app.sounds.play("chime")
        self._your_move = your_move

    @property
    def _is_folded(self) -> bool:
        return self._app.settings.text_size >= FOLDS_FROM_TEXT_SIZE if self._folded is None else self._folded

    def _fold(self) -> None:
        self._folded = not self._is_folded

    def _open(self, dialog: DialogBuilder | None) -> None:
        if dialog:
            self.felt.release_all()
        self._dialog.open(dialog)
        self.refresh()

    def _open_menu(self) -> None:
        if self._guests is None:
            self._open(partial(menu_dialog, self.prompts))

    def _open_sheet(self, seat: SeatId) -> None:
        self._open(lambda at: sheet_dialog(at, self.prompts, seat, controls=self._guests is None))

    def _open_help(self) -> None:
        open_help(self._app, self.session.table.game, self.prompt.topic)


def _scan_code(at: Context) -> Node | None:
    address = at.session.status.phone_address
    words = Text(f"Scan to join in: {address}", "small", "accent")
    return Row([qr_picture(address, _QR_SIDE), Grow(words)], wrap=False) if address else None
