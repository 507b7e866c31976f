"""QR codes."""

from functools import lru_cache

import numpy as np
import pygame


def paint_qr(surface: pygame.Surface, rect: pygame.Rect, text: str) -> None:
    """Black on a white square, with as many whole pixels to a module as fit."""
    modules = _modules(text)
    code = pygame.transform.scale_by(modules, max(min(rect.size) // modules.width, 1))
    surface.blit(code, code.get_rect(center=rect.center))


@lru_cache(maxsize=4)
def _modules(text: str) -> pygame.Surface:
    import segno  # It is slow to load, and the menu should not wait for it.

    # Without the ECI mark, scanners guess at the encoding of anything but ASCII.
    code = segno.make_qr(text, error="l", encoding="utf-8", eci=not text.isascii())
    light = np.where(np.array(list(code.matrix_iter(border=4))).T, 0, 255)
    return pygame.surfarray.make_surface(np.dstack([light] * 3))
