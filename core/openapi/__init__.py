"""Describes routes to drf-spectacular by the structs that they really read and write."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from core.responses import BYTES, PROBLEM_JSON, ProblemDetails
from core.shapes import options

F = TypeVar("F", bound=Callable[..., Any])

CURSOR = OpenApiParameter("cursor", str, description="Comes with the `next` address of a page.")
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="A request that repeats a key changes nothing, and answers as the first did.",
)

SHAPES: list[Any] = []
COMPONENTS: dict[str, dict[str, Any]] = {}

BINARY = {"type": "string", "format": "binary"}
UPLOAD = {
    "multipart/form-data": {
        "type": "object",
        "properties": {
            "file": BINARY | {"description": "Its format is told from its content."},
            "text": {"type": "string", "description": "In place of a file."},
        },
    }
}


def schema_of(shape: Any) -> dict[str, Any]:
    (schema,), components = msgspec.json.schema_components(
        [shape], ref_template="#/components/schemas/{name}"
    )
    for name, component in _portable(components).items():
        if COMPONENTS.setdefault(name, component) != component:
            raise TypeError(f"Two structs in the API are called {name}.")
    SHAPES.append(shape)
    return dict(_portable(schema))


def _portable(schema: Any) -> Any:
    """The same meaning, in the form of `items` that client generators can read."""
    if isinstance(schema, list):
        return list(map(_portable, schema))
    if not isinstance(schema, dict):
        return schema
    schema = {key: _portable(value) for key, value in schema.items()}
    if schema.get("items") is False:  # A tuple, whose `maxItems` says as much.
        del schema["items"]
    elif schema.get("type") == "array":
        schema.setdefault("items", {})
    return schema


def in_path(name: str, kind: type, description: str) -> OpenApiParameter:
    return OpenApiParameter(name, kind, OpenApiParameter.PATH, description=description)


def any_of(*shapes: Any) -> dict[str, Any]:
    """For structs that no single tag tells apart."""
    return {"anyOf": [schema_of(shape) for shape in shapes]}


def strictest_first(*shapes: Any) -> dict[str, Any]:
    """For an answer that may be either of two structs with one tag. A generated client takes the
    first that has its required fields, and drops the fields that this one lacks."""

    def required(kind: type[msgspec.Struct]) -> int:
        return sum(field.required for field in msgspec.structs.fields(kind))

    kinds = dict.fromkeys(kind for shape in shapes for kind in options(shape))
    return any_of(*sorted(kinds, key=required, reverse=True))


def event_stream(shape: Any) -> dict[str, Any]:
    """The schema is of one server-sent event, whose `data` is a `shape` as JSON."""
    data = {"type": "string", "contentMediaType": "application/json"}
    fields = {"id": {"type": "string"}, "data": data | {"contentSchema": schema_of(shape)}}
    return {"text/event-stream": {"type": "object", "properties": fields}}


def operation(
    name: str,
    *,
    takes: Any = None,
    answers: Any = None,
    status: int = 200,
    parameters: Sequence[OpenApiParameter] = (),
) -> Callable[[F], F]:
    """`takes` and `answers` are each a type, or a dict of schemas by media type."""
    problem = OpenApiResponse(schema_of(ProblemDetails), "Refused. Nothing has changed.")
    outage = OpenApiResponse(schema_of(ProblemDetails), "The disk or the database has failed.")
    content = _content(answers) or {"application/json": None}
    if BINARY in content.values():
        # A generated client reads every answer as the first type that it knows.
        content = {BYTES: BINARY} | content
    responses: dict[Any, Any] = {
        (status, media_type): OpenApiResponse(schema, "Done.")
        for media_type, schema in content.items()
    }
    return extend_schema(
        operation_id=name,
        summary=name.replace("_", " ").capitalize(),
        request=_content(takes),
        responses=responses | {("4XX", PROBLEM_JSON): problem, (503, PROBLEM_JSON): outage},
        parameters=parameters,
    )


def _content(shape: Any) -> dict[str, Any] | None:
    if shape is None or isinstance(shape, dict):
        return shape
    return {"application/json": schema_of(shape)}
