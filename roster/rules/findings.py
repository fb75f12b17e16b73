from msgspec import Struct

from rulebooks.catalogue import Standing


class Finding(Struct, frozen=True):
    """A broken rule, or a word of advice, at the part of a troop that it concerns."""

    code: str
    message: str
    at: str
    """A part's id, or "" for the troop."""
    rule: str
    weapon: int | None = None
    standing: Standing = "published"
