"""Reads the spreadsheet, whichever program saved it and however its columns were rearranged."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from core.errors import LineError, TooBig, Unreadable
from core.words import shortened
from roster.formats.csv_export import (
    AFTER_WEAPONS,
    BEFORE_WEAPONS,
    FOR_EACH_WEAPON,
    NO_WEAPON,
    from_text,
)
from roster.formats.draft import Draft, Reading, Shelf, version_in
from roster.formats.lexicon import squash
from roster.formats.numbers import to_number
from roster.rules.troop import LIMITS, MOST_WEAPONS, require_at_most

DELIMITERS = ",;\t|"
HEADER_WITHIN = 40
MAX_ROWS = 4000
MAX_COLUMNS = 200
SLOTS = range(1, MOST_WEAPONS + 1)

_COLUMNS = {
    **{squash(name): name for name in [*BEFORE_WEAPONS, *AFTER_WEAPONS, "Count"]},
    **{squash(f"{name} {n}"): f"{name} {n}" for name in FOR_EACH_WEAPON for n in SLOTS},
    **{squash(name): f"{name} 1" for name in FOR_EACH_WEAPON},
    "kind": "Squad kind",
    "cost": "Scrap",
    "qty": "Count",
}
_ABOUT_A_UNIT = {"Name", "Role", "Fireteam", "Armor", "Talents", "Notes", "Count"} | {
    f"{name} {n}" for name in FOR_EACH_WEAPON for n in SLOTS
}
_TOTAL = re.compile(r"(grand |sub)?(total|sum)s?\W*", re.IGNORECASE)

Row = defaultdict[str, str]


@dataclass
class Layout:
    delimiter: str
    line: int
    header: list[str]


@dataclass
class Group:
    """A platoon or a squad. Its number tells it from another of the same name, and orders it."""

    name: str
    number: float | None
    line: int
    members: list[Any] = field(default_factory=list)
    kind: str = ""


def layout_of(text: str) -> Layout | None:
    """Where the header is, if this is a spreadsheet."""
    for line, content in enumerate(text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN], 1):
        for delimiter in DELIMITERS:
            with suppress(csv.Error):
                header = next(csv.reader([content], delimiter=delimiter, skipinitialspace=True), [])
                known = {_COLUMNS.get(squash(cell)) for cell in header} - {None}
                if len(known) >= 3 or (len(known) == 2 and "Species" in known):
                    return Layout(delimiter, line, header)
    return None


def read(text: str, layout: Layout, shelf: Shelf) -> Reading:
    lines = text.split("\n", layout.line)
    records = _records("".join(lines[layout.line :]), layout)
    columns = [_COLUMNS.get(squash(cell)) for cell in layout.header]
    rows = [(line, _row(columns, cells)) for line, cells in records]
    draft = Draft(
        shelf, next((version_in(row["Rulebook"]) for _, row in rows if row["Rulebook"]), None)
    )
    for draft.line, title in enumerate(lines[: layout.line - 1], 1):
        if (title := title.strip(f'{DELIMITERS}" ')) and not title.lower().startswith("sep="):
            draft.pass_over(f"“{shortened(title)}”, above the header")
    _check_columns(draft, layout, columns, records)
    sheet = _Sheet(draft)
    for draft.line, row in rows:
        sheet.add(row)
    return sheet.finish()


def _records(text: str, layout: Layout) -> list[tuple[int, list[str]]]:
    """Read strictly, since an open quotation mark would else swallow the rows after it."""
    # All that is forgiven is spaces after a closing mark.
    loose_end = rf'" ++(?=[{re.escape(layout.delimiter)}\n]|\Z)'
    try:
        return list(_strict_records(text, layout))
    except Unreadable:
        return list(_strict_records(re.sub(loose_end, '"', text), layout))


def _strict_records(text: str, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=layout.delimiter, skipinitialspace=True, strict=True
    )
    line, count = layout.line + 1, 0
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells) and cells != layout.header:
                if (count := count + 1) > MAX_ROWS:
                    raise TooBig(f"A troop holds at most {LIMITS['primates']:,} primates.")
                yield line, [from_text(cell.strip()) for cell in cells]
            line = layout.line + reader.line_num + 1
    except csv.Error:
        message = "This row can't be read. Is a quotation mark left open?"
        raise Unreadable(LineError(line, message)) from None


def _row(columns: list[str | None], cells: list[str]) -> Row:
    return defaultdict(
        str, ((c, cell) for c, cell in zip(columns, cells, strict=False) if c and cell)
    )


def _check_columns(
    draft: Draft, layout: Layout, columns: list[str | None], records: list[tuple[int, list[str]]]
) -> None:
    draft.line = layout.line
    if any(layout.header[MAX_COLUMNS:]):
        raise TooBig(f"A spreadsheet has at most {MAX_COLUMNS} columns.")
    if "Species" not in columns:
        draft.fail("The header has no Species column.")
    filled = {index for _, cells in records for index, cell in enumerate(cells) if cell}
    for index, (column, title) in enumerate(zip(columns, layout.header, strict=True)):
        if column and column in columns[:index]:
            draft.fail(f"The column “{column}” is there twice.")
        elif not column and index in filled:
            title = shortened(title.strip())
            if near := get_close_matches(squash(title), _COLUMNS, n=1, cutoff=0.75):
                meant = _COLUMNS[near[0]]
                draft.fail(f"Unknown column “{title}”. Did you mean “{meant}”?", meant)
            else:
                draft.pass_over(f"the column “{title}”" if title else f"column {index + 1}")
    for draft.line, cells in records:
        if any(cells[len(columns) :]):
            draft.fail("This row has more cells than the header. Does a name need quotation marks?")


class _Sheet:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.platoons: list[Group] = []
        self.platoon: Group | None = None
        self.squad: Group | None = None
        self.said: dict[str, Any] = {}
        self.rulebooks = {""}
        self.prices: list[str] = []

    def add(self, row: Row) -> None:
        has_unit = bool(row["Species"] or row["Vehicle"])
        filled = {column: cell for column, cell in row.items() if cell}
        words = [cell for cell in filled.values() if not re.fullmatch(r"[\d.,\s]+", cell)]
        is_total = (
            len(words) < 2 and all(map(_TOTAL.fullmatch, words)) and "Platoon no" not in filled
        )
        if is_total or (filled.keys() == {"Troop"} and self.platoons):
            self.draft.pass_over(f"“{shortened(' '.join(filled.values()))}”, which is no primate")
        elif not has_unit and filled.keys() & _ABOUT_A_UNIT:
            self.draft.fail("This row has no species.")
        else:
            self._describe(row)
            self._place(row, has_unit)
            if has_unit and self.squad:
                self.squad.members.append((self.draft.line, row))
                self.prices.append(row["Scrap"] if not row["Count"] else "")

    def finish(self) -> Reading:
        draft = self.draft
        for platoon in _in_order(self.platoons):
            draft.line = platoon.line
            entry = draft.add_platoon(platoon.name)
            for squad in _in_order(platoon.members):
                draft.line = squad.line
                roles = {squash(row["Role"]) for _, row in squad.members}
                kind = squad.kind or ("command" if roles & {"co", "xo"} else "standard")
                squad_entry = draft.add_squad(entry, squad.name, kind)
                for draft.line, row in squad.members:
                    section, fields = self._unit(row)
                    add = draft.add_primate if section == "species" else draft.add_vehicle
                    add(squad_entry, fields)
        with suppress(ValueError):
            draft.stated_cost = sum(map(to_number, self.prices))
        return draft.finish()

    def _describe(self, row: Row) -> None:
        if row["Rulebook"] not in self.rulebooks:
            self.rulebooks.add(row["Rulebook"])
            self.draft.check_rulebook(row["Rulebook"])
        given: dict[str, Any] = {"name": row["Troop"], "notes": row["Troop notes"]}
        given["budget"] = self.draft.number(row["Budget"]) if row["Budget"] else None
        for name, value in given.items():
            if value in ("", None):
                continue
            if name not in self.said:
                self.said[name] = value
                self.draft.describe(**{name: value})
            elif squash(str(value)) != squash(str(self.said[name])):
                self.draft.fail(f"The troop's {name} differs from an earlier row's.")

    def _place(self, row: Row, has_unit: bool) -> None:
        """A blank platoon or squad is the one above, as with merged cells."""
        if row["Platoon"] or row["Platoon no"] or (not self.platoon and (has_unit or row["Squad"])):
            platoon = self._group(self.platoons, row, "Platoon")
            self.squad = self.squad if platoon is self.platoon else None
            self.platoon = platoon
        if self.platoon and (row["Squad"] or row["Squad no"] or (has_unit and not self.squad)):
            self.squad = self._group(self.platoon.members, row, "Squad")
        if self.squad and row["Squad kind"]:
            kind = self.draft.key(row["Squad kind"], "kind")
            if kind and self.squad.kind not in ("", kind):
                self.draft.fail(
                    f"An earlier row has {self.squad.name} as a {self.squad.kind} squad."
                )
            self.squad.kind = self.squad.kind or kind

    def _group(self, groups: list[Group], row: Row, column: str) -> Group:
        name, cell = row[column], row[f"{column} no"]
        number = self.draft.number(cell) if cell else None
        for group in reversed(groups):
            if name.casefold() in ("", group.name.casefold()) and number in (None, group.number):
                return group
        groups.append(Group(name or f"{column} {len(groups) + 1}", number, self.draft.line_number))
        require_at_most("squads", len(groups))
        return groups[-1]

    def _unit(self, row: Row) -> tuple[str, dict[str, Any]]:
        draft = self.draft
        if row["Species"] and row["Vehicle"]:
            draft.fail("A row is a primate or a vehicle, not both.")
        sections = ("species", "vehicles") if row["Species"] else ("vehicles",)
        section, key = draft.term(row["Species"] or row["Vehicle"], *sections)
        fields: dict[str, Any] = {
            "species" if section == "species" else "vehicle": key,
            "name": row["Name"],
            "role": row["Role"] and draft.key(row["Role"], "role"),
            "fireteam": draft.whole_number(row["Fireteam"]) if row["Fireteam"] else None,
            "count": draft.whole_number(row["Count"] or "1"),
            "armor": self._keys(row["Armor"], "armor"),
            "talents": self._keys(row["Talents"], "talents"),
            "notes": row["Notes"],
        }
        if any(row[f"{column} {slot}"] for column in FOR_EACH_WEAPON for slot in SLOTS):
            usual = draft.book.species[key].weapon if key and section == "species" else ""
            weapons = [self._weapon(row, slot, usual if slot == 1 else "") for slot in SLOTS]
            fields["weapons"] = [w for w in weapons if w or section == "vehicles"]
        return section, fields

    def _weapon(self, row: Row, slot: int, usual: str) -> dict[str, Any] | None:
        name, ammo, spares, accessories = (row[f"{column} {slot}"] for column in FOR_EACH_WEAPON)
        if squash(name or usual) in ("", NO_WEAPON, "unarmed"):
            if squash(ammo + spares + accessories):
                self.draft.fail(f"There is ammo or an accessory, but no weapon {slot}.")
            return None
        return {
            "weapon": self.draft.key(name, "weapons") if name else usual,
            "ammo": self.draft.key(ammo, "ammo") if squash(ammo) else None,
            "spares": self._keys(spares, "ammo"),
            "accessories": self._keys(accessories, "accessories"),
        }

    def _keys(self, cell: str, section: str) -> list[str]:
        keys = []
        for item in re.split(r"[,;+|\n]", cell):
            if squash(item) not in ("", "none"):
                count, name = self.draft.repeated(item.strip())
                keys += self.draft.copies(self.draft.key(name, section), count)
        return keys


def _in_order(groups: list[Group]) -> list[Group]:
    """By number, so that sorting the rows leaves the troop in order. Those with none come last."""
    return sorted(groups, key=lambda group: (group.number is None, group.number or 0))
