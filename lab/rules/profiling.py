"""A squad's figures, read off it as it stands in a battle before the first shot."""

from battles.monkeys.rules.aim import Victim
from battles.monkeys.rules.morale import nerve
from battles.monkeys.rules.plan import accuracy_with, shot_at
from battles.monkeys.rules.state import MonkeysState, PrimateState, SquadState, WeaponState
from battles.monkeys.rules.talents import coaching, talents_reaching
from battles.monkeys.rules.terrain import reach_of
from battles.monkeys.rules.volley import Share
from lab.rules.dice_tables import dice_tables
from lab.rules.firepower import Yardstick
from lab.rules.setup import facing
from roster.rules.profiles import (
    DiceTables,
    Parts,
    Posting,
    SquadProfile,
    UnitProfile,
    WeaponProfile,
)
from roster.rules.troop import Platoon, Primate, Squad, Troop
from rulebooks.catalogue import Rulebook

_NO_WEAPON = WeaponState(
    id="", unit="", weapon="", ammo=None, spares=[], accessories=[], braced=False
)
_PLAIN_SHOT = Share(_NO_WEAPON, 0, 0, 0, frozenset())


class Profiler:
    """The troop pages' referee."""

    def __init__(self, book: Rulebook) -> None:
        self._book, self._yardstick = book, Yardstick(book)

    def profile(self, posting: Posting) -> SquadProfile:
        book = self._book
        # One officer stands in for the rest of the platoon, which need not be mustered.
        officer = Primate("", next(iter(book.species)), talents=posting.talents)
        platoon = Platoon("", "", [posting.squad, Squad("", "", "command", [officer])])
        state = facing(Troop("", "", [platoon]), None, book, posting.injuries)
        squad = state.squads[0]
        reading = _Reading(state, squad, book)
        steadiness = nerve(state, squad, None, book) if squad.primates else None
        return SquadProfile(
            units={
                u.origin: reading.unit(u) for u in list[Victim]([*squad.primates, *squad.vehicles])
            },
            morale=steadiness.morale if steadiness else None,
            morale_parts=steadiness.parts if steadiness else [],
            firepower=self._yardstick.firepower(state.platoons[0]),
        )

    def dice_tables(self) -> DiceTables:
        return dice_tables(self._book)


class _Reading:
    def __init__(self, state: MonkeysState, squad: SquadState, book: Rulebook) -> None:
        self._book = book
        self._talents = talents_reaching(state, squad, None, book)
        self._coaching = coaching(state, squad, None, book)
        self._is_mixed = len({primate.species for primate in squad.primates}) > 1

    def unit(self, unit: Victim) -> UnitProfile:
        shot = shot_at(unit, _PLAIN_SHOT, None, self._book)
        if isinstance(unit, PrimateState):
            size, morale = unit.size, self._morale(unit)
        else:
            size, morale = self._book.vehicles[unit.vehicle].size, None
        weapons = [self._weapon(unit, weapon) for weapon in unit.weapons]
        return UnitProfile(unit.speed, size, shot.armor, shot.defense, morale, weapons)

    def _morale(self, primate: PrimateState) -> int:
        """What its squad tests on if it is the steadiest."""
        is_uneasy = self._is_mixed and "insular" in primate.traits
        return primate.morale - is_uneasy + sum(talent.morale for talent in self._talents)

    def _weapon(self, unit: Victim, weapon: WeaponState) -> WeaponProfile:
        book, kind = self._book, self._book.weapons[weapon.weapon]
        handling = accuracy_with(unit, weapon, book)
        share, oversize = (
            Share.of(weapon, handling + self._coaching, book),
            handling - unit.accuracy,
        )
        parts = [*self._own_accuracy(unit), (kind.name, kind.accuracy), ("Oversized", oversize)]
        return WeaponProfile(
            accuracy=share.accuracy,
            accuracy_parts=[(name, figure) for name, figure in parts if figure],
            oversize=oversize,
            damage=None if "non-lethal" in share.effects else share.damage,
            rof=kind.rof,
            reach=reach_of(kind.range, book),
            braced=weapon.braced,
        )

    def _own_accuracy(self, unit: Victim) -> Parts:
        parts = [(talent.name, talent.accuracy) for talent in self._talents]
        if not isinstance(unit, PrimateState):
            return parts
        species = self._book.species[unit.species]
        injuries = (self._book.injuries[key] for key in unit.old_injuries)
        return [(species.name, species.accuracy), *((i.name, i.accuracy) for i in injuries), *parts]
