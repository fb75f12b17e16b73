"""Pictures from the sprite. They are decoration: a page names what they show."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rulebooks.art import portrait_of, silhouette_of
from rulebooks.catalogue import Rulebook
from rulebooks.starter import latest

register = template.Library()


@register.simple_tag(takes_context=True)
def portrait(context: template.Context, key: str, book: Rulebook | None = None) -> SafeString:
    """Of a species or a vehicle in the page's `book`, unless another is given."""
    return _picture("portrait", portrait_of(key, book or context.get("book") or latest()), 40, 40)


@register.simple_tag
def silhouette(key: str) -> SafeString:
    return _picture("silhouette", silhouette_of(key), 48, 24)


@cache
def _picture(look: str, symbol: str, width: int, height: int) -> SafeString:
    return format_html(
        '<svg class="{}" width="{}" height="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        look,
        width,
        height,
        static("art.svg"),
        symbol,
    )
