"""Links into the rules reference of the page's rulebook `version`."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from core.templatetags.ui import standing
from rulebooks.starter import troop_standing

register = template.Library()
register.filter(troop_standing)


@register.simple_tag(takes_context=True)
def rules_url(context: template.Context, rule: str = "", q: str = "") -> str:
    return _address(context.get("version"), rule, q)


@lru_cache(maxsize=1024)
def _address(version: str | None, rule: str, q: str) -> str:
    page = reverse("rulebook", args=[version]) if version else reverse("rules")
    return page + (f"?{urlencode({'q': q})}" if q else "") + (f"#{rule}" if rule else "")


@register.simple_tag(takes_context=True)
def cite(context: template.Context, source: str, rule: str) -> SafeString:
    """A rule's standing and number, as a link. Inside a link or a button, use `standing`."""
    badge = standing(source, rule if rule[-1].isdigit() else "")
    return format_html('<a class="cite" href="{}">{}</a>', rules_url(context, rule), badge)
