from django import template

from battles.models import Battle
from campaigns import wording
from campaigns.answers import CampaignDetail, FixtureAnswer, MemberAnswer
from campaigns.models import Campaign, Fixture
from campaigns.rules.battlefields import DENSITIES

register = template.Library()

COLORS = 8
PODIUM = 3


@register.simple_tag
def fixture_of(battle: Battle) -> Fixture | None:
    """For the tracker's pages, which know nothing of campaigns themselves."""
    return Fixture.objects.filter(battle=battle).first()


@register.filter
def badge_of(battle: FixtureAnswer, campaign: Campaign) -> str:
    if battle.status == "cancelled":
        return "Called off"
    if campaign.is_finished and battle.status != "confirmed":
        return "Not counted"
    return "To confirm" if battle.to_confirm else battle.status.capitalize()


@register.filter
def seats(battle: FixtureAnswer) -> list[tuple[str, str]]:
    """Its players' ids and names."""
    return list(zip(battle.members, battle.players, strict=True))


@register.filter
def podium(detail: CampaignDetail) -> list[MemberAnswer]:
    return [m for m in detail.members if m.place and m.place <= PODIUM and not m.dropped]


register.filter("names", lambda members: [member.name for member in members])
register.filter(wording.ending_of)
register.filter(wording.stage_of)
register.filter("tie_break", lambda key: wording.TIE_BREAKS[key])
register.filter("density", lambda terrain: DENSITIES[terrain])
register.filter("tribe", lambda member: f"tribe-{member.number % COLORS}" if member else "")
