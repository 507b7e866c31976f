"""Everything the table looks like, drawn by code that knows nothing of the rules.

Sizes are felt pixels, `scale` is window pixels to a felt pixel, and positions are window pixels.
Pictures are cached and shared, so callers never draw on them.
"""
