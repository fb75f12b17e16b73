"""One set-up, fired with any loads. Every figure comes from the plan of a real attack."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from msgspec.structs import replace

from ammo.rules import needs_spare
from battles.monkeys.rules.aim import Aim, is_special
from battles.monkeys.rules.firing import ammo_holds, runs_empty
from battles.monkeys.rules.odds import Odds, mean
from battles.monkeys.rules.plan import Plan, plan_attack
from battles.monkeys.rules.shot import FACES
from battles.monkeys.rules.state import MonkeysState, Tracer
from core.errors import Malformed
from core.shapes import clone
from lab.rules.setup import Setup
from rulebooks.catalogue import ArmorType, Rulebook

Loads = tuple[str | None, ...]
"""The ammo in each weapon. EMPTY keeps one out of the attack."""
EMPTY = "(empty)"
_TEST_ARMOR = "(test)"


class FiringRange:
    def __init__(self, state: MonkeysState, setup: Setup, book: Rulebook, odds: Odds) -> None:
        self._state, self._setup, self.book, self.odds = state, setup, book, odds
        shooters, self._target = state.squads
        self.weapons = [weapon for unit in shooters.units for weapon in unit.weapons]
        self.standard: Loads = tuple(
            book.weapons[weapon.weapon].standard for weapon in self.weapons
        )
        self._means: dict[tuple[Loads, bool], Fraction] = {}
        if len(self.weapons) > 1 and (special := [w for w in self.weapons if is_special(w, book)]):
            name = book.weapons[special[0].weapon].name
            message = (
                f"The {name} makes an attack of its own. Give the lab one of it, and nothing else."
            )
            raise Malformed(message, path="/shooters")

    def plan(self, loads: Loads, cover: bool | None = None) -> Plan:
        for weapon, ammo in zip(self.weapons, loads, strict=True):
            weapon.ammo, weapon.empty = (None, True) if ammo == EMPTY else (ammo, False)
        aim = Aim(
            weapons=[weapon.id for weapon in self.weapons if not weapon.empty],
            target=self._target.vehicles[0].id if self._setup.vehicle else self._target.id,
            cover=self._setup.cover if cover is None else cover,
        )
        plan = plan_attack(self._state, aim, self.book)
        if self._setup.blast and any(self.book.weapons[w.weapon].area for w in plan.fight.weapons):
            hit = {shot.target.id for shot in plan.shots}
            aim.blast = [p.id for p in self._target.primates if p.id not in hit][
                : self._setup.blast
            ]
            plan = plan_attack(self._state, aim, self.book)
        return plan

    def mean(self, loads: Loads, cover: bool | None = None) -> Fraction:
        key = loads, self._setup.cover if cover is None else cover
        if key not in self._means:
            is_silent = all(ammo == EMPTY for ammo in loads)
            self._means[key] = (
                Fraction() if is_silent else mean(self.odds.of_targets(self.plan(*key)))
            )
        return self._means[key]

    def armored(self, armor: int) -> "FiringRange":
        """The same, with every target in exactly this much plain armor."""
        state, book = clone(self._state), self.book
        for primate in state.squads[1].primates:
            primate.armor = [_TEST_ARMOR]
        suit = ArmorType(name="Test", cost=0, source="house", armor=armor, slots=0)
        hulls = {
            v.vehicle: replace(book.vehicles[v.vehicle], armor=armor) for v in self._target.vehicles
        }
        book = replace(book, armor=book.armor | {_TEST_ARMOR: suit}, vehicles=book.vehicles | hulls)
        return FiringRange(state, self._setup, book, self.odds)

    def after_tracers(self, loads: Loads) -> "FiringRange | None":
        """The same a round on, with the bonus of those who fired tracers. None if no one did."""
        fired = self.plan(loads)
        marked = fired.tracer_units
        state = clone(self._state)
        for id in marked:
            state.pieces[id].tracers = [Tracer(fired.fight.target.id, state.round)]
        return FiringRange(state, self._setup, self.book, self.odds) if marked else None

    def over_rounds(self, loads: Loads, spares: Sequence[int], rounds: int) -> list[Fraction]:
        """The casualties to expect by the end of each round, at one attack a round on a fresh
        target. An empty weapon is reloaded with the squad's other action: from its spares of the
        same ammo while they last, and then with its standard ammo if that needs none."""
        book, total, totals = self.book, Fraction(), []
        fails = Fraction(sum(not ammo_holds(face, book) for face in FACES), len(FACES))

        def load_after(attacks: int, failed: int, index: int) -> str | None:
            weapon = self.weapons[index]
            emptied = failed * runs_empty(weapon, False, book)
            emptied += (attacks - failed) * runs_empty(weapon, True, book)
            if emptied <= spares[index]:
                return loads[index]
            return EMPTY if needs_spare(book.weapons[weapon.weapon], book) else self.standard[index]

        for attacks in range(rounds):
            for failed in range(attacks + 1):
                chance = comb(attacks, failed) * fails**failed * (1 - fails) ** (attacks - failed)
                held = tuple(load_after(attacks, failed, i) for i in range(len(self.weapons)))
                total += chance * self.mean(held)
            totals.append(total)
        return totals
