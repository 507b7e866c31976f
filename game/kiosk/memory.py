"""Giving memory back between visits, so that a weekend costs no more than an hour."""

import ctypes
import gc
import sys


def release_memory() -> None:
    # Screens are full of callbacks that refer to each other, and own large pictures.
    gc.collect()
    # glibc keeps freed pictures for itself, some 70 MB of them, until it is asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
