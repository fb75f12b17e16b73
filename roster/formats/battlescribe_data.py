"""A rulebook as BattleScribe 2.03 data: a game system (.gst) and a catalogue (.cat).

Engines don't apply the schema's defaults, so `shared` and `primary` are always written.
"""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from core.words import listed
from roster.formats.battlescribe_menu import (
    MISFITS,
    REVISION,
    SCRAP,
    Condition,
    Group,
    Limit,
    Menu,
    Modifier,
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
    "bracing, or which species serve together: Bandolier checks those."
)
SQUAD_KINDS = ("command", "standard")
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
    for kind in SQUAD_KINDS:
        add(root, "categoryEntry", id=f"category.{kind}", name=kind.capitalize())
    platoon = add(root, "forceEntry", id="platoon", name="Platoon")
    for kind, count in zip(SQUAD_KINDS, (1, book.troop.standard_squads), strict=True):
        _constrain(_category(platoon, kind, primary="false"), between(count, count))
    return to_xml(root)


def catalogue(book: Rulebook, version: str) -> bytes:
    root = _root("catalogue", catalogue_id(version), book.title)
    root.attrib |= {"gameSystemId": system_id(version), "gameSystemRevision": REVISION}
    menu = Menu(book)
    squads, shared = (
        SubElement(root, tag) for tag in ("selectionEntries", "sharedSelectionEntries")
    )
    for id, entry in menu.entries.items():
        _entry(squads if entry.type == "unit" else shared, id, entry, menu)
    groups = SubElement(root, "sharedSelectionEntryGroups")
    misfits = SubElement(groups, "selectionEntryGroup", id=MISFITS, name="Not allowed here")
    for id, entry in menu.entries.items():
        if entry.type == "upgrade":
            _link(misfits, MISFITS, id, menu).set("hidden", "true")
    return to_xml(root)


WRITERS = {"gst": game_system, "cat": catalogue}


def _root(tag: str, id: str, name: str) -> Element:
    attributes = {"id": id, "name": name, "revision": REVISION, "battleScribeVersion": "2.03"}
    root = Element(tag, attributes, xmlns=f"{SCHEMAS}/{tag}Schema", authorName="Bandolier")
    SubElement(root, "readme").text = README
    return root


def _entry(parent: Element, id: str, entry: SelectionEntry, menu: Menu) -> None:
    """The schema fixes the order of an entry's children."""
    attributes = {"id": menu.written(id), "name": entry.name, "type": entry.type, "import": "true"}
    element = SubElement(parent, "selectionEntry", attributes)
    _rules(element, entry.modifiers, entry.limits, menu)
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
        if group.links:
            _group(element, id, key, group, menu)
    price(element, entry.cost)


def _group(parent: Element, id: str, key: str, group: Group, menu: Menu) -> None:
    choices = add(parent, "selectionEntryGroup", id=group_id(id, key), name=group.name)
    if group.has_default:
        choices.set("defaultSelectionEntryId", link_id(id, group.links[0].target))
    _rules(choices, [], group.limits, menu)
    for link in group.links:
        _rules(_link(choices, id, link.target, menu), link.modifiers, link.limits, menu)


def _link(group: Element, parent: str, target: str, menu: Menu) -> Element:
    attributes = {"name": menu.entries[target].name, "targetId": menu.written(target)}
    return add(group, "entryLink", id=link_id(parent, target), type="selectionEntry", **attributes)


def _category(parent: Element, kind: str, primary: str) -> Element:
    id, target = f"{parent.get('id')}_category.{kind}", f"category.{kind}"
    name = kind.capitalize()
    return add(parent, "categoryLink", id=id, name=name, targetId=target, primary=primary)


def _rules(parent: Element, modifiers: list[Modifier], limits: list[Limit], menu: Menu) -> None:
    raised = [Modifier(_limit_id(parent, x), x.value, [x.when]) for x in limits if x.when]
    for modifier in [*modifiers, *raised]:
        value = "true" if modifier.value is True else from_number(modifier.value)
        element = add(parent, "modifier", type="set", field=modifier.field, value=value)
        for condition in modifier.conditions:
            add(element, "condition", childId=menu.written(condition.entry), **_query(condition))
    _constrain(parent, limits)


def _constrain(parent: Element, limits: list[Limit]) -> None:
    for limit in limits:
        constraint = add(parent, "constraint", id=_limit_id(parent, limit), **_query(limit))
        if limit.when:
            constraint.set("value", "0")


def _limit_id(parent: Element, limit: Limit) -> str:
    return f"{parent.get('id')}_{limit.type}.{limit.scope}"


def _query(query: Limit | Condition) -> dict[str, str]:
    return {
        "type": query.type,
        "value": str(query.value),
        "field": "selections",
        "scope": query.scope,
        "shared": "true",
        "includeChildSelections": str(query.scope != "parent").lower(),
    }
