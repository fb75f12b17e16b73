"""What a line of a campaign's activity says, as data. It is stored, so fields only grow."""

from msgspec import Struct

from campaigns.rules.hexes import At


class Outcome(Struct):
    """A result as it stood at the time."""

    winners: list[str]
    losers: list[str]
    purses: dict[str, int] = {}
    fallen: list[str] = []


class Facts(Struct, omit_defaults=True):
    """Only those that apply are present."""

    by: str | None = None
    member: str | None = None
    troops: list[str] = []
    battles: list[str] = []
    at: At | None = None
    holder: str | None = None
    amount: float | None = None
    on: bool | None = None
    outcome: Outcome | None = None
    champions: list[str] = []
