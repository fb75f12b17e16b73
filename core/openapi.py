"""Describes routes to drf-spectacular by the structs that they really read and write."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from core.responses import PROBLEM_JSON, ProblemDetails

F = TypeVar("F", bound=Callable[..., Any])

CURSOR = OpenApiParameter("cursor", str, description="Comes with the `next` address of a page.")
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="A request that repeats a key changes nothing, and answers as the first did.",
)

_components: dict[str, dict[str, Any]] = {}


BINARY = {"type": "string", "format": "binary"}
UPLOAD = {
    "multipart/form-data": {
        "type": "object",
        "properties": {
            "file": BINARY,
            "text": {"type": "string", "description": "In place of a file."},
        },
    }
}


def schema_of(shape: Any) -> dict[str, Any]:
    (schema,), components = msgspec.json.schema_components(
        [shape], ref_template="#/components/schemas/{name}"
    )
    for name, component in components.items():
        if _components.setdefault(name, component) != component:
            raise TypeError(f"Two structs in the API are called {name}.")
    return schema


def any_of(*shapes: Any) -> dict[str, Any]:
    """For structs that no single tag tells apart."""
    return {"anyOf": [schema_of(shape) for shape in shapes]}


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
    responses: dict[Any, Any] = {
        (status, media_type): OpenApiResponse(schema, "Done.")
        for media_type, schema in (_content(answers) or {"application/json": None}).items()
    }
    return extend_schema(
        operation_id=name,
        summary=name.replace("_", " ").capitalize(),
        request=_content(takes),
        responses=responses | {("4XX", PROBLEM_JSON): problem, (503, PROBLEM_JSON): outage},
        parameters=parameters,
    )


def add_components(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    result["components"]["schemas"] = dict(sorted(_components.items()))
    return result


def _content(shape: Any) -> dict[str, Any] | None:
    if shape is None or isinstance(shape, dict):
        return shape
    return {"application/json": schema_of(shape)}
