"""What positions mean for a shot: sight, range, cover and blasts (A5)."""

from typing import Literal

from msgspec import Struct

from battles.grid import distance
from battles.monkeys.rules.aim import Victim, sees_over
from battles.monkeys.rules.state import MonkeysState, PrimateState, WeaponState
from battles.monkeys.rules.terrain import in_range, sight
from rulebooks.catalogue import Rulebook

CoverSource = Literal["smoke", "terrain"]


class LineOfFire(Struct):
    """Without a map, the players see to sight and range."""

    cover: CoverSource | None
    squares: int | None = None
    in_sight: bool = True
    in_range: bool = True

    @property
    def is_clear(self) -> bool:
        return self.in_sight and self.in_range


def line_of_fire(
    state: MonkeysState, weapon: WeaponState, victim: Victim, book: Rulebook
) -> LineOfFire:
    holder = state.holder(weapon)
    start, end = state.position(holder), state.position(victim)
    clouds = [cloud for cloud in state.smoke if cloud.obscuring]
    if not (state.map and start and end):
        smoked = any(holder.squad in c.squads or victim.squad in c.squads for c in clouds)
        return LineOfFire("smoke" if smoked else None)
    view, smoked = sight(state.map, start, end), any(cloud.touches(start, end) for cloud in clouds)
    return LineOfFire(
        cover="smoke" if smoked else "terrain" if view.cover else None,
        squares=distance(start, end),
        in_sight=not view.blocked or sees_over(state, weapon, victim, book),
        in_range=in_range(book.weapons[weapon.weapon].range, start, end, book),
    )


def in_blast(state: MonkeysState, target: Victim, area: int) -> list[PrimateState]:
    """Everyone within `area` squares of a target, of any squad. Without a map, no one."""
    if (center := state.position(target)) is None:
        return []
    return [
        primate
        for squad in state.squads
        for primate in squad.primates
        if state.is_exposed(primate)
        and (at := state.position(primate))
        and distance(at, center) <= area
    ]
