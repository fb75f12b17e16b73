from django import template
from django.utils.safestring import SafeString

from battles import parts
from battles.elite.pages import figures
from battles.models import CODE_LENGTH
from battles.monkeys.wording import CONDITIONS
from rulebooks.catalogue import Injury, Rulebook
from rulebooks.wording import talent_stats

register = template.Library()


@register.simple_tag(takes_context=True)
def part(context: template.Context, shown: parts.Part | None) -> SafeString:
    return parts.render(shown, context["version"]) if shown else SafeString()


@register.filter
def spaced(code: str) -> str:
    return f"{code[: CODE_LENGTH // 2]} {code[CODE_LENGTH // 2 :]}"


@register.filter
def injury_in(key: str, book: Rulebook) -> Injury:
    return book.injuries[key]


register.filter("condition_name", lambda condition: CONDITIONS[condition])
register.filter("talent_text", talent_stats)
register.filter("figures", figures)
