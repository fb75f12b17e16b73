"""Reads the spreadsheet, whichever program saved it and however its columns were rearranged."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from core.errors import LineError, Malformed, TooBig, Unreadable
from core.words import shortened
from roster.formats.columns import (
    DELIMITERS,
    GEAR,
    MEMBERS,
    PRICE,
    SLOTS,
    Layout,
    columns_of,
    is_header,
    meanings_of,
    nearest_column,
)
from roster.formats.csv_export import FOR_EACH_WEAPON, NO_WEAPON, from_text
from roster.formats.draft import Draft, Reading, Shelf, version_in
from roster.formats.lexicon import Edited, squash
from roster.formats.numbers import to_number
from roster.formats.review import Review
from roster.formats.typed.clauses import Members
from roster.formats.typed.headings import title_of
from roster.formats.typed.markup import unmarked
from roster.formats.typed.rows import Rows
from roster.formats.typed.squads import OFFICERS, hand_over, kind_of
from roster.rules.file import PlatoonEntry
from roster.rules.troop import LIMITS, require_at_most

TICKED = "Has "
"""Before the title of a column that names some gear, and is ticked for those who have it."""
MAX_ROWS = 4000
MAX_COLUMNS = 200
MAX_TABLES = 50

_ABOUT_A_UNIT = {"Name", "Role", "Fireteam", "Armor", "Talents", "Notes", "Count", GEAR} | {
    f"{name} {n}" for name in FOR_EACH_WEAPON for n in SLOTS
}
_OF_THE_TROOP = {"Troop", "Platoon", "Squad", "Squad kind", "Rulebook", "Troop notes", "Notes"}
_TOTAL = re.compile(r"\W*(\w+ ){0,3}(sub)?(total|sum)s?\b.{0,30}", re.IGNORECASE)
_BLANK = re.compile(r"[-–—/.:\s]*|n/?a|none|nil|nothing|no", re.IGNORECASE)
_TICK = re.compile(r"y|yes|x|true|1|[✓✔☑✅]\W?", re.IGNORECASE)

Row = defaultdict[str, str]
Records = list[tuple[int, list[str]]]


@dataclass
class Group:
    """A platoon or a squad. Its number tells it from another of the same name, and orders it."""

    name: str
    number: float | None
    line: int
    members: list[Any] = field(default_factory=list)
    kind: str = ""


def read(text: str, layout: Layout, shelf: Shelf, review: Review | None = None) -> Reading:
    if any(layout.header[MAX_COLUMNS:]):
        raise TooBig(f"A spreadsheet has at most {MAX_COLUMNS} columns.")
    lines, header = text.split("\n", layout.line), layout.header[:MAX_COLUMNS]
    records = _records("".join(lines[layout.line :]), layout)
    named = [index for index, title in enumerate(header) if squash(title) == "rulebook"]
    books = (cells[index] for _, cells in records for index in named if index < len(cells))
    draft = Draft(shelf, version := version_in(next(filter(None, books), "")), review)
    sheet = _Sheet(draft, is_export=version is not None)
    for draft.line, title in enumerate(lines[: layout.line - 1], 1):
        if (title := title.strip(f'{DELIMITERS}" ')) and not title.lower().startswith("sep="):
            if not sheet.takes_heading(title, is_sure=True):
                draft.pass_over(f"“{shortened(title)}”, above the header")
    if not records:
        raise Malformed("This spreadsheet has a header, but no rows under it.")
    tables: list[tuple[int, list[str], Records]] = [(layout.line, header, [])]
    for line, cells in records:
        if not sheet.is_export and len(tables) < MAX_TABLES and is_header(cells):
            tables.append((line, cells[:MAX_COLUMNS], []))
        else:
            tables[-1][2].append((line, cells))
    for draft.line, titles, rows in tables:
        _read_table(sheet, titles, rows, last=records[-1][0])
    return sheet.finish()


def _read_table(sheet: "_Sheet", header: list[str], records: Records, last: int) -> None:
    draft = sheet.draft
    columns = columns_of(header, [cells for _, cells in records], sheet.rows.names_a_unit)
    for index, title in enumerate(header):
        if columns[index] == MEMBERS:
            columns[index] = f"{MEMBERS} {title}"
        elif not columns[index] and sheet.rows.names_gear(title):
            columns[index] = f"{TICKED}{title}"
    _check_columns(
        draft, header, columns, [row for row in records if len(row[1]) > 1 or columns[0]]
    )
    for draft.line, cells in records:
        if len(cells) > 1 or len(header) == 1 or (columns[0] and sheet.rows.names_a_unit(cells[0])):
            sheet.add(_row(columns, cells, sheet.is_export), is_last=draft.line == last)
        elif not sheet.takes_heading(cells[0], is_sure=draft.line == last):
            draft.pass_over(f"“{shortened(cells[0])}”")


def _records(text: str, layout: Layout) -> Records:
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


def _row(columns: list[str | None], cells: list[str], is_export: bool) -> Row:
    row = Row(str)
    for column, cell in zip(columns, cells, strict=False):
        is_literal = column in ("Name", "Notes", "Troop notes") and (
            is_export or squash(cell) not in ("", "na")
        )
        is_literal |= is_export and squash(cell) != ""
        is_literal |= is_export and column in ("Troop", "Platoon", "Squad")
        is_literal |= str(column).startswith("Weapon") and squash(cell) == NO_WEAPON
        if not column or not cell or (_BLANK.fullmatch(cell) and not is_literal):
            continue
        if column.startswith(TICKED):
            title, column = column.removeprefix(TICKED), GEAR
            cell = (
                title
                if _TICK.fullmatch(cell)
                else ""
                if squash(cell) in ("0", "n", "false")
                else f"{cell} {title}"
            )
        elif column.startswith(MEMBERS):
            role = column.removeprefix(MEMBERS)
            cell, column = f"{role}: {cell}" if squash(role)[-1:] != "s" else cell, "Species"
        elif not is_export and column in ("Platoon", "Squad", "Name"):
            cell = re.sub(r"^\*\*(.+)\*\*$", r"\1", cell)
        row[column] = f"{row[column]}. {cell}" if row[column] else cell
    return row


def _check_columns(
    draft: Draft, header: list[str], columns: list[str | None], records: Records
) -> None:
    draft.show("The header")
    if records and not any(str(column).startswith(("Species", MEMBERS)) for column in columns):
        draft.fail("The header has no Species column.")
    filled = {index for _, cells in records for index, cell in enumerate(cells) if cell}
    for index, (column, title) in enumerate(zip(columns, header, strict=True)):
        if column not in (None, GEAR, PRICE) and column in columns[:index]:
            draft.fail(f"The column “{column}” is there twice.")
        elif not column and index in filled:
            title = shortened(title.strip())
            if not meanings_of(title) and (meant := nearest_column(title)):
                draft.fail(f"Unknown column “{title}”. Did you mean “{meant}”?", meant)
            else:
                draft.pass_over(f"the column “{title}”" if title else f"column {index + 1}")
    for draft.line, cells in records:
        if any(cells[len(columns) :]):
            draft.fail("This row has more cells than the header. Does a name need quotation marks?")


class _Sheet:
    def __init__(self, draft: Draft, is_export: bool) -> None:
        self.draft, self.is_export, self.rows = draft, is_export, Rows(draft)
        self.platoons: list[Group] = []
        self.platoon: Group | None = None
        self.squad: Group | None = None
        self.said: dict[str, Any] = {}
        self.rulebooks = {""}
        self.prices: list[str] = []

    def add(self, row: Row, is_last: bool) -> None:
        filled = {column: cell for column, cell in row.items() if cell}
        words = {c: cell for c, cell in filled.items() if not re.fullmatch(r"[-\d.,\s]+", cell)}
        if not filled:
            return
        is_total = len(words) < 2 and all(map(_TOTAL.fullmatch, words.values()))
        is_total |= (
            not self.is_export
            and any(map(_TOTAL.fullmatch, [row["Species"], row["Squad"], row["Name"]]))
            and not self.rows.names_a_unit(row["Species"])
        )
        if (is_total and "Platoon no" not in filled) or (
            filled.keys() == {"Troop"} and self.platoons
        ):
            self.draft.pass_over(f"“{shortened(' '.join(filled.values()))}”, which is no primate")
            return
        if len(words) == 1 and words.keys().isdisjoint(_OF_THE_TROOP):
            ((column, cell),) = words.items()
            may_be_title = column in ("Species", "Name", "Role", "Count") and not is_last
            if self.takes_heading(
                cell, is_sure=not may_be_title or bool(row["Count"] and column != "Count")
            ):
                return
        has_unit = bool(row["Species"] or row["Vehicle"])
        about = {column for column, cell in row.items() if cell} & _ABOUT_A_UNIT
        goes_on = (
            not self.is_export
            and self.squad
            and self.squad.members
            and about - {"Name", "Notes", "Count"}
        )
        if not has_unit and about and not goes_on:
            self.draft.fail("This row has no species.")
            return
        self._describe(row)
        self._place(row, has_unit)
        if (has_unit or goes_on) and self.squad:
            self.squad.members.append((self.draft.line, row))
            self.prices.append((row["Scrap"] or row[PRICE]) if not row["Count"] else "")

    def takes_heading(self, cell: str, is_sure: bool) -> bool:
        """Whether it names the platoon or squad that comes next. If it must be sure, it says so."""
        text = unmarked(0, cell).text.rstrip(":")
        level, name = ("", "") if self.is_export else self.rows.heading(text)
        if not level and (is_sure or self.is_export or not self.rows.is_title(text)):
            return False
        self._place(
            Row(str, {(level or "squad").capitalize(): name or title_of(text, [])}),
            False,
            is_new=True,
        )
        return True

    def finish(self) -> Reading:
        draft = self.draft
        for platoon in _in_order(self.platoons):
            draft.line = platoon.line
            if (
                not self.is_export
                and len(self.platoons) > 1
                and platoon.number is None
                and not any(s.members for s in platoon.members)
            ):
                draft.pass_over(f"“{shortened(platoon.name)}”, which has no one under it")
                continue
            entry = draft.add_platoon(platoon.name)
            for squad in _in_order(platoon.members):
                (self._add_exported if self.is_export else self._add_typed)(entry, squad)
        with suppress(ValueError):
            draft.stated_cost = sum(map(to_number, self.prices))
        return draft.finish()

    def _add_typed(self, platoon: PlatoonEntry, squad: Group) -> None:
        draft, members = self.draft, Members()
        for draft.line, row in squad.members:
            self.rows.read(row, members)
        draft.line = squad.line
        if not squad.members and squad.number is None and not squad.kind:
            draft.pass_over(f"“{shortened(squad.name)}”, which has no one under it")
            return
        hand_over(
            draft, members, draft.add_squad(platoon, squad.name, kind_of(members, squad.kind))
        )

    def _add_exported(self, platoon: PlatoonEntry, squad: Group) -> None:
        draft = self.draft
        draft.line = squad.line
        roles = {squash(row["Role"]) for _, row in squad.members}
        entry = draft.add_squad(
            platoon, squad.name, squad.kind or "command" * bool(roles & OFFICERS)
        )
        for draft.line, row in squad.members:
            if row["Injuries"]:
                draft.pass_over("its injuries, which stay in its campaign")
            try:
                section, fields = self._unit(row)
            except Edited:
                self.rows.read(row, members := Members())
                hand_over(draft, members, entry)
            else:
                (draft.add_primate if section == "species" else draft.add_vehicle)(entry, fields)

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

    def _place(self, row: Row, has_unit: bool, is_new: bool = False) -> None:
        """A blank platoon or squad is the one above, as with merged cells."""
        if row["Platoon"] or row["Platoon no"] or (not self.platoon and (has_unit or row["Squad"])):
            platoon = self._group(self.platoons, row, "Platoon")
            self.squad = self.squad if platoon is self.platoon else None
            self.platoon = platoon
        if self.platoon and (row["Squad"] or row["Squad no"] or (has_unit and not self.squad)):
            self.squad = self._group(self.platoon.members, row, "Squad", is_new)
        if self.squad and row["Squad kind"]:
            kind = self.draft.key(row["Squad kind"], "kind")
            if kind and self.squad.kind not in ("", kind):
                self.draft.fail(
                    f"An earlier row has {self.squad.name} as a {self.squad.kind} squad."
                )
            self.squad.kind = self.squad.kind or kind

    def _group(self, groups: list[Group], row: Row, column: str, is_new: bool = False) -> Group:
        name, cell = row[column], row[f"{column} no"]
        number = self.draft.number(cell) if cell else None
        for group in [] if is_new else reversed(groups):
            if name.casefold() in ("", group.name.casefold()) and number in (None, group.number):
                return group
        groups.append(Group(name or f"{column} {len(groups) + 1}", number, self.draft.line_number))
        require_at_most("squads", len(groups))
        return groups[-1]

    def _unit(self, row: Row) -> tuple[str, dict[str, Any]]:
        draft = self.draft
        if row[GEAR]:
            raise Edited
        if row["Species"] and row["Vehicle"]:
            draft.fail("A row is a primate or a vehicle, not both.")
        sections = ("species", "vehicles") if row["Species"] else ("vehicles",)
        section, key = draft.lexicons.exactly(row["Species"] or row["Vehicle"], *sections)
        fields: dict[str, Any] = {
            "species" if section == "species" else "vehicle": key,
            "name": row["Name"],
            "role": row["Role"] and self._key(row["Role"], "role"),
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
            "weapon": self._key(name, "weapons") if name else usual,
            "ammo": self._key(ammo, "ammo") if squash(ammo) else None,
            "spares": self._keys(spares, "ammo"),
            "accessories": self._keys(accessories, "accessories"),
        }

    def _keys(self, cell: str, section: str) -> list[str]:
        keys = []
        for item in re.split(r"[,;+|\n]", cell):
            if squash(item) not in ("", "none"):
                count, name = self.draft.repeated(item.strip())
                keys += self.draft.copies(self._key(name, section), count)
        return keys

    def _key(self, text: str, section: str) -> str:
        return self.draft.lexicons.exactly(text, section)[1]


def _in_order(groups: list[Group]) -> list[Group]:
    """By number, so that sorting the rows leaves the troop in order. Those with none come last."""
    return sorted(groups, key=lambda group: (group.number is None, group.number or 0))
