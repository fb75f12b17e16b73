"""An attack is planned without dice (A2-A7). The roll, the preview and the odds share the plan."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from msgspec import Struct

from ammo import rules as ammo_rules
from battles.monkeys.rules.aim import (
    Aim,
    Firefight,
    Target,
    Victim,
    require_exposed,
    take_aim,
    victims_in,
)
from battles.monkeys.rules.reach import CoverSource, LineOfFire, in_blast, line_of_fire
from battles.monkeys.rules.state import (
    MonkeysState,
    PrimateState,
    Tracer,
    UnitState,
    VehicleState,
    WeaponState,
)
from battles.monkeys.rules.talents import talents_reaching
from core.errors import Refusal
from roster.rules.troop import LEADERS
from rulebooks.catalogue import Effect, Rulebook

Effects = frozenset[Effect]


class Share(Struct):
    """One weapon's part in an attack. `lines` has its line of fire to each victim, by id."""

    weapon: WeaponState
    damage: int
    accuracy: int
    tracer: bool
    rof: Fraction
    effects: Effects
    least_armor: int
    lines: dict[str, LineOfFire]

    @property
    def idle_for(self) -> Literal["sight", "range", "non-lethal", "armor"] | None:
        """Why it adds no Rate of Fire. With no sight it doesn't even fire."""
        if not any(line.is_clear for line in self.lines.values()):
            return "range" if any(line.in_sight for line in self.lines.values()) else "sight"
        if "non-lethal" in self.effects:
            return "non-lethal"
        return "armor" if self.damage < self.least_armor else None

    @property
    def adds_fire(self) -> bool:
        return self.idle_for is None


Group = list[Share]


class Shot(Struct):
    target: Victim
    share: Share
    armor: int
    defense: int
    cover_from: CoverSource | None
    from_blast: bool = False

    @property
    def cover(self) -> bool:
        return self.cover_from is not None

    @property
    def is_blocked(self) -> bool:
        return self.armor > self.share.damage


class Plan(Struct):
    fight: Firefight
    shares: list[Share]
    rof: Fraction
    mean: Fraction | None
    """Of Accuracy + Damage, weighted by Rate of Fire."""
    score: int | None
    shots: list[Shot]

    @property
    def fired(self) -> list[Share]:
        return [share for share in self.shares if share.idle_for != "sight"]


def plan_attack(state: MonkeysState, aim: Aim, book: Rulebook) -> Plan:
    fight = take_aim(state, aim, book)
    victims = _dealing_order(state, fight.target, aim.primates)
    shares = _shares(state, aim, fight, victims, book)
    firing = [share for share in shares if share.adds_fire]
    rof = sum((share.rof for share in firing), Fraction())
    total = sum((share.rof * (share.accuracy + share.damage) for share in firing), Fraction())
    mean = total / rof if rof else None
    covered = _covered(state, aim)

    def shot(victim: Victim, group: Group, from_blast: bool = False) -> Shot:
        armor = armor_against(victim, group[0].effects, book)
        defense, cover = armor, None
        if isinstance(victim, PrimateState):
            defense += victim.size
            lines = (
                s.lines.get(victim.id) or line_of_fire(state, s.weapon, victim, book) for s in group
            )
            cover = next((line.cover for line in lines if line.cover and not aim.no_cover), None)
            cover = cover or ("terrain" if aim.cover is True or victim.id in covered else None)
        defense = defense if aim.defense is None else aim.defense
        return Shot(victim, group[0], armor, defense, cover, from_blast)

    direct = list(_assign(_deal(firing, book), victims))
    shots = [shot(victim, group) for victim, group in direct]
    shots += [
        shot(victim, group, True) for victim, group in _blast(state, aim, shares, direct, book)
    ]
    score = None if mean is None else ceil(mean) if aim.attack_score is None else aim.attack_score
    return Plan(fight, shares, rof, mean, score, shots)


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


