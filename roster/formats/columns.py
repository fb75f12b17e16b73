"""A spreadsheet's header: where it is, and what each column holds."""

import csv
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from roster.formats.csv_export import AFTER_WEAPONS, BEFORE_WEAPONS, FOR_EACH_WEAPON, REMARKS
from roster.formats.lexicon import nearest, squash
from roster.rules.troop import MOST_WEAPONS

DELIMITERS = ",;\t|"
HEADER_WITHIN = 40
SLOTS = range(1, MOST_WEAPONS + 1)
GEAR, PRICE, MEMBERS = "Gear", "Price", "Members"
"""A sheet may have any number of these."""
SAMPLE = 50

_OWN = {
    **{squash(name): name for name in [*BEFORE_WEAPONS, *AFTER_WEAPONS, *REMARKS, "Count"]},
    **{squash(f"{name} {n}"): f"{name} {n}" for name in FOR_EACH_WEAPON for n in SLOTS},
    **{squash(name): f"{name} 1" for name in FOR_EACH_WEAPON},
}
_OTHER_NAMES = {
    "Count": "# qty quantity number no num nr amount models howmany x size strength bodies n",
    "Species": "model models unit type primate monkey ape animal figure mini miniature race what "
    "who item entry profile member members description modeltype unittype composition",
    "Squad kind": "kind type squadtype",
    "Role": "type rank position job class",
    "Squad": "unit squadname section group team sq sqd",
    "Platoon": "plt platoonname",
    "Troop": "army list tribe troopname",
    "Name": "who character nickname callsign modelname",
    "Fireteam": "ft team",
    "Weapon 1": "weapons gun guns primary mainweapon primaryweapon main armament wpn mount1",
    "Weapon 2": "secondary secondaryweapon secondweapon 2ndweapon sidearm backup mount2 extraweapon",
    "Ammo 1": "ammunition load loaded rounds ammotype specialammo",
    "Spares 1": "spare spareammo reloads extraammo sparemags",
    "Accessories 1": "accessory attachments",
    "Armor": "protection",
    "Talents": "talent skills skill abilities",
    "Notes": "note comment comments remarks remark",
    MEMBERS: "sergeant sgt leader co xo troopers troops specialists grunts",
    GEAR: "equipment wargear gear loadout upgrades upgrade extras extra options kit other special "
    "grenades equip items misc",
    PRICE: "cost points pts price total each subtotal sum value",
}
_MEANINGS: dict[str, list[str]] = {}
for _column, _names in _OTHER_NAMES.items():
    for _name in _names.split():
        _MEANINGS.setdefault(_name, []).append(_column)
_PRICED = re.compile(r"cost|scrap$|^scrap(?!metal)|points|pts|price|total")


@dataclass
class Layout:
    delimiter: str
    line: int
    header: list[str]


def layout_of(text: str) -> Layout | None:
    """Where the header is, if this is a spreadsheet."""
    for line, content in enumerate(text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN], 1):
        for delimiter in DELIMITERS:
            with suppress(csv.Error):
                header = next(csv.reader([content], delimiter=delimiter, skipinitialspace=True), [])
                meant = [meanings for title in header[:500] if (meanings := meanings_of(title))]
                has_species = any({"Species", MEMBERS} & set(meanings) for meanings in meant)
                kinds = len({meanings[0] for meanings in meant})
                if kinds >= 3 or (kinds == 2 and has_species):
                    return Layout(delimiter, line, header)
    return None


def is_header(cells: list[str]) -> bool:
    """For a row further down, which may begin another table."""
    titles = [cell for cell in cells if cell]
    return len(titles) > 2 and all(map(meanings_of, titles))


def meanings_of(title: str) -> list[str]:
    """The columns that a title may stand for, the likeliest first."""
    if len(title) > 40 or ":" in title.rstrip(": "):
        return []
    if (word := squash(title) or title.strip(" *")) in _OWN:
        return [_OWN[word]]
    if word in _MEANINGS:
        return _MEANINGS[word]
    if _PRICED.search(word) and not re.search(r"\d", word):
        return [PRICE]
    parts = [squash(part) for part in re.split(r"[/&+(]|\band\b", title) if squash(part)]
    meant = [_MEANINGS.get(part) or [_OWN[part]] for part in parts if part in _MEANINGS | _OWN]
    if len(parts) < 2 or not meant:
        return []
    is_gear = len(meant) > 1 and all(each[0] in _KIT for each in meant)
    return [GEAR] if is_gear else ["Species", *meant[0]] if len(meant) > 1 else meant[0]


_KIT = {GEAR, "Armor", "Talents", "Notes", *(f"{name} 1" for name in FOR_EACH_WEAPON)}


def columns_of(
    header: list[str], rows: list[list[str]], names_a_unit: Callable[[str], bool]
) -> list[str | None]:
    """Our own titles come first. Any other is told by what its cells hold."""
    cells = [
        [row[index] for row in rows[:SAMPLE] if index < len(row) and squash(row[index])]
        for index in range(len(header))
    ]

    def fits(column: str, held: list[str]) -> bool:
        if column == "Count":
            is_numbering = len(held) > 2 and held == [str(n + 1) for n in range(len(held))]
            return not is_numbering and 2 * sum(c.strip("x× ").isdecimal() for c in held) >= len(
                held
            )
        if column == "Squad kind":
            return all(squash(cell).startswith(("command", "standard")) for cell in held)
        return column not in ("Species", MEMBERS) or 2 * sum(map(names_a_unit, held)) >= max(
            len(held), 1
        )

    columns = [_OWN.get(squash(title)) for title in header]
    # So that “Qty” is the count before “#” can be, and “Model” the species before “Unit”.
    for index in sorted(
        range(len(header)), key=lambda at: squash(header[at]) in ("", "no", "unit")
    ):
        meanings = [] if columns[index] else meanings_of(header[index])
        free = (m for m in meanings if m in (GEAR, PRICE, MEMBERS) or m not in columns)
        fallback = GEAR if meanings and meanings[0] in _KIT - {"Notes"} else None
        columns[index] = columns[index] or next(
            (m for m in free if fits(m, cells[index])), fallback
        )
    if "Species" not in columns and MEMBERS not in columns:
        others = (
            at for at, column in enumerate(columns) if column in (None, "Name", "Troop", "Role")
        )
        if (index := next((at for at in others if fits("Species", cells[at])), -1)) >= 0:
            columns[index] = "Species"
    return columns


def nearest_column(title: str) -> str | None:
    near = nearest(squash(title), _OWN, least=0.75)
    return _OWN[near] if near else None
