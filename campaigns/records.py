"""What follows from a campaign's confirmed battles. None of it is stored as a total."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import QuerySet

from campaigns.models import Bye, Campaign, Enrollment, Fixture, Member
from campaigns.rules.facts import Outcome
from campaigns.rules.house import HouseRules
from campaigns.rules.placings import Meeting, Placing, campaign_placings, tournament_placings
from campaigns.rules.results import SIDE_NAMES
from campaigns.rules.standings import Tally
from core.words import listed


def tribes(campaign: Campaign) -> QuerySet[Member]:
    """The members who have enrolled a troop, and so were granted their scrap."""
    return campaign.members.filter(pk__in=Enrollment.objects.values("member"))


def tallies(campaign: Campaign) -> defaultdict[str, Tally]:
    """By member."""
    table = defaultdict[str, Tally](Tally)
    confirmed = campaign.fixtures.filter(status="confirmed")
    for winner, *members in confirmed.exclude(first=None).values_list(
        "winner", "first__member", "second__member"
    ):
        for side, member in zip(SIDE_NAMES, members, strict=True):
            table[member].won += winner == side
            table[member].drawn += not winner
            table[member].lost += winner not in ("", side)
    for member in confirmed.filter(winner="team").values_list("team", flat=True):
        table[member].missions += 1
    for member in campaign.hexes.exclude(holder=None).values_list("holder", flat=True):
        table[member].hexes += 1
    for member in Bye.objects.filter(member__campaign=campaign).values_list("member", flat=True):
        table[member].won += 1
    return table


def placings(campaign: Campaign, table: Mapping[str, Tally]) -> dict[str, Placing]:
    """Of those who play, in order. `table` is its `tallies`."""
    have_dropped = dict(tribes(campaign).values_list("pk", "has_dropped"))
    dropped, table = (
        set(filter(have_dropped.get, have_dropped)),
        {id: table[id] for id in have_dropped},
    )
    if not campaign.is_tournament:
        return campaign_placings(table, dropped, by_hexes=bool(campaign.goal.hexes))
    games = campaign.fixtures.filter(status="confirmed")
    meetings = [
        Meeting(first, second, {"first": first, "second": second}.get(winner))
        for first, second, winner in games.values_list("first__member", "second__member", "winner")
    ]
    return tournament_placings(table, dropped, meetings)


def leaders(placed: Mapping[str, Placing], table: Mapping[str, Tally]) -> list[str]:
    """Those in first place, unless they have won nothing at all."""
    first = (id for id, placing in placed.items() if placing.place == 1)
    return [id for id in first if table[id].points or table[id].hexes]


def injuries_of(troop: Enrollment) -> dict[str, list[str]]:
    """By primate, in the order that they came."""
    injuries = defaultdict[str, list[str]](list)
    for primate, keys in troop.services.order_by("id").values_list("primate", "injuries"):
        injuries[primate] += keys
    return dict(injuries)


def purses(fixture: Fixture, winner: str, rules: HouseRules) -> dict[str, int]:
    """The scrap that each member wins by it."""
    if fixture.table:
        return {member.pk: 0 for member in fixture.players}
    if not fixture.sides:
        return {member.pk: rules.mission * bool(winner) for member in fixture.players}
    return {
        member.pk: rules.draw if not winner else rules.win if winner == side else rules.loss
        for side, member in zip(SIDE_NAMES, fixture.players, strict=True)
    }


def outcome_as_data(fixture: Fixture) -> Outcome:
    ids = [member.pk for member in fixture.players]
    if not fixture.sides:
        return Outcome(ids, []) if fixture.winner else Outcome([], ids)
    if not fixture.winner:
        return Outcome([], [])
    winner, loser = ids if fixture.winner == "first" else ids[::-1]
    return Outcome([winner], [loser])


def outcome(fixture: Fixture, winner: str | None = None) -> str:
    winner = fixture.winner if winner is None else winner
    if not fixture.sides:
        return f"{'won' if winner else 'lost'} by {listed(map(str, fixture.players))}"
    if not winner:
        return "a draw"
    troop = fixture.sides[winner == "second"]
    if fixture.table:
        return f"victory for {troop.member}"
    return f"victory for {troop.full_name}" + f" on {fixture.hex}" * bool(fixture.hex)
