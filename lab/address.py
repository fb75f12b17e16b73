"""A lab set-up as a query string, so that its address can be shared. The form sends the same."""

from itertools import zip_longest
from typing import Any

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from core.shapes import parse
from lab.rules.setup import MOST_A_SIDE, Setup, Shooters, Targets

_SIMPLE = ("rulebook", "vehicle", "cover", "loaded", "accuracy", "blast")


def to_query(setup: Setup) -> str:
    pairs: list[tuple[str, str | int]] = []
    for group in setup.shooters:
        pairs += ("count", group.count), ("species", group.species or ""), ("weapon", group.weapon)
    for each in setup.targets:
        pairs += ("targets", each.count), ("target", each.species), ("armor", " ".join(each.armor))
    pairs += ((name, str(value).lower()) for name in _SIMPLE if (value := getattr(setup, name)))
    return "?" + urlencode(pairs)


def address_of(setup: Setup) -> str:
    return reverse("lab") + to_query(setup)


def from_query(query: QueryDict) -> Setup:
    setup: Setup = parse(_fields(query), Setup, strict=False)
    return setup


def as_typed(query: QueryDict) -> Setup:
    """Unchecked, and only for showing the form again."""
    fields = _fields(query)
    for name, row in (("shooters", Shooters), ("targets", Targets)):
        fields[name] = [row(**each) for each in fields[name][:MOST_A_SIDE]]
    return Setup(**fields)


def _fields(query: QueryDict) -> dict[str, Any]:
    """A row whose count is blank or 0 is left out."""

    def rows(*names: str) -> list[tuple[str, ...]]:
        found = zip_longest(*map(query.getlist, names), fillvalue="")
        return [row for row in found if row[0].strip() not in ("", "0")]

    fields = {
        "shooters": [
            {"count": count, "species": species or None, "weapon": weapon}
            for count, species, weapon in rows("count", "species", "weapon")
        ],
        "targets": [
            {"count": count, "species": species, "armor": armor.split()}
            for count, species, armor in rows("targets", "target", "armor")
        ],
    }
    return fields | {name: query[name] for name in _SIMPLE if query.get(name)}
