"""Which shot did what, in an attack that was rolled at the table and recorded by hand."""

from collections.abc import Iterator, Mapping
from itertools import product

from msgspec import Struct

from battles.monkeys.rules.conditions import Condition
from battles.monkeys.rules.plan import Plan, Shot
from battles.monkeys.rules.shot import FACES, Case, resolve
from battles.monkeys.rules.state import UnitState, VehicleState
from battles.monkeys.rules.volley import Share
from core.shapes import unknown
from core.words import counted, listed
from rulebooks.catalogue import Rulebook

ANY_MARGIN = range(-18, 19, 6)
"""With a die added, these give every total that matters."""
HARM = {"pinned": "pin", "stunned": "stun", "wia": "wound", "kia": "kill", "wrecked": "wreck"}


class Hit(Struct):
    """`doubt` says why it can't have been so, and `guess` what was taken for granted."""

    unit: UnitState
    condition: Condition
    share: Share
    doubt: str = ""
    guess: str = ""


def fired_as(share: Share) -> str:
    """The key of its ammo, or of a weapon that takes none."""
    return share.weapon.ammo or share.weapon.weapon


def name_of(key: str, book: Rulebook) -> str:
    return book.ammo[key].label if key in book.ammo else book.weapons[key].name


def attribute(
    plan: Plan,
    outcomes: list[tuple[UnitState, Condition]],
    named: Mapping[str, str],
    book: Rulebook,
) -> Iterator[Hit]:
    """Each takes the shot that it was dealt, or else one that befell no one."""
    fired = {fired_as(share): share for share in reversed(plan.fired)}
    for id, key in named.items():
        if key not in fired:
            raise unknown("ammo", key, fired, f"/ammo/{id}")

    def fits(shot: Shot, unit: UnitState) -> bool:
        return named.get(unit.id) in (None, fired_as(shot.share))

    own = {
        unit.id: shot
        for unit, _ in outcomes
        for shot in sorted(plan.shots, key=lambda shot: not shot.is_blocked)
        if shot.target is unit and fits(shot, unit)
    }
    free = [shot for shot in plan.shots if shot.target.id not in own]
    hits = {}
    for unit, condition in sorted(outcomes, key=lambda outcome: outcome[0].id not in named):
        hit = hits[unit.id] = Hit(
            unit, condition, fired[named.get(unit.id) or fired_as(plan.fired[0])]
        )
        if shot := own.get(unit.id):
            hit.share = shot.share
            if shot.is_blocked:
                hit.doubt = f"The armor of {unit.name} stops that shot."
        elif left := [shot for shot in free if fits(shot, unit)]:
            able = [shot for shot in left if _could(shot.share, hit, book)] or left[:1]
            hit.share, free = able[0].share, [shot for shot in free if shot is not able[0]]
            if len(kinds := dict.fromkeys(name_of(fired_as(s.share), book) for s in able)) > 1:
                hit.guess = f"{unit.name} may have been hit by {listed(kinds, 'or')}."
        elif plan.shots:
            kind = (
                f"{name_of(named[unit.id], book)} " if unit.id in named and len(fired) > 1 else ""
            )
            shots = counted(sum(fits(shot, unit) for shot in plan.shots), f"{kind}shot")
            hit.doubt = f"The attack has {shots}, too few for all who were hit."
        if plan.shots and not hit.doubt and not _could(hit.share, hit, book):
            hit.doubt = f"{name_of(fired_as(hit.share), book)} can't {HARM[condition]} {unit.name}."
    return (hits[unit.id] for unit, _ in outcomes)


def _could(share: Share, hit: Hit, book: Rulebook) -> bool:
    """On any dice and any scores, which the players may have reckoned otherwise."""
    is_vehicle = isinstance(hit.unit, VehicleState)
    return any(
        resolve(Case(False, share.effects, margin, True, is_vehicle), effect, wound, book).condition
        == hit.condition
        for margin, effect, wound in product(ANY_MARGIN, FACES, FACES)
    )
