"""An attack's plan and odds, as the API and the attack sheet show them before the roll."""

from msgspec import Struct

from battles.monkeys.rules.aim import Aim
from battles.monkeys.rules.attribution import fired_as
from battles.monkeys.rules.odds import Odds, mean, spread, ways
from battles.monkeys.rules.plan import Plan, plan_attack
from battles.monkeys.rules.reach import CoverSource
from battles.monkeys.rules.shot import case_of
from battles.monkeys.rules.state import MonkeysState
from battles.monkeys.rules.terrain import reach_of
from battles.monkeys.rules.volley import Share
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
    """`primate` is the one shot at, or the vehicle. A `blocked` shot can't get through.

    `casualty_rolls` is how many of the 36 pairs of dice put it out. `fired_as` is its ammo, or its
    weapon if that takes none, as `record_attack` names it.
    """

    primate: str
    name: str
    ammo: str | None
    damage: int
    armor: int
    defense: int
    cover: bool
    cover_from: CoverSource | None
    blocked: bool
    casualty_rolls: int
    blast: bool
    fired_as: str = ""


class Preview(Struct):
    """`casualties[k]` is the chance of exactly k, as are `pins[k]` and `stuns[k]`.

    `attack_score` is `mean` rounded up.
    """

    attack_score: int | None
    mean: float | None
    rof: float
    weapons: list[WeaponPreview]
    shots: list[ShotPreview]
    lost_shots: int
    casualties: list[float]
    mean_casualties: float
    pins: list[float]
    stuns: list[float]


def preview(state: MonkeysState, aim: Aim, book: Rulebook) -> Preview:
    return preview_of(plan_attack(state, aim, book), Odds(book), book)


def preview_of(plan: Plan, odds: Odds, book: Rulebook) -> Preview:
    fates = odds.of_targets(plan)
    return Preview(
        attack_score=plan.score,
        mean=plan.volley.mean,
        rof=plan.volley.rof,
        weapons=[
            WeaponPreview(
                weapon=share.weapon.id,
                ammo=share.weapon.ammo,
                accuracy=share.accuracy,
                damage=share.damage,
                rof=share.rof,
                tracer=share.tracer,
                squares=_nearest(share),
                why_not=why_idle(share, book),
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
                casualty_rolls=ways(odds.of_shot(case_of(shot, plan.score or 0))),
                blast=shot.from_blast,
                fired_as=fired_as(shot.share),
            )
            for shot in plan.shots
        ],
        lost_shots=len(plan.volley.dealt) - sum(not shot.from_blast for shot in plan.shots),
        casualties=list(map(float, spread(fates))),
        mean_casualties=float(mean(fates)),
        pins=list(map(float, spread(fates, ["pinned"]))),
        stuns=list(map(float, spread(fates, ["stunned"]))),
    )


def _nearest(share: Share) -> int | None:
    seen = (line.squares for line in share.lines.values() if line.in_sight)
    return min((squares for squares in seen if squares is not None), default=None)


def why_idle(share: Share, book: Rulebook) -> str | None:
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
