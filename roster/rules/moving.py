"""Moving a troop to another rulebook, and what that would change."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from msgspec import Struct

from core.shapes import clone
from core.words import number
from roster.rules.appraisal import Appraisal, appraise
from roster.rules.billing import Line
from roster.rules.troop import Primate, Troop, Unit, Weapon, mounted
from rulebooks.catalogue import Rulebook, scrap


class Standpoint(Struct):
    """The troop under one rulebook."""

    rulebook: str
    name: str
    cost: float
    budget: float
    legal: bool


class MovePreview(Struct):
    """`gone` is what the new rulebook doesn't have, with what becomes of it."""

    troop: str
    before: Standpoint
    after: Standpoint
    repriced: list[str]
    gone: list[str]
    new_problems: list[str]
    solved_problems: list[str]


def moved(troop: Troop, old: Rulebook, new: Rulebook, version: str) -> Troop:
    return _Mover(old, new).move(troop, version)


def preview_move(troop: Troop, old: Rulebook, new: Rulebook, version: str) -> MovePreview:
    mover = _Mover(old, new)
    before, after = appraise(troop, old), appraise(mover.move(troop, version), new)
    had, has = (dict.fromkeys(p.message for p in side.problems) for side in (before, after))
    was, now = old.title, new.title
    if was == now:
        was, now = f"{was} ({troop.rulebook[:6]})", f"{now} ({version[:6]})"
    return MovePreview(
        troop=troop.name,
        before=Standpoint(troop.rulebook, was, before.cost, before.budget, before.legal),
        after=Standpoint(version, now, after.cost, after.budget, after.legal),
        repriced=_repriced(before, after),
        gone=[f"{name} (×{count}) {fate}." for (name, fate), count in mover.gone.items()],
        new_problems=[message for message in has if message not in had],
        solved_problems=[message for message in had if message not in has],
    )


def _repriced(before: Appraisal, after: Appraisal) -> list[str]:
    """Every line of a bill whose price changes, so that they add up to the troop's difference."""
    changes = Counter[tuple[str, float, float]]()
    for id, bill in before.bills.items():
        for old, new in _paired(bill.lines, after.bills[id].lines if id in after.bills else []):
            was, now = (scrap(line.scrap) if line else 0 for line in (old, new))
            if was != now:
                changes[_what_changed(old, new), was, now] += 1
    return [
        f"{what}: {number(was)} → {number(now)} scrap (×{count})"
        for (what, was, now), count in changes.items()
    ]


def _paired(old: list[Line], new: list[Line]) -> Iterator[tuple[Line | None, Line | None]]:
    alike = defaultdict[tuple[str, str], tuple[list[Line], list[Line]]](lambda: ([], []))
    for side, lines in enumerate((old, new)):
        for line in lines:
            alike[line.kind, "" if line.kind == "species" else line.key][side].append(line)
    for sides in alike.values():
        yield from zip_longest(*sides)


def _what_changed(old: Line | None, new: Line | None) -> str:
    if new is None:
        assert old
        fate = "no longer refunded" if old.kind == "resale" else "no longer paid for"
        return f"{old.item.name}, {fate}"
    if old and old.key != new.key:
        return f"{old.item.name}, now {new.item.name}"
    if old and old.is_issued != new.is_issued:
        return f"{new.item.name}, {'now' if new.is_issued else 'no longer'} included"
    if new.scrap == new.item.cost:
        return new.item.name
    # A refund or a tripled load: its label says why it is not at the list price.
    if old and old.item.cost != new.item.cost:
        listed = f"{number(old.item.cost)} → {number(new.item.cost)} scrap"
        return f"{new.item.name}: {listed}. {new.label}"
    return new.label


class _Mover:
    def __init__(self, old: Rulebook, new: Rulebook) -> None:
        self.old, self.new = old, new
        self.gone = Counter[tuple[str, str]]()

    def move(self, troop: Troop, version: str) -> Troop:
        troop = clone(troop)
        troop.rulebook = version
        for squad in troop.squads:
            squad.vehicles = [v for v in squad.vehicles if self._kept("vehicles", [v.vehicle])]
            for unit in squad.units:
                self._refit(unit)
        return troop

    def _refit(self, unit: Unit) -> None:
        weapons = [weapon and self._weapon(weapon) for weapon in unit.weapons]
        if not isinstance(unit, Primate):
            unit.weapons = mounted(weapons)
            return
        unit.species = self._species(unit.species)
        unit.weapons = [weapon for weapon in weapons if weapon]
        unit.armor, unit.talents = (
            self._kept("armor", unit.armor),
            self._kept("talents", unit.talents),
        )

    def _weapon(self, weapon: Weapon) -> Weapon | None:
        if not self._kept("weapons", [weapon.weapon], "is taken away, with its ammo"):
            return None
        ammo = self.new.weapons[weapon.weapon].standard
        if weapon.ammo and weapon.ammo != self.old.weapons[weapon.weapon].standard:
            kept = self._kept("ammo", [weapon.ammo], "gives way to the standard load")
            ammo = weapon.ammo if kept else ammo
        spares = self._kept("ammo", weapon.spares, "is taken from the spares")
        return Weapon(weapon.weapon, ammo, spares, self._kept("accessories", weapon.accessories))

    def _species(self, key: str) -> str:
        """The nearest kind takes over from one that is gone, so that no primate is lost."""
        if key in self.new.species:
            return key
        was = self.old.species[key]
        heir, now = min(
            self.new.species.items(),
            key=lambda s: (
                s[1].kind != was.kind,
                abs(s[1].size - was.size),
                abs(s[1].cost - was.cost),
            ),
        )
        self.gone[was.name, f"becomes {now.name}"] += 1
        return heir

    def _kept(self, section: str, keys: list[str], fate: str = "is taken away") -> list[str]:
        known = getattr(self.new, section)
        for key in keys:
            if key not in known:
                self.gone[getattr(self.old, section)[key].name, fate] += 1
        return [key for key in keys if key in known]
