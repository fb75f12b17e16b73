"""Reads a BattleScribe roster leniently: by its ids, else by its names, and never by its costs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from core.words import shortened
from roster.formats.battlescribe_menu import EMPTY, SYSTEM_PREFIX, USUAL_BUDGET
from roster.formats.battlescribe_tree import Node, from_xml
from roster.formats.battlescribe_zip import unzip
from roster.formats.draft import Draft, Reading, Shelf
from roster.rules.file import SquadEntry
from roster.rules.troop import MOST_SPARES, MOST_WEAPONS
from rulebooks.catalogue import scrap

__all__ = ["read", "read_tree", "unzip"]

_READ = {
    "roster": ("forces", "costLimits", "customNotes", "tags"),
    "force": ("forces", "selections", "customNotes"),
    "selection": ("selections", "customNotes"),
    "forces": ("force",),
    "selections": ("selection",),
    "costLimits": ("costLimit",),
    "tags": ("tag",),
}
_FROM_THE_DATA = ("costs", "categories", "profiles", "publications", "rules")
"""What a program copies into a roster from its data files: none of it is the player's choice."""

_SECTIONS = {
    "species": "species",
    "vehicle": "vehicles",
    "role": "role",
    "weapon": "weapons",
    "issued": "weapons",
    "armor": "armor",
    "talent": "talents",
    "load": "ammo",
    "spare": "ammo",
    "accessory": "accessories",
}


def read(text: str | bytes, shelf: Shelf) -> Reading:
    return read_tree(from_xml(text), shelf)


def read_tree(roster: Node, shelf: Shelf) -> Reading:
    system = roster["gameSystemId"].lower()
    draft = Draft(
        shelf, system.removeprefix(SYSTEM_PREFIX) if system.startswith(SYSTEM_PREFIX) else None
    )
    _tell_of_strays(roster, draft)
    draft.line = roster.line
    draft.describe(name=roster["name"] or draft.header["name"], notes=roster.notes)
    with suppress(ValueError, IndexError):
        draft.stated_cost = float(roster.all("cost")[0]["value"])
    for force in _forces(roster):
        platoon = draft.add_platoon(_own_name(force, draft))
        for squad in force.all("selection"):
            name = _own_name(squad, draft)
            kind = draft.key(squad.entry[1] if squad.entry[0] == "squad" else squad["name"], "kind")
            if _number(squad, 1, draft) != 1:
                draft.fail(f"{shortened(name)} must be one squad. List each on its own.")
            entry = draft.add_squad(platoon, name, kind)
            for model in squad.all("selection"):
                _add_model(model, entry, draft)
    _set_budget(roster, draft)
    return draft.finish()


def _set_budget(roster: Node, draft: Draft) -> None:
    usual = None
    for tag in roster.all("tag"):
        draft.line = tag.line
        if tag["name"] == USUAL_BUDGET:
            usual = scrap(draft.book.troop.scrap_per_platoon * len(draft.platoons))
        else:
            draft.pass_over(f"the tag “{shortened(tag['name'])}”")
    for earlier, limit in enumerate(roster.all("costLimit")):
        draft.line = limit.line
        if earlier:
            draft.pass_over("another cost limit: a troop has one budget")
            continue
        try:
            budget = float(limit["value"].replace(",", "."))
        except ValueError:
            draft.fail(f"The cost limit “{shortened(limit['value'])}” is not a number.")
        else:
            draft.describe(budget=None if budget < 0 or budget == usual else budget)


def _tell_of_strays(parent: Node, draft: Draft) -> None:
    for node in parent.children:
        if node.tag in _READ.get(parent.tag, ()):
            _tell_of_strays(node, draft)
        elif node.tag not in _FROM_THE_DATA and (node.children or node.attributes):
            draft.line = node.line
            draft.pass_over(f"“{shortened(node.tag)}”, which is no part of a troop there")


def _forces(parent: Node) -> Iterator[Node]:
    for force in parent.all("force"):
        yield force
        yield from _forces(force)


def _own_name(node: Node, draft: Draft) -> str:
    draft.line = node.line
    name = node["customName"] or node["name"]
    if node.notes.strip():
        draft.pass_over(f"the notes on {shortened(name)}: only troops and primates have notes")
    return name


