from django import template

from battles.models import Battle
from campaigns.models import Fixture

register = template.Library()

COLORS = 8


@register.simple_tag
def fixture_of(battle: Battle) -> Fixture | None:
    """For the tracker's pages, which know nothing of campaigns themselves."""
    return Fixture.objects.filter(battle=battle).first()


register.filter("tribe", lambda member: f"tribe-{member.number % COLORS}" if member else "")
