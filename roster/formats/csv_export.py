"""A spreadsheet with one row for each primate or vehicle."""

import csv
import io
import re
from collections.abc import Iterator

from roster.formats.lexicon import Lexicons
from roster.formats.numbers import from_number
from roster.formats.text_export import UNITS, Injuries, injuries_of, why_not_legal
from roster.rules.appraisal import appraise
from roster.rules.troop import ROLE_NAMES, Primate, Troop, Unit, carried
from rulebooks.catalogue import Rulebook

BEFORE_WEAPONS = [
    "Troop",
    "Platoon",
    "Squad",
    "Squad kind",
    "Name",
    "Species",
    "Vehicle",
    "Role",
    "Fireteam",
]
FOR_EACH_WEAPON = ["Weapon", "Ammo", "Spares", "Accessories"]
AFTER_WEAPONS = [
    *("Armor", "Talents", "Scrap", "Notes"),
    *("Platoon no", "Squad no", "Budget", "Rulebook", "Troop notes"),
]
REMARKS = ["Not legal", "Injuries"]
"""Written only where there is something to say."""
NO_WEAPON = "none"

_FORMULA = re.compile(r"'*[=+\-@]")

Row = dict[str, str]


def as_text(cell: str) -> str:
    """A spreadsheet shows this as text, where it would run the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def write(troop: Troop, book: Rulebook, injuries: Injuries | None = None) -> bytes:
    slots = range(1, max([1, *(len(unit.weapons) for unit in troop.units)]) + 1)
    weapons = [f"{column} {slot}" for slot in slots for column in FOR_EACH_WEAPON]
    budget = "" if troop.budget is None else from_number(troop.budget)
    every_row = {
        "Troop": troop.name,
        "Budget": budget,
        "Rulebook": f"{book.title} ({troop.rulebook})",
    }
    appraisal = appraise(troop, book)
    rows = list(_rows(troop, book, appraisal.costs, injuries or {})) or [{}]
    rows[0]["Troop notes"] = troop.notes
    rows[0]["Not legal"] = " ".join(why_not_legal(troop, appraisal))
    remarks = [column for column in REMARKS if any(row.get(column) for row in rows)]
    sheet, columns = io.StringIO(), [*BEFORE_WEAPONS, *weapons, *AFTER_WEAPONS, *remarks]
    writer = csv.DictWriter(sheet, columns, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(
        {name: as_text(cell) for name, cell in (every_row | row).items()} for row in rows
    )
    # Without the byte order mark, Excel reads the file in the local code page.
    return sheet.getvalue().encode("utf-8-sig")


def _rows(
    troop: Troop, book: Rulebook, costs: dict[str, float], injuries: Injuries
) -> Iterator[Row]:
    """A platoon or a squad with no one in it still has a row."""
    words = Lexicons(book)
    for platoon_number, platoon in enumerate(troop.platoons, 1):
        in_platoon = {"Platoon": platoon.name, "Platoon no": str(platoon_number)}
        if not platoon.squads:
            yield in_platoon
        for squad_number, squad in enumerate(platoon.squads, 1):
            place = {"Squad": squad.name, "Squad kind": squad.kind, "Squad no": str(squad_number)}
            if not squad.units:
                yield in_platoon | place
            for unit in squad.units:
                yield (
                    in_platoon
                    | place
                    | _cells(unit, words)
                    | {
                        "Scrap": from_number(costs[unit.id]),
                        "Injuries": injuries_of(unit, injuries),
                    }
                )


def _cells(unit: Unit, words: Lexicons) -> Row:
    def spell(section: str, *keys: str) -> str:
        return ", ".join(words.of(section).spell(section, key) for key in keys)

    row = {"Name": unit.name, "Weapon 1": NO_WEAPON}
    if isinstance(unit, Primate):
        row |= {
            "Species": words.of(*UNITS).spell("species", unit.species),
            "Role": ROLE_NAMES[unit.role],
            "Fireteam": "" if unit.fireteam is None else str(unit.fireteam),
            "Armor": spell("armor", *unit.armor),
            "Talents": spell("talents", *unit.talents),
            "Notes": unit.notes,
        }
    else:
        row["Vehicle"] = spell("vehicles", unit.vehicle)
    for slot, weapon in carried(unit):
        row |= {
            f"Weapon {slot + 1}": spell("weapons", weapon.weapon),
            f"Ammo {slot + 1}": spell("ammo", weapon.ammo) if weapon.ammo else "",
            f"Spares {slot + 1}": spell("ammo", *weapon.spares),
            f"Accessories {slot + 1}": spell("accessories", *weapon.accessories),
        }
    return row
