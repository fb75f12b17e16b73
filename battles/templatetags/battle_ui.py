from django import template
from django.utils.safestring import SafeString

from battles.live import parts
from battles.models import CODE_LENGTH

register = template.Library()


@register.simple_tag(takes_context=True)
def part(context: template.Context, shown: parts.Part | None) -> SafeString:
    return parts.render(shown, context["version"]) if shown else SafeString()


@register.filter
def spaced(code: str) -> str:
    return f"{code[: CODE_LENGTH // 2]} {code[CODE_LENGTH // 2 :]}"
