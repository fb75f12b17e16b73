"""The one writer of campaigns: it locks the row, checks, writes and commits."""

from contextlib import suppress
from typing import Literal

import msgspec
from django.db import transaction
from django.dispatch import Signal
from msgspec import field
from msgspec.structs import replace

from accounts.models import User
from accounts.quota import LEEWAY, require_room
from campaigns.access import CampaignAccess, campaign_inviting
from campaigns.entries import MOST_MEMBERS as MOST_MEMBERS
from campaigns.entries import enter, require_room_for_member
from campaigns.models import Campaign, Fixture, Member
from campaigns.orders.base import CampaignOrder, OrderContext
from campaigns.orders.marching import Extent, GenerateMap, SetMap
from campaigns.orders.organizing import require_fitting_goal
from campaigns.rules.facts import Facts
from campaigns.rules.goals import CampaignGoal
from campaigns.rules.house import HouseRules
from core.errors import Forbidden, NotFound, Refusal
from core.locks import Write, hold_user, lock_unless_overtaken, locked_if_writing
from core.shapes import Name, OptionalName, Reference, Shape
from roster.models import Troop
from roster.saving import ROW_BYTES
from roster.sources import rulebook_named

TOPIC = "campaign:"

campaign_saved = Signal()
"""Sent with `campaign`, within the transaction."""
campaign_changed = Signal()
"""Sent with its stream's `topic`, once the change is committed."""
happened = Signal()
"""Sent with each new `happening`, within the transaction."""


class NewCampaign(Shape):
    """`map` is its width and height in hexes; `[0, 0]` makes a league. `player` names its maker.

    With `features` the map has lakes, ambushes and richer hexes, and else only its terrain varies.
    A `tournament` has no map, and its `rules` give only the `total` of scrap for a list.
    """

    name: Name
    rulebook: Reference | None = None
    visibility: Literal["private", "public"] = "private"
    map: tuple[Extent, Extent] = (6, 6)
    rules: HouseRules = field(default_factory=HouseRules)
    player: OptionalName = ""
    kind: Literal["campaign", "tournament"] = "campaign"
    goal: CampaignGoal = field(default_factory=CampaignGoal)
    features: bool = False


class Enlisting(Shape):
    """With `member`, the caller takes the place of one whom an organizer entered with no device."""

    invitation: Reference
    player: OptionalName = ""
    member: Reference | None = None


@transaction.atomic
def create(user: User, wish: NewCampaign) -> CampaignAccess:
    """`wish` is the request's body."""
    require_room(user.pk, ROW_BYTES * (wish.map[0] * wish.map[1] + 10))
    campaign = Campaign.objects.create(
        name=wish.name.strip(),
        rulebook_id=rulebook_named(wish.rulebook)[0],
        is_public=wish.visibility == "public",
        is_tournament=wish.kind == "tournament",
        house_rules=msgspec.to_builtins(wish.rules),
        ending=msgspec.to_builtins(wish.goal),
    )
    require_fitting_goal(campaign, wish.goal)
    member = campaign.members.create(
        user=user, name=_name(campaign, user, wish.player), is_organizer=True
    )
    if all(wish.map) and not campaign.is_tournament:
        SetMap(width=wish.map[0], height=wish.map[1]).perform(OrderContext(campaign, member, user))
        if wish.features:
            GenerateMap().perform(OrderContext(campaign, member, user))
    news = f"{member} founded the {campaign.kind}."
    announce(campaign, "founded", news, facts=Facts(by=member.pk))
    return CampaignAccess(campaign, member)


@transaction.atomic
def join(user: User, wish: Enlisting) -> CampaignAccess:
    """`wish` is the request's body."""
    hold_user(user.pk)
    campaign = lock(campaign_inviting(wish.invitation).pk)
    if (member := campaign.members.filter(user=user).first()) is None:
        if campaign.is_finished:
            raise Refusal("finished", f"This {campaign.kind} is over.")
        member = (
            _claim(campaign, user, wish.member) if wish.member else _admit(campaign, user, wish)
        )
        announce(campaign, "joined", f"{member} joined.", facts=Facts(by=member.pk))
        save(campaign)
    return CampaignAccess(campaign, member)


def _admit(campaign: Campaign, user: User, wish: Enlisting) -> Member:
    require_room_for_member(campaign)
    member = campaign.members.create(user=user, name=_name(campaign, user, wish.player))
    if campaign.is_tournament:
        enter(member)
    return member


def _claim(campaign: Campaign, user: User, id: str) -> Member:
    if not campaign.members.filter(pk=id, is_walk_in=True).update(user=user, is_walk_in=False):
        raise Refusal("place-taken", "Someone has already taken that place. Ask an organizer.")
    Troop.objects.filter(enrollment__member=id).update(owner=user)
    return campaign.members.get(pk=id)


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
        raise Refusal("finished", f"This {campaign.kind} is over. An organizer can open it again.")
    if campaign.kind not in order.kinds:
        raise Refusal(
            "wrong-kind", f"That is done in a {order.kinds[0]}, not in a {campaign.kind}."
        )
    carry_out = order.plan(context)

    def write() -> str:
        if order.is_dear:
            lock_unless_overtaken(campaign, "updated")
        done = carry_out()
        save(campaign)
        if order.is_news:
            require_room(user.pk, 2 * (ROW_BYTES + len(done)), LEEWAY)
            announce(campaign, str(order.__struct_config__.tag), done, context.about, context.facts)
        return done

    return write


def save(campaign: Campaign) -> None:
    """Its row must be locked. This overtakes any order being planned, and wakes its pages."""
    campaign.save()
    campaign_saved.send(Campaign, campaign=campaign)
    transaction.on_commit(lambda: campaign_changed.send(Campaign, topic=TOPIC + campaign.pk))


def touch(campaign_id: str) -> None:
    """For a change to its battle or its troop, under whose lock the campaign's can't be taken."""

    def save_it() -> None:
        with suppress(NotFound), transaction.atomic():
            save(lock(campaign_id))

    transaction.on_commit(save_it, robust=True)


def lock(campaign_id: str) -> Campaign:
    """Outside a transaction it only reads."""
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
    happening = campaign.happenings.create(
        turn=campaign.turn, kind=kind, text=text, fixture=about, facts=msgspec.to_builtins(facts)
    )
    happened.send(Campaign, happening=happening)


def _name(campaign: Campaign, user: User, given: str) -> str:
    taken = {name.casefold() for name in campaign.members.values_list("name", flat=True)}
    name = given.strip() or ("Player" if user.is_guest else user.username)
    numbered = (f"{name[:110]} {number}" for number in range(2, MOST_MEMBERS + 2))
    return next(free for free in (name[:120], *numbered) if free.casefold() not in taken)
