"""How a campaign is run. The game gives tribes, their shared total and the hex map; the rest are
house rules."""

from typing import Annotated, Literal

from msgspec import Meta

from core.shapes import Shape

Sum = Annotated[int, Meta(ge=0, le=1_000_000)]
Terrain = Literal["grassland", "jungle", "hills", "ruins", "water"]

FEWEST_TROOPS = 2
IMPASSABLE: Terrain = "water"


class HouseRules(Shape, omit_defaults=False):
    """`total` is each tribe's scrap. `income` is paid each turn, with that of the hexes held.

    With `claims`, a troop takes any undefended hex that it enters. `recruits` is how many primates
    and vehicles a troop may gain in a turn, or null for any number.
    """

    total: Sum = 800
    approval: bool = False
    moves: Annotated[int, Meta(ge=1, le=20)] = 1
    claims: bool = True
    income: Sum = 10
    recruits: Annotated[int, Meta(ge=0, le=2500)] | None = None
    win: Sum = 40
    draw: Sum = 25
    loss: Sum = 15
    mission: Sum = 20


def may_arrive(holder: str | None, member: str, turn: int, hexes_held: int) -> bool:
    """Once the turns have begun, a new troop comes onto its tribe's land, if the tribe has any."""
    return holder == member or (holder is None and not (turn and hexes_held))
