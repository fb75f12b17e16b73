"""A spreadsheet's header: where it is, and what each column holds."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable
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
    "Name": "who character nickname callsign modelname charactername",
    "Fireteam": "ft team",
    "Weapon 1": "weapons gun guns primary mainweapon primaryweapon main armament wpn mount1",
    "Weapon 2": "secondary secondaryweapon secondweapon 2ndweapon sidearm backup mount2 "
    "extraweapon",
    "Ammo 1": "ammunition load loaded rounds ammotype specialammo",
    "Spares 1": "spare spareammo reloads extraammo sparemags",
    "Accessories 1": "accessory attachments",
    "Armor": "protection arm",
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
_VAGUE = {"": 1, "no": 1, "unit": 1, "size": 2, "strength": 2}
_NOTHING = ("", "na", "none")
_MAY_BE_SPECIES = ("Name", "Troop", "Role")
_KIT = {GEAR, "Armor", "Talents", "Notes", *(f"{name} 1" for name in FOR_EACH_WEAPON)}
_PRICED = re.compile(r"cost|scrap$|^scrap(?!metal)|points|pts|price|total")


@dataclass
class Layout:
    delimiter: str
    line: int
    header: list[str]


def layout_of(text: str) -> Layout | None:
    """Where the header is, if this is a spreadsheet. Bare rows have a header of blank titles."""
    lines = text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
    for line, content in enumerate(lines, 1):
        for delimiter in DELIMITERS:
            header = _cells(content, delimiter)
            meant = [meanings for title in header[:500] if (meanings := meanings_of(title))]
            has_species = any({"Species", MEMBERS} & set(meanings) for meanings in meant)
            kinds = len({meanings[0] for meanings in meant})
            if kinds >= 3 or (kinds == 2 and has_species):
                return Layout(delimiter, line, header)
    return next(filter(None, (_bare_rows(lines, delimiter) for delimiter in DELIMITERS)), None)


def _cells(line: str, delimiter: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return []


def _bare_rows(lines: list[str], delimiter: str) -> Layout | None:
    """Most lines have the same number of cells, and some cell is a number by itself."""
    rows = {at: _cells(line, delimiter) for at, line in enumerate(lines) if line.strip()}
    rows = {at: cells for at, cells in rows.items() if len(cells) > 2 and any(cells[:2])}
    is_typed = delimiter in ",;" and any(f"{delimiter} " in lines[at] for at in list(rows)[:1])
    widths = Counter(map(len, rows.values()))
    if is_typed or len(rows) < 2 or 3 * max(widths.values()) < 2 * sum(map(bool, lines)):
        return None
    first = min(rows)
    has_number = [any(cell.strip().isdecimal() for cell in cells) for cells in rows.values()]
    if 2 * sum(has_number) < len(rows) or max(widths) > 30:
        return None
    if not has_number[0] and all(rows[first]):
        return Layout(delimiter, first + 1, rows[first])
    return Layout(delimiter, first, [""] * max(widths))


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
    if (slot := re.fullmatch(r"(\D+)([1-9])", word)) and _MEANINGS.get(slot[1], [""])[0][
        -2:
    ] == " 1":
        return [_MEANINGS[slot[1]][0][:-1] + slot[2]]
    if _PRICED.search(word) and not re.search(r"\d", word):
        return [PRICE]
    parts = [squash(part) for part in re.split(r"[/&+(]|\band\b", title) if squash(part)]
    meant = [_MEANINGS.get(part) or [_OWN[part]] for part in parts if part in _MEANINGS | _OWN]
    if len(parts) < 2 or not meant:
        return []
    is_gear = len(meant) > 1 and all(each[0] in _KIT for each in meant)
    return [GEAR] if is_gear else ["Species", *meant[0]] if len(meant) > 1 else meant[0]


def columns_of(
    header: list[str], rows: list[list[str]], sort_of: Callable[[str], str]
) -> list[str | None]:
    """Our own titles come first. Any other counts if the cells under it bear it out.

    `sort_of` says whether a cell holds a species, a role, gear, a number or other words.
    """
    held = [
        [row[at] for row in rows[:SAMPLE] if at < len(row) and squash(row[at]) not in _NOTHING]
        for at in range(len(header))
    ]
    columns = [_OWN.get(squash(title)) for title in header]
    sorts = [
        _usual(map(sort_of, cells)) if column in (None, *_MAY_BE_SPECIES) else ""
        for column, cells in zip(columns, held, strict=True)
    ]
    # So that “Qty” is the count before “#” can be, and “Model” the species before “Unit”.
    for at in sorted(range(len(header)), key=lambda at: _VAGUE.get(squash(header[at]), 0)):
        meanings = [] if columns[at] else meanings_of(header[at])
        meanings = meanings + [GEAR] * bool(meanings and meanings[0] in _KIT - {"Notes"})
        free = (m for m in meanings if m in (GEAR, PRICE, MEMBERS) or m not in columns)
        columns[at] = columns[at] or next(
            (m for m in free if _fits(m, held[at], sorts[at], header[at])), None
        )
    is_untitled = sum(map(bool, columns)) < 2
    for at, sort in enumerate(sorts):
        has_species = bool({"Species", MEMBERS} & set(columns))
        if sort == "Species" and not has_species and columns[at] in (None, *_MAY_BE_SPECIES):
            columns[at] = sort
        elif not columns[at] and (sort in (GEAR, "Role") or is_untitled):
            columns[at] = _told_by_its_cells(held[at], sort, columns)
    return columns


def _usual(sorts: Iterable[str]) -> str:
    return next((sort for sort, _ in Counter(sorts).most_common(1)), "")


def _fits(column: str, cells: list[str], sort: str, title: str = "") -> bool:
    if column == "Count":
        is_numbering = len(cells) > 2 and cells == [str(n + 1) for n in range(len(cells))]
        is_numbering &= squash(title) in ("", "n", "no", "nr", "num", "number")
        return sort in ("", "Count") and not is_numbering
    if column == "Squad kind":
        return all(squash(cell).startswith(("command", "standard")) for cell in cells)
    return column not in ("Species", MEMBERS) or sort == "Species"


def _told_by_its_cells(cells: list[str], sort: str, taken: list[str | None]) -> str | None:
    if sort == "Count":
        is_small = all(len(squash(cell).strip("x")) == 1 or cell == "10" for cell in cells)
        is_count = is_small and "Count" not in taken and _fits(sort, cells, sort)
        return sort if is_count else PRICE
    if sort == "Name":
        sort = "Squad" if len(set(cells)) < len(cells) or not any(taken) else sort
    return sort if sort == GEAR or (sort and sort not in taken) else None


def nearest_column(title: str) -> str | None:
    near = nearest(squash(title), _OWN, least=0.75)
    return _OWN[near] if near else None
