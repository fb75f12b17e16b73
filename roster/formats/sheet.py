"""A spreadsheet's rows, gathered into their platoons and squads."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

from core.words import shortened
from roster.formats import as_exported
from roster.formats.columns import GEAR, PRICE, SLOTS
from roster.formats.csv_export import FOR_EACH_WEAPON
from roster.formats.draft import Draft, Reading
from roster.formats.lexicon import Edited, squash
from roster.formats.numbers import to_number
from roster.formats.typed.headings import title_of
from roster.formats.typed.markup import unmarked
from roster.formats.typed.rows import Rows
from roster.formats.typed.squads import OFFICERS, hand_over, kind_of
from roster.formats.typed.stacks import Members
from roster.rules.file import PlatoonEntry
from roster.rules.troop import require_at_most

_WHAT_IT_HAS = {"Role", "Fireteam", "Armor", "Talents", GEAR} | {
    f"{name} {n}" for name in FOR_EACH_WEAPON for n in SLOTS
}
_NAMES = {"Troop", "Platoon", "Squad", "Name", "Rulebook", "Troop notes"}
_OF_THE_TROOP = {"Troop", "Platoon", "Squad", "Squad kind", "Rulebook", "Troop notes", "Notes"}
_TOTAL = re.compile(r"\W*(\w+ ){0,3}(sub)?(total|sum)s?\b.{0,30}", re.IGNORECASE)

Row = defaultdict[str, str]


@dataclass
class Group:
    """A platoon or a squad. Its number tells it from another of the same name, and orders it."""

    name: str
    number: float | None
    line: int
    members: list[Any] = field(default_factory=list)
    kind: str = ""
    is_heading: bool = False
    """It has a row to itself, which may turn out to be a remark."""


class Sheet:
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
        if not self.is_export:
            self._count_words(row)
        words = {c: cell for c, cell in filled.items() if not re.fullmatch(r"[-\d.,\s]+", cell)}
        if not filled or self._is_heading(row, words, is_last):
            return
        if self._is_total(row, words) or (filled.keys() == {"Troop"} and self.platoons):
            self.draft.pass_over(f"“{shortened(' '.join(filled.values()))}”, which is no primate")
            return
        has_unit = bool(row["Species"] or row["Vehicle"])
        has_rows_above = self.squad and self.squad.members and not self.is_export
        goes_on = has_rows_above and filled.keys() & _WHAT_IT_HAS
        if not (has_unit or goes_on) and filled.keys() & {"Name", "Notes", "Count", *_WHAT_IT_HAS}:
            self.draft.fail("This row has no species.")
            return
        self._describe(row)
        self._place(row, has_unit)
        if (has_unit or goes_on) and self.squad:
            self.squad.members.append((self.draft.line, row))
            self.prices.append((row["Scrap"] or row[PRICE]) if not row["Count"] else "")

    def _count_words(self, row: Row) -> None:
        read = (
            cell[:200] if column == "Notes" else cell
            for column, cell in row.items()
            if column not in _NAMES
        )
        self.draft.count_words(" ".join(read))

    def _is_total(self, row: Row, words: dict[str, str]) -> bool:
        if row["Platoon no"] or self.rows.names_a_unit(row["Species"] or row["Vehicle"]):
            return False
        is_only_that = len(words) < 2 and all(map(_TOTAL.fullmatch, words.values()))
        labels = () if self.is_export else (row["Species"], row["Squad"], row["Name"])
        return is_only_that or any(map(_TOTAL.fullmatch, labels))

    def _is_heading(self, row: Row, words: dict[str, str], is_last: bool) -> bool:
        if len(words) != 1 or words.keys() & _OF_THE_TROOP:
            return False
        ((column, cell),) = words.items()
        has_count = bool(row["Count"]) and column != "Count"
        may_be_title = column in ("Species", "Name", "Role", "Count") and not (is_last or has_count)
        return not _TOTAL.fullmatch(cell) and self.takes_heading(cell, may_be_title)

    def takes_heading(self, cell: str, may_be_title: bool) -> bool:
        """Whether it names the platoon or the squad that comes next. A title doesn't say which."""
        if self.is_export:
            return False
        self.draft.count_words(cell := cell[:200])
        text = unmarked(0, cell).text.rstrip(":")
        if not (found := self.rows.heading(text)) and may_be_title and self.rows.is_title(text):
            found = "squad", title_of(text)
        if found:
            self._place(Row(str, {found[0].capitalize(): found[1]}), False, is_new=True)
        return bool(found)

    def finish(self) -> Reading:
        draft = self.draft
        for platoon in _in_order(self.platoons):
            squads = [squad for squad in _in_order(platoon.members) if self._is_kept(squad)]
            platoon.members = squads
            if self._is_kept(platoon):
                entry = draft.add_platoon(platoon.name)
                for squad in squads:
                    (self._add_exported if self.is_export else self._add_typed)(entry, squad)
        with suppress(ValueError):
            draft.stated_cost = sum(map(to_number, self.prices))
        return draft.finish()

    def _is_kept(self, group: Group) -> bool:
        self.draft.line = group.line
        if not (is_kept := not group.is_heading or bool(group.members)):
            self.draft.pass_over(f"“{shortened(group.name)}”, which has no one under it")
        return is_kept

    def _add_typed(self, platoon: PlatoonEntry, squad: Group) -> None:
        draft, members = self.draft, Members()
        for draft.line, row in squad.members:
            self.rows.read(row, members)
        draft.line, kind = squad.line, kind_of(members, squad.kind)
        hand_over(draft, members, draft.add_squad(platoon, squad.name, kind))

    def _add_exported(self, platoon: PlatoonEntry, squad: Group) -> None:
        draft = self.draft
        draft.line = squad.line
        roles = {squash(row["Role"]) for _, row in squad.members}
        kind = squad.kind or ("command" if roles & OFFICERS else "standard")
        entry = draft.add_squad(platoon, squad.name, kind)
        for draft.line, row in squad.members:
            if row["Injuries"]:
                draft.pass_over("its injuries, which stay in its campaign")
            try:
                section, fields = as_exported.from_row(row, draft)
            except Edited:
                self._count_words(row)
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
            platoon = self._group(self.platoons, row, "Platoon", is_new and bool(row["Platoon"]))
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
            if _folded(name) in ("", _folded(group.name)) and number in (None, group.number):
                return group
        groups.append(Group(name or f"{column} {len(groups) + 1}", number, self.draft.line_number))
        groups[-1].is_heading = is_new
        require_at_most("squads", len(groups))
        return groups[-1]


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


def _in_order(groups: list[Group]) -> list[Group]:
    """By number, so that sorting the rows leaves the troop in order. Those with none come last."""
    return sorted(groups, key=lambda group: (group.number is None, group.number or 0))
