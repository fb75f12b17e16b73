"""An attack's plan and odds, as the API and the attack sheet show them before the roll."""

from math import ceil

from msgspec import Struct

from battles.monkeys.rules.aim import Aim
from battles.monkeys.rules.plan import Share, plan_attack
from battles.monkeys.rules.reach import CoverSource
from battles.monkeys.rules.shot import casualty_odds
from battles.monkeys.rules.state import MonkeysState
from battles.monkeys.rules.terrain import reach_of
from rulebooks.catalogue import Rulebook


class WeaponPreview(Struct):
    """`accuracy` includes any tracer bonus. With a `why_not`, it adds no Rate of Fire.

    On a map, `squares` is how far it is from the nearest target.
    """

    weapon: str
    ammo: str | None
    accuracy: int
    damage: int
    rof: float
    tracer: bool
    squares: int | None
    why_not: str | None


class ShotPreview(Struct):
    """`primate` is the one shot at, or the vehicle. A `blocked` shot can't get through."""

    primate: str
    name: str
    ammo: str | None
    damage: int
    armor: int
    defense: int
    cover: bool
    cover_from: CoverSource | None
    blocked: bool
    blast: bool


class Preview(Struct):
    """`casualties[k]` is the chance of exactly k. `attack_score` is `mean` rounded up."""

    attack_score: int | None
    mean: float | None
    rof: float
    weapons: list[WeaponPreview]
    shots: list[ShotPreview]
    lost_shots: int
    casualties: list[float]
    mean_casualties: float


def preview(state: MonkeysState, aim: Aim, book: Rulebook) -> Preview:
    plan = plan_attack(state, aim, book)
    odds = casualty_odds(plan, book)
    return Preview(
        attack_score=plan.score,
        mean=None if plan.mean is None else float(plan.mean),
        rof=float(plan.rof),
        weapons=[
            WeaponPreview(
                weapon=share.weapon.id,
                ammo=share.weapon.ammo,
                accuracy=share.accuracy,
                damage=share.damage,
                rof=float(share.rof),
                tracer=share.tracer,
                squares=_nearest(share),
                why_not=_why_not(share, book),
            )
            for share in plan.shares
        ],
        shots=[
            ShotPreview(
                primate=shot.target.id,
                name=shot.target.name,
                ammo=shot.share.weapon.ammo,
                damage=shot.share.damage,
                armor=shot.armor,
                defense=shot.defense,
                cover=shot.cover,
                cover_from=shot.cover_from,
                blocked=shot.is_blocked,
                blast=shot.from_blast,
            )
            for shot in plan.shots
        ],
        lost_shots=ceil(plan.rof) - sum(not shot.from_blast for shot in plan.shots),
        casualties=list(map(float, odds)),
        mean_casualties=float(sum(count * chance for count, chance in enumerate(odds))),
    )


def _nearest(share: Share) -> int | None:
    seen = (line.squares for line in share.lines.values() if line.in_sight)
    return min((squares for squares in seen if squares is not None), default=None)


def _why_not(share: Share, book: Rulebook) -> str | None:
    match share.idle_for:
        case "sight":
            return "Blocking terrain is in the way."
        case "range":
            reach = reach_of(book.weapons[share.weapon.weapon].range, book)
            return f"Out of range: {_nearest(share)} squares, of {reach}."
        case "non-lethal":
            return "Its ammo does no damage."
        case "armor":
            return f"Damage {share.damage} can't get through Armor {share.least_armor}."
    return None
