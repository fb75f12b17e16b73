"""The rulebooks that ship with Bandolier. Every released one ships for good."""

from functools import cache
from pathlib import Path

import msgspec

from rulebooks.catalogue import Rulebook, Standing, version_id

FOLDER = Path(__file__).parent / "starters"
LATEST = "latest"


@cache
def starters() -> dict[str, Rulebook]:
    """By version id, the oldest first."""
    files = sorted(FOLDER.glob("*.toml"), key=lambda path: int(path.stem))
    books = (msgspec.toml.decode(path.read_bytes(), type=Rulebook) for path in files)
    return {version_id(book): book for book in books}


def starter_id() -> str:
    """The first, which is for any request or script that names no rulebook."""
    return next(iter(starters()))


def starter() -> Rulebook:
    return starters()[starter_id()]


def latest_id() -> str:
    """The newest, on which pages start new things."""
    return next(reversed(starters()))


def latest() -> Rulebook:
    return starters()[latest_id()]


def resolved(version: str) -> str:
    """Wherever a version's id is taken, so is `latest`."""
    return latest_id() if version == LATEST else version


def house_figures(book: Rulebook, section: str, *fields: str) -> list[str]:
    """Those of the fields that differ from the starter's, in words."""
    own, usual = getattr(book, section), getattr(starter(), section)
    return [f.replace("_", " ") for f in fields if getattr(own, f) != getattr(usual, f)]


def troop_standing(book: Rulebook, field: str) -> Standing:
    """Of one figure, since changing its neighbor makes the whole section house."""
    return "house" if house_figures(book, "troop", field) else starter().troop.source
