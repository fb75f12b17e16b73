"""A list to read in a chat or a forum, which can be pasted back.

Each line says what it is in words, because chat apps eat indentation and Markdown.
"""

from collections.abc import Iterator

from core.words import number
from roster.formats.draft import GAME, runs
from roster.formats.lexicon import Lexicons
from roster.formats.numbers import from_number
from roster.rules.appraisal import appraise
from roster.rules.file import PrimateEntry, VehicleEntry, WeaponEntry, to_file
from roster.rules.troop import ROLE_NAMES, Troop
from rulebooks.catalogue import Rulebook, scrap

UNITS, GEAR, FITTINGS = (
    ("species", "vehicles"),
    ("weapons", "armor", "talents"),
    ("ammo", "accessories"),
)
UNARMED, EMPTY_MOUNT = "unarmed", "empty mount"


def write(troop: Troop, book: Rulebook) -> bytes:
    return ("\n".join(_lines(troop, book)) + "\n").encode()


def _lines(troop: Troop, book: Rulebook) -> Iterator[str]:
    file, appraisal, words = to_file(troop, book), appraise(troop, book), Lexicons(book)
    costs = appraisal.costs
    yield f"Troop: {troop.name} [{from_number(appraisal.cost)} of {number(appraisal.budget)} scrap]"
    yield f"Game: {GAME}"
    yield f"Rulebook: {book.title} ({troop.rulebook})"
    if troop.budget is not None:
        yield f"Budget: {from_number(troop.budget)}"
    yield from (f"Note: {line}".rstrip() for line in troop.notes.splitlines())
    for platoon, platoon_entry in zip(troop.platoons, file.platoons, strict=True):
        yield f"\nPlatoon: {platoon.name} [{number(costs[platoon.id])}]"
        for squad, entry in zip(platoon.squads, platoon_entry.squads, strict=True):
            heading = "Command squad" if squad.kind == "command" else "Squad"
            yield f"\n{heading}: {squad.name} [{number(costs[squad.id])}]"
            units = iter(squad.units)
            for primate in entry.primates:
                cost = scrap(sum(costs[next(units).id] for _ in range(primate.count)))
                yield f"• {_primate_line(primate, words)} [{number(cost)}]"
                yield from (f"  Note: {line}".rstrip() for line in primate.notes.splitlines())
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
