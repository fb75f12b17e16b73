"""Every change that can be made to a draft. The pages and the API send the same ones."""

from typing import Any

from msgspec.structs import replace

from core.errors import Malformed, Refusal
from core.shapes import Key, Name, Reference, Shape, parse, unknown
from core.words import listed
from rulebooks.catalogue import Rulebook
from rulebooks.checks import faults
from rulebooks.sections import SECTIONS, SectionKind


class DraftRequest(Shape, tag_field="type", kw_only=True):
    expected_revision: int | None = None


class EntryEdit(DraftRequest, kw_only=True):
    section: Reference
    key: Key | None = None


class SetEntry(EntryEdit, tag="set", kw_only=True):
    """Adds or replaces an entry, as a rulebook file has it. A set of figures has no `key`."""

    value: dict[str, Any]


class RemoveEntry(EntryEdit, tag="remove"):
    pass


class RevertEntry(EntryEdit, tag="revert"):
    """Back to how it is in the version that the draft is based on."""


class RenameDraft(DraftRequest, tag="rename", kw_only=True):
    name: Name


class UndoDraft(DraftRequest, tag="undo"):
    """Takes back the last edit. A second undo puts it back."""


DraftEdit = SetEntry | RemoveEntry | RevertEntry | RenameDraft | UndoDraft


def edited(book: Rulebook, edit: EntryEdit, base: Rulebook) -> tuple[Rulebook, str]:
    """The draft after the edit, and what was done in a few words."""
    section, key = _place(edit)
    old: Any = section.entries(book).get(key)
    new = None
    if isinstance(edit, SetEntry):
        new = parse({"source": "house"} | edit.value, section.struct, at="/value")
    elif isinstance(edit, RevertEntry):
        new = section.entries(base).get(key)
    if new is None and not (old and key):
        raise Refusal("no-such-entry", "There is no such entry to remove.")
    if new is None and (users := _users(book, section.key, key)):
        raise Refusal("in-use", f"{old.name} is used by {listed(users)}. Change that first.")
    entries = {k: entry for k, entry in (section.entries(book) | {key: new}).items() if entry}
    book = replace(book, **{section.key: entries if section.noun else new})
    for fault in faults(book):
        raise fault
    name = (new or old).name if key else section.title.lower()
    return book, f"{'Removed' if new is None else 'Saved' if old else 'Added'} {name}"


def _place(edit: EntryEdit) -> tuple[SectionKind, str]:
    if edit.section not in SECTIONS:
        raise unknown("section", edit.section, SECTIONS, "/section")
    section = SECTIONS[edit.section]
    if bool(edit.key) != bool(section.noun):
        needs = "needs a" if section.noun else "takes no"
        raise Malformed(f"The section “{section.key}” {needs} /key.", path="/key")
    return section, edit.key or ""


def _users(book: Rulebook, section: str, key: str) -> list[str]:
    if section == "ammo":
        return [weapon.name for weapon in book.weapons.values() if weapon.standard == key]
    if section == "weapons":
        armed = [v.name for v in book.vehicles.values() if any(m.weapon == key for m in v.mounts)]
        return [species.name for species in book.species.values() if species.weapon == key] + armed
    return []
