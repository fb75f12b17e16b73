"""The troop file. Import is lenient about spelling, where `POST troops/` is strict."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from core.errors import LineError, Malformed, Unreadable
from core.shapes import parse
from roster.formats.draft import Draft, Reading, Shelf, require_our_game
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
_BETWEEN = re.compile(r"[\s,:]*")


def write(troop: Troop, book: Rulebook) -> bytes:
    return msgspec.json.format(msgspec.json.encode(to_file(troop, book)), indent=2) + b"\n"


def read(text: str, shelf: Shelf) -> Reading:
    data = _decode(text)
    if not isinstance(data, dict):
        raise Malformed(
            "This JSON is not a troop file, which is one object with a name and platoons."
        )
    if isinstance(roster := data.get("roster"), dict):
        require_our_game(str(roster.get("gameSystemName", "another game")))
        raise Malformed("This is a roster in JSON. Export it as .rosz or .ros instead.")
    if isinstance(platoons := data.get("platoons"), list):
        require_at_most("platoons", len(platoons))
    version = data.get("rulebook")
    draft = Draft(shelf, version.strip().lower() if isinstance(version, str) else None)
    data = _respelled(data, "", "", draft, text)
    try:
        file: TroopFile = parse(data, TroopFile)
    except Malformed as error:
        draft.line = line_of(text, str(error.details.get("path", "")))
        draft.fail(error.message, str(error.details.get("nearest", "")) or None)
    else:
        draft.header |= {"name": file.name, "budget": file.budget, "notes": file.notes}
        draft.platoons = file.platoons
    return draft.finish()


def line_of(text: str, pointer: str) -> int:
    """The line of the value at a JSON Pointer, or of the nearest one around it that is there."""
    position = len(text) - len(text.lstrip())
    for step in pointer.split("/")[1:]:
        position = next((at for name, at in _members(text, position) if name == step), position)
    return text.count("\n", 0, position) + 1


def _decode(text: str) -> Any:
    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = {}
        for name, value in pairs:
            if (name := _field_name(name)) in found:
                raise Malformed(f"The field “{name[:60]}” is given twice in one place.")
            found[name] = value
        return found

    try:
        data = json.loads(text, object_pairs_hook=fields, parse_constant=str)
        msgspec.json.encode(data)
    except json.JSONDecodeError as error:
        raise Unreadable(LineError(error.lineno, f"This is not valid JSON: {error.msg}.")) from None
    except (RecursionError, ValueError):
        raise Malformed("This JSON is nested too deeply, or holds a broken value.") from None
    return data


def _field_name(name: str) -> str:
    return "gameSystemName" if name == "gameSystemName" else name.strip().lower()


def _respelled(value: Any, field: str, path: str, draft: Draft, text: str) -> Any:
    """The same data, with the rulebook's keys for whatever it calls things."""
    if path.count("/") > _DEEPEST:
        return value
    if isinstance(value, dict):
        return {k: _respelled(v, k, f"{path}/{k}", draft, text) for k, v in value.items()}
    if isinstance(value, list):
        return [_respelled(v, field, f"{path}/{i}", draft, text) for i, v in enumerate(value)]
    draft.line = lambda: line_of(text, path)
    if isinstance(value, str) and field in _SECTIONS:
        return draft.key(value, _SECTIONS[field]) or {"role": "trooper", "kind": "standard"}.get(
            field, ""
        )
    if isinstance(value, str) and field in _NUMBERS:
        number = draft.whole_number(value)
        return 1 if number is None else number
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _members(text: str, position: int) -> Iterator[tuple[str, int]]:
    """The name or index of each member of the object or array here, with where its value starts."""
    if text[position] not in "{[":
        return
    decoder, is_object = json.JSONDecoder(), text[position] == "{"

    def skip(at: int) -> int:
        gap = _BETWEEN.match(text, at)
        return gap.end() if gap else at

    position, index = skip(position + 1), 0
    while text[position] not in "}]":
        name = str(index)
        if is_object:
            name, position = decoder.raw_decode(text, position)
            position = skip(position)
        yield _field_name(name), position
        position, index = skip(decoder.raw_decode(text, position)[1]), index + 1
