"""A player's saved sets of weapons and armor, for use in any of their troops."""

import msgspec
from msgspec import Struct

from core.errors import TooBig
from core.shapes import Name, Shape
from roster.models import SavedLoadout
from roster.rules.edits.gear import Loadout

MAX_LOADOUTS = 100


class NewLoadout(Shape):
    name: Name
    loadout: Loadout


class NamedLoadout(Struct):
    id: str
    name: str
    loadout: Loadout


def loadouts_of(owner_id: str) -> list[NamedLoadout]:
    rows = SavedLoadout.objects.filter(owner=owner_id)
    return [NamedLoadout(row.id, row.name, msgspec.convert(row.loadout, Loadout)) for row in rows]


def save(owner_id: str, name: str, loadout: Loadout) -> NamedLoadout:
    """Replaces any loadout of the same name."""
    name = name.strip()
    if SavedLoadout.objects.filter(owner=owner_id).exclude(name=name).count() >= MAX_LOADOUTS:
        raise TooBig(f"You have {MAX_LOADOUTS} saved loadouts. Forget one to save another.")
    row, _ = SavedLoadout.objects.update_or_create(
        owner_id=owner_id, name=name, defaults={"loadout": msgspec.to_builtins(loadout)}
    )
    return NamedLoadout(row.id, name, loadout)


def forget(owner_id: str, id: str) -> bool:
    return SavedLoadout.objects.filter(owner=owner_id, pk=id).delete()[0] > 0
