"""Setting up an attack: its target, weapons and cover, with the plan that follows from them."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from battles.monkeys.board import CONDITIONS, Gun
from battles.monkeys.narration import platoon_name
from battles.monkeys.preview import Preview, preview
from battles.monkeys.rules.actions import shooter
from battles.monkeys.rules.aim import Aim, Target, is_there
from battles.monkeys.rules.conditions import conditions_for
from battles.monkeys.rules.firing import ammo_die_matters
from battles.monkeys.rules.state import (
    MonkeysState,
    SquadState,
    VehicleState,
    WeaponState,
)
from core.errors import Problem
from core.shapes import parse
from core.taps import form_fields
from rulebooks.catalogue import Rulebook
from rulebooks.wording import line


@dataclass
class Option:
    piece: Any
    chosen: bool
    note: str = ""


class AttackSheet:
    """`?attack=` a squad for its volley, or one weapon for an attack of its own."""

    template = "battles/monkeys/attack.html"

    def __init__(
        self, state: MonkeysState, book: Rulebook, source: SquadState | WeaponState, form: QueryDict
    ) -> None:
        self.source, self.squad = source, state.squad_of(source)
        self.by_hand = form.get("mode") == "hand"
        guns = self._guns(state, book)
        weapons = form.getlist("weapons") if "target" in form else self._one_each(state, guns)
        self.guns = [
            Option(gun, gun.weapon.id in weapons, state.holder(gun.weapon).name) for gun in guns
        ]
        self.firing = sum(option.chosen for option in self.guns)
        self.has_ammo_die = ammo_die_matters([o.piece.weapon for o in self.guns if o.chosen], book)
        self._choose_target(state, form.get("target"))
        self.cover, self.blast = form.getlist("cover"), form.getlist("blast")
        self.has_area = any(book.weapons[gun.weapon.weapon].area for gun in guns)
        self.has_arc = any(book.weapons[gun.weapon.weapon].arc for gun in guns)
        self.out_of_sight = "out_of_sight" in form
        self.preview: Preview | None = None
        self.why_not = "There is no one left to shoot at."
        if self.target is None:
            return
        clouds = state.clouds_over(self.target)
        self.is_marked = self.has_arc and any(cloud.targeting for cloud in clouds)
        self.is_vehicle = isinstance(self.target, VehicleState)
        self.victims = (
            self.target.standing if isinstance(self.target, SquadState) else [self.target]
        )
        here = {victim.id for victim in self.victims}
        fields = form_fields(form, Aim) | {"weapons": weapons, "target": self.target.id}
        fields["blast"] = [id for id in self.blast if id in here]
        try:
            self.preview = preview(state, parse(fields, Aim, strict=False), book)
        except Problem as problem:
            self.why_not = problem.message
            return
        self._lay_out(state, self.preview, form)

    def _guns(self, state: MonkeysState, book: Rulebook) -> list[Gun]:
        if isinstance(self.source, WeaponState):
            return [Gun(self.source, state, book)]
        guns = (Gun(weapon, state, book) for unit in self.squad.units for weapon in unit.weapons)
        return [gun for gun in guns if gun.is_ready and not gun.is_special]

    @staticmethod
    def _one_each(state: MonkeysState, guns: list[Gun]) -> list[str]:
        first = {shooter(state, gun.weapon): gun.weapon.id for gun in reversed(guns)}
        return list(reversed(first.values()))

    def _choose_target(self, state: MonkeysState, wanted: str | None) -> None:
        """By default the one that tracers mark, or that the squad has just fired at."""
        side = state.platoon_of(self.squad).side
        targets: dict[str, Target] = {
            target.id: target
            for squad in state.squads
            if state.platoon_of(squad).side != side
            for target in list[Target]([squad, *squad.vehicles])
            if is_there(target)
        }
        marked = [t.target for u in self.squad.units for t in u.tracers if t.round == state.round]
        likely = [wanted, *(action.target for action in self.squad.actions[-1:]), *marked, *targets]
        self.target = next((targets[id] for id in likely if id in targets), None)
        self.targets: dict[str, list[Option]] = {}
        for target in targets.values():
            note = line(
                f"{len(target.standing)} standing" if isinstance(target, SquadState) else "vehicle",
                target.id in marked and "tracers +1",
                state.clouds_over(target) and "in smoke",
            )
            platoon = platoon_name(state, state.platoon_of(target).id)
            self.targets.setdefault(platoon, []).append(Option(target, target is self.target, note))

    def _lay_out(self, state: MonkeysState, plan: Preview, form: QueryDict) -> None:
        effects, wounds = iter(form.getlist("dice.effect")), iter(form.getlist("dice.wound"))
        self.shots = [(shot, next(effects, ""), next(wounds, "")) for shot in plan.shots]
        self.ammo_die, self.ran_empty = form.get("dice.ammo", ""), "ran_empty" in form
        self.working = [(state.holder(state.pieces[w.weapon]).name, w) for w in plan.weapons]
        self.idle = [(name, weapon) for name, weapon in self.working if weapon.why_not]
        direct = {shot.primate for shot in plan.shots if not shot.blast}
        self.bystanders = [victim for victim in self.victims if victim.id not in direct]
        dealt = {shot.primate: shot.ammo for shot in plan.shots}
        self.outcomes = [
            (
                victim,
                dealt.get(victim.id),
                form.get(f"outcomes.{victim.id}", ""),
                [(c, CONDITIONS[c]) for c in conditions_for(victim) if c not in ("ok", "routed")],
            )
            for victim in self.victims
        ]
