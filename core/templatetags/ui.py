import html
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import Any

import msgspec
from django import template
from django.templatetags.static import static
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from core import words
from core.ids import new_id
from core.shapes import to_json

register = template.Library()

register.filter("number", words.number)
register.filter("signed", words.signed)
register.filter("counted", words.counted)
register.filter("listed", words.listed)
register.filter("minutes", words.minutes)
register.filter("packed", to_json)

STANDINGS = {
    "published": "The game says so.",
    "ruling": "Bandolier's reading, where the game is unclear or silent.",
    "house": "Bandolier's stand-in for a part of the game that it doesn't have.",
    "second-hand": "From second-hand accounts of the base game.",
}


@register.filter
def ago(moment: datetime) -> str:
    is_recent = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if is_recent else f"{timesince(moment, depth=1)} ago"


@register.simple_tag
def moment(when: datetime, is_day: bool = False) -> SafeString:
    """`scripts/times.js` puts it in the reader's own zone."""
    utc = date_format(when.astimezone(UTC), "j M" if is_day else r"D j M, H:i \U\T\C")
    return format_html(
        '<time datetime="{}"{}>{}</time>', when.isoformat(), " data-day" * is_day, utc
    )


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
@lru_cache(maxsize=256)
def standing(source: str, detail: str = "") -> SafeString:
    """The badge that tells the game's own rules and figures from ours."""
    label = f"{source} {detail}".strip()
    return format_html(
        '<span class="standing {}" title="{}">{}</span>', source, STANDINGS[source], label
    )


@register.simple_tag(takes_context=True)
def tap_fields(context: template.Context) -> SafeString:
    """What every form that changes something carries: the CSRF token and an idempotency key.

    A page whose taps must not land on a newer state names that field and its value as `fresh`.
    """
    fields = [("csrfmiddlewaretoken", context["csrf_token"]), ("key", new_id())]
    if fresh := context.get("fresh"):
        fields.append(fresh)
    escaped = ((name, html.escape(str(value))) for name, value in fields)
    return SafeString("".join(f'<input type="hidden" name="{n}" value="{v}">' for n, v in escaped))


@register.simple_tag
def tap(command: Any = None, **fields: Any) -> SafeString:
    """The attributes that make a button send a command: a struct, or a type and its fields."""
    if isinstance(command, str):
        fields = {"type": command, **fields}
    payload = msgspec.json.encode(fields or command, enc_hook=str.__str__)
    return SafeString(f'name="do" value="{html.escape(payload.decode())}"')
