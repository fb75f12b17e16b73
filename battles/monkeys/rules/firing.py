"""Attacks and smoke: rolled, typed in or recorded by hand, each leaves the same traces (A10)."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec import field

from ammo.rules import makes_smoke
from battles.engine import Command, Event, Table, Warned
from battles.grid import Square
from battles.monkeys.rules.actions import (
    Ids,
    Rolls,
    WeaponCommand,
    last_action,
    shooter,
    spend,
    weapon_name,
)
from battles.monkeys.rules.aim import Aim, require_exposed, require_ready
from battles.monkeys.rules.attribution import Hit, attribute, fired_as, name_of
from battles.monkeys.rules.conditions import Condition, enter, pile_for, with_consequences
from battles.monkeys.rules.events.fighting import (
    AmmoRolled,
    Attacked,
    Emptied,
    FiredShot,
    FiredWeapon,
    SmokeMade,
    TracersFired,
)
from battles.monkeys.rules.events.flow import Acted
from battles.monkeys.rules.events.harm import ConditionChanged
from battles.monkeys.rules.plan import Plan, Shot, plan_attack, weapon_effects
from battles.monkeys.rules.shot import Case, Outcome, after_both, case_of, is_out, resolve
from battles.monkeys.rules.smoke import new_cloud, whereabouts
from battles.monkeys.rules.state import TRACER_BONUS, MonkeysState, UnitState, WeaponState
from battles.monkeys.rules.terrain import in_range
from battles.monkeys.rules.volley import Share
from core.errors import Refusal
from core.shapes import Reference, Shape
from rulebooks.catalogue import Die, Rulebook


class Dice(Shape):
    """One effect and one wound die for each shot, in order. A missing or null one is rolled.

    With `rolled_for`, typed dice are refused if the shots no longer go to those ids.
    """

    effect: Rolls = []
    wound: Rolls = []
    ammo: Die | None = None
    rolled_for: Ids | None = None


class Attack(Aim, tag="attack"):
    dice: Dice = field(default_factory=Dice)

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        plan, dice = plan_attack(state, self, table.book), self.dice
        targets = [shot.target.id for shot in plan.shots]
        if any([*dice.effect, *dice.wound]) and dice.rolled_for not in (None, targets):
            raise Refusal("stale", "The shots have changed since you typed those dice. Look again.")
        fired = [share.weapon for share in plan.fired]
        action = _firing_action(state, fired, self.target, self, table.book)
        shots, changes = self._roll(state, plan, table)
        return [
            _attacked(plan, shots),
            *action,
            *plan.fight.overruled,
            *_traces(state, plan, table),
            *with_consequences(state, changes),
            *_ammo_roll(fired, dice, table),
        ]

    def _roll(
        self, state: MonkeysState, plan: Plan, table: Table
    ) -> tuple[list[FiredShot], list[ConditionChanged]]:
        fired, changes, fates = [], dict[str, ConditionChanged](), dict[str, Condition | None]()
        effect_dice, wound_dice = iter(self.dice.effect), iter(self.dice.wound)
        for shot in plan.shots:
            effect, wound = table.roll(next(effect_dice, None)), table.roll(next(wound_dice, None))
            target = shot.target
            if is_out(fates.get(target.id)):
                continue
            case = case_of(shot, plan.score or 0)
            outcome = resolve(case, effect, wound, table.book)
            fired.append(_fired(shot, case, effect, wound, outcome))
            fates[target.id] = condition = after_both(fates.get(target.id), outcome.condition)
            if condition and outcome.condition:
                changes[target.id] = _hit(state, target, condition, shot.share, "attack")
        return fired, list(changes.values())


class RecordAttack(Aim, tag="record_attack"):
    """An attack that was rolled at the table: `outcomes` says what befell whom, by id.

    `ammo` says what hit whom, by id, where that is not plain. Once it is given, even empty, nothing
    is guessed, and outcomes that the shots can't explain need `overrule`. Without it, both only
    get a warning.
    """

    outcomes: dict[Reference, Literal["pinned", "stunned", "wia", "kia", "wrecked"]] = {}
    ran_empty: bool = False
    ammo: dict[Reference, Reference] | None = None

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        plan = plan_attack(state, self, table.book)
        fired = [share.weapon for share in plan.fired]
        named = {id: key for id, key in (self.ammo or {}).items() if id in self.outcomes}
        hits = list(attribute(plan, list(self._befallen(state, plan)), named, table.book))
        changes = [_hit(state, hit.unit, hit.condition, hit.share, "hand") for hit in hits]
        return [
            _attacked(plan, [], by_hand=True),
            *_firing_action(state, fired, self.target, self, table.book),
            *with_consequences(state, changes),
            *plan.fight.overruled,
            *self._remarks(hits, table.book),
            *_traces(state, plan, table),
            *_emptied(fired, not self.ran_empty, table.book),
        ]

    def _befallen(self, state: MonkeysState, plan: Plan) -> Iterator[tuple[UnitState, Condition]]:
        overruled = plan.fight.overruled
        if self.outcomes and not plan.shots:
            overruled.append(
                self.overruling("no-shots", "No shot of this attack can do harm.", "A2")
            )
        dealt = {shot.target.id for shot in plan.shots}
        for id, condition in self.outcomes.items():
            unit = state.get(UnitState, id, "/outcomes")
            if id not in dealt and unit.squad != self.target and id != self.target:
                message = f"{unit.name} is neither in the target nor in the blast."
                raise Refusal("not-in-target", message, rule="A1")
            require_exposed(state, unit)
            if condition == "pinned" and unit.stunned:
                message = f"{unit.name} is stunned, and fire doesn't pin it."
                overruled.append(self.overruling("stunned", message, "A8"))
            yield unit, condition

    def _remarks(self, hits: list[Hit], book: Rulebook) -> Iterator[Event]:
        for hit in (hit for hit in hits if hit.guess):
            if self.ammo is not None:
                path = f"/ammo/{hit.unit.id}"
                raise Refusal("which-ammo", f"{hit.guess} Say which.", path=path)
            yield Warned(
                f"{hit.guess} It is counted as {name_of(fired_as(hit.share), book)}.", "A4"
            )
        if doubts := " ".join(dict.fromkeys(hit.doubt for hit in hits if hit.doubt)):
            is_lenient = self.ammo is None and not self.overrule
            yield (
                Warned(doubts, "A4")
                if is_lenient
                else self.overruling("no-such-shot", doubts, "A4")
            )


class Smoke(WeaponCommand, tag="smoke"):
    """`squads` are those inside the cloud. On a map, `at` is the grid corner at its center."""

    squads: Ids = []
    at: Square | None = None
    dice: Dice = field(default_factory=Dice)

    lapses: ClassVar[bool] = True

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        weapon, book = self.chosen(state), table.book
        remarks: list[Event] = [*require_ready(state, weapon, self, book)]
        name = weapon_name(state, weapon, book)
        if not makes_smoke(effects := weapon_effects(weapon, book)):
            raise Refusal("no-smoke", f"{name} is not loaded with smoke.")
        where = whereabouts(state, self.squads, self.at)
        cloud = new_cloud(state, state.platoon_of(weapon).id, effects, where, table)
        origin, band = state.position(state.holder(weapon)), book.weapons[weapon.weapon].range
        if origin and cloud.at and not in_range(band, origin, cloud.at, book):
            remarks.append(Warned(f"That is beyond the range of {name}.", "sight"))
        return [
            SmokeMade(weapon.unit, cloud, weapon.ammo),
            *_firing_action(state, [weapon], None, self, book),
            *remarks,
            *_ammo_roll([weapon], self.dice, table),
        ]


def ammo_die_matters(weapons: list[WeaponState], book: Rulebook) -> bool:
    """Not for weapons that are empty after any attack, or after none."""
    return not ammo_holds(1, book) and any(
        runs_empty(weapon, False, book) != runs_empty(weapon, True, book) for weapon in weapons
    )


def shares_action(state: MonkeysState, weapons: list[WeaponState], target: str | None) -> bool:
    """Attacks in a row on one target share an action, while no one fires twice."""
    last = last_action(state.squad_of(weapons[0]), "attack")
    if not (last and target and last.target == target):
        return False
    return all(shooter(state, weapon) not in last.shooters for weapon in weapons)


def _firing_action(
    state: MonkeysState,
    weapons: list[WeaponState],
    target: str | None,
    order: Command,
    book: Rulebook,
) -> list[Event]:
    squad, shooters = state.squad_of(weapons[0]), [shooter(state, weapon) for weapon in weapons]
    shared = shares_action(state, weapons, target)
    braced = any(weapon.braced for weapon in weapons)
    return spend(state, Acted(squad.id, "attack", shared, target, shooters, braced), order, book)


def _fired(shot: Shot, case: Case, effect: int, wound: int, outcome: Outcome) -> FiredShot:
    total = outcome.wound_total
    return FiredShot(
        primate=shot.target.id,
        ammo=shot.share.weapon.ammo,
        defense=shot.defense,
        cover=shot.cover,
        effect=effect,
        wound=wound if outcome.used_wound_die else None,
        result=outcome.result,
        stunned=outcome.stunned,
        wound_total=total,
        # Whatever else `resolve` counted, so that the log's sum adds up under any rule.
        wound_modifier=0 if total is None else total - wound - case.margin,
    )


def _attacked(plan: Plan, shots: list[FiredShot], by_hand: bool = False) -> Event:
    fight, dealt = plan.fight, [shot.share.weapon.ammo for shot in plan.shots]
    weapons = [FiredWeapon(s.weapon.id, s.weapon.ammo, s.tracer) for s in plan.fired]
    return Attacked(fight.squad.id, fight.target.id, weapons, plan.score, shots, dealt, by_hand)


def _hit(
    state: MonkeysState,
    unit: UnitState,
    condition: Condition,
    share: Share,
    cause: Literal["attack", "hand"],
) -> ConditionChanged:
    return enter(state, unit, condition, cause, pile_for(share.effects), share.weapon.ammo)


def _traces(state: MonkeysState, plan: Plan, table: Table) -> Iterator[Event]:
    """What firing leaves behind whether or not it hits: tracer bonuses and smoke."""
    target = plan.fight.target
    if plan.tracer_units:
        yield TracersFired(plan.tracer_units, target.id, state.round + 1, TRACER_BONUS)
    if smoking := [s for s in plan.fired if makes_smoke(s.effects) and s.idle_for != "range"]:
        effects, weapon = frozenset().union(*(s.effects for s in smoking)), smoking[0].weapon
        at = state.position(target) if isinstance(target, UnitState) else None
        where = whereabouts(state, [state.squad_of(target).id], at)
        cloud = new_cloud(state, state.platoon_of(weapon).id, effects, where, table)
        yield SmokeMade(weapon.unit, cloud, weapon.ammo)


def ammo_holds(roll: int, book: Rulebook) -> bool:
    return roll >= book.rolls.ammo_holds_from


def runs_empty(weapon: WeaponState, holds: bool, book: Rulebook) -> bool:
    is_one_shot = "one-shot" in book.weapons[weapon.weapon].features
    return (is_one_shot or not holds) and not weapon.never_runs_out


def _ammo_roll(weapons: list[WeaponState], dice: Dice, table: Table) -> Iterator[Event]:
    holds = True
    if ammo_die_matters(weapons, table.book):
        roll = table.roll(dice.ammo)
        yield AmmoRolled(roll, holds := ammo_holds(roll, table.book))
    yield from _emptied(weapons, holds, table.book)


def _emptied(weapons: list[WeaponState], holds: bool, book: Rulebook) -> Iterator[Event]:
    if spent := [weapon.id for weapon in weapons if runs_empty(weapon, holds, book)]:
        yield Emptied(spent)
