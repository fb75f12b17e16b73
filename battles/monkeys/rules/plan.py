"""An attack is planned without dice (A2-A7). The roll, the preview and the odds share the plan."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from msgspec import Struct

from ammo import rules as ammo_rules
from battles.monkeys.rules.aim import Aim, Firefight, Target, take_aim
from battles.monkeys.rules.state import (
    MonkeysState,
    PrimateState,
    SquadState,
    Tracer,
    UnitState,
    VehicleState,
    WeaponState,
)
from core.errors import Refusal
from roster.rules.troop import LEADERS
from rulebooks.catalogue import Effect, Rulebook

Effects = frozenset[Effect]
Victim = PrimateState | VehicleState


class Share(Struct):
    """One weapon's part in an attack."""

    weapon: WeaponState
    damage: int
    accuracy: int
    tracer: bool
    rof: Fraction
    effects: Effects
    least_armor: int

    @property
    def adds_fire(self) -> bool:
        return "non-lethal" not in self.effects and self.damage >= self.least_armor


class Shot(Struct):
    target: Victim
    share: Share
    armor: int
    defense: int
    cover: bool
    from_blast: bool = False

    @property
    def is_blocked(self) -> bool:
        return self.armor > self.share.damage


class Plan(Struct):
    fight: Firefight
    shares: list[Share]
    rof: Fraction
    mean: Fraction | None
    """Of Accuracy + Damage, weighted by Rate of Fire."""
    shots: list[Shot]

    @property
    def score(self) -> int | None:
        return None if self.mean is None else ceil(self.mean)


def plan_attack(state: MonkeysState, aim: Aim, book: Rulebook) -> Plan:
    fight = take_aim(state, aim, book)
    victims = _dealing_order(state, fight.target, aim.primates)
    shares = [_share(state, weapon, fight.target, victims, book) for weapon in fight.weapons]
    firing = [share for share in shares if share.adds_fire]
    rof = sum((share.rof for share in firing), Fraction())
    total = sum((share.rof * (share.accuracy + share.damage) for share in firing), Fraction())
    dealt = _deal(firing, book)
    if isinstance(fight.target, VehicleState):
        victims *= len(dealt)
    covered = _covered(state, aim, fight.squad)

    def shot(victim: Victim, share: Share, from_blast: bool = False) -> Shot:
        armor = armor_against(victim, share.effects, book)
        if isinstance(victim, VehicleState):
            return Shot(victim, share, armor, armor, False)
        return Shot(victim, share, armor, victim.size + armor, victim.id in covered, from_blast)

    shots = [shot(victim, share) for victim, share in zip(victims, dealt, strict=False)]
    if aim.blast and (share := _blast_share(shares, shots, book)):
        hit = {shot.target.id for shot in shots}
        caught = _standing_primates(state, aim.blast, "/blast")
        shots += [shot(victim, share, True) for victim in caught if victim.id not in hit]
    return Plan(fight, shares, rof, total / rof if rof else None, shots)


def armor_against(victim: Victim, effects: Effects, book: Rulebook) -> int:
    """The armor that counts: gas passes any, and burning any that is worn, unless it resists."""
    if isinstance(victim, VehicleState):
        hull = book.vehicles[victim.vehicle]
        return 0 if "gas" in effects and "gas" not in hull.resists else hull.armor
    passing = effects & {"burning", "gas"}
    worn = (book.armor[key] for key in victim.armor)
    return sum(piece.armor for piece in worn if passing.issubset(piece.resists))


def weapon_effects(weapon: WeaponState, book: Rulebook) -> Effects:
    return ammo_rules.effects(book.weapons[weapon.weapon], book.ammo.get(weapon.ammo or ""))


def _share(
    state: MonkeysState, weapon: WeaponState, target: Target, victims: list[Victim], book: Rulebook
) -> Share:
    kind, unit = book.weapons[weapon.weapon], state.holder(weapon)
    effects = weapon_effects(weapon, book)
    tracer = Tracer(target.id, state.round) in unit.tracers
    return Share(
        weapon=weapon,
        damage=ammo_rules.damage(kind, book.ammo.get(weapon.ammo or "")),
        accuracy=unit.accuracy + kind.accuracy + tracer,
        tracer=tracer,
        rof=Fraction(kind.rof).limit_denominator(1000),
        effects=effects,
        least_armor=min(armor_against(victim, effects, book) for victim in victims),
    )


def _deal(firing: list[Share], book: Rulebook) -> list[Share]:
    """One share for each shot, in the order that they are dealt (A3, A4)."""
    by_kind: dict[tuple[str, str], list[Share]] = {}
    for share in firing:
        by_kind.setdefault((share.weapon.weapon, share.weapon.ammo or ""), []).append(share)

    def rank(kind: tuple[str, str]) -> tuple[int, float, tuple[str, str]]:
        ammo = book.ammo.get(kind[1])
        return -by_kind[kind][0].damage, -ammo.cost if ammo else 0, kind

    groups = [by_kind[kind] for kind in sorted(by_kind, key=rank)]
    rates = [group[0].rof * len(group) for group in groups]
    counts = [floor(rate) for rate in rates]
    by_fraction = sorted(range(len(groups)), key=lambda index: -(rates[index] % 1))
    for index in by_fraction[: ceil(sum(rates)) - sum(counts)]:
        counts[index] += 1
    return [group[0] for group, count in zip(groups, counts, strict=True) for _ in range(count)]


def _dealing_order(state: MonkeysState, target: Target, chosen: Sequence[str]) -> list[Victim]:
    first = _standing_primates(state, chosen, "/primates")
    for primate in first:
        if primate.squad != target.id:
            raise Refusal("not-in-target", f"{primate.name} is not in {target.name}.", rule="A4")
    if isinstance(target, VehicleState):
        return [target]
    rest = [primate for primate in target.standing if primate.id not in chosen]
    return [*first, *sorted(rest, key=lambda primate: primate.role in LEADERS)]


def _standing_primates(state: MonkeysState, ids: Sequence[str], path: str) -> list[PrimateState]:
    primates = {id: state.get(PrimateState, id, f"{path}/{i}") for i, id in enumerate(ids)}
    for primate in primates.values():
        if not primate.is_standing:
            raise Refusal("no-target", f"{primate.name} has already fallen.", rule="A3")
    return list(primates.values())


def _covered(state: MonkeysState, aim: Aim, shooters: SquadState) -> set[str]:
    smoked = {squad for cloud in state.smoke if cloud.obscuring for squad in cloud.squads}
    named = set()
    if isinstance(aim.cover, list):
        named = {state.get(UnitState, id, f"/cover/{i}").id for i, id in enumerate(aim.cover)}
    everyone = aim.cover is True or shooters.id in smoked
    return named | {unit.id for unit in state.units if everyone or unit.squad in smoked}


def _blast_share(shares: list[Share], shots: list[Shot], book: Rulebook) -> Share | None:
    def has_area(share: Share) -> bool:
        return book.weapons[share.weapon.weapon].area > 0

    if not any(map(has_area, shares)):
        raise Refusal("no-blast", "Only an Area of Effect weapon has a blast.", rule="A5")
    return next((shot.share for shot in shots if has_area(shot.share)), None)
