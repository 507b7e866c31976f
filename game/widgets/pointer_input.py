"""What the mouse and fingers do to widgets: hover, press, select text and scroll."""

from dataclasses import dataclass
from typing import Literal

import pygame

from game.prompts.nodes import Stepper, TextField
from game.widgets.controls import StepperFace
from game.widgets.events import Point, Pointer, Wheel
from game.widgets.guard import DOUBLE_CLICK_SECONDS
from game.widgets.layout import GUTTER, PlacedWidget
from game.widgets.region import thumb_length
from game.widgets.stage import DIALOG, WidgetStage

_SLOP = 10
_WHEEL_STEP = 56
_FLING_SECONDS = 0.1
"""A finger that has rested this long before it lifts does not fling."""


@dataclass
class _Grip:
    mode: Literal["press", "select", "drag", "bar", "outside"]
    control: str | None
    scroll: str | None
    start: Point
    last: Pointer
    seen_by: float
    speed: float = 0


class PointerInput:
    """Turns pointer events into hovers, presses, selections and scrolling."""

    def __init__(self, stage: WidgetStage, is_overlay: bool) -> None:
        self._stage, self._is_overlay = stage, is_overlay
        self._grips: dict[int, _Grip] = {}
        self._last_click: Pointer | None = None
        self._clicks = 0
        self.mouse: Point = (-1, -1)

    def turn(self, wheel: Wheel) -> bool:
        under = self._stage.under(wheel.pos)
        if travel := next((box.travel for box in under if box.scrolls), None):
            travel.move_to(travel.offset - wheel.dy * self._stage.theme.px(_WHEEL_STEP))
            self._hover(wheel.pos)
        return bool(under)

    def point(self, pointer: Pointer) -> bool:
        if pointer.phase == "down":
            used = self._down(pointer)
        elif grip := self._grips.get(pointer.id):
            used = True
            if pointer.phase == "move":
                self._drag(grip, pointer)
            elif pointer.button == 1 or pointer.phase == "cancel":
                del self._grips[pointer.id]
                self._release(grip, pointer)
        else:
            # A piece that is dragged across a panel must go on hearing of its pointer.
            used = False
            if not pointer.touch:
                self._hover(pointer.pos)
        pressed = (grip.control for grip in self._grips.values() if grip.mode == "press")
        self._stage.memory.pressed = frozenset(filter(None, pressed))
        return used

    def _hover(self, pos: Point) -> None:
        self.mouse = pos
        self._stage.memory.hover = next((box.id for box in self._stage.under(pos) if box.is_control), None)

    def _down(self, pointer: Pointer) -> bool:
        stage, under = self._stage, self._stage.under(pointer.pos)
        if pointer.button != 1:
            return bool(under)
        control = next((box for box in under if box.is_control), None)
        scroll = next((box for box in under if box.scrolls), None)
        control_id, scroll_id = control.id if control else None, scroll.id if scroll else None
        grip = _Grip("press", control_id, scroll_id, pointer.pos, pointer, stage.guard.seen_by(pointer.pos))
        stage.guard.end_typing()
        if control is None and not self._is_overlay and stage.guard.is_second_click(pointer.pos):
            return True  # It must not fall through to the felt, or close the dialog that the first opened.
        stage.notice = None
        if pointer.touch:
            stage.memory.hover = None
        if not (control and control.id == stage.memory.focus and isinstance(control.node, TextField)):
            stage.focus(None)
        if scroll and scroll.travel:
            scroll.travel.speed = 0
        if control and isinstance(control.node, TextField) and not pointer.touch:
            grip.mode = "select"
            self._click_field(control, control.node, pointer)
        elif scroll and not pointer.touch and pointer.pos[0] >= scroll.rect.right - stage.theme.px(GUTTER):
            grip.mode = "bar"
            self._drag(grip, pointer)
        elif stage.dialog and not stage.regions[DIALOG].rect.collidepoint(pointer.pos):
            grip.mode = "outside"
        elif not under:
            self._grips.pop(pointer.id, None)
            return False
        self._grips[pointer.id] = grip
        return True

    def _drag(self, grip: _Grip, pointer: Pointer) -> None:
        stage = self._stage
        control, scroll, y = stage.box(grip.control), stage.box(grip.scroll), pointer.pos[1]
        if grip.mode == "press" and scroll and abs(y - grip.start[1]) > stage.theme.px(_SLOP):
            grip.mode = "drag" if pointer.touch or not control else "press"
        if grip.mode == "select" and control and isinstance(control.node, TextField) and self._clicks == 1:
            draft = stage.memory.drafts[control.node.key]
            draft.editor = draft.editor.move_to(draft.index_at(_within(control, pointer)), select=True)
        elif grip.mode == "drag" and scroll and scroll.travel:
            step = grip.last.pos[1] - y
            scroll.travel.move_to(scroll.travel.offset + step)
            grip.speed = (grip.speed + step / max(pointer.time - grip.last.time, 1 / 60)) / 2
        elif grip.mode == "bar" and scroll and scroll.travel:
            thumb = thumb_length(scroll, stage.theme)
            share = (y - scroll.rect.top - thumb / 2) / max(1, scroll.rect.height - thumb)
            scroll.travel.move_to(share * scroll.travel.reach)
        grip.last = pointer

    def _release(self, grip: _Grip, pointer: Pointer) -> None:
        stage = self._stage
        if pointer.phase == "cancel":
            return
        stage.refresh_callbacks()
        control, scroll = stage.box(grip.control), stage.box(grip.scroll)
        if grip.mode == "outside":
            stage.close_dialog()
        elif grip.mode == "drag" and scroll and scroll.travel:
            scroll.travel.speed = grip.speed if pointer.time - grip.last.time < _FLING_SECONDS else 0
        elif grip.mode == "press" and control and control.visible.collidepoint(pointer.pos):
            if isinstance(control.node, TextField):
                self._click_field(control, control.node, pointer)
            elif stage.was_seen(control, grip.seen_by, grip.start):
                self._tap(control, pointer)

    def _tap(self, box: PlacedWidget, pointer: Pointer) -> None:
        reach = 2 * self._stage.theme.px(_SLOP)
        self._stage.guard.note_click(pygame.Rect(pointer.pos, (0, 0)).inflate(reach, reach))
        if isinstance(box.node, Stepper):
            for way, rect in StepperFace(box.node, self._stage.theme).buttons(box.rect).items():
                if rect.collidepoint(pointer.pos):
                    self._stage.activate(box, way)
        else:
            self._stage.memory.hover = None  # Or its hint would linger over whatever the press opens.
            self._stage.activate(box)

    def _click_field(self, box: PlacedWidget, node: TextField, pointer: Pointer) -> None:
        stage, last = self._stage, self._last_click
        again = (
            last is not None
            and pointer.time - last.time < DOUBLE_CLICK_SECONDS
            and all(abs(a - b) < stage.theme.px(_SLOP) for a, b in zip(pointer.pos, last.pos, strict=True))
        )
        self._last_click, self._clicks = pointer, self._clicks + 1 if again else 1
        draft = stage.memory.drafts[node.key]
        editor, index = draft.editor.compose(""), draft.index_at(_within(box, pointer))
        if self._clicks == 1:
            draft.editor = editor.move_to(index, pointer.shift)
        else:
            draft.editor = editor.select_word(index) if self._clicks == 2 else editor.select_all()
        stage.focus(box)
        stage.touched_field = pointer.touch


def _within(box: PlacedWidget, pointer: Pointer) -> Point:
    return pointer.pos[0] - box.rect.left, pointer.pos[1] - box.rect.top
