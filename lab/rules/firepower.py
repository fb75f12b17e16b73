"""A squad's fire at two fixed targets, by which any squads compare. These are real attacks."""

from collections import Counter

from msgspec.structs import replace

from battles.monkeys.preview import preview_of
from battles.monkeys.rules.actions import shooter
from battles.monkeys.rules.aim import Aim, is_special
from battles.monkeys.rules.odds import Odds, mean, ways
from battles.monkeys.rules.plan import Plan, plan_attack
from battles.monkeys.rules.shot import case_of
from battles.monkeys.rules.state import (
    MonkeysState,
    PlatoonState,
    PrimateState,
    SquadState,
    WeaponState,
)
from roster.rules.profiles import (
    TARGET_ARMOR,
    TARGET_COUNT,
    TARGET_SIZE,
    Firepower,
    Firing,
    Hit,
    Salvo,
    Weight,
)
from rulebooks.catalogue import ArmorType, Rulebook

Likeness = tuple[str, str | None, int, int]


class Yardstick:
    """The targets, and a rulebook that has their armor."""

    def __init__(self, book: Rulebook) -> None:
        suits = {
            _suit(weight): ArmorType(name=weight, cost=0, source="house", armor=armor, slots=0)
            for weight, armor in TARGET_ARMOR.items()
        }
        self.book = replace(book, armor=book.armor | suits)
        self.odds = Odds(self.book)
        self.targets = PlatoonState("b1", "b", "Targets", list(map(_target, TARGET_ARMOR)))

    def firepower(self, platoon: PlatoonState) -> dict[Weight, Firepower]:
        """Of the platoon's first squad."""
        state = MonkeysState(platoons=[platoon, self.targets])
        return {weight: _Trial(self, state, weight).firepower() for weight in TARGET_ARMOR}


class _Trial:
    def __init__(self, yardstick: Yardstick, state: MonkeysState, weight: Weight) -> None:
        self._book, self._odds = yardstick.book, yardstick.odds
        self._state, self._weight = state, weight
        self._alone: dict[Likeness, Plan] = {}

    def firepower(self) -> Firepower:
        chosen = self._one_each()
        special: dict[Likeness, list[WeaponState]] = {}
        for weapon in (weapon for weapon in chosen if is_special(weapon, self._book)):
            special.setdefault(self._likeness(weapon), []).append(weapon)
        volley = [weapon for weapon in chosen if not is_special(weapon, self._book)]
        attacks = [self._salvo(self._plan(volley), 1)] if volley else []
        attacks += (self._salvo(self._by_itself(same[0]), len(same)) for same in special.values())
        casualties = sum(attack.times * attack.casualties for attack in attacks)
        return Firepower(TARGET_ARMOR[self._weight], casualties, attacks)

    def _one_each(self) -> list[WeaponState]:
        """Every mount, and the weapon of each primate's that does the most here."""
        held: dict[str, list[WeaponState]] = {}
        for weapon in (w for unit in self._state.squads[0].units for w in unit.weapons):
            held.setdefault(shooter(self._state, weapon), []).append(weapon)
        return [max(own, key=self._worth) if own[1:] else own[0] for own in held.values()]

    def _worth(self, weapon: WeaponState) -> float:
        """In a volley its Rate of Fire is added to the others', and so is not rounded up."""
        plan = self._by_itself(weapon)
        if is_special(weapon, self._book) or not plan.shots:
            return float(mean(self._odds.of_targets(plan)))
        fates = self._odds.of_shot(case_of(plan.shots[0], plan.score or 0))
        return plan.volley.rof * ways(fates) / fates.total()

    def _likeness(self, weapon: WeaponState) -> Likeness:
        holder = self._state.holder(weapon)
        size = holder.size if isinstance(holder, PrimateState) else 0
        return weapon.weapon, weapon.ammo, holder.accuracy, size

    def _by_itself(self, weapon: WeaponState) -> Plan:
        if (likeness := self._likeness(weapon)) not in self._alone:
            self._alone[likeness] = self._plan([weapon])
        return self._alone[likeness]

    def _plan(self, weapons: list[WeaponState]) -> Plan:
        aim = Aim(weapons=[weapon.id for weapon in weapons], target=self._weight)
        return plan_attack(self._state, aim, self._book)

    def _salvo(self, plan: Plan, times: int) -> Salvo:
        seen = preview_of(plan, self._odds, self._book)
        weapons = Counter(
            Firing(held.weapon, w.ammo, w.accuracy, w.damage, w.rof, w.why_not)
            for held, w in zip(plan.fight.weapons, seen.weapons, strict=True)
        )
        shots = Counter(Hit(shot.ammo, shot.defense, shot.casualty_rolls) for shot in seen.shots)
        return Salvo(
            times=times,
            weapons=[(count, firing) for firing, count in weapons.items()],
            rof=seen.rof,
            mean=seen.mean,
            attack_score=seen.attack_score,
            shots=[(count, hit) for hit, count in shots.items()],
            lost_shots=seen.lost_shots,
            casualties=seen.mean_casualties,
        )


def _suit(weight: Weight) -> str:
    """No rulebook can have such a key."""
    return f"({weight})"


def _target(weight: Weight) -> SquadState:
    primates = [
        PrimateState(
            id=f"{weight}{number}",
            squad=weight,
            name="Target",
            accuracy=0,
            speed=0,
            morale=0,
            traits=[],
            cost=0,
            weapons=[],
            species="",
            role="trooper",
            size=TARGET_SIZE,
            armor=[_suit(weight)],
            talents=[],
            origin="",
        )
        for number in range(TARGET_COUNT)
    ]
    return SquadState(weight, "b1", weight, "standard", primates, [])
