"""What a key means to the game, on any layout and any keyboard."""

import sys

import pygame

_LETTERS = {pygame.KSCAN_A + place: pygame.K_a + place for place in range(26)}
_DIGITS = {getattr(pygame, f"KSCAN_{digit}"): ord(digit) for digit in "0123456789"}
_KEYPAD = {
    pygame.K_KP_ENTER: pygame.K_RETURN,
    pygame.K_KP_PLUS: pygame.K_PLUS,
    pygame.K_KP_MINUS: pygame.K_MINUS,
    **{getattr(pygame, f"K_KP_{digit}"): ord(digit) for digit in "0123456789"},
}
_KEYPAD_WITHOUT_NUM_LOCK = {
    pygame.K_KP_0: pygame.K_INSERT,
    pygame.K_KP_1: pygame.K_END,
    pygame.K_KP_2: pygame.K_DOWN,
    pygame.K_KP_3: pygame.K_PAGEDOWN,
    pygame.K_KP_4: pygame.K_LEFT,
    pygame.K_KP_6: pygame.K_RIGHT,
    pygame.K_KP_7: pygame.K_HOME,
    pygame.K_KP_8: pygame.K_UP,
    pygame.K_KP_9: pygame.K_PAGEUP,
    pygame.K_KP_PERIOD: pygame.K_DELETE,
}
_LAST_LATIN = 0x24F


class KeyMap:
    """A Latin letter means itself. A key of another script means the Latin letter printed beside it."""

    def __init__(self) -> None:
        self._other_script = False
        """Hebrew and Greek put punctuation on some letter keys. So does Dvorak, where it is no letter."""

    def meaning(self, key: int, scancode: int, mod: int) -> int:
        if scancode in _DIGITS:
            return _DIGITS[scancode]  # French and Czech keyboards need Shift for these.
        if scancode in _LETTERS and not pygame.K_a <= key <= pygame.K_z:
            self._other_script |= key > _LAST_LATIN
            return _LETTERS[scancode] if self._other_script or key > 0x7F else key
        self._other_script &= scancode not in _LETTERS
        if not mod & pygame.KMOD_NUM and sys.platform != "darwin":  # A Mac has no Num Lock.
            key = _KEYPAD_WITHOUT_NUM_LOCK.get(key, key)
        return _KEYPAD.get(key, key)
