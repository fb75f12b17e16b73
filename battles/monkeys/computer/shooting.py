"""Which attack to make from where a squad stands, by the exact odds, and what to reload with."""

from itertools import islice
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from ammo.rules import makes_smoke
from battles.grid import distance
from battles.monkeys.computer.firepower import (
    FOLLOWED_UP,
    Firepower,
    Group,
    loss,
    within,
    worth_of,
)
from battles.monkeys.computer.goals import bounties
from battles.monkeys.rules.actions import last_action, shooter
from battles.monkeys.rules.choices import Fire
from battles.monkeys.rules.conditions import Condition
from battles.monkeys.rules.firing import Attack
from battles.monkeys.rules.odds import CASUALTIES, ways
from battles.monkeys.rules.plan import (
    Plan,
    accuracy_with,
    is_dealt_last,
    plan_attack,
    weapon_effects,
)
from battles.monkeys.rules.reloading import Reload
from battles.monkeys.rules.state import MonkeysState, SquadState, Tracer, UnitState, WeaponState
from battles.monkeys.rules.terrain import reach_of
from battles.options import Decision
from core.errors import Refusal

STUNS: list[Condition] = ["stunned"]
MAX_TARGETS = 3
"""The likeliest by estimate, whose odds are then worked out."""
WORTH_A_SHOT = 0.3
SAVED_FOR_ARMOR = 0.4
"""A one-shot weapon is kept unless it does this share of what it could do to another target."""
SPARE_SMOKE, SPARE_TRACERS, OVER_STANDARD = 2.0, 0.3, 0.01


class Shot(Struct):
    decision: Decision
    worth: float
    shooters: set[str]