def _shares(
    state: MonkeysState, aim: Aim, fight: Firefight, victims: list[Victim], book: Rulebook
) -> list[Share]:
    lines = [{v.id: line_of_fire(state, w, v, book) for v in victims} for w in fight.weapons]
    every_line = [line for to_victims in lines for line in to_victims.values()]
    is_blind = not aim.in_reach and not any(line.in_sight for line in every_line)
    if is_blind:
        message = f"Blocking terrain hides all of {fight.target.name}."
        fight.overruled.append(aim.overruling("out-of-sight", message, "sight"))
    for line in every_line:
        line.in_sight |= is_blind or aim.in_reach
        line.in_range |= aim.in_reach
    # A talent with no range is already in each one's Accuracy.
    coaching = sum(
        t.accuracy for t in talents_reaching(state, fight.squad, aim.near, book) if t.range
    )
    shares = []
    for weapon, to_victims in zip(fight.weapons, lines, strict=True):
        kind, unit = book.weapons[weapon.weapon], state.holder(weapon)
        effects = weapon_effects(weapon, book)
        tracer = Tracer(fight.target.id, state.round) in unit.tracers
        reached = (victim for victim in victims if to_victims[victim.id].is_clear)
        shares.append(
            Share(
                weapon=weapon,
                damage=ammo_rules.damage(kind, book.ammo.get(weapon.ammo or "")),
                accuracy=unit.accuracy + kind.accuracy + coaching + tracer,
                tracer=tracer,
                rof=Fraction(kind.rof).limit_denominator(1000),
                effects=effects,
                least_armor=min((armor_against(v, effects, book) for v in reached), default=0),
                lines=to_victims,
            )
        )
    return shares


def _deal(firing: list[Share], book: Rulebook) -> list[Group]:
    """The group that each shot comes from, in the order that they are dealt (A3, A4)."""
    by_kind: dict[tuple[str, str], Group] = {}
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
    return [group for group, count in zip(groups, counts, strict=True) for _ in range(count)]


def _assign(dealt: list[Group], victims: list[Victim]) -> Iterator[tuple[Victim, Group]]:
    """Each shot goes to the next primate that its group can reach. A vehicle takes them all."""
    waiting = list(victims)
    for group in dealt:
        for victim in waiting:
            if any(share.lines[victim.id].is_clear for share in group):
                if isinstance(victim, PrimateState):
                    waiting.remove(victim)
                yield victim, group
                break


def _blast(
    state: MonkeysState,
    aim: Aim,
    shares: list[Share],
    direct: list[tuple[Victim, Group]],
    book: Rulebook,
) -> Iterator[tuple[Victim, Group]]:
    def area(share: Share) -> int:
        return book.weapons[share.weapon.weapon].area

    named = _exposed_primates(state, aim.blast or [], "/blast")
    if named and not any(map(area, shares)):
        raise Refusal("no-blast", "Only an Area of Effect weapon has a blast.", rule="A5")
    hit = {victim.id for victim, _ in direct}
    for target, group in direct:
        if squares := area(group[0]):
            for victim in in_blast(state, target, squares) if aim.blast is None else named:
                if victim.id not in hit:
                    hit.add(victim.id)
                    yield victim, group


def _dealing_order(state: MonkeysState, target: Target, chosen: Sequence[str]) -> list[Victim]:
    first = _exposed_primates(state, chosen, "/primates")
    for primate in first:
        if primate.squad != target.id:
            raise Refusal("not-in-target", f"{primate.name} is not in {target.name}.", rule="A4")
    rest = (victim for victim in victims_in(state, target) if victim.id not in chosen)
    return [*first, *sorted(rest, key=lambda v: isinstance(v, PrimateState) and v.role in LEADERS)]


def _exposed_primates(state: MonkeysState, ids: Sequence[str], path: str) -> list[PrimateState]:
    primates = {id: state.get(PrimateState, id, f"{path}/{i}") for i, id in enumerate(ids)}
    for primate in primates.values():
        require_exposed(state, primate)
    return list(primates.values())


def _covered(state: MonkeysState, aim: Aim) -> set[str]:
    named = aim.cover if isinstance(aim.cover, list) else []
    return {state.get(UnitState, id, f"/cover/{i}").id for i, id in enumerate(named)}
