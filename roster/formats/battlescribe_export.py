"""A BattleScribe 2.03 roster, which New Recruit reads too.

A selection's `number` is absolute. Its cost is already multiplied and leaves out its children, so
the troop's price is the plain sum. BattleScribe has no refunds: the resale value of a default
weapon is taken out of its bearer's cost and put on the weapon.
"""

import io
import zipfile
from itertools import count, groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from msgspec.structs import replace

from roster.formats.draft import GAME
from roster.formats.numbers import from_number
from roster.rules.appraisal import appraise
from roster.rules.billing import Line, bill
from roster.rules.troop import ROLE_NAMES, Platoon, Primate, Squad, Troop, Unit, carried
from rulebooks.catalogue import Rulebook

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
SYSTEM_PREFIX = "bandolier-"
SCRAP = {"name": "scrap", "typeId": "scrap"}


def write(troop: Troop, book: Rulebook) -> bytes:
    roster = _Roster(troop, book).element
    indent(roster)
    xml: bytes = tostring(roster, "utf-8", xml_declaration=True)
    return xml + b"\n"


def write_zipped(troop: Troop, book: Rulebook) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("troop.ros", write(troop, book))
    return archive.getvalue()


class _Roster:
    def __init__(self, troop: Troop, book: Rulebook) -> None:
        self.book, self.version, self.ids = book, troop.rulebook, count(1)
        self.element = Element(
            "roster",
            xmlns=NAMESPACE,
            id="troop",
            name=troop.name,
            battleScribeVersion="2.03",
            gameSystemId=SYSTEM_PREFIX + troop.rulebook,
            gameSystemName=GAME,
            gameSystemRevision="1",
        )
        _price(self.element, "cost", appraise(troop, book).cost)
        if troop.budget is not None:
            _price(self.element, "costLimit", troop.budget)
        forces = SubElement(self.element, "forces")
        for platoon in troop.platoons:
            self._platoon(forces, platoon)
        if troop.notes:
            SubElement(self.element, "customNotes").text = troop.notes

    def _platoon(self, forces: Element, platoon: Platoon) -> None:
        force = SubElement(
            forces,
            "force",
            id=f"s{next(self.ids)}",
            name="Platoon",
            entryId="platoon",
            customName=platoon.name,
            catalogueId=f"{SYSTEM_PREFIX}{self.version}-troops",
            catalogueRevision="1",
            catalogueName=self.book.name,
        )
        for squad in platoon.squads:
            self._squad(force, squad)

    def _squad(self, force: Element, squad: Squad) -> None:
        entry, name = f"squad.{squad.kind}", f"{squad.kind.capitalize()} Squad"
        selection = self._select(force, entry, name, type="unit", customName=squad.name)
        for _, run in groupby(squad.units, lambda unit: replace(unit, id="")):
            first, *rest = run
            self._unit(selection, first, 1 + len(rest))

    def _unit(self, squad: Element, unit: Unit, number: int) -> None:
        own, *lines = bill(unit, self.book).lines
        resale = self.book.troop.resale
        issued = [line for line in lines if line.is_issued or line.kind == "resale"]
        cost = own.scrap - sum(line.item.cost for line in issued) * resale
        named = {"customName": unit.name} if unit.name else {}
        model = self._select(
            squad, f"{own.kind}.{own.key}", own.label, number, cost, "model", **named
        )
        if isinstance(unit, Primate):
            if unit.notes:
                model.insert(0, notes := Element("customNotes"))
                notes.text = unit.notes
            if unit.role != "trooper":
                self._select(model, f"role.{unit.role}", ROLE_NAMES[unit.role], number)
            if unit.fireteam is not None:
                self._select(
                    model, f"fireteam.{unit.fireteam}", f"Fireteam {unit.fireteam}", number
                )
        for slot, _ in carried(unit):
            gun, *fittings = (line for line in lines if line.weapon == slot)
            holder = model
            if not isinstance(unit, Primate):
                holder = self._select(model, f"mount.{slot + 1}", f"Mount {slot + 1}", number)
            kind, price = (
                ("issued", gun.item.cost * resale) if gun.is_issued else ("weapon", gun.scrap)
            )
            weapon = self._select(holder, f"{kind}.{gun.key}", gun.item.name, number, price)
            self._gear(weapon, fittings, number)
        self._gear(model, [line for line in lines if line.kind in ("armor", "talent")], number)

    def _gear(self, parent: Element, lines: list[Line], number: int) -> None:
        for line, run in groupby(lines):
            name = f"Spare {line.item.name}" if line.kind == "spare" else line.item.name
            self._select(
                parent, f"{line.kind}.{line.key}", name, number * len(list(run)), line.scrap
            )

    def _select(
        self,
        parent: Element,
        entry: str,
        name: str,
        number: int = 1,
        each: float = 0,
        type: str = "upgrade",
        **more: str,
    ) -> Element:
        selections = parent.find("selections")
        if selections is None:
            # The schema wants them after any notes and before any costs.
            parent.insert(len(parent.findall("customNotes")), selections := Element("selections"))
        attributes = {"id": f"s{next(self.ids)}", "name": name, "entryId": entry, **more}
        selection = SubElement(selections, "selection", attributes, number=str(number), type=type)
        if each:
            _price(selection, "cost", each * number)
        return selection


def _price(parent: Element, tag: str, value: float) -> None:
    SubElement(SubElement(parent, f"{tag}s"), tag, SCRAP, value=from_number(value))
