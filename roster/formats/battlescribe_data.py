"""A rulebook as BattleScribe 2.03 data: a game system (.gst) and a catalogue (.cat)."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from core.words import listed
from roster.formats.battlescribe_menu import (
    BACKPACK,
    SCRAP,
    Limit,
    Menu,
    SelectionEntry,
    between,
    catalogue_id,
    group_id,
    link_id,
    system_id,
)
from roster.formats.draft import GAME
from roster.formats.numbers import from_number
from rulebooks.catalogue import Rulebook
from rulebooks.reference import stats

SCHEMAS = "http://www.battlescribe.net/schema"
README = (
    f"Unofficial data made by Bandolier. {GAME} is by the author of chamomilehasa.blog. "
    "Entries marked house are stand-ins, not the game's own. This format can't state slots, "
    "which species serve together, or the least size of a fireteam: Bandolier checks those."
)
_COLUMNS = ("Stats", "Standing")


def to_xml(root: Element) -> bytes:
    indent(root)
    xml: bytes = tostring(root, "utf-8", xml_declaration=True)
    return xml + b"\n"


def add(parent: Element, tag: str, **attributes: str) -> Element:
    """Adds an element to the parent's list of its kind, as `cost` goes in `costs`."""
    plural = f"{tag[:-1]}ies" if tag.endswith("y") else f"{tag}s"
    holder = parent.find(plural)
    return SubElement(SubElement(parent, plural) if holder is None else holder, tag, attributes)


def price(parent: Element, value: float, tag: str = "cost") -> None:
    add(parent, tag, name=SCRAP, typeId=SCRAP, value=from_number(value))


def game_system(book: Rulebook, version: str) -> bytes:
    root = _root("gameSystem", system_id(version), f"{GAME} ({book.title})")
    limit = from_number(book.troop.scrap_per_platoon)
    add(root, "costType", id=SCRAP, name=SCRAP, defaultCostLimit=limit)
    profile = add(root, "profileType", id="profile", name="Profile")
    for column in _COLUMNS:
        add(profile, "characteristicType", id=f"profile.{column}", name=column)
    squads = {"command": 1, "standard": book.troop.standard_squads}
    for kind in squads:
        add(root, "categoryEntry", id=f"category.{kind}", name=kind.capitalize())
    platoon = add(root, "forceEntry", id="platoon", name="Platoon")
    for kind, count in squads.items():
        link = _category(platoon, kind)
        _constrain(link, between(count, count))
    return to_xml(root)


def catalogue(book: Rulebook, version: str) -> bytes:
    root = _root("catalogue", catalogue_id(version), book.title)
    root.attrib |= {"gameSystemId": system_id(version), "gameSystemRevision": "1"}
    menu = Menu(book)
    squads, shared = (
        SubElement(root, tag) for tag in ("selectionEntries", "sharedSelectionEntries")
    )
    for id, entry in menu.entries.items():
        _entry(squads if entry.type == "unit" else shared, id, entry, menu)
    return to_xml(root)


WRITERS = {"gst": game_system, "cat": catalogue}


def _root(tag: str, id: str, name: str) -> Element:
    attributes = {"id": id, "name": name, "revision": "1", "battleScribeVersion": "2.03"}
    root = Element(tag, attributes, xmlns=f"{SCHEMAS}/{tag}Schema", authorName="Bandolier")
    SubElement(root, "readme").text = README
    return root


def _entry(parent: Element, id: str, entry: SelectionEntry, menu: Menu) -> None:
    """The schema fixes the order of an entry's children."""
    attributes = {"id": id, "name": entry.name, "type": entry.type, "import": "true"}
    element = SubElement(parent, "selectionEntry", attributes)
    if entry.with_backpack:
        _modify(element, SCRAP, from_number(entry.with_backpack), "atLeast", BACKPACK)
    if entry.needs:
        _modify(element, "hidden", "true", "lessThan", entry.needs)
    _constrain(element, entry.limits)
    if item := entry.item:
        profile = add(
            element,
            "profile",
            id=f"{id}_profile",
            name=item.name,
            typeId="profile",
            typeName="Profile",
        )
        standing = item.source + (f"; house {listed(item.house)}" if item.house else "")
        for column, text in zip(
            _COLUMNS, (stats(entry.section, item, menu.book), standing), strict=True
        ):
            add(profile, "characteristic", name=column, typeId=f"profile.{column}").text = text
    if entry.type == "unit":
        _category(element, id.removeprefix("squad."), primary="true")
    for key, group in entry.groups.items():
        if not group.targets:
            continue
        choices = add(element, "selectionEntryGroup", id=group_id(id, key), name=group.name)
        if group.default:
            choices.set("defaultSelectionEntryId", link_id(id, group.default))
        _constrain(choices, group.limits)
        for target in group.targets:
            name = menu.entries[target].name
            add(
                choices,
                "entryLink",
                id=link_id(id, target),
                name=name,
                targetId=target,
                type="selectionEntry",
            )
    price(element, entry.cost)


def _category(parent: Element, kind: str, **more: str) -> Element:
    id, target = f"{parent.get('id')}_category.{kind}", f"category.{kind}"
    return add(parent, "categoryLink", id=id, name=kind.capitalize(), targetId=target, **more)


def _constrain(parent: Element, limits: list[Limit]) -> None:
    for limit in limits:
        add(
            parent,
            "constraint",
            id=f"{parent.get('id')}_{limit.type}.{limit.scope}",
            type=limit.type,
            value=str(limit.value),
            field="selections",
            scope=limit.scope,
            includeChildSelections=str(limit.scope != "parent").lower(),
        )


def _modify(parent: Element, field: str, value: str, comparison: str, sibling: str) -> None:
    modifier = add(parent, "modifier", type="set", field=field, value=value)
    add(
        modifier,
        "condition",
        type=comparison,
        value="1",
        field="selections",
        scope="parent",
        childId=sibling,
    )
