"""Small helpers for writing to players."""

from collections.abc import Iterable
from difflib import get_close_matches
from math import ceil


def number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".").replace("-", "−")


def signed(value: float) -> str:
    return f"+{number(value)}" if value >= 0 else number(value)


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def minutes(seconds: float) -> str:
    """As a clock shows them, rounded up."""
    return "{}:{:02}".format(*divmod(ceil(seconds), 60))


def listed(items: Iterable[str], last_joint: str = "and") -> str:
    *most, last = [*items] or [""]
    return f"{', '.join(most)} {last_joint} {last}" if most else last


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def nearest(word: str, known: Iterable[str]) -> str | None:
    matches = get_close_matches(shortened(word).lower(), known, n=1, cutoff=0.3)
    return matches[0] if matches else None