def _number(node: Node, among: int, draft: Draft) -> int:
    """How many of this selection each one of its parent has."""
    draft.line = node.line
    number = draft.whole_number(node["number"] or str(among)) or 0
    if number % among:
        draft.fail(f"{number} × {shortened(node['name'])} can't be shared evenly among {among}.")
    return int(number // among)


def _term(node: Node, draft: Draft, *sections: str) -> tuple[str, str]:
    kind, key = node.entry
    if _SECTIONS.get(kind) in sections:
        return draft.term(key, _SECTIONS[kind])
    return draft.term(re.sub(r"(?i)^spare\s|\s\(issued\)$", "", node["name"]), *sections)


def _add_model(model: Node, squad: SquadEntry, draft: Draft) -> None:
    if not (count := _number(model, 1, draft)):
        return
    section, key = _term(model, draft, "species", "vehicles")
    fields: dict[str, Any] = {"name": model["customName"], "count": count, "notes": model.notes}
    fields |= {"weapons": [], "armor": [], "talents": []}
    # Mounts come in the order that they were chosen. Any weapon outside one goes after them.
    for node in sorted(model.all("selection"), key=lambda node: _numbered(node, "mount") or 1000):
        _add_gear(node, count, fields, draft)
    draft.line = model.line
    if section == "species":
        draft.add_primate(squad, {"species": key, **fields})
    else:
        draft.add_vehicle(squad, {"vehicle": key, **fields})


def _numbered(node: Node, kind: str) -> int | None:
    found = re.fullmatch(rf"{kind}\s*(\d{{1,3}})", node["name"].lower())
    return int(found[1]) if found and node.entry[0] not in _SECTIONS else None


def _set_once(fields: dict[str, Any], name: str, value: object, draft: Draft) -> None:
    if fields.setdefault(name, value) != value:
        draft.fail(f"A primate has one {name}.")


def _add_mount(node: Node, mount: int, among: int, fields: dict[str, Any], draft: Draft) -> None:
    _tell_of_extras(node, draft, has_fittings=True)
    weapons = fields["weapons"]
    weapons += [None] * (min(mount, MOST_WEAPONS + 1) - 1 - len(weapons))
    for child in node.all("selection"):
        is_ours = child.entry[0] in _SECTIONS
        if ".".join(child.entry) == EMPTY or (not is_ours and child["name"].lower() == "empty"):
            _tell_of_extras(child, draft)
        else:
            _add_gear(child, among, fields, draft)
    if len(weapons) > mount:
        draft.line = node.line
        draft.fail("A mount holds one weapon.")


def _add_gear(node: Node, among: int, fields: dict[str, Any], draft: Draft) -> None:
    if not (each := _number(node, among, draft)):
        return
    if (fireteam := _numbered(node, "fireteam")) is not None:
        _tell_of_extras(node, draft)
        _set_once(fields, "fireteam", fireteam, draft)
        return
    if mount := _numbered(node, "mount"):
        _add_mount(node, mount, among, fields, draft)
        return
    section, key = _term(node, draft, "weapons", "armor", "talents", "role")
    _tell_of_extras(node, draft, has_fittings=section == "weapons")
    if section == "role":
        _set_once(fields, "role", key, draft)
    elif section == "weapons":
        _add_copies(fields["weapons"], _weapon(node, key, among * each, draft), each)
    else:
        _add_copies(fields[section], key, each)


def _add_copies(held: list[Any], item: object, count: int) -> None:
    """One more than any list may hold is enough to have it refused."""
    held += [item] * min(count, MOST_SPARES + 1 - len(held))


def _tell_of_extras(gear: Node, draft: Draft, *, has_fittings: bool = False) -> None:
    if gear["customName"] or gear.notes.strip():
        draft.pass_over(f"the name or notes given to {shortened(gear['name'])}")
    if gear.all("selection") and not has_fittings:
        draft.fail(f"{shortened(gear['name'])} is no weapon, and takes nothing more.")


def _is_spare(node: Node) -> bool:
    kind = node.entry[0]
    return kind == "spare" if kind in _SECTIONS else node["name"].lower().startswith("spare ")


def _weapon(node: Node, key: str, among: int, draft: Draft) -> dict[str, Any]:
    weapon: dict[str, Any] = {"weapon": key, "spares": [], "accessories": []}
    for child in node.all("selection"):
        each = _number(child, among, draft)
        section, found = _term(child, draft, "ammo", "accessories")
        _tell_of_extras(child, draft)
        if section == "accessories":
            _add_copies(weapon["accessories"], found, each)
        elif _is_spare(child):
            _add_copies(weapon["spares"], found, each)
        elif "ammo" in weapon or each > 1:
            draft.fail("A weapon has one load.")
        elif each:
            weapon["ammo"] = found
    return weapon
