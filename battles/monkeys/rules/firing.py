"""Attacks and smoke: rolled, typed in or recorded by hand, each leaves the same traces (A10)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from ammo.rules import makes_smoke
from battles.engine import Command, Event, Table
from battles.monkeys.rules import events
from battles.monkeys.rules.actions import (
    WeaponCommand,
    require_turn,
    shooter,
    spend_action,
    weapon_name,
)
from battles.monkeys.rules.aim import Aim, Ids, require_ready
from battles.monkeys.rules.conditions import enter, pile_for
from battles.monkeys.rules.plan import Effects, Plan, plan_attack, weapon_effects
from battles.monkeys.rules.shot import resolve
from battles.monkeys.rules.state import Cloud, MonkeysState, SquadState, UnitState, WeaponState
from core.errors import Refusal
from core.shapes import Reference, Shape
from rulebooks.catalogue import Die, Rulebook

Rolls = Annotated[list[Die | None], Meta(max_length=1000)]


class Dice(Shape):
    """One effect and one wound die for each shot, in order. A missing or null one is rolled."""

    effect: Rolls = []
    wound: Rolls = []
    ammo: Die | None = None


class Attack(Aim, tag="attack"):
    dice: Dice = field(default_factory=Dice)

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        plan = plan_attack(state, self, table.book)
        action = _firing_action(state, plan.fight.weapons, self.target, table.book, self.confirm)
        shots, changes = self._roll(state, plan, table)
        return [
            action,
            _attacked(plan, shots),
            *_traces(state, plan, table),
            *changes,
            *_ammo_roll(plan.fight.weapons, self.dice, table),
        ]

    def _roll(
        self, state: MonkeysState, plan: Plan, table: Table
    ) -> tuple[list[events.FiredShot], list[events.ConditionChanged]]:
        fired, changes = [], dict[str, events.ConditionChanged]()
        effect_dice, wound_dice = iter(self.dice.effect), iter(self.dice.wound)
        for shot in plan.shots:
            effect, wound = table.roll(next(effect_dice, None)), table.roll(next(wound_dice, None))
            target = shot.target
            if target.id in changes and changes[target.id].status != "ok":
                continue
            outcome = resolve(shot, plan.score or 0, effect, wound, table.book)
            fired.append(
                events.FiredShot(
                    primate=target.id,
                    ammo=shot.share.weapon.ammo,
                    defense=shot.defense,
                    cover=shot.cover,
                    effect=effect,
                    wound=wound if outcome.used_wound_die else None,
                    result=outcome.result,
                    stunned=outcome.stunned,
                )
            )
            if condition := outcome.condition:
                pile = pile_for(shot.share.effects)
                changes[target.id] = enter(state, target, condition, pile, "attack")
        return fired, list(changes.values())


class RecordAttack(Aim, tag="record_attack"):
    """An attack that was rolled at the table: `outcomes` says what befell whom, by id."""

    outcomes: dict[Reference, Literal["pinned", "stunned", "wia", "kia", "wrecked"]] = {}
    ran_empty: bool = False

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        plan = plan_attack(state, self, table.book)
        changes = list(self._changes(state, plan))
        action = _firing_action(state, plan.fight.weapons, self.target, table.book, self.confirm)
        return [
            action,
            _attacked(plan, [], by_hand=True),
            *_traces(state, plan, table),
            *changes,
            *_emptied(plan.fight.weapons, self.ran_empty, table.book),
        ]

    def _changes(self, state: MonkeysState, plan: Plan) -> Iterator[Event]:
        """Someone to whom no shot was dealt takes one that did nothing, and so its ammo."""
        if self.outcomes and not plan.shots:
            raise Refusal("no-shots", "No shot of this attack can do harm.", rule="A2")
        dealt = {shot.target.id: shot.share for shot in plan.shots}
        unclaimed = [share for id, share in dealt.items() if id not in self.outcomes]
        for id, condition in self.outcomes.items():
            unit = state.get(UnitState, id, "/outcomes")
            if id not in dealt and unit.squad != self.target and id != self.target:
                message = f"{unit.name} is neither in the target nor in the blast."
                raise Refusal("not-in-target", message, rule="A1")
            if not unit.is_standing:
                raise Refusal("no-target", f"{unit.name} has already fallen.", rule="A3")
            if condition == "pinned" and unit.stunned:
                raise Refusal(
                    "stunned", f"{unit.name} is stunned, and fire doesn't pin it.", rule="A8"
                )
            share = dealt.get(id) or (unclaimed.pop(0) if unclaimed else plan.shares[0])
            yield enter(state, unit, condition, pile_for(share.effects), "hand")


class Smoke(WeaponCommand, tag="smoke"):
    """`squads` are those inside the cloud. `at` needs a map."""

    squads: Ids = []
    at: tuple[int, int] | None = None
    dice: Dice = field(default_factory=Dice)

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        weapon, book = self.chosen(state), table.book
        inside = _squads(state, self.squads)
        require_ready(state, weapon, book)
        if not makes_smoke(effects := weapon_effects(weapon, book)):
            message = f"{weapon_name(state, weapon, book)} is not loaded with smoke."
            raise Refusal("no-smoke", message)
        if self.at is not None:
            raise Refusal("no-map", "This battle has no map. Say which squads are in the cloud.")
        return [
            _firing_action(state, [weapon], None, book, self.confirm),
            _cloud(state, weapon, effects, inside, table),
            *_ammo_roll([weapon], self.dice, table),
        ]


class SetCloud(Command, tag="set_cloud", kw_only=True):
    """Says which squads are now inside a cloud, after any have moved."""

    cloud: Reference
    squads: Ids = []

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        if all(cloud.id != self.cloud for cloud in state.smoke):
            raise Refusal("no-such-cloud", "That cloud is not on the table.")
        return [events.SmokeChanged(self.cloud, _squads(state, self.squads))]


def ammo_die_matters(weapons: list[WeaponState], book: Rulebook) -> bool:
    """Not for weapons that are empty after any attack, or after none."""
    return book.rolls.ammo_holds_from > 1 and any(
        not weapon.never_runs_out and "one-shot" not in book.weapons[weapon.weapon].features
        for weapon in weapons
    )


def _firing_action(
    state: MonkeysState,
    weapons: list[WeaponState],
    target: str | None,
    book: Rulebook,
    confirmed: bool,
) -> Event:
    squad = state.squad_of(weapons[0])
    require_turn(state, squad)
    shooters = [shooter(state, weapon) for weapon in weapons]
    action = spend_action(squad, "attack", book, confirmed, target, shooters)
    action.braced = any(weapon.braced for weapon in weapons)
    return action


def _attacked(plan: Plan, shots: list[events.FiredShot], by_hand: bool = False) -> Event:
    fight = plan.fight
    weapons = [events.FiredWeapon(weapon.id, weapon.ammo) for weapon in fight.weapons]
    return events.Attacked(fight.squad.id, fight.target.id, weapons, plan.score, shots, by_hand)


def _traces(state: MonkeysState, plan: Plan, table: Table) -> Iterator[Event]:
    """What firing leaves behind whether or not it hits: tracer bonuses and smoke."""
    target = plan.fight.target
    if units := [share.weapon.unit for share in plan.shares if "tracer" in share.effects]:
        yield events.TracersFired(list(dict.fromkeys(units)), target.id, state.round + 1)
    if smoking := [share for share in plan.shares if makes_smoke(share.effects)]:
        effects = frozenset().union(*(share.effects for share in smoking))
        yield _cloud(state, smoking[0].weapon, effects, [state.squad_of(target).id], table)


def _cloud(
    state: MonkeysState, weapon: WeaponState, effects: Effects, squads: list[str], table: Table
) -> Event:
    platoon = state.platoon_of(weapon).id
    cloud = Cloud(
        id=f"c{table.seq}",
        platoon=platoon,
        until=state.next_turn(platoon),
        squads=squads,
        obscuring="obscuring-smoke" in effects,
        targeting="targeting-smoke" in effects,
    )
    return events.SmokeMade(weapon.unit, cloud)


def _squads(state: MonkeysState, ids: list[str]) -> list[str]:
    named = (state.get(SquadState, id, f"/squads/{i}").id for i, id in enumerate(ids))
    return list(dict.fromkeys(named))


def _ammo_roll(weapons: list[WeaponState], dice: Dice, table: Table) -> Iterator[Event]:
    holds = True
    if ammo_die_matters(weapons, table.book):
        roll = table.roll(dice.ammo)
        holds = roll >= table.book.rolls.ammo_holds_from
        yield events.AmmoRolled(roll, holds)
    yield from _emptied(weapons, not holds, table.book)


def _emptied(weapons: list[WeaponState], all_of_them: bool, book: Rulebook) -> Iterator[Event]:
    spent = [
        weapon.id
        for weapon in weapons
        if (all_of_them or "one-shot" in book.weapons[weapon.weapon].features)
        and not weapon.never_runs_out
    ]
    if spent:
        yield events.Emptied(spent)
