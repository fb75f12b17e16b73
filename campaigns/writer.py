"""The one writer of campaigns: it locks the row, checks, writes and commits."""

from typing import Literal

import msgspec
from django.db import transaction
from msgspec import field
from msgspec.structs import replace

from accounts.models import User
from accounts.quota import LEEWAY, require_room
from campaigns.access import CampaignAccess, campaign_inviting
from campaigns.models import Campaign, Fixture
from campaigns.orders.base import CampaignOrder, OrderContext
from campaigns.orders.marching import Extent, SetMap
from campaigns.rules.facts import Facts
from campaigns.rules.house import HouseRules
from core.errors import Forbidden, NotFound, Refusal
from core.locks import Write, hold_user, lock_unless_overtaken, locked_if_writing
from core.shapes import Name, OptionalName, Reference, Shape
from roster.saving import ROW_BYTES
from roster.sources import rulebook_named

MOST_MEMBERS = 64


class NewCampaign(Shape):
    """`map` is its width and height in hexes; `[0, 0]` makes a league. `player` names its maker."""

    name: Name
    rulebook: Reference | None = None
    visibility: Literal["private", "public"] = "private"
    map: tuple[Extent, Extent] = (6, 6)
    rules: HouseRules = field(default_factory=HouseRules)
    player: OptionalName = ""


class Enlisting(Shape):
    invitation: Reference
    player: OptionalName = ""


@transaction.atomic
def create(user: User, wish: NewCampaign) -> CampaignAccess:
    """`wish` is the request's body."""
    require_room(user.pk, ROW_BYTES * (wish.map[0] * wish.map[1] + 10))
    campaign = Campaign.objects.create(
        name=wish.name.strip(),
        rulebook_id=rulebook_named(wish.rulebook)[0],
        is_public=wish.visibility == "public",
        house_rules=msgspec.to_builtins(wish.rules),
    )
    member = campaign.members.create(
        user=user, name=_name(campaign, user, wish.player), is_organizer=True
    )
    SetMap(width=wish.map[0], height=wish.map[1]).perform(OrderContext(campaign, member, user))
    announce(campaign, "founded", f"{member} founded the campaign.", facts=Facts(by=member.pk))
    return CampaignAccess(campaign, member)


@transaction.atomic
def join(user: User, wish: Enlisting) -> CampaignAccess:
    """`wish` is the request's body."""
    hold_user(user.pk)
    campaign = lock(campaign_inviting(wish.invitation).pk)
    if (member := campaign.members.filter(user=user).first()) is None:
        if campaign.is_finished:
            raise Refusal("finished", "This campaign is over.")
        if campaign.members.count() >= MOST_MEMBERS:
            raise Refusal("too-many", f"A campaign has up to {MOST_MEMBERS} members.")
        member = campaign.members.create(user=user, name=_name(campaign, user, wish.player))
        announce(campaign, "joined", f"{member} joined.", facts=Facts(by=member.pk))
    return CampaignAccess(campaign, member)


@transaction.atomic
def perform(user: User, campaign_id: str, order: CampaignOrder) -> str:
    """Does it, and says what was done."""
    return _plan(user, campaign_id, order)()


def plan(user: User, campaign: Campaign, order: CampaignOrder) -> Write[str]:
    if order.is_dear:
        return _plan(user, campaign.pk, order)
    return lambda: _plan(user, campaign.pk, order)()


def _plan(user: User, campaign_id: str, order: CampaignOrder) -> Write[str]:
    campaign = lock(campaign_id)
    if (member := campaign.members.filter(user=user).first()) is None:
        raise Forbidden("Only its players and organizers act in this campaign.")
    context = OrderContext(campaign, member, user, facts=Facts(by=member.pk))
    if order.is_organizers and not context.is_organizer:
        raise Forbidden("Only an organizer can do that.")
    if campaign.is_finished and not order.outlasts_the_end:
        raise Refusal("finished", "This campaign is over. An organizer can open it again.")
    carry_out = order.plan(context)

    def write() -> str:
        row = lock_unless_overtaken(campaign, "updated") if order.is_dear else campaign
        done = carry_out()
        row.save()
        if order.is_news:
            require_room(user.pk, 2 * (ROW_BYTES + len(done)), LEEWAY)
            announce(campaign, str(order.__struct_config__.tag), done, context.about, context.facts)
        return done

    return write


def lock(campaign_id: str) -> Campaign:
    """Outside a transaction it only reads. Saving the row overtakes any order being planned."""
    rows = Campaign.objects.filter(pk=campaign_id)
    if campaign := locked_if_writing(rows, no_key=True).first():
        return campaign
    raise NotFound("That campaign has just been deleted.")


def announce(
    campaign: Campaign,
    kind: str,
    text: str,
    about: Fixture | None = None,
    facts: Facts | None = None,
) -> None:
    """The campaign's row must be locked, or a reader could miss an id that commits late."""
    facts = facts or Facts()
    if about:
        facts = replace(
            facts, battles=[about.pk], troops=facts.troops or [side.pk for side in about.sides]
        )
    campaign.happenings.create(
        turn=campaign.turn, kind=kind, text=text, fixture=about, facts=msgspec.to_builtins(facts)
    )


def _name(campaign: Campaign, user: User, given: str) -> str:
    taken = {name.casefold() for name in campaign.members.values_list("name", flat=True)}
    name = given.strip() or ("Player" if user.is_guest else user.username)
    numbered = (f"{name[:110]} {number}" for number in range(2, MOST_MEMBERS + 2))
    return next(free for free in (name[:120], *numbered) if free.casefold() not in taken)
