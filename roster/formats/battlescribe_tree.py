"""A roster as nodes that know their lines, from BattleScribe's XML or New Recruit's JSON."""

import re
from dataclasses import dataclass, field
from typing import Any, NoReturn
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from core.errors import LineError, Malformed, TooBig, Unreadable
from core.json_files import object_lines
from core.words import shortened
from roster.formats.battlescribe_menu import SYSTEM_PREFIX
from roster.formats.draft import require_our_game

MAX_ELEMENTS = 200_000
DEEPEST = 40
LONGEST_ELEMENT = 128 * 1024

_ATTRIBUTES = ("name", "customName", "entryId", "number", "value", "gameSystemId", "gameSystemName")
_TOO_MUCH = "This roster has far more in it than the largest troop."
_LISTS = ("forces", "selections", "costs", "costLimits")
_DATA_FILES = ("catalogue", "gameSystem")
_SPELLINGS = {name.lower(): name for name in (*_ATTRIBUTES, *_LISTS, "customNotes")}
"""JSON is decoded with its names in lower case."""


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
        return kind, key.removesuffix(".")


def from_xml(text: str | bytes) -> Node:
    start = text[:2000] if isinstance(text, str) else text[:2000].decode("latin-1")
    first = re.search(r"(?i)<(?:(roster)|!doctype\s+html|html|head|body)\b", start)
    if first and not first[1]:
        raise Malformed(
            "This is a web page, not a roster. Save the roster as a .rosz in BattleScribe or "
            "New Recruit, and import that."
        )
    return _Xml(text).root


def from_json(data: dict[str, Any], text: str) -> Node | None:
    """`data` is what `text` was decoded to. None if it is no file of BattleScribe's kind."""
    for tag in ("roster", *_DATA_FILES):
        if isinstance(data.get(tag.lower()), dict):
            file = _Json(text).node("", data, 0)
            root = next(node for node in file.children if node.tag == tag.lower())
            root.tag = tag
            _require_our_roster(root)
            return root
    return None


class _Json:
    """An object is an element, a list is a list of them, and any other value is an attribute."""

    def __init__(self, text: str) -> None:
        self._lines, self._count = object_lines(text), 0

    def node(self, tag: str, value: dict[str, Any] | list[Any], depth: int, line: int = 1) -> Node:
        """It visits every object in order, even of no use, since each has the next line."""
        self._count += 1
        if self._count > MAX_ELEMENTS or depth > DEEPEST:
            raise TooBig(_TOO_MUCH)
        node = Node(tag, {}, next(self._lines) if isinstance(value, dict) else line)
        if isinstance(value, dict):
            for name, member in value.items():
                self._add(node, _SPELLINGS.get(name, name), member, depth + 1)
        else:
            inner = tag.removesuffix("s")
            items = (item for item in value if isinstance(item, dict | list))
            node.children = [self.node(inner, item, depth + 1, line) for item in items]
        return node

    def _add(self, node: Node, name: str, value: Any, depth: int) -> None:
        if value is None:
            return
        if name in _ATTRIBUTES or name == "customNotes":
            if isinstance(value, dict | list | bool):
                _refuse(node, f"“{name}” should be text or a number.")
            if name in _ATTRIBUTES:
                node.attributes[name] = str(value)
            else:
                node.children.append(Node(name, {}, node.line, text=[str(value)]))
        elif name in _LISTS and not _is_list_of_objects(value):
            _refuse(node, f"“{name}” should be a list of objects.")
        elif isinstance(value, dict | list):
            node.children.append(self.node(name, value, depth, node.line))


def _is_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _refuse(node: Node, message: str) -> NoReturn:
    raise Unreadable(LineError(node.line, f"In the object that starts here, {message}"))


class _Xml:
    """It stops at the first sign of too much."""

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
    if root.tag in _DATA_FILES:
        raise Malformed(f"This is BattleScribe's data for {shortened(root['name'])}, not a roster.")
    if root.tag != "roster":
        raise Malformed("This XML is not a BattleScribe roster.")
    if root["gameSystemName"] or not root["gameSystemId"].startswith(SYSTEM_PREFIX):
        require_our_game(root["gameSystemName"] or "another game")
