"""Reads a BattleScribe roster leniently: by its ids, else by its names, and never by its costs."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from core.errors import LineError, Malformed, TooBig, Unreadable
from core.words import shortened
from roster.formats.battlescribe_menu import SYSTEM_PREFIX
from roster.formats.draft import Draft, Reading, Shelf, require_our_game
from roster.rules.file import SquadEntry
from roster.rules.troop import MOST_WEAPONS

MAX_UNZIPPED = 20 * 1024 * 1024
MAX_ELEMENTS = 200_000
DEEPEST = 40
LONGEST_ELEMENT = 128 * 1024

_ATTRIBUTES = ("name", "customName", "entryId", "number", "value", "gameSystemId", "gameSystemName")
_TOO_MUCH = "This roster has far more in it than the largest troop."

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


@dataclass(slots=True)
class Node:
    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Node"] = field(default_factory=list)
    text: list[str] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.attributes.get(name, "").strip()

    def all(self, tag: str) -> list["Node"]:
        """Those in its list of that name, as `force` is in `forces`."""
        lists = (child for child in self.children if child.tag == f"{tag}s")
        return [node for child in lists for node in child.children if node.tag == tag]

    @property
    def notes(self) -> str:
        return "".join(
            t for child in self.children if child.tag == "customNotes" for t in child.text
        )

    @property
    def entry(self) -> tuple[str, str]:
        """The kind and key of one of our own ids, past any links that led to it."""
        kind, _, key = self["entryId"].rpartition("::")[2].lower().partition(".")
        return kind, key


def unzip(content: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = [n for n in archive.namelist() if not re.search(r"(^|/)(__MACOSX/|\.)|/$", n)]
            if "[Content_Types].xml" in names or "mimetype" in names:
                raise Malformed("This is a workbook or a document. Save it as CSV or plain text.")
            rosters = [name for name in names if name.lower().endswith(".ros")] or names
            if len(rosters) != 1:
                raise Malformed(f"This zip should hold one roster, and holds {len(rosters)} files.")
            packed = archive.getinfo(rosters[0])
            if packed.file_size > MAX_UNZIPPED:
                raise TooBig("That is too big: the limit is 20 MB once unzipped.")
            # Other methods are inflated without a limit on each read.
            if packed.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Malformed("This zip is packed in an unusual way. Unzip it, and import that.")
            with archive.open(packed) as roster:
                # Given no size, it would inflate all that a lying zip holds.
                return roster.read(packed.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Malformed("This zip is damaged, or locked with a password.") from None


def read(text: str | bytes, shelf: Shelf) -> Reading:
    roster = _Tree(text).root
    system = roster["gameSystemId"].lower()
    draft = Draft(
        shelf, system.removeprefix(SYSTEM_PREFIX) if system.startswith(SYSTEM_PREFIX) else None
    )
    draft.line = roster.line
    draft.describe(name=roster["name"] or draft.header["name"], notes=roster.notes)
    with suppress(ValueError, IndexError):
        draft.stated_cost = float(roster.all("cost")[0]["value"])
    for limit in roster.all("costLimit"):
        draft.line = limit.line
        try:
            budget = float(limit["value"].replace(",", "."))
        except ValueError:
            draft.fail(f"The cost limit “{shortened(limit['value'])}” is not a number.")
        else:
            draft.describe(budget=None if budget < 0 else budget)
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
    return draft.finish()


class _Tree:
    """The XML as nodes that know their lines. It stops at the first sign of too much."""

    def __init__(self, text: str | bytes) -> None:
        self._open, self._count = [Node("", {}, 0)], 0
        self._parser: Any = DefusedXMLParser(target=self, forbid_dtd=True)
        self._expat = self._parser.parser
        self._blank_lines = 0
        if isinstance(text, str):
            self._blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
            text = text.lstrip()
        try:
            for at in range(0, len(text), LONGEST_ELEMENT):
                before, piece = self._count, text[at : at + LONGEST_ELEMENT]
                self._parser.feed(piece)
                if self._count == before and len(piece) == LONGEST_ELEMENT:
                    raise TooBig(_TOO_MUCH)
            self._parser.close()
        except DefusedXmlException:
            raise Malformed("This XML declares a document type, which no roster does.") from None
        except (LookupError, ValueError):
            raise Malformed("This XML is in an unusual encoding. Save it as UTF-8.") from None
        except ParseError as error:
            line = error.position[0] + self._blank_lines
            raise Unreadable(
                LineError(line, f"This is not valid XML: {ErrorString(error.code)}.")
            ) from None
        (self.root,) = self._open[0].children

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        line = self._expat.CurrentLineNumber + self._blank_lines
        kept = {name: attributes[name] for name in _ATTRIBUTES if name in attributes}
        node = Node(tag.rpartition("}")[2], kept, line)
        self._count += 1
        if self._count == 1:
            _require_our_roster(node)
        if self._count > MAX_ELEMENTS or len(self._open) > DEEPEST:
            raise TooBig(_TOO_MUCH)
        self._open[-1].children.append(node)
        self._open.append(node)

    def end(self, tag: str) -> None:
        self._open.pop()

    def data(self, text: str) -> None:
        if self._open[-1].tag == "customNotes":
            self._open[-1].text.append(text)


def _require_our_roster(root: Node) -> None:
    if root.tag in ("catalogue", "gameSystem"):
        raise Malformed(f"This is BattleScribe's data for {shortened(root['name'])}, not a roster.")
    if root.tag != "roster":
        raise Malformed("This XML is not a BattleScribe roster.")
    if root["gameSystemName"] or not root["gameSystemId"].startswith(SYSTEM_PREFIX):
        require_our_game(root["gameSystemName"] or "another game")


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
    for node in model.all("selection"):
        _add_gear(node, count, fields, draft)
    draft.line = model.line
    if section == "species":
        draft.add_primate(squad, {"species": key, **fields})
    else:
        draft.add_vehicle(squad, {"vehicle": key, **fields})


def _add_gear(node: Node, among: int, fields: dict[str, Any], draft: Draft) -> None:
    if not (each := _number(node, among, draft)):
        return
    numbered = re.fullmatch(r"(fireteam|mount)\s*(\d{1,3})", node["name"].lower())
    if numbered and node.entry[0] not in _SECTIONS:
        if numbered[1] == "fireteam":
            _tell_of_extras(node, draft)
            fields["fireteam"] = int(numbered[2])
            return
        fields["weapons"] += [None] * (
            min(int(numbered[2]), MOST_WEAPONS) - 1 - len(fields["weapons"])
        )
        for child in node.all("selection"):
            _add_gear(child, among, fields, draft)
        return
    section, key = _term(node, draft, "weapons", "armor", "talents", "role")
    _tell_of_extras(node, draft, has_fittings=section == "weapons")
    if section == "role":
        fields["role"] = key
    elif section == "weapons":
        fields["weapons"] += [
            _weapon(node, k, among * each, draft) for k in draft.copies(key, each)
        ]
    else:
        fields[section] += draft.copies(key, each)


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
            weapon["accessories"] += draft.copies(found, each)
        elif _is_spare(child):
            weapon["spares"] += draft.copies(found, each)
        elif "ammo" in weapon or each > 1:
            draft.fail("A weapon has one load.")
        elif each:
            weapon["ammo"] = found
    return weapon
