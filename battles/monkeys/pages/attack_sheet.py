"""Setting up an attack: its target, weapons and cover, with the plan that follows from them."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from battles.monkeys.pages.squads import Gun
from battles.monkeys.preview import Preview, preview
from battles.monkeys.prospects import Prospect, Spotter
from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.aim import (
    Aim,
    Target,
    sees_over,
    targets_of,
    victims_in,
)
from battles.monkeys.rules.attribution import name_of
from battles.monkeys.rules.choices import Fire, firing_choices
from battles.monkeys.rules.conditions import conditions_for
from battles.monkeys.rules.firing import ammo_die_matters
from battles.monkeys.rules.state import MonkeysState, SquadState, VehicleState, WeaponState
from battles.monkeys.rules.talents import platoon_talents, reaches
from battles.monkeys.wording import CONDITIONS
from core.errors import Problem
from core.shapes import parse
from core.taps import form_fields
from rulebooks.catalogue import Rulebook
from rulebooks.wording import line

ABOUT_THE_TARGET = ("primates", "blast", "own_blast", "also", "out_of_sight")


@dataclass
class Tick:
    """Something that a sheet offers to tick."""

    piece: Any
    chosen: bool
    note: str = ""


def officers(
    state: MonkeysState, squad: SquadState, figure: str, form: QueryDict, book: Rulebook
) -> list[Tick]:
    """Those with a talent that adds to `figure` within a range, ticked if they are in it."""
    options: dict[str, Tick] = {}
    for officer, key in platoon_talents(state, squad):
        talent = book.talents[key]
        if talent.range and getattr(talent, figure) and officer.is_standing:
            is_near = reaches(state, officer, talent, squad, book)
            chosen = officer.id in form.getlist("near") if "near" in form else is_near
            options.setdefault(
                officer.id, Tick(officer, chosen, f"{talent.name}, {talent.range} range")
            )
    return list(options.values())


class AttackSheet:
    """`?attack=` a squad for its volley, or one weapon for an attack of its own."""

    template = "monkeys/sheets/attack.html"

    def __init__(
        self,
        state: MonkeysState,
        book: Rulebook,
        source: SquadState | WeaponState,
        form: QueryDict,
        usually_by_hand: bool,
    ) -> None:
        self._state, self._book, self.form = state, book, form.copy()
        self.source, self.squad = source, state.squad_of(source)
        self.by_hand = form.get("mode", "hand" * usually_by_hand) == "hand"
        self.is_out_of_actions = actions_left(self.squad, book) <= 0
        self._choose_weapons()
        self._choose_target()
        self.officers = officers(state, self.squad, "accuracy", form, book)
        self.preview: Preview | None = None
        self.may_overrule = "overrule" in form
        if self.target is None:
            return
        self.is_vehicle = isinstance(self.target, VehicleState)
        self.victims = victims_in(state, self.target)
        self.is_marked = not state.map and any(
            sees_over(state, w, self.target, book) for w in self._firing
        )
        try:
            self.preview = preview(state, parse(self._aim(self.target), Aim, strict=False), book)
        except Problem as problem:
            self.why_not = problem.plain
            self.may_overrule |= "may_overrule" in problem.details
        else:
            self._lay_out(self.preview)

    def _choose_weapons(self) -> None:
        """By default one each, of those that are ready."""
        state, book = self._state, self._book
        if isinstance(self.source, WeaponState):
            offered = self._firing = [self.source]
        else:
            choices = firing_choices(state, self.squad, book)
            volley = next((c for c in choices if isinstance(c, Fire) and c.is_volley), None)
            offered, usual = (volley.offered, volley.weapons) if volley else ([], [])
            ticked = self.form.getlist("weapons")
            self._firing = [w for w in offered if w.id in ticked] if ticked else usual
        self.guns = [Tick(Gun.of(w, state, book), w in self._firing) for w in offered]
        self.firing = len(self._firing)
        self.has_ammo_die = ammo_die_matters(self._firing, book)
        self.has_area = any(book.weapons[weapon.weapon].area for weapon in self._firing)

    def _choose_target(self) -> None:
        """By default one that shares the last action, or else the best."""
        state, squad = self._state, self.squad
        targets = {target.id: target for target in targets_of(state, squad)}
        prospects = {p.target: p for p in Spotter(state, self._book).prospects(self._firing)}
        free = (id for id, prospect in prospects.items() if prospect.is_free and prospect.worth > 0)
        likely = [self.form.get("target"), *free, *prospects, *targets]
        self.target = next((targets[id] for id in likely if id in targets), None)
        self.why_not = "There is no one left to shoot at."
        if targets and self.form.get("target", "") not in ("", *targets):
            self.target, self.why_not = None, "That target is gone. Pick another."
        platoons: dict[str, list[tuple[Tick, Prospect | None]]] = {}
        for id, target in targets.items():
            is_squad = isinstance(target, SquadState)
            note = line(
                f"{len(victims_in(state, target))} standing" if is_squad else "vehicle",
                state.clouds_over(target) and "in smoke",
            )
            platoon = state.platoon_name(state.platoon_of(target).id)
            platoons.setdefault(platoon, []).append(
                (Tick(target, target is self.target, note), prospects.get(id))
            )
        self.targets = [
            (name, options, any(option.chosen for option, _ in options))
            for name, options in platoons.items()
        ]

    def _aim(self, target: Target) -> dict[str, Any]:
        """The form, less whatever it says of another target or of those who have fallen since."""
        state, form = self._state, self.form
        if form.get("shown_target", target.id) != target.id:
            for name in ABOUT_THE_TARGET:
                form.pop(name, None)
        self.picks_blast = self.has_area and (not state.map or bool(form.get("own_blast")))
        self.cover = form.getlist("cover")
        fields = form_fields(form, Aim) | {
            "weapons": [w.id for w in self._firing],
            "target": target.id,
        }
        exposed = {unit.id for unit in state.units if state.is_exposed(unit)}
        here = {victim.id for victim in self.victims} if form.get("choose") else set()
        fields["primates"] = [id for id in self._chosen_order() if id in here]
        blast = fields.pop("blast", None)
        if self.picks_blast and blast is not None:
            fields["blast"] = [id for id in blast if id in exposed]
        return fields

    def _chosen_order(self) -> list[str]:
        """Picking someone who already takes a shot swaps the two."""
        order, before = self.form.getlist("primates"), self.form.getlist("shown_order")
        moved = [i for i, (now, was) in enumerate(zip(order, before, strict=False)) if now != was]
        for index in moved[:1]:
            if order[index] in before[: len(order)]:
                order[before.index(order[index])] = before[index]
        return order

    def _lay_out(self, plan: Preview) -> None:
        state, form = self._state, self.form
        effects, wounds = iter(form.getlist("dice.effect")), iter(form.getlist("dice.wound"))
        self.shots = [(shot, next(effects, ""), next(wounds, "")) for shot in plan.shots]
        self.rolled_for = [shot.primate for shot in plan.shots]
        # What others do must not hand typed dice to new targets unnoticed.
        is_typed = any(form.getlist("dice.effect") + form.getlist("dice.wound"))
        typed_for = form.getlist("dice.rolled_for")
        self.has_shifted = "behind" in form and is_typed and typed_for != self.rolled_for
        if self.has_shifted:
            self.rolled_for = typed_for
        self.ammo_die = form.get("dice.ammo", "")
        self.working = [(state.holder(state.pieces[w.weapon]).name, w) for w in plan.weapons]
        self.idle: dict[str, list[str]] = {}
        for name, weapon in self.working:
            if weapon.why_not:
                self.idle.setdefault(weapon.why_not, []).append(name)
        caught = {shot.primate: state.pieces[shot.primate] for shot in plan.shots if shot.blast}
        self.friends_caught = [
            p.name for p in caught.values() if state.side_of(p) == state.side_of(self.squad)
        ]
        dealt = {shot.primate: shot for shot in plan.shots}
        fallen = {victim.id: victim for victim in self.victims} | caught
        kinds = dict.fromkeys(shot.fired_as for shot in plan.shots)
        self.kinds = {key: name_of(key, self._book) for key in kinds if len(kinds) > 1}
        self.outcomes = [
            (
                victim,
                dealt.get(id),
                form.get(f"outcomes.{id}", ""),
                form.get(f"ammo.{id}") or (id in dealt and dealt[id].fired_as),
                [
                    (c, CONDITIONS[c])
                    for c in conditions_for(victim)
                    if c not in ("ok", "routed", "escaped")
                ],
            )
            for id, victim in sorted(fallen.items(), key=lambda item: item[0] not in dealt)
        ]
        if self.picks_blast:
            self._offer_blast(set(dealt) - set(caught), set(caught))

    def _offer_blast(self, direct: set[str], caught: set[str]) -> None:
        state = self._state
        shown = {state.pieces[id].squad for id in direct | caught} | {self.form.get("also")}
        self.bystanders, self.other_squads = [], []
        for squad in state.squads:
            name = f"{squad.name} of {state.platoon_name(squad.platoon)}"
            options = [
                Tick(p, p.id in caught) for p in victims_in(state, squad) if p.id not in direct
            ]
            if options and squad.id in shown:
                self.bystanders.append((name, options))
            elif options:
                self.other_squads.append((squad.id, name))
