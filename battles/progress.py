"""How far a battle has got, in the little that a list needs."""

from msgspec import Struct


class Duty(Struct):
    """Something that a seat owes whoever's turn it is, such as a roll."""

    kind: str
    title: str


class Progress(Struct, omit_defaults=True):
    """It is stored beside the state, so that a list reads no state."""

    stage: str = ""
    """Such as "Round 3 of 6"."""
    up: str | None = None
    """The seat whose turn it is, or comes next."""
    duties: dict[str, Duty] = {}
    """By seat."""
    winner: str | None = None
    outcome: str = ""
    """An ending with no one winner, such as "A draw"."""
    is_team: bool = False
    """Whether its players are all on one side."""
    faces: dict[str, str] = {}
    """By seat, the key of a portrait that stands for it."""
    notes: dict[str, str] = {}
    """By seat, what someone who is about to join should know of it."""
    seats: dict[str, str] = {}
    computers: dict[str, str] = {}
    """These two repeat the state's own, and a game leaves them out."""
