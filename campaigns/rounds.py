"""A tournament's rounds: who is paired with whom, and the results that count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import msgspec
from django.db.models import Max, QuerySet
from django.utils import timezone

from battles import writer as battle_writer
from campaigns.access import for_listing
from campaigns.chance import chance
from campaigns.models import Bye, Campaign, Enrollment, Fixture
from campaigns.records import tallies
from campaigns.rules.facts import Facts
from campaigns.rules.results import Result, SideName, Toll
from campaigns.rules.standings import POINTS_FOR_A_WIN
from campaigns.rules.swiss import Entrant, Round, pair_round
from core.errors import Refusal


def entries(campaign: Campaign) -> QuerySet[Enrollment]:
    """One for each who is still playing."""
    rows = Enrollment.objects.filter(member__campaign=campaign, member__has_dropped=False)
    return rows.select_related("member").defer(*Enrollment.BULKY)


def tables(campaign: Campaign, turn: int) -> QuerySet[Fixture]:
    games = campaign.fixtures.filter(turn=turn).exclude(status="cancelled")
    return for_listing(games).order_by("table")


def draw(
    campaign: Campaign,
    players: Sequence[Enrollment],
    rounds_after: int,
    uncounted: Iterable[tuple[Fixture, SideName | None]] = (),
) -> Round:
    """By the standings, with the results that are `uncounted` as yet. Equals are paired by lot."""
    points = Counter({id: tally.points for id, tally in tallies(campaign).items()})
    for game, winner in uncounted:
        for member in [game.players[winner == "second"]] if winner else game.players:
            points[member.pk] += POINTS_FOR_A_WIN if winner else 1
    met, gone_first = defaultdict[str, set[str]](set), Counter[str]()
    games = campaign.fixtures.exclude(status="cancelled")
    for first, second in games.values_list("first__member", "second__member"):
        met[first].add(second)
        met[second].add(first)
        gone_first[first] += 1
    byes = Counter(Bye.objects.filter(member__campaign=campaign).values_list("member", flat=True))
    ids = chance().sample([player.member_id for player in players], len(players))
    entrants = [Entrant(id, points[id], met[id], byes[id], gone_first[id]) for id in ids]
    return pair_round(entrants, rounds_after)


def seat(campaign: Campaign, players: Sequence[Enrollment], drawn: Round, facts: Facts) -> str:
    """At the next free tables of this round. It says who plays whom."""
    of, turn = {player.member_id: player for player in players}, campaign.turn
    last = tables(campaign, turn).aggregate(last=Max("table", default=0))["last"]
    games = Fixture.objects.bulk_create(
        Fixture(
            campaign=campaign,
            turn=turn,
            table=table,
            first=of[first],
            second=of[second],
            scenario=campaign.round_scenario,
        )
        for table, (first, second) in enumerate(drawn.tables, last + 1)
    )
    facts.battles, lines = [game.pk for game in games], [f"Table {g.table}: {g}." for g in games]
    if drawn.bye:
        Bye.objects.create(member_id=drawn.bye, turn=turn)
        lines.append(f"{of[drawn.bye].member} has a bye.")
    return " ".join(lines)


def without_a_game(campaign: Campaign) -> list[Enrollment]:
    """In this round: late entries, and whoever has a bye."""
    seated = tables(campaign, campaign.turn).prefetch_related(None).values_list("first", "second")
    return list(entries(campaign).exclude(pk__in=[id for game in seated for id in game]))


def pair_the_rest(campaign: Campaign, facts: Facts) -> str:
    if not (players := without_a_game(campaign)):
        raise Refusal("no-one-to-pair", "Everyone has a game this round.")
    Bye.objects.filter(member__in=[p.member_id for p in players], turn=campaign.turn).delete()
    return seat(campaign, players, draw(campaign, players, 0), facts)


def seconds_left(campaign: Campaign) -> float:
    if campaign.deadline:
        return max(0, (campaign.deadline - timezone.now()).total_seconds())
    return 60 * campaign.round_minutes if campaign.clock_left is None else campaign.clock_left


def record(fixture: Fixture, winner: SideName | None, counts: bool) -> None:
    """A tournament's result is only who won."""
    fixture.result = msgspec.to_builtins(Result(Toll(), Toll(), winner))
    fixture.winner, fixture.status = winner or "", "confirmed" if counts else "reported"
    fixture.reports += 1
    fixture.save(update_fields=["result", "winner", "status", "reports", "reporter"])
    if counts and fixture.battle:
        battle_writer.seal(fixture.battle, True)
