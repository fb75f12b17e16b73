"""What a roster builder makes of our data, with the habits of BlueScribe that the data allows for.

It matches an id anywhere within another, and takes a group's first entry for its default.
"""

from functools import cache
from xml.etree import ElementTree

from roster.formats.battlescribe_data import catalogue, game_system
from rulebooks.starter import starter_id


def cost(element):
    return sum(float(found.get("value")) for found in element.findall("{*}costs/{*}cost"))


@cache
def inside(element, tag):
    return element.findall(f"{{*}}{tag}s/{{*}}{tag}")


def count(selection, id):
    names = [selection.get(name, "") for name in ("entryId", "entryGroupId", "type")]
    if selection.get("number"):
        names += [c.get("entryId") for c in selection.findall("{*}categories/*")]
    if any(id in name for name in names):
        return int(selection.get("number"))
    return sum(count(child, id) for child in inside(selection, "selection"))


def subject(query, path):
    """`path` runs from the force to the selection, which is None for one that is only on offer."""
    scope = query.get("scope")
    if scope in ("self", "parent"):
        return path[-1 if scope == "self" else -2]
    return next((s for s in reversed(path) if s is not None and scope in s.get("entryId")), None)


def holds(condition, path):
    kind, id = condition.get("type"), condition.get("childId")
    if condition.get("scope") == "ancestor":
        is_within = any(s.get("entryId").endswith(id) for s in path if s is not None)
        return is_within == {"instanceOf": True, "notInstanceOf": False}[kind]
    found = 0 if (among := subject(condition, path)) is None else count(among, id)
    return (found >= int(condition.get("value"))) == {"atLeast": True, "lessThan": False}[kind]


def modified(elements, path):
    return {
        modifier.get("field"): modifier.get("value")
        for element in elements
        for modifier in inside(element, "modifier")
        if all(holds(condition, path) for condition in inside(modifier, "condition"))
    }


def broken_limits(elements, id, path):
    """`elements` are a group, or an entry and its link."""
    limits = [limit for element in elements for limit in inside(element, "constraint")]
    changes = modified(elements, path) if limits else {}
    for limit in limits:
        if "hidden" in changes or (among := subject(limit, path)) is None:
            continue
        value, found = int(changes.get(limit.get("id"), limit.get("value"))), count(among, id)
        is_min = limit.get("type") == "min"
        if found < value if is_min else found > value * int(among.get("number", 1)):
            yield f"{limit.get('type')} {elements[0].get('name')}"


class Data:
    """A rulebook's .gst and .cat, read back."""

    def __init__(self, book):
        self.book = book
        self.files = [write(book, starter_id()) for write in (game_system, catalogue)]
        self.system, self.catalogue = map(ElementTree.fromstring, self.files)
        self.elements = [*self.system.iter(), *self.catalogue.iter()]
        self.by_id = {e.get("id"): e for e in self.elements if e.get("id")}

    def follow(self, path):
        """The element at the end of `link::link::id`, where each step is inside the one before."""
        *links, last = (self.by_id[id] for id in path.split("::"))
        within = self.elements
        for link in links:
            assert link in within
            within = list(self.by_id[link.get("targetId")].iter())
        return last

    def limits(self, id):
        found = inside(self.by_id[id], "constraint")
        return {(c.get("type"), c.get("scope")): int(c.get("value")) for c in found}

    def new(self, id):
        """The price of an entry as it is added, and the weapons that come with it."""
        entry = self.by_id[id]
        price = float(modified([entry], [None]).get("scrap", cost(entry)))
        weapons = [id] * id.startswith(("issued.", "weapon."))
        for group in inside(entry, "selectionEntryGroup"):
            for n, link in enumerate(inside(group, "entryLink")):
                needs = [link.get("targetId"), *[group.get("id")] * (n == 0)]
                if any(self.limits(each).get(("min", "parent")) for each in needs):
                    more, its_weapons = self.new(link.get("targetId"))
                    price, weapons = price + more, weapons + its_weapons
        return price, weapons

    def errors(self, roster):
        found = set()
        if cost(roster) > float(roster.find("{*}costLimits/*").get("value")):
            found.add("over-budget")
        for force in inside(roster, "force"):
            for link in inside(self.by_id[force.get("entryId")], "categoryLink"):
                found.update(broken_limits([link], link.get("targetId"), [force, None]))
            for squad in inside(force, "selection"):
                found.update(self._errors([force, squad]))
        return found

    def _errors(self, path):
        selection = path[-1]
        entry, *link = (self.by_id[id] for id in selection.get("entryId").split("::")[:-3:-1])
        changes = modified([entry, *link], path)
        if "hidden" in changes or any(each.get("hidden") for each in link):
            yield f"hidden {entry.get('name')}"
        each = float(changes.get("scrap", cost(entry)))
        if cost(selection) != each * int(selection.get("number")):
            yield f"price of {entry.get('name')}"
        for group in inside(entry, "selectionEntryGroup"):
            yield from broken_limits([group], group.get("id"), [*path, None])
            for offer in inside(group, "entryLink"):
                id = offer.get("targetId")
                yield from broken_limits([self.by_id[id], offer], id, [*path, None])
        for child in inside(selection, "selection"):
            yield from self._errors([*path, child])
