from functools import lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from core.words import number, signed
from roster.rules.profiles import Parts, UnitProfile, WeaponProfile
from roster.rules.troop import type_key
from rulebooks import reference
from rulebooks.catalogue import Injury, Rulebook

register = template.Library()
register.filter("face", type_key)

STAT_NAMES = {
    "Spd": "Speed",
    "Arm": "Armor",
    "Def": "Defense",
    "Mor": "Morale",
    "Acc": "Accuracy",
    "Dmg": "Damage",
    "RoF": "Rate of Fire",
    "Range": "Range in squares",
}


@register.simple_tag
def stat_line(profile: UnitProfile | WeaponProfile) -> SafeString:
    if isinstance(profile, WeaponProfile):
        return _line(
            Acc=signed(profile.accuracy),
            Dmg="none" if profile.damage is None else profile.damage,
            RoF=number(profile.rof),
            Range="any" if profile.reach is None else profile.reach,
        )
    line = {"Spd": profile.speed, "Arm": profile.armor, "Def": profile.defense}
    return _line(**line) if profile.morale is None else _line(**line, Mor=signed(profile.morale))


@lru_cache(maxsize=1024)
def _line(**stats: object) -> SafeString:
    cells = ((STAT_NAMES[name], name, figure) for name, figure in stats.items())
    stat = '<span><abbr title="{}">{}</abbr> <b>{}</b></span>'
    return format_html('<span class="stat-line">{}</span>', format_html_join(" ", stat, cells))


@register.filter
def summed(parts: Parts) -> str:
    return ", ".join(f"{name} {signed(figure)}" for name, figure in parts)


@register.filter
def injury_stats(injury: Injury, book: Rulebook) -> str:
    return reference.stats("injuries", injury, book)
