"""Reads the spreadsheet, whichever program saved it and however its columns were rearranged."""

import csv
import io
import re
from collections.abc import Iterator

from core.errors import LineError, Malformed, TooBig, Unreadable
from core.words import shortened
from roster.formats.columns import (
    DELIMITERS,
    GEAR,
    MEMBERS,
    PRICE,
    Layout,
    columns_of,
    is_header,
    meanings_of,
    nearest_column,
)
from roster.formats.csv_export import NO_WEAPON, from_text
from roster.formats.draft import Draft, Reading, Shelf, version_in
from roster.formats.lexicon import squash
from roster.formats.review import Review
from roster.formats.sheet import Row, Sheet
from roster.rules.troop import LIMITS

MAX_ROWS = 4000
MAX_COLUMNS = 200
MAX_TABLES = 50
TICKED = "Ticked"
"""A column that is titled with some gear or a rank, and is ticked for those who have it."""

_BLANK = re.compile(r"[-–—/.:\s]*|n/?a|none|nil|nothing|no|false", re.IGNORECASE)
_TICK = re.compile(r"y|yes|x|true|1|[✓✔☑✅]\W?", re.IGNORECASE)
_RANKS = ("sergeant", "sgt", "leader", "co", "xo", "specialist")
_OWN_WORDS = ("Troop", "Platoon", "Squad", "Name", "Notes", "Troop notes")

Records = list[tuple[int, list[str]]]


def read(text: str, layout: Layout, shelf: Shelf, review: Review | None = None) -> Reading:
    if any(layout.header[MAX_COLUMNS:]):
        raise TooBig(f"A spreadsheet has at most {MAX_COLUMNS} columns.")
    *above, below = text.split("\n", layout.line) + [""] * (text.count("\n") < layout.line)
    header, records = layout.header[:MAX_COLUMNS], _records(below, layout)
    if not records:
        raise Malformed("This spreadsheet has a header, but no rows under it.")
    named = [index for index, title in enumerate(header) if squash(title) == "rulebook"]
    books = (cells[index] for _, cells in records for index in named if index < len(cells))
    draft = Draft(shelf, version := version_in(next(filter(None, books), "")), review)
    sheet = Sheet(draft, is_export=version is not None)
    for draft.line, title in enumerate(above[: len(above) - any(header)], 1):
        title = title.strip(f'{DELIMITERS}" ')
        if title and not title.lower().startswith("sep=") and not sheet.takes_heading(title, False):
            draft.pass_over(
                f"“{shortened(title)}”, above the {'header' if any(header) else 'rows'}"
            )
    tables: list[tuple[int, list[str], Records]] = [(layout.line + (not any(header)), header, [])]
    for line, cells in records:
        if not sheet.is_export and len(tables) < MAX_TABLES and is_header(cells):
            tables.append((line, cells[:MAX_COLUMNS], []))
        else:
            tables[-1][2].append((line, cells))
    for draft.line, titles, rows in tables:
        _read_table(sheet, titles, rows, last=records[-1][0])
    return sheet.finish()


def _read_table(sheet: Sheet, header: list[str], records: Records, last: int) -> None:
    draft = sheet.draft
    rows = [(line, cells) for line, cells in records if len(cells) > 1]
    columns = _columns(sheet, header, rows or records)
    for draft.line, cells in records:
        if any(cells[len(columns) :]):
            draft.fail("This row has more cells than the header. Does a name need quotation marks?")
        elif (
            len(cells) > 1
            or sheet.is_export
            or (columns[0] == "Species" and sheet.rows.names_a_unit(cells[0]))
        ):
            sheet.add(_row(header, columns, cells, sheet.is_export), is_last=draft.line == last)
        elif not sheet.takes_heading(cells[0], may_be_title=draft.line != last):
            draft.pass_over(f"“{shortened(cells[0])}”")


def _columns(sheet: Sheet, header: list[str], records: Records) -> list[str | None]:
    draft = sheet.draft
    full = [cells for _, cells in records if sum(map(bool, cells)) > 1]
    columns = columns_of(header, full or [cells for _, cells in records], sheet.rows.sort_of)
    if any(header):
        draft.show("The header")
    if records and not {"Species", "Vehicle", MEMBERS} & set(columns):
        draft.fail("The header has no Species column.")
    filled = {at for _, cells in records for at, cell in enumerate(cells) if squash(cell)}
    for at, title in enumerate(map(shortened, map(str.strip, header))):
        column, called = columns[at], f"the column “{title}”" if title else f"column {at + 1}"
        is_strange = at in filled and not meanings_of(title) and column in (None, GEAR)
        meant = is_strange and nearest_column(title)
        if column not in (None, GEAR, PRICE, MEMBERS) and column in columns[:at]:
            draft.fail(f"The column “{column}” is there twice.")
        elif not column and (sheet.rows.names_gear(title) or squash(title) in _RANKS):
            columns[at] = TICKED
        elif meant and not (draft.review.takes_guesses and meant not in columns):
            draft.fail(f"Unknown column “{title}”. Did you mean “{meant}”?", meant)
        elif meant or (column and not meanings_of(title)):
            columns[at] = meant or column
            draft.tell(f"took {called} for {columns[at]}")
        elif not column and at in filled:
            draft.pass_over(called)
    return columns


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


def _row(header: list[str], columns: list[str | None], cells: list[str], is_export: bool) -> Row:
    """Where several columns are of one kind, their cells are joined."""
    row = Row(str)
    for title, column, cell in zip(header, columns, cells, strict=False):
        if not column or not cell or _is_blank(column, cell, is_export):
            continue
        if column == TICKED and squash(title) in _RANKS:
            column, cell = "Role", title.rstrip("?")
        elif column == TICKED:
            column, cell = GEAR, title if _TICK.fullmatch(cell) else f"{cell} {title}"
        elif column == MEMBERS:
            column, cell = "Species", cell if title.strip().endswith("s") else f"{title}: {cell}"
        elif not is_export:
            cell = re.sub(r"^\*\*(.+)\*\*$", r"\1", cell)
        row[column] = f"{row[column]}. {cell}" if row[column] else cell
    return row


def _is_blank(column: str, cell: str, is_export: bool) -> bool:
    """As “-” and “n/a” are, and “none” for anything but a weapon."""
    if is_export and (column in _OWN_WORDS or squash(cell) not in ("", "na")):
        return False
    if column.startswith("Weapon") and squash(cell) == NO_WEAPON:
        return False
    is_zero = column in (TICKED, "Spares 1") and cell.lower() in ("0", "n")
    return is_zero or bool(_BLANK.fullmatch(cell))
