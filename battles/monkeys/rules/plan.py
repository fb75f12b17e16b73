"""An attack is planned without dice (A2-A7). The roll, the preview and the odds share the plan."""

from collections.abc import Iterable, Iterator, Sequence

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
from battles.monkeys.rules.reach import CoverSource, in_blast, line_of_fire
from battles.monkeys.rules.state import (
    TRACER_BONUS,
    MonkeysState,
    PrimateState,
    UnitState,
    VehicleState,
    WeaponState,
)
from battles.monkeys.rules.talents import coaching
from battles.monkeys.rules.volley import Effects, Group, Share, Volley, volley
from core.errors import Refusal
from roster.rules.troop import LEADERS, Primate
from rulebooks.catalogue import Rulebook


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
    volley: Volley
    score: int | None
    shots: list[Shot]

    @property
    def fired(self) -> list[Share]:
        return [share for share in self.shares if share.idle_for != "sight"]

    @property
    def tracer_units(self) -> list[str]:
        """Those that earn a tracer bonus by it."""
        return list(dict.fromkeys(s.weapon.unit for s in self.fired if "tracer" in s.effects))


def plan_attack(state: MonkeysState, aim: Aim, book: Rulebook) -> Plan:
    fight = take_aim(state, aim, book)
    victims = dealing_order(state, fight.target, aim.primates)
    shares = _shares(state, aim, fight, victims, book)
    fire = volley([share for share in shares if share.idle_for is None], book)
    covered = _covered(state, aim)

    def shot(victim: Victim, group: Group, from_blast: bool = False) -> Shot:
        lines = (
            s.lines.get(victim.id) or line_of_fire(state, s.weapon, victim, book) for s in group
        )
        cover = next((line.cover for line in lines if line.cover and not aim.no_cover), None)
        cover = cover or ("terrain" if aim.cover is True or victim.id in covered else None)
        planned = shot_at(victim, group[0], cover, book)
        if planned.cover and any(cloud.obscuring for cloud in state.clouds_over(victim)):
            planned.defense += book.options.smoke_defense
        planned.defense = planned.defense if aim.defense is None else aim.defense
        planned.from_blast = from_blast
        return planned

    direct = list(deal(fire.dealt, victims))
    shots = [shot(victim, group) for victim, group in direct]
    shots += [
        shot(victim, group, True) for victim, group in _blast(state, aim, shares, direct, book)
    ]
    is_overruled = fire.score is not None and aim.attack_score is not None
    return Plan(fight, shares, fire, aim.attack_score if is_overruled else fire.score, shots)


