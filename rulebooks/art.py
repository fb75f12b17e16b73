"""Which symbol of `static/art.svg` shows a species, a vehicle or a weapon."""

from functools import cache

from rulebooks.catalogue import Rulebook
from rulebooks.starter import starters


def portrait_of(key: str, book: Rulebook) -> str:
    """A club's own species looks like others of its kind, and its own vehicle like a truck."""
    if species := book.species.get(key):
        return key if key in _drawn("species") else species.kind
    if key in book.vehicles:
        return key if key in _drawn("vehicles") else "vehicle"
    return "monkey"


def silhouette_of(key: str) -> str:
    return f"weapon-{key}" if key in _drawn("weapons") else "weapon"


@cache
def _drawn(section: str) -> frozenset[str]:
    return frozenset(key for book in starters().values() for key in getattr(book, section))
