"""The widgets that a `Ui` has on screen, and what pressing one does."""

from collections.abc import Iterable, Iterator, Mapping

import pygame

from game.prompts.nodes import Button, Dialog, Node, Panel, Picture, Stepper, TextField, Toggle
from game.widgets.editor import Editor
from game.widgets.events import Point
from game.widgets.guard import Arrival, PressGuard
from game.widgets.layout import PlacedWidget
from game.widgets.measure import Ruler
from game.widgets.pictures import Spot
from game.widgets.region import Region, WidgetState
from game.widgets.theme import Theme

Regions = Mapping[str, tuple[Node | None, pygame.Rect]]

DIALOG = "<dialog>"
_NOTICE_SECONDS = 3.0
_REMEMBERED = 200


class WidgetStage:
    """The laid-out regions, spots and dialog, with the focus. Pointer and keyboard input both act on it."""

    def __init__(self, guard: PressGuard) -> None:
        self.guard = guard
        self.memory = WidgetState()
        self.theme = Theme()
        self.regions: dict[str, Region] = {}
        self.dialog: Dialog | None = None
        self.ring = False
        """Whether the focus came by keyboard, and so is shown."""
        self.touched_field: bool | None = False
        self.notice: tuple[str, float] | None = None
        """A disabled control that was pressed, and for how much longer it says why."""
        self._window_size = (0, 0)
        self._spots: dict[str, PlacedWidget] = {}
        self._unread_spots: Iterator[Spot] = iter(())
        self._arrivals: dict[str, Arrival] = {}
        self._focus_under_dialog: str | None = None
        self._dialog_place: tuple[object, pygame.Rect] = (None, pygame.Rect())

    def show(
        self, regions: Regions, spots: Iterable[Spot], dialog: Dialog | None, window: pygame.Rect
    ) -> bool:
        """True if anything looks different."""
        before, known = list(self.regions), self._widgets()
        trees = {name: (tree, rect) for name, (tree, rect) in regions.items() if tree is not None}
        if dialog:
            trees[DIALOG] = dialog.tree(), self._place(dialog, window)
        self._swap_focus(dialog)
        self.regions = {name: self.regions.get(name) or Region(name, self.memory) for name in trees}
        changes = [self.regions[name].show(tree, rect, self.theme) for name, (tree, rect) in trees.items()]
        self._spots, self._unread_spots = {}, iter(spots)
        changed = any(changes) or before != list(self.regions)
        if window.size != self._window_size and (focused := self.focused):
            focused.reveal(self.theme.px(8))
        self._window_size = window.size
        if changed:
            self._note_arrivals()
            self._autofocus(known)
            self._forget_oldest()
        return changed

    def replace(self, name: str, tree: Node) -> bool:
        region = self.regions[name]
        if changed := region.show(tree, region.rect, self.theme):
            self._note_arrivals()
        return changed

    @property
    def live(self) -> list[Region]:
        """The regions that take input."""
        return [self.regions[DIALOG]] if self.dialog else list(self.regions.values())

    def named(self) -> dict[str, PlacedWidget]:
        # There is a spot for every piece on the felt, so they are made only when a key needs them.
        for spot in self._unread_spots:
            name = f"spot:{spot.key or spot.label}"
            name += f":{len(self._spots)}" if name in self._spots else ""
            self._spots[name] = PlacedWidget(spot, pygame.Rect(spot.rect), id=name)
        return self._widgets() if self.dialog else self._widgets() | self._spots

    def _widgets(self) -> dict[str, PlacedWidget]:
        return {name: box for region in self.live for name, box in region.named.items()}

    def box(self, name: str | None) -> PlacedWidget | None:
        return self._widgets().get(name) or self.named().get(name) if name else None

    @property
    def focused(self) -> PlacedWidget | None:
        return self.box(self.memory.focus)

    def focus(self, box: PlacedWidget | None, ring: bool = False) -> None:
        self.memory.focus, self.ring, self.touched_field = box.id if box else None, ring, False
        if box:
            box.reveal(self.theme.px(8))

    def under(self, pos: Point) -> list[PlacedWidget]:
        """The solid boxes at `pos`, topmost first."""
        for region in reversed(self.live):
            if region.rect.collidepoint(pos):
                solid = (box for box in region.boxes if box.is_control or box.scrolls or _is_filled(box))
                if found := [box for box in solid if box.visible.collidepoint(pos)]:
                    return found[::-1]
        return []

    def refresh_callbacks(self) -> None:
        for region in self.live:
            region.refresh_callbacks()

    def activate(self, box: PlacedWidget, way: int = 1) -> None:
        node = box.node
        if isinstance(node, Button | Toggle | Stepper) and node.disabled:
            self.notice = box.id, _NOTICE_SECONDS
        elif isinstance(node, Toggle):
            node.on_change(not node.value)
        elif isinstance(node, Stepper):
            value = max(node.low, min(node.value + way * node.step, node.high))
            if value != node.value:
                node.on_change(value)
        elif isinstance(node, Button | Picture | Spot) and node.on_press:
            node.on_press()

    def was_seen(self, box: PlacedWidget, by: float, pos: Point | None = None) -> bool:
        """Whether the control was there at the time `by`, and under `pos` if that is given."""
        arrival = self._arrivals.get(box.id)
        return arrival is None or arrival.since(pos and (pos[0], pos[1] + box.shift)) <= by

    def renew(self, region: str) -> None:
        for name in self.regions[region].named if region in self.regions else ():
            if name in self._arrivals:
                self._arrivals[name].appeared = self.guard.now

    def edit(self, node: TextField, before: Editor) -> None:
        """Tells a field's owner if its text is no longer `before`."""
        text = self.memory.drafts[node.key].editor.text
        if node.on_change and text != before.text:
            node.on_change(text)

    def close_dialog(self) -> None:
        if self.dialog and self.dialog.on_close:
            self.dialog.on_close()

    def _place(self, dialog: Dialog, window: pygame.Rect) -> pygame.Rect:
        wanted = (dialog, self.theme, window)
        if wanted != self._dialog_place[0]:
            room = window.inflate(-self.theme.px(32), -self.theme.px(32))
            width = min(room.width, self.theme.text_px(dialog.width))
            rect = pygame.Rect(0, 0, width, min(room.height, Ruler(self.theme).height(dialog.tree(), width)))
            self._dialog_place = wanted, rect.move_to(center=window.center)
        return self._dialog_place[1]

    def _swap_focus(self, dialog: Dialog | None) -> None:
        if dialog and not self.dialog:
            self._focus_under_dialog, self.memory.focus = self.memory.focus, None
        elif self.dialog and not dialog:
            self.memory.focus = self._focus_under_dialog
        self.dialog = dialog

    def _note_arrivals(self) -> None:
        now, known, self._arrivals = self.guard.now, self._arrivals, {}
        for name, box in (each for region in self.live for each in region.named.items()):
            arrival = self._arrivals[name] = known.get(name) or Arrival(now, box.home)
            if arrival.rect != box.home:
                arrival.moved, arrival.former_rect, arrival.rect = now, arrival.rect, box.home

    def _autofocus(self, known: dict[str, PlacedWidget]) -> None:
        focused = self.focused
        if not (focused and isinstance(focused.node, TextField)):
            for name, box in self._widgets().items():
                if name not in known and isinstance(box.node, TextField) and box.node.autofocus:
                    self.focus(box)
                    self.touched_field = None
                    return

    def _forget_oldest(self) -> None:
        """Keys are often made anew for each prompt, so a long game would collect them without end."""
        for kind, kept in (("field", self.memory.drafts), ("scroll", self.memory.travels)):
            for key in list(kept)[:-_REMEMBERED]:
                if not any(f"{kind}:{key}" in region.named for region in self.regions.values()):
                    del kept[key]


def _is_filled(box: PlacedWidget) -> bool:
    return isinstance(box.node, Panel) and box.node.fill is not None
