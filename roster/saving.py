"""Writes the difference between two trees of one troop to its rows."""

from collections import defaultdict
from typing import Any

from django.db.models import Model, QuerySet

from roster import models
from roster.loading import remember
from roster.rules.troop import Primate, Troop, carried

Fields = dict[str, Any]
Rows = dict[type[Model], dict[str, Fields]]

_PARENTS_FIRST: list[Any] = [
    models.Platoon,
    models.Squad,
    models.Primate,
    models.Vehicle,
    models.Weapon,
]


def save(row: models.Troop, before: Troop, after: Troop) -> None:
    row.name, row.notes, row.budget = after.name, after.notes, after.budget
    row.rulebook_id = after.rulebook
    row.revision += 1
    row.save()
    same = {a.id for a, b in zip(before.squads, after.squads, strict=False) if a == b}
    old, new = _rows(before, same), _rows(after, same)
    for model in _PARENTS_FIRST:
        if changed := _changed(old[model], new[model]):
            model.objects.bulk_create(
                [model(id=id, troop=row, **fields) for id, fields in changed.items()],
                update_conflicts=True,
                unique_fields=["id"],
                update_fields=list({name for fields in changed.values() for name in fields}),
            )
        if gone := old[model].keys() - new[model].keys():
            _remove(model.objects.filter(pk__in=gone))
    _buy(old[models.AmmoPurchase], new[models.AmmoPurchase])
    remember(row, after.platoons)


def _remove(rows: QuerySet[Any]) -> None:
    if issubclass(rows.model, models.Part):
        rows.update(deleted=True)
    else:
        rows.delete()


def _changed(old: dict[str, Fields], new: dict[str, Fields]) -> dict[str, Fields]:
    return {id: fields for id, fields in new.items() if old.get(id) != fields}


def _buy(old: dict[str, Fields], new: dict[str, Fields]) -> None:
    changed = _changed(old, new)
    models.AmmoPurchase.objects.filter(weapon__in=changed.keys() & old.keys()).delete()
    models.AmmoPurchase.objects.bulk_create(
        models.AmmoPurchase(weapon_id=weapon, position=position, ammo=ammo)
        for weapon, held in changed.items()
        for position, ammo in enumerate([held["ammo"], *held["spares"]])
        if ammo
    )


def _rows(troop: Troop, unchanged_squads: set[str]) -> Rows:
    """A weapon's purchases stand together, under the weapon's id."""
    rows: Rows = defaultdict(dict)

    def add(model: type[models.Part], parts: list[Any], *fields: str, **parent: str) -> None:
        for position, part in enumerate(parts):
            own = {field: getattr(part, field) for field in ("name", *fields)}
            rows[model][part.id] = {"position": position, "deleted": False, **own, **parent}

    add(models.Platoon, troop.platoons)
    for platoon in troop.platoons:
        add(models.Squad, platoon.squads, "kind", platoon_id=platoon.id)
    squads = [squad for squad in troop.squads if squad.id not in unchanged_squads]
    for squad in squads:
        fields = ("species", "role", "fireteam", "armor", "talents", "notes")
        add(models.Primate, squad.primates, *fields, squad_id=squad.id)
        add(models.Vehicle, squad.vehicles, "vehicle", squad_id=squad.id)
    for unit in (unit for squad in squads for unit in squad.units):
        carrier = "primate_id" if isinstance(unit, Primate) else "vehicle_id"
        for slot, weapon in carried(unit):
            id, kind = (
                f"{unit.id}.{slot}",
                {"weapon": weapon.weapon, "accessories": weapon.accessories},
            )
            rows[models.Weapon][id] = {carrier: unit.id, "slot": slot, **kind}
            rows[models.AmmoPurchase][id] = {"ammo": weapon.ammo, "spares": weapon.spares}
    return rows
