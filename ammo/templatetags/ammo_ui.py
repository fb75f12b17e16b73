from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ammo.descriptions import look
from core.templatetags.ui import icon
from rulebooks.catalogue import AmmoType, Rulebook

register = template.Library()


@register.filter
def ammo_in(key: str, book: Rulebook) -> AmmoType:
    return book.ammo[key]


@register.filter
def weapon_name(key: str, book: Rulebook) -> str:
    return book.weapons[key].name


@register.filter(name="look")
def look_of(ammo: AmmoType) -> str:
    return look(ammo)


@register.simple_tag(takes_context=True)
def ammo_chip(context: template.Context, key: str | None, note: str = "") -> SafeString:
    """The ammo's icon, color and short name, from the page's `book`."""
    if not key:
        return SafeString()
    ammo = context["book"].ammo[key]
    return _chip(look(ammo), f"{note} {ammo.label}".strip())


@lru_cache(maxsize=1024)
def _chip(look: str, label: str) -> SafeString:
    return format_html('<span class="ammo {}">{}{}</span>', look, icon(look), label)


@register.filter
def spare(count: int) -> str:
    """What goes before an ammo's name on the chip for its spares."""
    return "Spare" if count == 1 else f"{count} spare"
