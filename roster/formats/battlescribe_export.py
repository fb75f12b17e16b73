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

from roster.formats.battlescribe_data import SCHEMAS, SQUAD_KINDS, add, price, to_xml
from roster.formats.battlescribe_menu import (
    EMPTY,
    MISFITS,
    REVISION,
    USUAL_BUDGET,
    Menu,
    catalogue_id,
    link_id,
    system_id,
)
from roster.formats.draft import GAME
from roster.rules.appraisal import appraise
from roster.rules.billing import Bill, Line, bill
from roster.rules.troop import Platoon, Primate, Squad, Troop, Unit, Vehicle, carried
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
    number: int = 1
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
            gameSystemRevision=REVISION,
        )
        appraisal = appraise(troop, book)
        price(self.element, appraisal.cost)
        price(self.element, appraisal.budget, "costLimit")
        for platoon in troop.platoons:
            self._platoon(platoon)
        if troop.notes:
            SubElement(self.element, "customNotes").text = troop.notes
        if troop.budget is None:
            add(self.element, "tag", id="usual-budget", name=USUAL_BUDGET)

    def _platoon(self, platoon: Platoon) -> None:
        force = add(
            self.element,
            "force",
            id=f"s{next(self.ids)}",
            name="Platoon",
            entryId="platoon",
            customName=platoon.name,
            catalogueId=catalogue_id(self.version),
            catalogueRevision=REVISION,
            catalogueName=self.book.title,
        )
        for squad in platoon.squads:
            self._squad(_Chosen(force, "platoon"), squad)
        for kind in SQUAD_KINDS:
            self._category(force, kind, primary="false")

    def _category(self, parent: Element, kind: str, primary: str) -> None:
        category = {"name": kind.capitalize(), "entryId": f"category.{kind}", "primary": primary}
        add(parent, "category", id=f"s{next(self.ids)}", **category)

    def _squad(self, force: _Chosen, squad: Squad) -> None:
        chosen = self._select(force, f"squad.{squad.kind}", customName=squad.name)
        for unit, run in groupby(squad.units, lambda unit: replace(unit, id="")):
            billed, alike = bill(unit, self.book), len(list(run))
            # BlueScribe miscounts a stack when it is edited, but drops the fraction of each
            # selection's price. So primates are stacked only where that adds their fractions up.
            is_stack = isinstance(unit, Primate) and billed.cost % 1
            for number in [alike] if is_stack else [1] * alike:
                self._unit(chosen, unit, billed, number)
        self._category(chosen.element, squad.kind, primary="true")

    def _unit(self, squad: _Chosen, unit: Unit, billed: Bill, number: int) -> None:
        own, *lines = billed.lines
        id = f"{own.kind}.{own.key}"
        model = self._select(squad, id, self._less_refund(id, lines), number)
        if unit.name:
            model.element.set("customName", unit.name)
        if isinstance(unit, Primate):
            self._primate(model, unit, lines)
        else:
            self._mounts(model, unit, lines)

    def _primate(self, model: _Chosen, primate: Primate, lines: list[Line]) -> None:
        if primate.notes:
            model.element.insert(0, notes := Element("customNotes"))
            notes.text = primate.notes
        if primate.role != "trooper":
            self._select(model, f"role.{primate.role}")
        if (team := primate.fireteam) is not None:
            id = self._known(f"fireteam.{team}", "fireteam.other")
            self._select(model, id, name=f"Fireteam {team}")
        for slot, _ in carried(primate):
            self._weapon(model, [line for line in lines if line.weapon == slot])
        self._gear(model, [line for line in lines if line.kind in ("armor", "talent")])

    def _mounts(self, model: _Chosen, vehicle: Vehicle, lines: list[Line]) -> None:
        mounts = len(self.book.vehicles[vehicle.vehicle].mounts)
        for slot in sorted({*range(mounts), *dict(carried(vehicle))}):
            held = [line for line in lines if line.weapon == slot]
            id = self._known(f"mount.{vehicle.vehicle}.{slot + 1}", "mount.other")
            mount = self._select(model, id, self._less_refund(id, held), name=f"Mount {slot + 1}")
            if held:
                self._weapon(mount, held)
            elif self.menu.entries[id].issued:
                self._select(mount, EMPTY)

    def _weapon(self, holder: _Chosen, lines: list[Line]) -> None:
        gun, *fittings = lines
        is_moved = gun.is_issued and gun.key != self.menu.entries[holder.entry].issued
        id = f"{'issued' if gun.is_issued else 'weapon'}.{gun.key}"
        each = self.menu.resale(gun.key) if is_moved else gun.scrap
        self._gear(self._select(holder, id, each), fittings)

    def _gear(self, parent: _Chosen, lines: list[Line]) -> None:
        for line in lines:
            self._select(parent, f"{line.kind}.{line.key}", line.scrap)

    def _known(self, id: str, otherwise: str) -> str:
        return id if id in self.menu.entries else otherwise

    def _less_refund(self, id: str, held: list[Line]) -> float:
        entry = self.menu.entries[id]
        if not entry.issued or any(line.is_issued and line.key == entry.issued for line in held):
            return entry.cost
        return entry.cost - self.menu.resale(entry.issued)

    def _select(
        self, parent: _Chosen, id: str, each: float = 0, number: int = 1, **more: str
    ) -> _Chosen:
        entry, links = self.menu.entries[id], ""
        if group := self.menu.group_of(parent.entry, id):
            more["entryGroupId"] = parent.links + group
            links = f"{parent.links}{link_id(parent.entry, id)}::"
        elif entry.type == "upgrade":
            links = f"{link_id(MISFITS, id)}::"
        if parent.element.find("selections") is None:
            # The schema wants them after any notes and before any costs.
            parent.element.insert(len(parent.element.findall("customNotes")), Element("selections"))
        number *= parent.number
        attributes = {"name": entry.name, "entryId": links + self.menu.written(id), **more}
        attributes |= {"number": str(number), "type": entry.type}
        element = add(parent.element, "selection", id=f"s{next(self.ids)}", **attributes)
        if each:
            price(element, number * each)
        return _Chosen(element, id, number, links)
