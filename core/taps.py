"""The pages send the same commands as the API, from plain forms.

A tap's `do` field holds the command as JSON, and the form's other fields fill in the rest.
"""

from dataclasses import dataclass, field
from hashlib import sha256
from types import NoneType
from typing import Any, get_args, get_origin

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django_htmx.middleware import HtmxDetails

from core.errors import Malformed, Problem
from core.idempotency import Attempt
from core.ids import new_id
from core.shapes import decode_json, field_types, options, parse, struct_for

UNDO = '{"type":"undo"}'


@dataclass(frozen=True)
class Notice:
    """What a page says about the tap that was just made."""

    message: str
    status: int = 200
    undo: str = ""
    """The tap that takes it back."""
    undo_field: str = "do"
    dice: str = ""
    """The query of a sheet with the dice that it rolled. Such a notice stays until the next."""
    is_warning: bool = False
    shows_in_sheet: bool = False
    """Most say what an open sheet shows anyway, and are then only for screen readers."""
    complaint: str = ""
    """What is wrong with the field at `details["path"]`, to follow the words of its label."""
    confirm: str = ""
    """The tap to send again if the player wants to go ahead."""
    details: dict[str, object] = field(default_factory=dict)
    id: str = field(default_factory=new_id)

    @classmethod
    def of(cls, problem: Problem, confirm: str = "") -> "Notice":
        start, _, rest = problem.message.partition(" ")
        return cls(
            problem.plain,
            problem.status,
            complaint=rest if start == problem.details.get("path") else "",
            confirm=confirm,
            details=problem.details,
        )

    @property
    def is_refusal(self) -> bool:
        return self.status >= 400


def tapped(form: QueryDict, shape: Any) -> Any:
    data = decode_json(form.get("do") or "{}")
    struct = struct_for(data, shape) if isinstance(data, dict) else None
    if struct is None:
        raise Malformed("That tap can't be read. Reload the page and try again.")
    return parse(form_fields(form, struct) | data, shape, strict=False)


def tap_attempt(request: HttpRequest, user_id: str) -> Attempt:
    """A script gives each tap a key. A plain form has one for all its buttons and values."""
    if HtmxDetails(request):
        return Attempt(user_id, request.path, request.POST.get("key", ""), b"")
    may_differ = ("csrfmiddlewaretoken", "then")
    fields = sorted(item for item in request.POST.lists() if item[0] not in may_differ)
    key = sha256(repr(fields).encode()).hexdigest() if request.POST.get("key") else ""
    return Attempt(user_id, request.path, key, b"")


def screen(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    notice: Notice | None = None,
    query: str | None = None,
    keeps_query: bool = False,
) -> HttpResponse:
    """Answers with a page, or with only its `screen` partial for htmx.

    The query string says which `sheet` is open, and goes when none is.
    """
    query = request.GET.urlencode() if query is None else query
    here = f"?{query}" if keeps_query or context.get("sheet") else "?"
    address = request.path + here.removesuffix("?")
    if HtmxDetails(request):
        template += "#screen"
    elif notice and not notice.is_refusal:
        messages.info(request, notice.message)
        return redirect(address)
    context = context | {"notice": notice, "address": address, "here": here}
    return render(request, template, context, status=notice.status if notice else 200)


def form_fields(form: QueryDict, struct: Any, prefix: str = "") -> dict[str, Any]:
    """A field of a nested struct or dict is named with a dot, as in `dice.ammo`."""
    fields: dict[str, Any] = {}
    for name, shape in field_types(struct).items():
        inner = f"{prefix}{name}."
        if prefix + name in form:
            fields[name] = _field_value(form.getlist(prefix + name), shape)
        elif keys := [key for key in form if key.startswith(inner)]:
            if nested := struct_for({}, shape):
                fields[name] = form_fields(form, nested, inner)
            else:
                fields[name] = {key.removeprefix(inner): form[key] for key in keys if form[key]}
    return fields


def _field_value(values: list[str], shape: Any) -> object:
    allowed = options(shape)
    if bool in allowed and "true" in values:
        return True
    for kind in allowed:
        if get_origin(kind) is tuple:
            return " ".join(values).split() or None
        if get_origin(kind) is list:
            if NoneType in get_args(get_args(kind)[0]):
                return [value.strip() or None for value in values]
            return [value for value in values if value.strip()]
    return values[-1] if allowed == [str] else values[-1].strip() or None
