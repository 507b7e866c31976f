"""The part of a screen that shows trees of widgets and routes input to them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, assert_never

import pygame

from game.prompts.nodes import Dialog, Node, Picture, Stepper, Text, TextField
from game.widgets import shapes
from game.widgets.controls import RADIUS, StepperFace, draw_tip
from game.widgets.events import Composing, Event, Key, Pointer, Typed, Wheel
from game.widgets.guard import PressGuard
from game.widgets.keyboard_input import KeyboardInput
from game.widgets.layout import PlacedWidget
from game.widgets.measure import Ruler
from game.widgets.pictures import Spot, paint_picture
from game.widgets.pointer_input import PointerInput
from game.widgets.stage import DIALOG, Regions, WidgetStage
from game.widgets.text_field import Draft
from game.widgets.theme import Theme

_VEIL = (84, 84, 84)
_FLING_KEPT_A_SECOND = 0.03
_SLOWEST_FLING = 20


class Caret(NamedTuple):
    """Where text is being typed, for the input method and the on-screen keyboard."""

    rect: pygame.Rect
    by_touch: bool | None
    """None if the field took the focus by itself."""


class UiHost(Protocol):
    """What a `Ui` needs of the application."""

    caret: Caret | None

    @property
    def guard(self) -> PressGuard: ...

    @property
    def theme(self) -> Theme: ...

    @property
    def rect(self) -> pygame.Rect: ...


class Ui:
    """Shows trees of widgets in rectangles, keeps their focus and typed text, and handles input for them."""

    def __init__(self, host: UiHost, is_overlay: bool = False) -> None:
        """An overlay lies over another `Ui`, and passes on every press that is not on its own widgets."""
        self._host = host
        self._stage = WidgetStage(host.guard)
        self._pointers = PointerInput(self._stage, is_overlay)
        self._keyboard = KeyboardInput(self._stage)
        self._drawn_over: object = None
        self._changed = True

    def show(self, regions: Regions, spots: Iterable[Spot] = (), dialog: Dialog | None = None) -> None:
        """Replaces all that is shown. The regions' order is the order of focus and of drawing."""
        self._stage.theme = self._host.theme
        self._changed |= self._stage.show(regions, spots, dialog, self._host.rect)

    def replace(self, region: str, tree: Node) -> None:
        """Shows another tree in one region, and leaves the others as they are."""
        self._changed |= self._stage.replace(region, tree)

    def renew(self, *regions: str) -> None:
        """Their controls now answer a new question, so a press must wait as if they had just appeared."""
        for region in regions:
            self._stage.renew(region)

    def handle(self, event: Event) -> bool:
        """True if the event was meant for a widget. An open dialog takes all but a cancelled pointer."""
        modal = self._stage.dialog is not None
        match event:
            case Pointer():
                return self._pointers.point(event) or (modal and event.phase == "down")
            case Wheel():
                used = self._pointers.turn(event)
            case Key():
                used = self._keyboard.press(event, self._pointers.mouse)
            case Typed() | Composing():
                used = self._keyboard.write(event)
            case _:
                assert_never(event)
        return used or modal

    def update(self, dt: float) -> bool:
        """True if it needs drawing."""
        stage = self._stage
        if stage.notice:
            name, left = stage.notice
            stage.notice = (name, left - dt) if left > dt else None
            self._changed |= stage.notice is None
        for travel in stage.memory.travels.values():
            if abs(travel.speed) > _SLOWEST_FLING:
                travel.move_to(travel.offset + travel.speed * dt)
                travel.speed *= _FLING_KEPT_A_SECOND**dt
                self._changed = True
        changed, self._changed = self._changed, False
        return changed

    def changed_areas(self) -> list[pygame.Rect] | None:
        """The regions that have changed since they were drawn, or None if anything else may have."""
        if self._drawn_over is None or self._drawn_over != self._covered():
            return None
        return [region.rect for region in self._stage.regions.values() if region.is_outdated]

    def _covered(self) -> object:
        """None while a tip or the focus ring, which lie outside the regions, may be showing."""
        stage = self._stage
        if stage.notice or stage.memory.hover or (stage.ring and stage.focused):
            return None
        return [(name, tuple(region.rect)) for name, region in stage.regions.items()]

    def draw(
        self, surface: pygame.Surface, over_veil: Callable[[pygame.Surface], None] | None = None
    ) -> None:
        """`over_veil` draws what a dialog is not to dim."""
        stage, self._drawn_over = self._stage, self._covered()
        for name, region in stage.regions.items():
            if name == DIALOG:
                surface.fill(_VEIL, special_flags=pygame.BLEND_RGB_MULT)
                if over_veil:
                    over_veil(surface)
            region.draw(surface)
        focused = stage.focused
        if focused and isinstance(focused.node, TextField):
            caret = stage.memory.drafts[focused.node.key].caret_rect().move(focused.rect.topleft)
            self._host.caret = Caret(caret, stage.touched_field)
        elif focused and stage.ring and focused.visible:
            self._draw_ring(surface, focused.visible)
        self._draw_tip(surface, focused if stage.ring else None)

    def draw_qr_codes(self, surface: pygame.Surface) -> None:
        for box in (box for region in self._stage.regions.values() for box in region.boxes):
            if isinstance(box.node, Picture) and box.node.subject == "qr" and box.visible == box.rect:
                paint_picture(box.node, surface, box.rect, self._stage.theme)

    def measure(self, tree: Node, width: int) -> int:
        return Ruler(self._host.theme).height(tree, width)

    def find(self, name: str) -> pygame.Rect | None:
        """The control with this label or key. A stepper's buttons are its name and " +" or " -"."""
        if box := self._box(name):
            return box.rect
        box = self._box(name[:-2]) if name.endswith((" +", " -")) else None
        if box and isinstance(box.node, Stepper):
            return StepperFace(box.node, self._stage.theme).buttons(box.rect)[1 if name[-1] == "+" else -1]
        return None

    def reveal(self, name: str) -> None:
        if box := self._box(name) or self._box(name[:-2]):
            box.reveal(self._stage.theme.px(8))
            self._changed = True

    def focus(self, name: str) -> None:
        self._stage.focus(self._box(name), ring=True)
        self._changed = True

    @property
    def focused(self) -> str | None:
        """The label of the control that has the focus."""
        box = self._stage.focused
        return box.label if box else None

    @property
    def typing(self) -> bool:
        box = self._stage.focused
        return box is not None and isinstance(box.node, TextField)

    @property
    def edited(self) -> bool:
        """Whether anything has been typed into any field."""
        return any(draft.editor.past for draft in self._stage.memory.drafts.values())

    def text(self, key: str, default: str = "") -> str:
        draft = self._stage.memory.drafts.get(key)
        return draft.editor.text if draft else default

    def set_text(self, key: str, text: str) -> None:
        """Replaces a field's text, in a way that the player can undo."""
        draft = self._stage.memory.drafts.setdefault(key, Draft(text))
        if draft.editor.text != text:
            draft.editor = (
                draft.editor.select_all().insert(text) if text else draft.editor.select_all().erase(1)
            )
        self._changed = True

    def forget(self, key: str) -> None:
        """Puts a field back to its initial text."""
        self._stage.memory.drafts.pop(key, None)
        for region in self._stage.regions.values():
            if f"field:{key}" in region.named:
                region.lay_out()
                self._changed = True

    def labels(self) -> list[str]:
        return [box.label for box in self._stage.named().values() if box.is_control and box.label]

    def texts(self) -> list[str]:
        boxes = [box for region in self._stage.regions.values() for box in region.boxes]
        words = [
            box.node.plain if isinstance(box.node, Text) else box.label for box in boxes if not box.travel
        ]
        return list(filter(None, words + [getattr(box.node, "detail", "") for box in boxes]))

    def _box(self, name: str) -> PlacedWidget | None:
        return next((box for box in self._stage.named().values() if name and box.answers_to(name)), None)

    def _draw_ring(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        theme = self._stage.theme
        width = max(2, theme.px(2))
        ring = rect.inflate(4 * width, 4 * width)
        shapes.plate(surface, ring, None, theme.colour("ink"), theme.px(RADIUS) + 2 * width, width)

    def _draw_tip(self, surface: pygame.Surface, focused: PlacedWidget | None) -> None:
        stage = self._stage
        for box in (
            stage.box(stage.notice[0] if stage.notice else None),
            focused,
            stage.box(stage.memory.hover),
        ):
            if box and box.visible and (words := _tip_of(box)):
                draw_tip(surface, words, box.visible, stage.theme)
                return


def _tip_of(box: PlacedWidget) -> str:
    if isinstance(box.node, Spot):
        return box.node.label
    return getattr(box.node, "disabled", None) or getattr(box.node, "hint", "")
