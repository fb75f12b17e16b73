"""How one rulebook differs from another, and what that does to the standing of its figures."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from core.words import counted, listed, number
from rulebooks.catalogue import SIZE_NAMES, Item, Mount, Rulebook
from rulebooks.glossary import TERMS, effect_text
from rulebooks.sections import SECTIONS, label_and_help


class Difference(Struct):
    section: str
    key: str
    name: str
    kind: Literal["added", "changed", "removed"]
    details: list[str]


def differences(old: Rulebook, new: Rulebook) -> Iterator[Difference]:
    for section in SECTIONS.values():
        before, after = section.entries(old), section.entries(new)
        for key, entry in (before | after).items():
            name = entry.name if key else section.title
            if key not in before or key not in after:
                yield Difference(section.key, key, name, "added" if key in after else "removed", [])
            elif before[key] != after[key]:
                details = [
                    f"{label_and_help(section.key, field)[0]}: "
                    f"{in_words(before[key], field, old)} → {in_words(entry, field, new)}"
                    for field in entry.__struct_fields__
                    if getattr(before[key], field) != getattr(entry, field)
                ]
                yield Difference(section.key, key, name, "changed", details)


def changed_figures(old: Any, new: Any) -> list[str]:
    fields = (field for field in new.__struct_fields__ if field not in ("source", "house"))
    return [field for field in fields if getattr(old, field) != getattr(new, field)]


def with_true_standing(book: Rulebook, starter: Rulebook) -> Rulebook:
    """Marks as house whatever differs from a figure that we know the game to have published.

    It is done as a rulebook is read, so that no editor or file can leave it out.
    """
    marked: dict[str, Any] = {}
    for section in SECTIONS.values():
        known = section.entries(starter)
        entries = {
            key: _marked(entry, known[key]) if key in known else entry
            for key, entry in section.entries(book).items()
        }
        marked[section.key] = entries if section.noun else entries[""]
    if book.name == starter.name and book != starter:
        marked["name"] = f"{book.name}, changed"
    return replace(book, **marked)


def in_words(entry: Any, field: str, book: Rulebook) -> str:
    """One field of one of the book's entries or sets of figures."""
    value = getattr(entry, field)
    if isinstance(value, tuple):
        return (" by " if field == "board" else " to ").join(map(number, value))
    values = value if isinstance(value, list) else [value]
    return listed(_word(each, field, book) for each in values) or "none"


def _word(value: Any, field: str, book: Rulebook) -> str:
    match field, value:
        case _, None:
            return "none"
        case _, bool():
            return "yes" if value else "no"
        case "size", int():
            return SIZE_NAMES[value]
        case _, int() | float():
            return number(value)
        case _, Mount(size, weapon, loads):
            held = book.weapons[weapon].name if weapon else "empty"
            return f"{SIZE_NAMES[size]} ({held}, {counted(loads, 'load')})"
        case "weapon", _:
            return book.weapons[value].name
        case "standard", _:
            return book.ammo[value].name
        case "effects" | "resists", _:
            return effect_text(value, book).name
        case "features" | "traits", _:
            return TERMS[value][0]
        case "house", _:
            return label_and_help("", value)[0]
        case "role", "co" | "xo":
            return str(value).upper()
        case _:
            return str(value)


def _marked(entry: Any, original: Any) -> Any:
    if original.source == "house" or entry.source == "house":
        return entry
    changed = changed_figures(original, entry)
    if not isinstance(entry, Item):
        return replace(entry, source="house") if changed else entry
    ours = [field for field in changed if field not in original.house]
    return replace(entry, house=list(dict.fromkeys([*entry.house, *ours])))
