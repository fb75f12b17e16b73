"""The rulebooks that ship with Bandolier. Every released one ships for good."""

from functools import cache
from pathlib import Path

import msgspec

from rulebooks.catalogue import Rulebook, Standing, version_id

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


def house_figures(book: Rulebook, section: str, *fields: str) -> list[str]:
    """Those of the fields that differ from the starter's, in words."""
    own, usual = getattr(book, section), getattr(starter(), section)
    return [f.replace("_", " ") for f in fields if getattr(own, f) != getattr(usual, f)]


def troop_standing(book: Rulebook, field: str) -> Standing:
    """Of one figure, since changing its neighbor makes the whole section house."""
    return "house" if house_figures(book, "troop", field) else starter().troop.source
