"""Numbers and long texts, put into words that fit a sentence."""

from fractions import Fraction

from engine.text import counted


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, limit: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def percent(chance: Fraction) -> str:
    """A chance that is not a certainty is never rounded to one."""
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return "over 99%" if rounded else "under 1%"
    return f"{rounded}%"
