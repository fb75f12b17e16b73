"""A rulebook as JSON or TOML."""

import re
import tomllib
from typing import Any

import msgspec
import tomli_w

from core import json_files
from core.errors import LineError, Malformed, TooBig, Unreadable
from core.files import decoded
from core.shapes import parse
from rulebooks.catalogue import Rulebook
from rulebooks.checks import faults, loose_ends
from rulebooks.sections import SECTIONS

MEDIA_TYPES = {"json": "application/json", "toml": "application/toml"}
MOST_TOML_MARKS = 40_000

_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){20}""")


def write(book: Rulebook, extension: str) -> bytes:
    data = _whole_numbers(msgspec.to_builtins(book))
    if extension == "toml":
        return tomli_w.dumps(data).encode()
    return msgspec.json.format(msgspec.json.encode(data), indent=2) + b"\n"


def read(content: bytes) -> Rulebook:
    text, _ = decoded(content)
    is_json = text.lstrip().startswith("{")
    data = json_files.decode(text) if is_json else _decode_toml(text)
    if "platoons" in data:
        raise Malformed("This is a troop, not a rulebook. Import it on the Troops page.")
    if not data:
        raise Malformed("There is nothing in this file.")
    try:
        book: Rulebook = parse(_with_defaults(data), Rulebook, strict=False)
        found = [*faults(book), *loose_ends(book)]
    except Malformed as error:
        found = [error]
    if not found:
        return book
    line_of = json_files.line_of if is_json else _toml_line_of
    errors = [
        LineError(line_of(text, fault.path), fault.message, fault.nearest, fault.path)
        for fault in found[:20]
    ]
    raise Unreadable(*errors)


def _decode_toml(text: str) -> dict[str, Any]:
    # tomllib takes a kilobyte for each table, and the square of a dotted key's length.
    if _DEEP_KEY.search(text):
        raise Malformed("This TOML is nested too deeply.")
    if sum(map(text.count, "=[{.")) > MOST_TOML_MARKS:
        raise TooBig("This TOML has far more in it than the largest rulebook.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        number = int(line[1]) if line else text.count("\n") + 1
        raise Unreadable(LineError(number, f"This is not valid TOML: {cause}.")) from None
    except (RecursionError, ValueError):
        raise Malformed("This TOML is nested too deeply, or holds a broken value.") from None


def _with_defaults(data: dict[str, Any]) -> dict[str, Any]:
    """An entry that doesn't give its standing is a house one."""
    for key, section in SECTIONS.items():
        if section.noun and isinstance(data.get(key), dict):
            for entry in data[key].values():
                if isinstance(entry, dict):
                    entry.setdefault("source", "house")
    return {"format": 1, "name": "Imported rules", **data}


def _toml_line_of(text: str, pointer: str) -> int:
    """Each step is sought from where the last was found, which suits tables and inline ones."""
    position = 0
    for step in pointer.split("/")[1:]:
        name = rf"""["']?{re.escape(step)}["']?"""
        as_key = re.compile(rf"(?m)^[ \t]*\[+(?:[\w.-]+\.)?{name}[.\]]|(?<![\w-]){name}[ \t]*=")
        as_table = re.compile(rf"(?m)^[ \t]*\[+{name}[.\]]")
        if found := (not position and as_table.search(text)) or as_key.search(text, position):
            position = found.start()
    return text.count("\n", 0, position) + 1


def _whole_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _whole_numbers(item) for key, item in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value
