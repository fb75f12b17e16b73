"""Reads troops from their rows, in the same number of queries whatever their size."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.core.cache import cache
from django.db.models import Manager, Value
from django.utils.functional import cached_property
from msgspec.structs import replace

from core.errors import NotFound
from core.words import number
from roster import models, referee
from roster.rules.appraisal import Appraisal, appraise
from roster.rules.file import TroopFile, to_file
from roster.rules.profiles import SquadProfile
from roster.rules.troop import Platoon, Primate, Squad, Troop, Vehicle, Weapon, type_key
from roster.treasurer import treasurer
from rulebooks.catalogue import Injury, Rulebook, scrap
from rulebooks.models import rulebook

TROOPS_AT_ONCE = 5


@dataclass
class Treasury:
    name: str
    page: str
    balance: float


@dataclass
class Roster:
    """A stored troop at one revision: its row, its tree, and what follows from them."""

    row: models.Troop
    troop: Troop
    treasury: Treasury | None = None
    injuries: dict[str, list[Injury]] = field(default_factory=dict)
    """In a campaign, each primate's lasting ones."""
    call_names: dict[str, str] = field(default_factory=dict)
    """In a campaign, what each is called for good."""

    @property
    def book(self) -> Rulebook:
        return rulebook(self.troop.rulebook)

    @property
    def injury_keys(self) -> dict[str, list[str]]:
        chart = self.book.injuries.items()
        return {
            id: [next(key for key, listed in chart if listed == injury) for injury in injuries]
            for id, injuries in self.injuries.items()
        }

    @cached_property
    def appraisal(self) -> Appraisal:
        return appraise(self.troop, self.book)

    @cached_property
    def profiles(self) -> dict[str, SquadProfile]:
        return referee.profiles(self.troop, self.injury_keys)

    @property
    def faces(self) -> list[str]:
        """The keys of its species and vehicles, the most numerous first."""
        return [key for key, _ in Counter(map(type_key, self.troop.units)).most_common()]

    @cached_property
    def file(self) -> TroopFile:
        return to_file(self.troop, self.book)

    def fund(self, treasury: Treasury) -> None:
        """Its budget becomes what it costs and what the treasury holds."""
        self.treasury, appraisal = treasury, self.appraisal
        self.troop.budget = max(0, scrap(appraisal.cost + treasury.balance))
        del self.appraisal
        if not self.troop.budget:  # which would hide how deep the debt is
            debt = f"Its treasury is {number(-treasury.balance)} scrap in debt."
            self.appraisal.problems = [
                replace(problem, message=debt) if problem.code == "over-budget" else problem
                for problem in self.appraisal.problems
            ]


def load(row: models.Troop) -> Roster:
    """The troop as one revision of it stood, even while a writer is at work."""
    while (platoons := _recalled(row)) is None:
        platoons = _read([row.pk])[row.pk]
        if models.Troop.objects.filter(pk=row.pk, revision=row.revision).exists():
            remember(row, pack(platoons))
            break
        try:
            row.refresh_from_db()
        except models.Troop.DoesNotExist:
            raise NotFound("That troop has just been deleted.") from None
    return _rosters([row], {row.pk: platoons})[0]


def load_many(rows: Sequence[models.Troop], with_notes: bool = True) -> list[Roster]:
    return _rosters(rows, _read([row.pk for row in rows], with_notes))


def load_each(rows: Sequence[models.Troop]) -> Iterator[Roster]:
    """A few at a time, since together they may not fit in memory."""
    for start in range(0, len(rows), TROOPS_AT_ONCE):
        yield from load_many(rows[start : start + TROOPS_AT_ONCE])


def unit_ids(troops: Any) -> defaultdict[str | None, list[str]]:
    """Those of the primates and vehicles of these troops, which are ids or a query for them."""
    found = defaultdict[str | None, list[str]](list)
    for kind in (models.Primate.objects, models.Vehicle.objects):
        for troop, id in kind.filter(troop__in=troops, deleted=False).values_list("troop", "pk"):
            found[troop].append(id)
    return found


def pack(platoons: list[Platoon]) -> bytes:
    return msgspec.msgpack.encode(platoons)


def remember(row: models.Troop, packed: bytes) -> None:
    cache.set(_key(row), packed)


def _recalled(row: models.Troop) -> list[Platoon] | None:
    packed = cache.get(_key(row))
    return msgspec.msgpack.decode(packed, type=list[Platoon]) if packed else None


def _key(row: models.Troop) -> str:
    """A revision never changes. The time tells it from one that was rolled back."""
    return f"troop:{row.pk}:{row.revision}:{row.updated.timestamp()}"


def _rosters(rows: Sequence[models.Troop], platoons: dict[str, list[Platoon]]) -> list[Roster]:
    rosters = [
        Roster(row, Troop(row.name, row.rulebook_id, platoons[row.pk], row.budget, row.notes))
        for row in rows
    ]
    if funded := [roster for roster in rosters if roster.row.has_treasury]:
        treasurer().fund(funded)
    return rosters


def _read(ids: list[str], with_notes: bool = True) -> dict[str, list[Platoon]]:
    def live(parts: Manager[Any], *fields: Any) -> Iterable[tuple[Any, ...]]:
        found = parts.filter(troop__in=ids, deleted=False).order_by("position")
        return found.values_list("id", "name", *fields)

    mounts = _weapons_by_carrier(ids)
    primates, vehicles = defaultdict(list), defaultdict(list)
    squads, platoons = defaultdict(list), defaultdict(list)
    fields = (
        "squad",
        "species",
        "role",
        "fireteam",
        "armor",
        "talents",
        "notes" if with_notes else Value(""),
    )
    for id, name, squad, species, role, team, *rest in live(models.Primate.objects, *fields):
        weapons = [weapon for weapon in mounts[id] if weapon]
        primates[squad].append(Primate(id, species, name, role, team, weapons, *rest))
    for id, name, squad, kind in live(models.Vehicle.objects, "squad", "vehicle"):
        vehicles[squad].append(Vehicle(id, kind, name, mounts[id]))
    for id, name, platoon, kind in live(models.Squad.objects, "platoon", "kind"):
        squads[platoon].append(Squad(id, name, kind, primates[id], vehicles[id]))
    for id, name, troop in live(models.Platoon.objects, "troop"):
        platoons[troop].append(Platoon(id, name, squads[id]))
    return platoons


def _weapons_by_carrier(troops: list[str]) -> dict[str, list[Weapon | None]]:
    rows: Iterable[tuple[Any, ...]] = (
        models.Weapon.objects.filter(troop__in=troops)
        .order_by("slot", "purchases__position")
        .values_list(
            *("primate", "vehicle", "slot", "weapon", "accessories"),
            *("purchases__position", "purchases__ammo"),
        )
    )
    mounts: dict[str, list[Weapon | None]] = defaultdict(list)
    for primate, vehicle, slot, kind, accessories, position, ammo in rows:
        slots = mounts[primate or vehicle]
        slots += [None] * (slot + 1 - len(slots))
        weapon = slots[slot] = slots[slot] or Weapon(kind, None, [], accessories)
        if position == models.AmmoPurchase.LOADED:
            weapon.ammo = ammo
        elif ammo:
            weapon.spares.append(ammo)
    return mounts
