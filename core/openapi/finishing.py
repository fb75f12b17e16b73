"""Completes the description with what its readers and client generators need."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any, get_args, get_origin

import msgspec
from django.apps import apps
from django.utils.module_loading import module_has_submodule
from msgspec import Struct

from core import openapi
from core.openapi.fields import describe
from core.shapes import field_types

EXAMPLES_MODULE = "api_examples"


def finish(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    structs = structs_in(openapi.SHAPES)
    result["components"]["schemas"] = {
        name: _described(schema, structs[schema["title"].partition("[")[0]])
        for name, schema in sorted(openapi.COMPONENTS.items())
    }
    examples = _examples()
    for operations in result["paths"].values():
        for operation in operations.values():
            if body := operation.get("requestBody"):
                body["required"] = True
                for content in body["content"].values():
                    _illustrate(content, examples.get(operation["operationId"], {}))
    return result


def structs_in(shapes: Iterable[Any]) -> dict[str, type[Struct]]:
    found: dict[str, type[Struct]] = {}
    waiting = list(shapes)
    while waiting:
        shape = waiting.pop()
        waiting += get_args(shape)
        kind = get_origin(shape) or shape
        if isinstance(kind, type) and issubclass(kind, Struct) and kind.__name__ not in found:
            found[kind.__name__] = kind
            waiting += field_types(kind).values()
    return found


def _described(schema: dict[str, Any], struct: type[Struct]) -> dict[str, Any]:
    fields = dict(schema["properties"])
    for name in struct.__struct_fields__:
        if text := describe(struct, name):
            fields[name] = {"description": text} | fields[name]
    config, required = struct.__struct_config__, schema["required"]
    if not (config.forbid_unknown_fields or config.omit_defaults):
        # It is only ever answered, and whole, so no client need check for a missing field.
        unset = {f.name for f in msgspec.structs.fields(struct) if f.default is msgspec.UNSET}
        required = [name for name in fields if name not in unset]
    return schema | {"properties": fields, "required": required}


def _examples() -> dict[str, dict[str, Any]]:
    """By operation, then by title."""
    found: dict[str, dict[str, Any]] = {}
    for app in apps.get_app_configs():
        if app.module and module_has_submodule(app.module, EXAMPLES_MODULE):
            for name, bodies in import_module(f"{app.name}.{EXAMPLES_MODULE}").EXAMPLES.items():
                found.setdefault(name, {}).update(bodies)
    return found


def _illustrate(content: dict[str, Any], bodies: dict[str, Any]) -> None:
    content["examples"] = {title: {"value": body} for title, body in bodies.items()}
    if bodies and (fields := content["schema"].get("properties")):
        # The browser fills in a form from the examples of its fields.
        first = next(iter(bodies.values()))
        filled = {name: fields[name] | {"examples": [value]} for name, value in first.items()}
        content["schema"] = content["schema"] | {"properties": fields | filled}
