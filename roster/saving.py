"""Writes the difference between two trees of one troop to its rows."""

from collections import defaultdict
from typing import Any

from django.db.models import Q

from roster import models
from roster.rules.troop import Primate, Troop, Unit, carried

Rows = dict[type[models.Part], dict[str, dict[str, Any]]]

_PARENTS_FIRST: list[Any] = [models.Platoon, models.Squad, models.Primate, models.Vehicle]


def save(row: models.Troop, before: Troop, after: Troop) -> None:
    row.name, row.notes, row.budget = after.name, after.notes, after.budget
    row.rulebook_id = after.rulebook
    row.revision += 1
    row.save()
    old, new = _rows(before), _rows(after)
    for model in _PARENTS_FIRST:
        changed = {id: fields for id, fields in new[model].items() if old[model].get(id) != fields}
        if changed:
            model.objects.bulk_create(
                [model(id=id, troop=row, **fields) for id, fields in changed.items()],
                update_conflicts=True,
                unique_fields=["id"],
                update_fields=["deleted", *next(iter(changed.values()))],
            )
        if gone := old[model].keys() - new[model].keys():
            model.objects.filter(pk__in=gone).update(deleted=True)
    had = {unit.id: unit.weapons for unit in before.units}
    if rearmed := [unit for unit in after.units if had.get(unit.id) != unit.weapons]:
        _replace_weapons(row, rearmed)


def _rows(troop: Troop) -> Rows:
    rows: Rows = defaultdict(dict)

    def add(model: type[models.Part], parts: list[Any], *fields: str, **parent: str) -> None:
        for position, part in enumerate(parts):
            own = {field: getattr(part, field) for field in ("name", *fields)}
            rows[model][part.id] = {"position": position, **own, **parent}

    add(models.Platoon, troop.platoons)
    for platoon in troop.platoons:
        add(models.Squad, platoon.squads, "kind", platoon_id=platoon.id)
        for squad in platoon.squads:
            fields = ("species", "role", "fireteam", "armor", "talents", "notes")
            add(models.Primate, squad.primates, *fields, squad_id=squad.id)
            add(models.Vehicle, squad.vehicles, "vehicle", squad_id=squad.id)
    return rows


def _replace_weapons(row: models.Troop, units: list[Unit]) -> None:
    ids = [unit.id for unit in units]
    models.Weapon.objects.filter(Q(primate__in=ids) | Q(vehicle__in=ids)).delete()
    weapons, purchases = [], []
    for unit in units:
        carrier = {"primate_id" if isinstance(unit, Primate) else "vehicle_id": unit.id}
        for slot, weapon in carried(unit):
            stored = models.Weapon(
                troop=row,
                slot=slot,
                weapon=weapon.weapon,
                accessories=weapon.accessories,
                **carrier,
            )
            weapons.append(stored)
            purchases += [
                models.AmmoPurchase(weapon=stored, position=position, ammo=ammo)
                for position, ammo in enumerate([weapon.ammo, *weapon.spares])
                if ammo
            ]
    models.Weapon.objects.bulk_create(weapons)
    models.AmmoPurchase.objects.bulk_create(purchases)
