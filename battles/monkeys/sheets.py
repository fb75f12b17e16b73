"""The sheet that the address asks for: an attack, smoke, a fighter, a cloud or a roll's result."""

from django.http import QueryDict

from battles import log
from battles.access import Sitting
from battles.monkeys.attack_sheet import AttackSheet, Option
from battles.monkeys.board import CONDITIONS, Fighter
from battles.monkeys.narration import PILES, platoon_name, shot_result, until
from battles.monkeys.rules.conditions import conditions_for
from battles.monkeys.rules.events import Attacked
from battles.monkeys.rules.firing import ammo_die_matters
from battles.monkeys.rules.plan import armor_against
from battles.monkeys.rules.state import (
    Cloud,
    MonkeysState,
    PrimateState,
    SquadState,
    UnitState,
    VehicleState,
    WeaponState,
)
from core.words import signed
from rulebooks.catalogue import Item, Rulebook
from rulebooks.wording import line, vehicle_stats, weapon_stats


class SmokeSheet:
    """Who is inside a cloud: one about to be made by a weapon, or one that stands."""

    template = "battles/monkeys/smoke.html"

    def __init__(
        self, state: MonkeysState, book: Rulebook, source: WeaponState | Cloud, form: QueryDict
    ) -> None:
        if isinstance(source, Cloud):
            self.cloud, inside = source, source.squads
            self.ends = until(state, source.platoon, source.until)
        else:
            self.weapon, inside = source, form.getlist("squads")
            self.has_ammo_die = ammo_die_matters([source], book)
            platoon = state.platoon_of(source).id
            self.ends = until(state, platoon, state.next_turn(platoon))
        self.platoons = {
            platoon_name(state, platoon.id): [Option(s, s.id in inside) for s in platoon.squads]
            for platoon in state.platoons
        }


class FighterSheet:
    template = "battles/monkeys/fighter.html"

    def __init__(self, sitting: Sitting, unit: UnitState) -> None:
        state, book = sitting.state, sitting.battle.book
        self.fighter = Fighter(unit, state, book)
        self.is_own = state.platoon_of(unit).side in sitting.seats and state.status == "playing"
        self.conditions = [(name, CONDITIONS[name]) for name in conditions_for(unit)]
        self.piles = PILES
        self.guns = [
            (gun, weapon_stats(book.weapons[gun.weapon.weapon], book)) for gun in self.fighter.guns
        ]
        if unit.until is not None:
            self.ends = until(state, state.platoon_of(unit).id, unit.until)
        if isinstance(unit, PrimateState):
            self.kind: Item = book.species[unit.species]
            armor = armor_against(unit, frozenset(), book)
            self.stats = line(
                f"Accuracy {signed(unit.accuracy)}",
                f"Size {unit.size}",
                f"Armor {armor}",
                f"Speed {book.species[unit.species].speed}",
                f"Morale {signed(book.species[unit.species].morale)}",
                *(book.talents[key].name for key in unit.talents),
            )
        elif isinstance(unit, VehicleState):
            self.kind = book.vehicles[unit.vehicle]
            self.stats = vehicle_stats(book.vehicles[unit.vehicle], book)


class ResultSheet:
    """What a roll did, die by die."""

    template = "battles/monkeys/result.html"

    def __init__(self, state: MonkeysState, entry: log.LogEntry, attack: Attacked) -> None:
        self.entry, self.attack = entry, attack
        self.shots = [(state.pieces[s.primate].name, s, shot_result(s)) for s in attack.shots]
        self.headline, self.after = entry.text[0], entry.text[1 + len(attack.shots) :]


def sheet_for(sitting: Sitting, query: QueryDict, form: QueryDict) -> object | None:
    """`form` holds what the player has already filled in."""
    state, book = sitting.state, sitting.battle.book
    if isinstance(unit := state.pieces.get(query.get("unit")), UnitState):
        return FighterSheet(sitting, unit)
    if (seq := query.get("entry", "")).isdecimal() and len(seq) < 9:
        for entry in log.told(sitting, log.entries_of(sitting).filter(seq=seq)):
            for event in entry.events:
                if isinstance(event, Attacked):
                    return ResultSheet(state, entry, event)
    if not sitting.seats:
        return None
    if isinstance(source := state.pieces.get(query.get("attack")), SquadState | WeaponState):
        return AttackSheet(state, book, source, form)
    if isinstance(weapon := state.pieces.get(query.get("smoke")), WeaponState):
        return SmokeSheet(state, book, weapon, form)
    cloud = next((cloud for cloud in state.smoke if cloud.id == query.get("cloud")), None)
    return SmokeSheet(state, book, cloud, form) if cloud else None
