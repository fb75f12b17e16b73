"""The troop file. Import is lenient about spelling, where `POST troops/` is strict."""

from typing import Any

import msgspec

from core.errors import Malformed
from core.files import MAX_BYTES
from core.json_files import decode, line_of
from core.shapes import parse
from roster.formats import battlescribe_import, battlescribe_tree
from roster.formats.draft import Draft, Reading, Shelf
from roster.rules.file import TroopFile, to_file
from roster.rules.troop import Troop, require_at_most
from rulebooks.catalogue import Rulebook

_SECTIONS = {
    "species": "species",
    "vehicle": "vehicles",
    "weapon": "weapons",
    "ammo": "ammo",
    "spares": "ammo",
    "accessories": "accessories",
    "armor": "armor",
    "talents": "talents",
    "role": "role",
    "kind": "kind",
}
_NUMBERS = ("format", "count", "fireteam", "budget")
_DEEPEST = 12


def write(troop: Troop, book: Rulebook) -> bytes:
    compact = msgspec.json.encode(to_file(troop, book))
    spaced = msgspec.json.format(compact, indent=2) + b"\n"
    # Indentation must never be what makes an export too big to import.
    return spaced if len(spaced) <= MAX_BYTES else compact


def read(text: str, shelf: Shelf) -> Reading:
    data = decode(text)
    if not isinstance(data, dict):
        raise Malformed(
            "This JSON is not a troop file, which is one object with a name and platoons."
        )
    if roster := battlescribe_tree.from_json(data, text):
        return battlescribe_import.read_tree(roster, shelf)
    if isinstance(platoons := data.get("platoons"), list):
        require_at_most("platoons", len(platoons))
    version = data.get("rulebook")
    draft = Draft(shelf, version.strip().lower() if isinstance(version, str) else None)
    data = _respelled(data, "", (), draft, text)
    try:
        file: TroopFile = parse(data, TroopFile)
    except Malformed as error:
        draft.line = line_of(text, error.path)
        draft.fail(error.message, error.nearest, error.path or None)
    else:
        draft.header |= {"name": file.name, "budget": file.budget, "notes": file.notes}
        draft.platoons = file.platoons
    return draft.finish()


def _respelled(value: Any, field: str, path: tuple[object, ...], draft: Draft, text: str) -> Any:
    """The same data, with the rulebook's keys for whatever it calls things."""
    if len(path) > _DEEPEST:
        return value
    if isinstance(value, dict):
        return {k: _respelled(v, k, (*path, k), draft, text) for k, v in value.items()}
    if isinstance(value, list):
        return [_respelled(v, field, (*path, i), draft, text) for i, v in enumerate(value)]
    draft.line = lambda: line_of(text, "".join(f"/{step}" for step in path))
    if isinstance(value, str) and field in _SECTIONS:
        return draft.key(value, _SECTIONS[field]) or {"role": "trooper", "kind": "standard"}.get(
            field, ""
        )
    if isinstance(value, str) and field in _NUMBERS:
        number = draft.whole_number(value)
        return 1 if number is None else number
    return int(value) if isinstance(value, float) and value.is_integer() else value
