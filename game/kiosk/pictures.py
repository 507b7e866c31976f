"""Check the exhibitor's pictures and colours before the kiosk opens. Only these checks load pygame."""

import io
from pathlib import Path

import imagesize

LARGEST_FILE = 10 * 2**20
LONGEST_SIDE = 4096
_KEPT_SIDE = 600
_LIGHTEST_FELT = 105
"""In luma. The gold and ivory of what is printed on the cloth must stand out."""


def shrunk_picture(path: Path) -> bytes:
    """A small PNG with no clear margin. Raises `ValueError`, saying what is wrong with the file."""
    import pygame

    try:
        if not path.is_file():
            raise ValueError("is not a file" if path.exists() else f"is not in {path.parent.resolve()}")
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"is larger than {LARGEST_FILE // 2**20} MB")
        raw = path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot be read ({error.strerror or error})") from None
    if not raw.startswith((b"\x89PNG", b"\xff\xd8")):
        raise ValueError("is not a PNG or JPEG picture")
    try:
        # From its header, since a small file can unpack to more than the machine's memory.
        width, height = imagesize.get(io.BytesIO(raw))
        picture = pygame.image.load(io.BytesIO(raw)) if 0 < max(width, height) <= LONGEST_SIDE else None
    except (ValueError, pygame.error):
        width, height, picture = 0, 0, None
    if max(width, height) > LONGEST_SIDE:
        raise ValueError(f"is {width}×{height} pixels; shrink it to at most {LONGEST_SIDE} a side")
    if picture is None:
        raise ValueError("is damaged or cut short; save it again as a PNG")
    whole = pygame.Surface(picture.size, pygame.SRCALPHA)
    whole.blit(picture)
    if not (drawn := whole.get_bounding_rect()):
        raise ValueError("is wholly transparent")
    zoom = min(_KEPT_SIDE / max(drawn.size), 1)
    size = max(drawn.width * zoom, 1), max(drawn.height * zoom, 1)
    png = io.BytesIO()
    pygame.image.save(pygame.transform.smoothscale(whole.subsurface(drawn), size), png, "png")
    return png.getvalue()


def felt_colour(written: str) -> tuple[int, int, int]:
    """A name or hexadecimal digits, darkened as far as need be. Raises `ValueError`."""
    import pygame

    name = "".join(written.split()).removeprefix("#").casefold()
    if set(name) <= set("0123456789abcdef"):
        name = "#" + ("".join(digit * 2 for digit in name) if len(name) == 3 else name)
    try:
        colour = pygame.Color(name)
    except ValueError:
        raise ValueError('should be a name or a code, such as "navy" or "#1d3f72"') from None
    dimming = min(_LIGHTEST_FELT / max(colour.grayscale().r, 1), 1)
    return round(colour.r * dimming), round(colour.g * dimming), round(colour.b * dimming)
