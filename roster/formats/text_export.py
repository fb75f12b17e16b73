"""A list to read in a chat or a forum, which can be pasted back.

Each line says what it is in words, because chat apps eat indentation and Markdown.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice

from msgspec.structs import replace

from core.words import counted, number
from roster.formats.draft import GAME, runs
from roster.formats.lexicon import Lexicons
from roster.formats.numbers import from_number
from roster.rules.appraisal import Appraisal, appraise
from roster.rules.file import PrimateEntry, VehicleEntry, WeaponEntry, to_file
from roster.rules.troop import ROLE_NAMES, Troop, Unit
from rulebooks.catalogue import Injury, Rulebook, scrap

UNITS, GEAR, FITTINGS = (
    ("species", "vehicles"),
    ("weapons", "armor", "talents"),
    ("ammo", "accessories"),
)
UNARMED, EMPTY_MOUNT = "unarmed", "empty mount"
MAX_PROBLEMS = 10

Injuries = Mapping[str, Sequence[Injury]]
"""By a primate's id."""


def write(troop: Troop, book: Rulebook, injuries: Injuries | None = None) -> bytes:
    return ("\n".join(_lines(troop, book, injuries or {})) + "\n").encode()


def why_not_legal(troop: Troop, appraisal: Appraisal) -> list[str]:
    """Each problem once, with the name of where it is."""
    parts = (*troop.platoons, *troop.squads, *troop.units)
    names = {part.id: part.name for part in parts if part.name}
    said = (
        f"{names[p.at]}: {p.message}" if p.at in names else p.message for p in appraisal.problems
    )
    problems = list(dict.fromkeys(said))
    more = len(problems) - MAX_PROBLEMS
    return problems[:MAX_PROBLEMS] + [f"And {counted(more, 'more problem')}."] * (more > 0)


def injuries_of(unit: Unit, injuries: Injuries) -> str:
    return ", ".join(injury.name for injury in injuries.get(unit.id, ()))


def _lines(troop: Troop, book: Rulebook, injuries: Injuries) -> Iterator[str]:
    file, appraisal, words = to_file(troop, book), appraise(troop, book), Lexicons(book)
    costs = appraisal.costs
    yield f"Troop: {troop.name} [{from_number(appraisal.cost)} of {number(appraisal.budget)} scrap]"
    yield f"Game: {GAME}"
    yield f"Rulebook: {book.title} ({troop.rulebook})"
    if troop.budget is not None:
        yield f"Budget: {from_number(troop.budget)}"
    yield from (f"Not legal: {problem}" for problem in why_not_legal(troop, appraisal))
    yield from (f"Note: {line}".rstrip() for line in troop.notes.splitlines())
    for platoon, platoon_entry in zip(troop.platoons, file.platoons, strict=True):
        yield f"\nPlatoon: {platoon.name} [{number(costs[platoon.id])}]"
        for squad, entry in zip(platoon.squads, platoon_entry.squads, strict=True):
            heading = "Command squad" if squad.kind == "command" else "Squad"
            yield f"\n{heading}: {squad.name} [{number(costs[squad.id])}]"
            units = iter(squad.units)
            for primate in entry.primates:
                stack = islice(units, primate.count)
                for hurt, alike in groupby(stack, key=lambda unit: injuries_of(unit, injuries)):
                    prices = [costs[unit.id] for unit in alike]
                    line = _primate_line(replace(primate, count=len(prices)), words)
                    yield f"• {line} [{number(scrap(sum(prices)))}]"
                    yield from [f"  Injuries: {hurt}"] * bool(hurt)
                    yield from (f"  Note: {note}".rstrip() for note in primate.notes.splitlines())
            for vehicle in entry.vehicles:
                yield f"• {_vehicle_line(vehicle, words)} [{number(costs[next(units).id])}]"


def _primate_line(primate: PrimateEntry, words: Lexicons) -> str:
    who = [
        f"{primate.count}x" if primate.count > 1 else "",
        words.of(*UNITS).spell("species", primate.species),
        "" if primate.role == "trooper" else ROLE_NAMES[primate.role],
        "" if primate.fireteam is None else f"fireteam {primate.fireteam}",
        primate.name and f'"{primate.name}"',
    ]
    gear = [_weapon(weapon, words) for weapon in primate.weapons or []] or [UNARMED]
    gear += [words.of(*GEAR).spell("armor", key) for key in primate.armor]
    gear += [words.of(*GEAR).spell("talents", key) for key in primate.talents]
    return f"{' '.join(filter(None, who))}: {', '.join(gear)}"


def _vehicle_line(vehicle: VehicleEntry, words: Lexicons) -> str:
    name = vehicle.name and f' "{vehicle.name}"'
    mounts = [_weapon(weapon, words) if weapon else EMPTY_MOUNT for weapon in vehicle.weapons or []]
    kind = words.of(*UNITS).spell("vehicles", vehicle.vehicle)
    return f"{kind}{name}: {', '.join(mounts) or UNARMED}"


def _weapon(weapon: WeaponEntry, words: Lexicons) -> str:
    spell = words.of(*FITTINGS).spell
    fittings = [spell("ammo", weapon.ammo)] if weapon.ammo else []
    for key, count in runs(weapon.spares):
        fittings.append(f"{f'{count} ' if count > 1 else ''}spare {spell('ammo', key)}")
    fittings += [spell("accessories", key) for key in weapon.accessories]
    name = words.of(*GEAR).spell("weapons", weapon.weapon)
    return f"{name} ({', '.join(fittings)})" if fittings else name