class Gunner:
    """For one squad, as the table stands."""

    def __init__(
        self,
        state: MonkeysState,
        squad: SquadState,
        own: list[Group],
        enemies: list[Group],
        firepower: Firepower,
    ) -> None:
        self._state, self._squad, self._own, self._enemies = state, squad, own, enemies
        self._firepower, self._book = firepower, firepower.book
        self._bounties = bounties(state, state.side_of(squad))

    def follow_up(self, choices: list[Fire]) -> list[Shot]:
        """Attacks that share the squad's last action, and so are free."""
        last = last_action(self._squad, "attack")
        enemy = next((e for e in self._enemies if last and e.target.id == last.target), None)
        return self._action(choices, enemy, set(last.shooters)) if last and enemy else []

    def best_action(self, choices: list[Fire]) -> list[Shot]:
        """The attacks of one action, on the target that they would cost the most."""

        def promise(enemy: Group) -> float:
            each = ((self._firepower.bands(g, enemy), distance(g.at, enemy.at)) for g in self._own)
            estimate = sum(within(bands, away - 4, False) / (8 + away) for bands, away in each)
            return estimate * (1 + any(victim.id in self._bounties for victim in enemy.victims))

        promises = {enemy.target.id: promise(enemy) for enemy in self._enemies}
        likely = sorted(self._enemies, key=lambda enemy: -promises[enemy.target.id])
        actions = (self._action(choices, e, set()) for e in likely if promises[e.target.id])
        tried = islice(filter(None, actions), MAX_TARGETS)
        return max(tried, key=lambda shots: sum(shot.worth for shot in shots), default=[])

    def reloads(self, offered: list[Reload]) -> list[tuple[Reload, float]]:
        """For each empty weapon, the ammo that suits this enemy best, and its worth."""
        best: dict[str, tuple[Reload, float]] = {}
        for reload in offered:
            weapon = reload.chosen(self._state)
            ammo = reload.spare or self._book.weapons[weapon.weapon].standard
            worth = self.worth_loaded(replace(weapon, ammo=ammo)) + OVER_STANDARD * bool(
                reload.spare
            )
            if weapon.id not in best or worth > best[weapon.id][1]:
                best[weapon.id] = reload, worth
        return list(best.values())

    def worth_loaded(self, weapon: WeaponState) -> float:
        """Of one attack, at the better of the enemies that are nearest."""
        holder, effects = self._state.holder(weapon), weapon_effects(weapon, self._book)
        here, accuracy = (
            self._state.position(holder) or (0, 0),
            accuracy_with(holder, weapon, self._book),
        )
        near = sorted(self._enemies, key=lambda enemy: distance(here, enemy.at))[:MAX_TARGETS]
        each = (self._firepower.of_weapon(weapon, accuracy, enemy) for enemy in near)
        worth = max((sum(pair) / 2 for pair in each), default=0)
        return worth + SPARE_SMOKE * makes_smoke(effects) + SPARE_TRACERS * ("tracer" in effects)

    def _action(self, choices: list[Fire], enemy: Group, fired: set[str]) -> list[Shot]:
        """Special Weapons go first, so that their holders stay out of the volley."""
        shots = []
        for fire in sorted(choices, key=lambda fire: fire.is_volley):
            weapons = [w for w in fire.weapons if self._may_add(w, enemy, fired)]
            if weapons and (shot := self._shot(weapons, enemy)):
                shots.append(shot)
                fired = fired | shot.shooters
        return shots

    def _may_add(self, weapon: WeaponState, enemy: Group, fired: set[str]) -> bool:
        """One that could do nothing would only risk its ammo."""
        state, book = self._state, self._book
        holder, kind = state.holder(weapon), book.weapons[weapon.weapon]
        here, reach = state.position(holder) or enemy.at, reach_of(kind.range, book)
        if shooter(state, weapon) in fired:
            return False
        if reach is not None and all(distance(here, v.at or here) > reach for v in enemy.victims):
            return False
        accuracy = accuracy_with(holder, weapon, book)
        is_marked = any(enemy.target.id in group.marks for group in self._own)
        edge = is_marked or "tracer" in weapon_effects(weapon, book)
        worth = self._firepower.of_weapon(weapon, accuracy, enemy, edge)[0]
        if "one-shot" in kind.features and not weapon.spares and not enemy.is_vehicle:
            hulls = (other for other in self._enemies if other.is_vehicle)
            elsewhere = (self._firepower.of_weapon(weapon, accuracy, h)[0] for h in hulls)
            return worth > SAVED_FOR_ARMOR * max(elsewhere, default=0) * sqrt(len(enemy.victims))
        return worth > 0

    def _shot(self, weapons: list[WeaponState], enemy: Group) -> Shot | None:
        state, attack = self._state, Attack(weapons=[w.id for w in weapons], target=enemy.target.id)
        try:
            plan = plan_attack(state, attack, self._book)
            holders = [victim.id for victim in enemy.victims if victim.id in self._bounties]
            if first := [*holders, *_most_exposed(plan, enemy)]:
                attack.primates = list(dict.fromkeys(first))
                plan = plan_attack(state, attack, self._book)
        except Refusal:
            return None
        fates, side = self._firepower.odds.of_targets(plan), state.side_of(self._squad)
        victims = {shot.target.id: shot.target for shot in plan.shots}.values()
        worth = sum(
            loss(fate) * worth_of(victim) * (-1 if state.side_of(victim) == side else 1)
            + self._bounties.get(victim.id, 0) * ways(fate, [*CASUALTIES, *STUNS]) / fate.total()
            for victim, fate in zip(victims, fates, strict=True)
            if not (victim.stunned and fate["stunned"] and not ways(fate))
        )
        marking = self._worth_of_marking(plan, enemy)
        if (worth := worth + marking) < WORTH_A_SHOT:
            return None
        felled, stunned = (
            sum(ways(f, kind) / f.total() for f in fates) for kind in (CASUALTIES, STUNS)
        )
        reason = f"{enemy.target.name} is the best target: about {felled:.1f} should fall"
        reason += f" and {stunned:.1f} be stunned" * (stunned >= 0.05)
        reason += ", with the tracers' +1" * any(share.tracer for share in plan.fired)
        reason += ". It is at a point" * bool(holders)
        reason += ". Its tracers earn +1 for the next round" * bool(marking)
        return Shot(Decision(attack, f"{reason}."), worth, {shooter(state, w) for w in weapons})

    def _worth_of_marking(self, plan: Plan, enemy: Group) -> float:
        """What the tracer bonus that it earns would add to the next round's attacks."""
        state, earned = self._state, Tracer(enemy.target.id, self._state.round + 1)
        if not plan.tracer_units or 0 < state.scoring.round_limit < earned.round:
            return 0
        marker, gain = state.get(UnitState, plan.tracer_units[0]), 0.0
        for group in self._own:
            if marker in group.victims and not any(earned in u.tracers for u in group.victims):
                away, cover = distance(group.at, enemy.at), any(s.cover for s in plan.shots)
                plain, traced = (self._firepower.bands(group, enemy, edge) for edge in (0, 1))
                gain += within(traced, away, cover) - within(plain, away, cover)
        return FOLLOWED_UP * self._book.battle.actions * gain


def _most_exposed(plan: Plan, enemy: Group) -> list[str]:
    """Those in the open, if shots would go into cover instead. It doesn't single out leaders."""
    if enemy.is_vehicle or not any(shot.cover for shot in plan.shots):
        return []
    lines = [[share.lines[victim.id] for share in plan.shares] for victim in enemy.victims]
    return [
        victim.id
        for victim, each in zip(enemy.victims, lines, strict=True)
        if not is_dealt_last(victim)
        and any(line.is_clear for line in each)
        and not any(line.cover for line in each)
    ]
