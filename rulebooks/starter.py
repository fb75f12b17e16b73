"""The rulebooks that ship with Bandolier. Every released one ships for good."""

from functools import cache
from pathlib import Path

import msgspec

from rulebooks.catalogue import Rulebook, version_id

FOLDER = Path(__file__).parent / "starters"


@cache
def starters() -> dict[str, Rulebook]:
    """By version id, the newest first."""
    files = sorted(FOLDER.glob("*.toml"), key=lambda path: -int(path.stem))
    books = (msgspec.toml.decode(path.read_bytes(), type=Rulebook) for path in files)
    return {version_id(book): book for book in books}


def starter_id() -> str:
    return next(iter(starters()))


def starter() -> Rulebook:
    return starters()[starter_id()]
