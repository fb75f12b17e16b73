"""Turns outside data into checked structs, or says where and why it can't."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from core.errors import Malformed, newer_format
from core.words import nearest, shortened

T = TypeVar("T")

ID_LENGTH = 16
KEY_LENGTH = 60
NAME_LENGTH = 120
NOTES_LENGTH = 5000

# What XML or PostgreSQL can't hold, and in a name whatever breaks a line.
_UNPRINTABLE = "\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\x7f-\\x9f\\u2028\\u2029\\ufffe\\uffff"
_LINE = f"^(?![\\s\\S]*[{_UNPRINTABLE}\\t\\r\\n])"
_VISIBLE_LINE = f"{_LINE}.*\\S"
_TEXT = f"^[^{_UNPRINTABLE}]*$"
_KEY = "^(?!.*\\n)[a-z0-9]+(-[a-z0-9]+)*$"
_PATTERN_ADVICE = {
    _LINE: "must be one line, with no control characters",
    _VISIBLE_LINE: "must be one line that is not blank, with no control characters",
    _TEXT: "must hold no control characters",
    _KEY: "must be lower-case letters (a to z) and digits, joined by hyphens",
}

Name = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=_VISIBLE_LINE)]
OptionalName = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=_LINE)]
Notes = Annotated[str, Meta(max_length=NOTES_LENGTH, pattern=_TEXT)]
Key = Annotated[str, Meta(max_length=KEY_LENGTH, pattern=_KEY)]
Reference = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=_LINE)]
VisibilityName = Literal["private", "link", "public"]


class Shape(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Data that comes from outside: a misspelt field is an error, never ignored."""


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode_json(raw: bytes | str) -> Any:
    try:
        return msgspec.json.decode(raw)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(f"This is not valid JSON: {error}.") from error
    except RecursionError as error:
        raise Malformed("This JSON is nested too deeply.") from error


def parse(data: object, shape: Any, *, strict: bool = True, at: str = "") -> Any:
    """`data` as a `shape`. With `strict` off, "3" is a number and "true" a boolean."""
    try:
        return msgspec.convert(data, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise _locate(data, shape, at, str(error), strict) from error


def whole_number(text: str) -> int | None:
    """One from an address or a header, if it is small enough for a database's column."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def unknown(what: str, given: str, known: Collection[str], path: str) -> Malformed:
    suggestion = nearest(given, known)
    hint = f" Did you mean “{suggestion}”?" if suggestion else ""
    message = f"Unknown {what} “{shortened(given)}” at {path}.{hint}"
    return Malformed(message, path=path, nearest=suggestion)


def clone(value: T) -> T:
    """A deep copy of a struct, many times quicker than `copy.deepcopy`."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=type(value))


def struct_for(data: dict[str, Any], shape: Any, path: str = "") -> type[Struct] | None:
    """The struct that `data` claims to be, when `shape` is a struct or a tagged union of them."""
    first = next(iter((by_tag := _structs_by_tag(shape)).values()), None)
    if first is None or (tag_field := first.__struct_config__.tag_field) is None:
        return first
    tag, tag_path = data.get(tag_field), f"{path}/{tag_field}"
    if not isinstance(tag, str):
        raise Malformed(f"{tag_path} must be one of: {', '.join(by_tag)}.", path=tag_path)
    if tag not in by_tag:
        raise unknown(tag_field, tag, by_tag, tag_path)
    return by_tag[tag]


@cache
def _structs_by_tag(shape: Any) -> dict[str, type[Struct]]:
    structs = (kind for kind in options(shape) if hasattr(kind, "__struct_fields__"))
    return {str(kind.__struct_config__.tag): kind for kind in structs}


@cache
def field_types(struct: type[Struct]) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(struct)}


def options(shape: Any) -> list[Any]:
    """The plain types that `shape` allows, less None and any constraints."""
    origin = get_origin(shape)
    if origin is Annotated:
        return options(get_args(shape)[0])
    if origin in (Union, UnionType):
        return [option for member in get_args(shape) for option in options(member)]
    return [] if shape is NoneType else [shape]


def _locate(data: Any, shape: Any, path: str, reason: str, strict: bool) -> Malformed:
    """Walks down to the value at fault: msgspec names neither dict keys nor near misses."""
    for step, part, part_shape in _parts(data, shape, path):
        try:
            msgspec.convert(part, part_shape, strict=strict)
        except msgspec.ValidationError as error:
            return _locate(part, part_shape, _pointer(path, step), str(error), strict)
    choices = [get_args(kind) for kind in options(shape) if get_origin(kind) is Literal]
    if path == "/format" and choices and isinstance(data, int) and data > max(choices[0]):
        return Malformed(newer_format("This file", data, max(choices[0])), path=path)
    if choices and isinstance(data, str) and isinstance(choices[0][0], str):
        return unknown("value", data, choices[0], path)
    return Malformed(f"{path or 'The document'} {_plain(reason, choices)}.", path=path)


def _parts(data: Any, shape: Any, path: str) -> Iterator[tuple[object, object, Any]]:
    if isinstance(data, dict) and (struct := struct_for(data, shape, path)):
        types = field_types(struct)
        for name, value in data.items():
            if name in types:
                yield name, value, types[name]
            elif name != struct.__struct_config__.tag_field:
                raise unknown("field", name, types, _pointer(path, name))
        for field in msgspec.structs.fields(struct):
            if field.required and field.encode_name not in data:
                missing = _pointer(path, field.encode_name)
                raise Malformed(f"{missing} is missing.", path=missing)
    for kind in options(shape):
        if get_origin(kind) in (list, tuple) and isinstance(data, list):
            yield from ((index, item, get_args(kind)[0]) for index, item in enumerate(data))
        elif get_origin(kind) is dict and isinstance(data, dict):
            for key, value in data.items():
                yield key, key, get_args(kind)[0]
                yield key, value, get_args(kind)[1]


def _pointer(path: str, step: object) -> str:
    return f"{path}/{shortened(str(step)).replace('~', '~0').replace('/', '~1')}"


_PLAIN_WORDS = {
    "`str` of length <= ([0-9]+)": r"at most \1 characters long",
    "`array` of length <= ([0-9]+)": r"a list of at most \1",
    "`array` of length >= ([0-9]+)": r"a list of at least \1",
    r"\.0$": "",
    " >= ": " of at least ",
    " <= ": " of at most ",
    " > ": " above ",
    r"\bint\b": "a whole number",
    r"\bfloat\b": "a number",
    r"\bstr\b": "text",
    r"\bbool\b": "true or false",
    r"\barray\b": "a list",
    r"\bobject\b": "an object",
    r" \| ": " or ",
    "^Expected": "must be",
    ", got": ", not",
    "`": "",
}


def _plain(reason: str, choices: list[tuple[object, ...]]) -> str:
    if choices:
        return f"must be {' or '.join(map(str, choices[0]))}"
    for pattern, advice in _PATTERN_ADVICE.items():
        if reason.endswith(repr(pattern)):
            return advice
    if not reason.startswith("Expected"):
        return f"is wrong: {reason}"
    for jargon, words in _PLAIN_WORDS.items():
        reason = re.sub(jargon, words, reason)
    return reason
