"""Writes the difference between two trees of one troop to its rows."""

from collections import defaultdict
from typing import Any

from django.db.models import Model, QuerySet
from django.utils import timezone

from core import bulk
from core.bulk import Row
from core.locks import Write, save_unless_overtaken
from core.shapes import to_json
from roster import models
from roster.loading import pack, remember
from roster.rules.troop import Primate, Troop, carried

Rows = dict[type[Model], dict[str, Row]]

PARTS: list[Any] = [models.Platoon, models.Squad, models.Primate, models.Vehicle]
"""Parents first."""
ROW_BYTES = 150
"""About what a row takes with its indexes, besides any notes."""


def plan_save(row: models.Troop, before: Troop, after: Troop) -> Write[None]:
    same = {a.id for a, b in zip(before.squads, after.squads, strict=False) if a == b}
    old, new = _rows(row.pk, before, same), _rows(row.pk, after, same)
    changed: Rows = {
        model: {id: fields for id, fields in new[model].items() if old[model].get(id) != fields}
        for model in (*PARTS, models.Weapon, models.AmmoPurchase)
    }
    gone: dict[Any, set[str]] = {model: old[model].keys() - new[model].keys() for model in changed}
    rearmed = changed.pop(models.AmmoPurchase)
    purchases = [
        {"weapon_id": weapon, "position": position, "ammo": ammo}
        for weapon, held in sorted(rearmed.items())  # in the order of their index, which is quicker
        for position, ammo in enumerate(held["ammo"])
        if ammo
    ]
    packed = pack(after.platoons)

    def write() -> None:
        _save_row(row, after)
        spent = gone[models.Weapon] | rearmed.keys() & old[models.Weapon].keys()
        bulk.delete_by(models.AmmoPurchase, "weapon_id", spent)
        bulk.delete_by(models.Weapon, "id", gone[models.Weapon])
        for model, rows in changed.items():
            bulk.insert(model, list(rows.values()), replace=True)
        for part in (part for part in PARTS if gone[part]):
            part.objects.filter(pk__in=gone[part]).update(deleted=True)
        bulk.insert(models.AmmoPurchase, purchases)
        remember(row, packed)

    return write


def erase(troops: QuerySet[models.Troop]) -> None:
    bulk.delete(models.AmmoPurchase.objects.filter(weapon__troop__in=troops))
    kinds: list[Any] = [models.UndoStep, models.Weapon, *reversed(PARTS)]
    for model in kinds:
        bulk.delete(model.objects.filter(troop__in=troops))
    troops.delete()


def weight(troop: Troop) -> int:
    """About how many bytes its rows take."""
    units = troop.units
    gear = sum(2 + len(weapon.spares) for unit in units for _, weapon in carried(unit))
    notes = sum(len(primate.notes) for primate in troop.primates) + len(troop.notes)
    return ROW_BYTES * (1 + len(troop.platoons) + len(troop.squads) + len(units) + gear) + notes


def _save_row(row: models.Troop, troop: Troop) -> None:
    fields = {
        "name": troop.name,
        "notes": troop.notes,
        "budget": troop.budget,
        "rulebook_id": troop.rulebook,
        "revision": row.revision + 1,
        "next_undo": row.next_undo,
        "next_redo": row.next_redo,
        "updated": timezone.now(),
    }
    save_unless_overtaken(row, fields, "revision", "has_treasury")


def _rows(troop_id: str, troop: Troop, unchanged_squads: set[str]) -> Rows:
    """A weapon's purchases stand together, under the weapon's id."""
    rows: Rows = defaultdict(dict)

    def add(model: type[models.Part], parts: list[Any], *fields: str, **parent: str) -> None:
        for position, part in enumerate(parts):
            own = {field: getattr(part, field) for field in ("name", *fields)}
            own |= {
                field: to_json(value) for field, value in own.items() if isinstance(value, list)
            }
            place = {"troop_id": troop_id, "position": position, "deleted": False, **parent}
            rows[model][part.id] = {"id": part.id, **place, **own}

    add(models.Platoon, troop.platoons)
    for platoon in troop.platoons:
        add(models.Squad, platoon.squads, "kind", platoon_id=platoon.id)
    squads = [squad for squad in troop.squads if squad.id not in unchanged_squads]
    for squad in squads:
        fields = ("species", "role", "fireteam", "armor", "talents", "notes")
        add(models.Primate, squad.primates, *fields, squad_id=squad.id)
        add(models.Vehicle, squad.vehicles, "vehicle", squad_id=squad.id)
    for unit in (unit for squad in squads for unit in squad.units):
        is_primate = isinstance(unit, Primate)
        for slot, weapon in carried(unit):
            id = f"{unit.id}.{slot}"
            rows[models.Weapon][id] = {
                "id": id,
                "troop_id": troop_id,
                "primate_id": unit.id if is_primate else None,
                "vehicle_id": None if is_primate else unit.id,
                "slot": slot,
                "weapon": weapon.weapon,
                "accessories": to_json(weapon.accessories),
            }
            rows[models.AmmoPurchase][id] = {"ammo": [weapon.ammo, *weapon.spares]}
    return rows
