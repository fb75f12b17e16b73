"""A BattleScribe 2.03 roster, whose ids are those of its rulebook's catalogue.

A selection's `number` is absolute. Its cost is already multiplied and leaves out its children, so
the troop's price is the plain sum.
"""

import io
import zipfile
from dataclasses import dataclass
from itertools import count, groupby
from xml.etree.ElementTree import Element, SubElement

from msgspec.structs import replace

from roster.formats.battlescribe_data import SCHEMAS, add, price, to_xml
from roster.formats.battlescribe_menu import Menu, catalogue_id, link_id, system_id
from roster.formats.draft import GAME
from roster.rules.appraisal import appraise
from roster.rules.billing import Line, bill
from roster.rules.troop import Platoon, Primate, Squad, Troop, Unit, carried
from rulebooks.catalogue import Rulebook


def write(troop: Troop, book: Rulebook) -> bytes:
    return to_xml(_Roster(troop, book).element)


def write_zipped(troop: Troop, book: Rulebook) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("troop.ros", write(troop, book))
    return archive.getvalue()


@dataclass
class _Chosen:
    element: Element
    entry: str
    links: str = ""
    """The links that lead to it, each followed by `::`."""


class _Roster:
    def __init__(self, troop: Troop, book: Rulebook) -> None:
        self.book, self.menu, self.version, self.ids = book, Menu(book), troop.rulebook, count(1)
        self.element = Element(
            "roster",
            xmlns=f"{SCHEMAS}/rosterSchema",
            id="troop",
            name=troop.name,
            battleScribeVersion="2.03",
            gameSystemId=system_id(troop.rulebook),
            gameSystemName=f"{GAME} ({book.title})",
            gameSystemRevision="1",
        )
        price(self.element, appraise(troop, book).cost)
        if troop.budget is not None:
            price(self.element, troop.budget, "costLimit")
        for platoon in troop.platoons:
            self._platoon(platoon)
        if troop.notes:
            SubElement(self.element, "customNotes").text = troop.notes

    def _platoon(self, platoon: Platoon) -> None:
        force = add(
            self.element,
            "force",
            id=f"s{next(self.ids)}",
            name="Platoon",
            entryId="platoon",
            customName=platoon.name,
            catalogueId=catalogue_id(self.version),
            catalogueRevision="1",
            catalogueName=self.book.title,
        )
        for squad in platoon.squads:
            self._squad(_Chosen(force, "platoon"), squad)

    def _squad(self, force: _Chosen, squad: Squad) -> None:
        chosen = self._select(force, f"squad.{squad.kind}", 1, customName=squad.name)
        for _, run in groupby(squad.units, lambda unit: replace(unit, id="")):
            first, *rest = run
            self._unit(chosen, first, 1 + len(rest))
        category = {"name": squad.kind.capitalize(), "entryId": f"category.{squad.kind}"}
        add(chosen.element, "category", id=f"s{next(self.ids)}", primary="true", **category)

    def _unit(self, squad: _Chosen, unit: Unit, number: int) -> None:
        own, *lines = bill(unit, self.book).lines
        model = self._select(squad, f"{own.kind}.{own.key}", number)
        if unit.name:
            model.element.set("customName", unit.name)
        if isinstance(unit, Primate):
            if unit.notes:
                model.element.insert(0, notes := Element("customNotes"))
                notes.text = unit.notes
            if unit.role != "trooper":
                self._select(model, f"role.{unit.role}", number)
            if unit.fireteam is not None:
                self._numbered(
                    model, "fireteam", f"fireteam.{unit.fireteam}", unit.fireteam, number
                )
        for slot, _ in carried(unit):
            gun, *fittings = (line for line in lines if line.weapon == slot)
            holder = model
            if not isinstance(unit, Primate):
                holder = self._numbered(
                    model, "mount", f"mount.{own.key}.{slot + 1}", slot + 1, number
                )
            weapon = self._select(
                holder, f"{'issued' if gun.is_issued else 'weapon'}.{gun.key}", number
            )
            self._gear(weapon, fittings, number)
        self._gear(model, [line for line in lines if line.kind in ("armor", "talent")], number)

    def _numbered(self, model: _Chosen, kind: str, entry: str, which: int, number: int) -> _Chosen:
        known = entry if entry in self.menu.entries else f"{kind}.other"
        return self._select(model, known, number, name=f"{kind.capitalize()} {which}")

    def _gear(self, parent: _Chosen, lines: list[Line], number: int) -> None:
        for line, run in groupby(lines):
            self._select(parent, f"{line.kind}.{line.key}", number * len(list(run)), line.scrap)

    def _select(
        self, parent: _Chosen, id: str, number: int, each: float | None = None, **more: str
    ) -> _Chosen:
        # No link leads to what is not on offer there, so it is named by its shared entry alone.
        entry, links = self.menu.entries[id], ""
        if group := self.menu.group_of(parent.entry, id):
            more["entryGroupId"] = parent.links + group
            links = f"{parent.links}{link_id(parent.entry, id)}::"
        if parent.element.find("selections") is None:
            # The schema wants them after any notes and before any costs.
            parent.element.insert(len(parent.element.findall("customNotes")), Element("selections"))
        attributes = {"name": entry.name, "entryId": links + id, "number": str(number), **more}
        element = add(
            parent.element, "selection", id=f"s{next(self.ids)}", type=entry.type, **attributes
        )
        if cost := number * (entry.cost if each is None else each):
            price(element, cost)
        return _Chosen(element, id, links)
