"""What the keyboard does to widgets: move the focus, press, scroll and type."""

import pygame

from game.prompts.nodes import Button, Stepper, TextField
from game.widgets.events import Composing, Key, Point, Typed
from game.widgets.layout import PlacedWidget
from game.widgets.stage import WidgetStage

_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_PAGES = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
_ENDS_A_LINE = (pygame.K_RETURN, pygame.K_BACKSPACE)
_ARROW_STEP = 48


class KeyboardInput:
    """Turns keys and typed text into focus moves, presses and edits."""

    def __init__(self, stage: WidgetStage) -> None:
        self._stage = stage
        self._pressed_control = False
        """A hotkey that opens a field must not also type its letter there."""
        self._place = -1
        """Where the focus last was in the order, so that Tab goes on from a control that has gone."""

    def write(self, event: Typed | Composing) -> bool:
        box = self._stage.focused
        swallowed, self._pressed_control = self._pressed_control, False
        if swallowed or not (box and isinstance(box.node, TextField)):
            return False
        self._stage.refresh_callbacks()
        node = self._stage.named()[box.id].node
        assert isinstance(node, TextField)
        draft = self._stage.memory.drafts[node.key]
        before = draft.editor
        draft.editor = before.insert(event.text) if isinstance(event, Typed) else before.compose(event.text)
        self._stage.guard.note_typing()
        self._stage.edit(node, before)
        return True

    def press(self, key: Key, mouse: Point) -> bool:
        self._pressed_control = False
        if not key.down:
            return False
        self._stage.refresh_callbacks()
        box = self._stage.focused
        if box and isinstance(box.node, TextField):
            if key.key in (pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_TAB):
                self._stage.guard.end_typing()
            if self._in_field(box.node, key):
                return True
        elif self._stage.guard.mid_sentence and (key.types or key.key in _ENDS_A_LINE):
            self._stage.guard.note_typing()
            return True
        if key.key == pygame.K_TAB:
            return self._tab(box, -1 if key.shift else 1)
        if key.key in _ARROWS:
            return self._arrow(box, *_ARROWS[key.key])
        if key.key in _PAGES:
            return self._page(box, _PAGES[key.key], mouse)
        return not key.repeat and not key.is_shortcut and self._trigger(box, key)

    def _in_field(self, node: TextField, key: Key) -> bool:
        draft = self._stage.memory.drafts[node.key]
        before = draft.editor
        if before.composing:
            return True  # The input method owns the keys until it has finished.
        if key.key == pygame.K_ESCAPE:
            self._stage.focus(None)
            return self._stage.dialog is None
        if key.key == pygame.K_RETURN:
            self._enter(node, key)
        elif not draft.press(key):
            is_function_key = pygame.K_F1 <= key.key <= pygame.K_F12
            return not (is_function_key or key.key in (pygame.K_TAB, *_ARROWS, *_PAGES))
        if key.key != pygame.K_RETURN:
            self._stage.edit(node, before)
        return True

    def _enter(self, node: TextField, key: Key) -> None:
        draft = self._stage.memory.drafts[node.key]
        before = draft.editor
        if node.lines > 1 and (key.shift or not node.on_submit):
            draft.editor = before.insert("\n")
            self._stage.edit(node, before)
        elif key.repeat:
            return
        elif node.on_submit:
            node.on_submit(before.text)
        elif self._is_last_field(node) and (gold := self._gold_button()):
            self._stage.activate(gold)
        else:
            self._tab(self._stage.focused, 1)

    def _is_last_field(self, node: TextField) -> bool:
        return [box.node for box in self._stops() if isinstance(box.node, TextField)][-1].key == node.key

    def _gold_button(self) -> PlacedWidget | None:
        """The one primary button at the foot of the open dialog."""
        foot = self._stage.dialog.buttons if self._stage.dialog else ()
        gold = [
            box
            for box in self._stops()
            if isinstance(box.node, Button) and box.node.primary and box.node in foot
        ]
        return gold[0] if len(gold) == 1 else None

    def _trigger(self, focused: PlacedWidget | None, key: Key) -> bool:
        stage = self._stage
        if focused and focused.is_control and key.key in (pygame.K_RETURN, pygame.K_SPACE):
            target: PlacedWidget | None = focused
        else:
            boxes = stage.named().values()
            keyed = [box for box in boxes if isinstance(box.node, Button) and box.node.hotkey == key.name]
            target = min(keyed, key=lambda box: bool(getattr(box.node, "disabled", None)), default=None)
            target = target or (self._gold_button() if key.key == pygame.K_RETURN else None)
        if target:
            self._pressed_control = key.types
            if key.key == pygame.K_ESCAPE or stage.was_seen(target, stage.guard.seen_by()):
                stage.activate(target)
        elif key.key == pygame.K_ESCAPE and stage.dialog:
            stage.close_dialog()
        elif key.key == pygame.K_ESCAPE and focused:
            stage.focus(None)
        else:
            return False
        return True

    def _stops(self) -> list[PlacedWidget]:
        """Controls, and the scrolls that have no control to carry the focus through them."""
        boxes = self._stage.named().values()
        holders = {box.parent for box in boxes if box.is_control and box.label}
        return [
            box for box in boxes if (box.is_control and box.label) or (box.scrolls and box not in holders)
        ]

    def _tab(self, focused: PlacedWidget | None, way: int) -> bool:
        stops = self._stops()
        if not stops:
            return False
        if focused in stops:
            place = stops.index(focused) + way
        elif self._stage.memory.focus and 0 <= self._place < len(stops):
            place = self._place
        else:
            place = min(way, 0)
        self._go(stops[place % len(stops)], stops)
        return True

    def _arrow(self, focused: PlacedWidget | None, dx: int, dy: int) -> bool:
        if focused is None:
            return self._tab(None, dx + dy)
        if dx and isinstance(focused.node, Stepper):
            self._stage.activate(focused, dx)
            return True
        step, stops = dy * self._stage.theme.px(_ARROW_STEP), self._stops()
        if _scroll(focused, step):
            return True
        ahead = [box for box in stops if _distance(focused, box, dx, dy) is not None]
        siblings = [box for box in ahead if dy and focused.parent and box.parent is focused.parent]
        if not siblings and _scroll(focused.parent, step):
            return True
        if ahead:
            self._go(min(siblings or ahead, key=lambda box: _distance(focused, box, dx, dy) or 0), stops)
        return True

    def _page(self, focused: PlacedWidget | None, way: int, mouse: Point) -> bool:
        near = [focused, focused.parent] if focused else []
        choices = [*near, *self._stage.under(mouse), *reversed(self._stage.named().values())]
        box = next((box for box in choices if box and box.scrolls), None)
        return box is not None and _scroll(box, way * box.home.height * 0.85)

    def _go(self, box: PlacedWidget, stops: list[PlacedWidget]) -> None:
        self._place = stops.index(box)
        self._stage.focus(box, ring=True)
        if isinstance(box.node, TextField) and box.node.lines == 1:
            draft = self._stage.memory.drafts[box.node.key]
            draft.editor = draft.editor.select_all()


def _scroll(box: PlacedWidget | None, step: float) -> bool:
    """True if it moved."""
    if box is None or box.travel is None:
        return False
    before = box.travel.offset
    box.travel.move_to(before + step)
    return box.travel.offset != before


def _distance(origin: PlacedWidget, other: PlacedWidget, dx: int, dy: int) -> float | None:
    """How far `other` lies in a direction, with straying counted extra. None if it is not that way."""
    a, b = origin.rect, other.rect
    gap_x, gap_y = max(b.left - a.right, a.left - b.right), max(b.top - a.bottom, a.top - b.bottom)
    onward = (b.centerx - a.centerx) * dx + (b.centery - a.centery) * dy
    along, across = (gap_x, gap_y) if dx else (gap_y, gap_x)
    if onward <= 0 or along < 0:
        return None
    return along + 4 * max(0, across + 1) + (abs(b.left - a.left) + abs(b.top - a.top)) / 100
