"""JSON that a person may have edited: errors are told by line, and field names in any case."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from core.errors import LineError, Malformed, Unreadable
from core.words import shortened

LONGEST_NUMBER = 15

_BETWEEN = re.compile(r"[\s,:]*")
_UP_TO_AN_OBJECT = re.compile(r'(?:[^"{]++|"(?:[^"\\]++|\\.)*+")*+\{')


def line_of(text: str, pointer: str) -> int:
    """The line of the value at a JSON Pointer, or of the nearest one around it that is there."""
    position = len(text) - len(text.lstrip())
    for step in pointer.split("/")[1:]:
        position = next((at for name, at in _members(text, position) if name == step), position)
    return text.count("\n", 0, position) + 1


def object_lines(text: str) -> Iterator[int]:
    """The line of each object in valid JSON, in the order that they open, in one pass."""
    line, position = 1, 0
    while found := _UP_TO_AN_OBJECT.match(text, position):
        line += text.count("\n", position, found.end())
        position = found.end()
        yield line


def decode(text: str) -> Any:
    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = {}
        for name, value in pairs:
            if (name := _field_name(name)) in found:
                shown = shortened(name).encode(errors="replace").decode()
                raise Malformed(f"The field “{shown}” is given twice in one place.")
            found[name] = value
        return found

    try:
        data = json.loads(
            text, object_pairs_hook=fields, parse_constant=str, parse_int=_whole_number
        )
        msgspec.json.encode(data)
    except json.JSONDecodeError as error:
        raise Unreadable(_syntax_error(text, error)) from None
    except (RecursionError, ValueError):
        raise Malformed("This JSON is nested too deeply, or holds a broken value.") from None
    return data


def _syntax_error(text: str, error: json.JSONDecodeError) -> LineError:
    """The decoder says what it expected, which names neither of the commonest slips."""
    line, cause, before = error.lineno, error.msg, text[: error.pos].rstrip()
    if text.startswith(("//", "/*", "#"), error.pos):
        cause = "it can't hold a comment, so take this one out"
    elif text.startswith(("}", "]"), error.pos) and before.endswith(","):
        line, cause = before.count("\n") + 1, "nothing follows this comma, so take it out"
    return LineError(line, f"This is not valid JSON: {cause}.")


def _whole_number(digits: str) -> int:
    """One that fits in 64 bits with room to be added to, as a clone or a column needs."""
    if len(digits) > LONGEST_NUMBER:
        raise Malformed(f"The number {shortened(digits)} is too big.")
    return int(digits)


def _field_name(name: str) -> str:
    return name.strip().lower()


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
