"""Passing from one turn to the next, and back. An organizer's order and a deadline both do it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import msgspec
from django.db.models import Max, Sum
from django.utils import timezone
from msgspec import Struct

from campaigns import ledger
from campaigns.models import Bye, Campaign, Enrollment, LedgerEntry, Member
from campaigns.records import leaders, placings, tallies, tribes
from campaigns.rules.facts import Facts
from core.errors import Refusal
from core.words import listed
from roster.loading import unit_ids

HARMLESS = ("joined", "rename_member", "set_deadline", "set_goal", "enter", "swap")
"""What may happen in a turn that is then taken back."""


class WayBack(Struct, kw_only=True):
    """A campaign just before a turn ended. `happening` and `entry` are the last there had been."""

    turn: int
    ending: dict[str, int | None]
    deadline: datetime | None
    back_pay: int
    happening: int
    entry: int = 0
    income: dict[str, int] = {}
    moves: dict[str, int] = {}
    rolls: dict[str, list[str]] = {}


def is_last(campaign: Campaign) -> bool:
    """Whether the campaign would end with this turn."""
    table = tallies(campaign) if campaign.goal.points or campaign.goal.hexes else {}
    playing = campaign.members.filter(has_dropped=False).values_list("pk", flat=True)
    standing = (table[id] for id in playing if id in table)
    return bool(campaign.turn) and campaign.goal.is_reached(campaign.turn, standing)


def advance(campaign: Campaign, facts: Facts) -> str:
    """Begins the next turn, or after the last one ends the campaign."""
    way_back = WayBack(
        turn=campaign.turn,
        ending=campaign.ending,
        deadline=campaign.deadline,
        back_pay=campaign.back_pay,
        happening=campaign.happenings.aggregate(last=Max("id", default=0))["last"],
    )
    if is_last(campaign):
        news = finish(campaign, facts)
    else:
        if not campaign.is_tournament:
            _pay_income(campaign, way_back)
            _refresh_troops(campaign, way_back)
        campaign.deadline, campaign.clock_left = _next_deadline(campaign), None
        campaign.turn += 1
        news = f"{campaign.turn_name.capitalize()} begins."
    way_back.entry = _last_entry(campaign)
    campaign.way_back = msgspec.to_builtins(way_back)
    return news


def finish(campaign: Campaign, facts: Facts) -> str:
    campaign.is_finished, campaign.deadline, campaign.clock_left = True, None, None
    table = tallies(campaign)
    facts.on, facts.champions = True, leaders(placings(campaign, table), table)
    names = [member.name for member in campaign.members.filter(pk__in=facts.champions)]
    crown = f" {listed(names)} {'is its champion' if len(names) == 1 else 'share first place'}."
    return f"The {campaign.kind} is over." + crown * bool(names)


def way_back_of(campaign: Campaign) -> WayBack | None:
    """Unless something has happened since the turn ended."""
    if (way := msgspec.convert(campaign.way_back, WayBack | None)) is None:
        return None
    since = campaign.happenings.filter(id__gt=way.happening).exclude(kind__in=HARMLESS)
    has_spent = not campaign.is_tournament and _last_entry(campaign) != way.entry
    return None if has_spent or since.count() > 1 else way


def go_back(campaign: Campaign) -> str:
    if (way := way_back_of(campaign)) is None:
        raise Refusal("too-late", f"Something has happened in {campaign.turn_name}, so it stands.")
    campaign.fixtures.filter(turn__gt=way.turn).delete()
    Bye.objects.filter(member__campaign=campaign, turn__gt=way.turn).delete()
    if not campaign.happenings.filter(id__gt=way.happening, kind="set_goal").exists():
        campaign.ending = way.ending
    campaign.turn, campaign.back_pay = way.turn, way.back_pay
    campaign.is_finished, campaign.way_back, campaign.clock_left = False, None, None
    if way.deadline and way.deadline > timezone.now():
        campaign.deadline = way.deadline
    elif campaign.is_tournament or not way.deadline:
        campaign.deadline = None
    campaign.members.filter(done_with__gt=way.turn).update(done_with=way.turn)
    paid, reason = campaign.members.filter(pk__in=way.income), f"Turn {way.turn} goes on"
    ledger.enter_all("reversal", ((member, -way.income[member.pk], reason) for member in paid))
    for field, values in (("moves_made", way.moves), ("roll", way.rolls)):
        troops = [Enrollment(pk=id, **{field: value}) for id, value in values.items()]
        Enrollment.objects.bulk_update(troops, [field])
    if not way.turn:
        return f"The {campaign.kind} has yet to start after all."
    return f"It is {campaign.turn_name} again."


def is_done(member: Member, turn: int) -> bool:
    return member.done_with is not None and member.done_with >= turn


def not_done(members: Collection[Member], turn: int) -> list[Member]:
    return [member for member in members if not (member.has_dropped or is_done(member, turn))]


def _pay_income(campaign: Campaign, way_back: WayBack) -> None:
    if not campaign.turn:
        return
    playing, lines = tribes(campaign).filter(has_dropped=False).order_by("created"), []
    for member in playing.annotate(land=Sum("hexes__income", default=0)):
        land = member.land
        reason = f"Income for turn {campaign.turn}" + f", {land} of it from hexes" * bool(land)
        way_back.income[member.pk] = campaign.rules.income + land
        lines.append((member, way_back.income[member.pk], reason))
    ledger.enter_all("income", lines)
    campaign.back_pay += campaign.rules.income


def _refresh_troops(campaign: Campaign, way_back: WayBack) -> None:
    """Each has its moves again, and its recruits are no longer new."""
    troops = Enrollment.objects.filter(member__campaign=campaign, troop__isnull=False)
    rolls, changed = unit_ids(troops.values("troop")), []
    for troop in troops.only("troop", "roll", "moves_made"):
        if troop.moves_made:
            way_back.moves[troop.pk] = troop.moves_made
        if set(troop.roll) != set(rolls[troop.troop_id]):
            way_back.rolls[troop.pk], troop.roll = troop.roll, rolls[troop.troop_id]
            changed.append(troop)
    Enrollment.objects.bulk_update(changed, ["roll"])
    troops.update(moves_made=0)


def _next_deadline(campaign: Campaign) -> datetime | None:
    """At the same time of day where it was set, though the clocks may have changed."""
    if campaign.deadline is None or not campaign.deadline_days:
        return None
    step = timedelta(days=campaign.deadline_days)
    deadline = campaign.deadline.astimezone(ZoneInfo(campaign.deadline_zone)) + step
    while deadline <= timezone.now():
        deadline += step
    return deadline


def _last_entry(campaign: Campaign) -> int:
    entries = LedgerEntry.objects.filter(member__campaign=campaign)
    last: int = entries.aggregate(last=Max("id", default=0))["last"]
    return last
