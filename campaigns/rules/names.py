"""A primate with no name of its own keeps for good what it was called in its first battle."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import count

from msgspec import Struct

from core.shapes import clone
from roster.rules.troop import Troop, plain_name
from rulebooks.catalogue import Rulebook


class KeptName(Struct, array_like=True):
    name: str
    squad: str
    squad_name: str


Kept = Mapping[str, KeptName]
"""By unit. It has the dead and the dismissed too, so that no recruit is given their number."""


def with_newcomers(kept: Kept, troop: Troop, book: Rulebook) -> dict[str, KeptName]:
    names, taken = dict(kept), defaultdict[str, set[str]](set)
    for each in kept.values():
        taken[each.squad].add(each.name)
    for squad in troop.squads:
        used = taken[squad.id] | {kept[unit.id].name for unit in squad.units if unit.id in kept}
        new = {u.id: plain_name(u, book) for u in squad.units if not u.name and u.id not in kept}
        for plain, total in Counter(new.values()).items():
            is_alone = total == 1 and not used & {plain, f"{plain} 1", f"{plain} 2"}
            numbered = (f"{plain} {number}" for number in count(2 if plain in used else 1))
            free = iter([plain]) if is_alone else (name for name in numbered if name not in used)
            for id in (id for id in new if new[id] == plain):
                names[id] = KeptName(next(free), squad.id, squad.name)
    return names


def names_in(troop: Troop, kept: Kept, book: Rulebook) -> dict[str, str]:
    """By unit. One who has joined a squad that has its namesake also says where it came from."""
    known, names = with_newcomers(kept, troop, book), {}
    for squad in troop.squads:
        here = {unit.id: unit.name or known[unit.id].name for unit in squad.units}
        totals = Counter(here.values())
        for unit in squad.units:
            name = here[unit.id]
            is_ambiguous = not unit.name and totals[name] > 1 and known[unit.id].squad != squad.id
            names[unit.id] = f"{name} from {known[unit.id].squad_name}" if is_ambiguous else name
    return names


def named(troop: Troop, kept: Kept, book: Rulebook) -> Troop:
    """A copy for the tracker, in which everyone has their name."""
    troop, names = clone(troop), names_in(troop, kept, book)
    for unit in troop.units:
        unit.name = names[unit.id]
    return troop