def shot_at(victim: Victim, share: Share, cover: CoverSource | None, book: Rulebook) -> Shot:
    """A7. A vehicle has no Size to add, and no use for cover."""
    armor = armor_against(victim, share.effects, book)
    if isinstance(victim, VehicleState):
        return Shot(victim, share, armor, armor, None)
    worn, rules = sum(_worn(victim, share.effects, book)), book.options
    defense = victim.size + (worn // 2 if rules.half_armor else worn)
    return Shot(victim, share, armor, defense + rules.cover_defense * bool(cover), cover)


def least_armor(victims: Iterable[Victim], effects: Effects, book: Rulebook) -> int:
    return min((armor_against(victim, effects, book) for victim in victims), default=0)


def armor_against(victim: Victim, effects: Effects, book: Rulebook) -> int:
    """The armor that counts: gas passes any, and burning any that is worn, unless it resists."""
    if isinstance(victim, VehicleState):
        hull = book.vehicles[victim.vehicle]
        return 0 if "gas" in effects and "gas" not in hull.resists else hull.armor
    worn = _worn(victim, effects, book)
    return max(worn, default=0) if book.options.best_armor_only else sum(worn)


def _worn(primate: PrimateState, effects: Effects, book: Rulebook) -> list[int]:
    passing = effects & {"burning", "gas"}
    pieces = (book.armor[key] for key in primate.armor)
    return [piece.armor for piece in pieces if passing.issubset(piece.resists)]


def accuracy_with(unit: UnitState, weapon: WeaponState, book: Rulebook) -> int:
    """The shooter's own part of it (A6)."""
    over = book.weapons[weapon.weapon].size - unit.size if isinstance(unit, PrimateState) else 0
    return unit.accuracy - book.options.oversize_penalty * max(0, over)


def weapon_effects(weapon: WeaponState, book: Rulebook) -> Effects:
    return ammo_rules.effects(book.weapons[weapon.weapon], book.ammo.get(weapon.ammo or ""))


def _shares(
    state: MonkeysState, aim: Aim, fight: Firefight, victims: list[Victim], book: Rulebook
) -> list[Share]:
    # Without a map, a whole squad has one view.
    views = [w.id if state.map else state.holder(w).squad for w in fight.weapons]
    lines = {
        view: {v.id: line_of_fire(state, weapon, v, book) for v in victims}
        for view, weapon in dict(zip(views, fight.weapons, strict=True)).items()
    }
    every_line = [line for to_victims in lines.values() for line in to_victims.values()]
    is_blind = not aim.in_reach and not any(line.in_sight for line in every_line)
    if is_blind:
        message = f"Blocking terrain hides all of {fight.target.name}."
        fight.overruled.append(aim.overruling("out-of-sight", message, "sight"))
    for line in every_line:
        line.in_sight |= is_blind or aim.in_reach
        line.in_range |= aim.in_reach
    bonus, shares = coaching(state, fight.squad, aim.near, book), []
    armors: dict[tuple[str, Effects], int] = {}
    for weapon, view in zip(fight.weapons, views, strict=True):
        unit, to_victims = state.holder(weapon), lines[view]
        tracer = fight.target.id in state.marked_by(unit)
        share = Share.of(
            weapon, accuracy_with(unit, weapon, book) + bonus + TRACER_BONUS * tracer, book
        )
        if (view, share.effects) not in armors:
            reached = (victim for victim in victims if to_victims[victim.id].is_clear)
            armors[view, share.effects] = least_armor(reached, share.effects, book)
        share.least_armor = armors[view, share.effects]
        share.tracer, share.lines = tracer, to_victims
        shares.append(share)
    return shares


def deal(dealt: list[Group], victims: list[Victim]) -> Iterator[tuple[Victim, Group]]:
    """Each shot goes to the next primate that its group can reach. A vehicle takes them all.

    Shares with no lines of fire reach everyone.
    """
    waiting = list(victims)
    for group in dealt:
        for victim in waiting:
            if not group[0].lines or any(share.lines[victim.id].is_clear for share in group):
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


def dealing_order(state: MonkeysState, target: Target, chosen: Sequence[str] = ()) -> list[Victim]:
    first = _exposed_primates(state, chosen, "/primates")
    for primate in first:
        if primate.squad != target.id:
            raise Refusal("not-in-target", f"{primate.name} is not in {target.name}.", rule="A4")
    rest = (victim for victim in victims_in(state, target) if victim.id not in chosen)
    return [*first, *sorted(rest, key=is_dealt_last)]


def is_dealt_last(victim: Victim | Primate) -> bool:
    return not isinstance(victim, VehicleState) and victim.role in LEADERS


def _exposed_primates(state: MonkeysState, ids: Sequence[str], path: str) -> list[PrimateState]:
    primates = {id: state.get(PrimateState, id, f"{path}/{i}") for i, id in enumerate(ids)}
    for primate in primates.values():
        require_exposed(state, primate)
    return list(primates.values())


def _covered(state: MonkeysState, aim: Aim) -> set[str]:
    named = aim.cover if isinstance(aim.cover, list) else []
    return {state.get(UnitState, id, f"/cover/{i}").id for i, id in enumerate(named)}
