"""A campaign as the API answers it, and as its pages show it."""

from datetime import datetime
from typing import Literal

from django.db.models import QuerySet, Sum
from msgspec import Struct, convert
from msgspec.structs import asdict

from campaigns.access import CampaignAccess
from campaigns.models import Bye, Campaign, Enrollment, Fixture, Happening, LedgerEntry, Service
from campaigns.proposals import against_the_tracker, awaits_confirmation, confirmers, proposal_for
from campaigns.records import leaders, outcome, placings, purses, tallies
from campaigns.rounds import seconds_left
from campaigns.rules.facts import Facts
from campaigns.rules.goals import CampaignGoal
from campaigns.rules.hexes import At, hex_name
from campaigns.rules.house import HouseRules
from campaigns.rules.placings import TieBreak
from campaigns.rules.results import Result
from campaigns.turns import is_done
from rulebooks.catalogue import scrap


class CampaignSummary(Struct):
    id: str
    name: str
    status: str
    turn: int
    visibility: Literal["private", "public"]
    rulebook: str
    page: str
    kind: Literal["campaign", "tournament"]


class TroopAnswer(Struct):
    """`troop` is the id of the list that its player edits. `battle` is one that it must finish."""

    id: str
    name: str
    member: str
    troop: str | None
    approved: bool
    at: At | None
    moves_left: int
    battle: str | None
    page: str

    @property
    def place(self) -> str:
        return hex_name(self.at) if self.at else ""


class MemberAnswer(Struct):
    id: str
    name: str
    number: int
    organizer: bool
    dropped: bool
    balance: float
    points: int
    won: int
    drawn: int
    lost: int
    missions: int
    hexes: int
    troops: list[TroopAnswer]
    done: bool
    walk_in: bool
    byes: list[int]
    place: int | None = None
    opponents: float | None = None
    their_opponents: float | None = None
    ahead_on: TieBreak | None = None


class HexAnswer(Struct):
    at: At
    name: str
    terrain: str
    scenario: str
    income: int
    holder: str | None


class Rounds(Struct):
    """How a tournament's are played. The clock has `seconds_left`, and is `running` or not."""

    minutes: int
    scenario: str
    seconds_left: float
    running: bool


class CampaignDetail(CampaignSummary):
    """`members` are in the order of the standings. `invitation` is shown to organizers alone, and
    the key in `feed`, which opens even a private campaign's activity, to those who still play or
    organize. A read-only token gets neither."""

    notes: str
    rules: HouseRules
    you: str | None
    invitation: str | None
    feed: str
    members: list[MemberAnswer]
    hexes: list[HexAnswer]
    goal: CampaignGoal
    deadline: datetime | None
    every: int | None
    champions: list[str]
    rounds: Rounds | None


class FixtureAnswer(Struct):
    """`troops` are its first and second, or none for a mission. `tracker` is a battle's id."""

    id: str
    title: str
    turn: int
    status: str
    troops: list[str]
    members: list[str]
    players: list[str]
    at: At | None
    scenario: str
    tracker: str | None
    outcome: str | None
    page: str
    table: int | None
    winner: str | None
    to_confirm: bool


class FixtureDetail(FixtureAnswer):
    """With a `version`, it has a result, proposed or confirmed. `purses` are by member."""

    version: str | None
    result: Result | None
    purses: dict[str, int]
    confirmers: list[str]
    differences: list[str]
    sharers: list[str]


class LedgerAnswer(Struct):
    member: str
    name: str
    turn: int
    kind: str
    amount: float
    reason: str
    time: datetime


class HappeningAnswer(Struct):
    id: int
    turn: int
    kind: str
    text: str
    battle: str | None
    time: datetime
    facts: Facts


class ServiceAnswer(Struct):
    """One primate's part in one battle."""

    primate: str
    name: str
    species: str
    troop: str
    troop_name: str
    battle: str
    title: str
    turn: int
    injuries: list[str]
    died: bool


def summary(campaign: Campaign) -> CampaignSummary:
    return CampaignSummary(
        campaign.pk,
        campaign.name,
        campaign.status,
        campaign.turn,
        "public" if campaign.is_public else "private",
        campaign.rulebook_id,
        campaign.get_absolute_url(),
        campaign.kind,
    )


def detail(access: CampaignAccess, with_keys: bool = True) -> CampaignDetail:
    campaign, table = access.campaign, tallies(access.campaign)
    waiting = campaign.fixtures.filter(status__in=Fixture.UNFINISHED)
    battles = {
        side: id for id, *sides in waiting.values_list("pk", "first", "second") for side in sides
    }
    placed, moves = placings(campaign, table), campaign.rules.moves * (not campaign.is_finished)
    troops = [
        _troop(t, campaign.rules, moves, battles.get(t.pk))
        for t in access.enrollments().filter(is_disbanded=False).defer(*Enrollment.BULKY)
    ]
    byes = list(Bye.objects.filter(member__campaign=campaign).order_by("turn"))
    members = [
        MemberAnswer(
            id=member.pk,
            name=member.name,
            number=number,
            organizer=member.is_organizer,
            dropped=member.has_dropped,
            balance=scrap(float(member.balance or 0)),
            points=table[member.pk].points,
            troops=[troop for troop in troops if troop.member == member.pk],
            done=is_done(member, campaign.turn),
            walk_in=member.is_walk_in,
            byes=[bye.turn for bye in byes if bye.member_id == member.pk],
            **asdict(table[member.pk]),
            **(asdict(placed[member.pk]) if member.pk in placed else {}),
        )
        for number, member in enumerate(
            campaign.members.annotate(balance=Sum("ledger__amount")).order_by("created")
        )
    ]
    feed = f"{campaign.get_absolute_url()}feed/"
    has_feed_key = (
        with_keys and not campaign.is_public and (access.is_active or access.is_organizer)
    )
    return CampaignDetail(
        **asdict(summary(campaign)),
        notes=campaign.notes,
        rules=campaign.rules,
        you=access.member.pk if access.member else None,
        invitation=campaign.invitation if with_keys and access.is_organizer else None,
        feed=f"{feed}?key={campaign.feed_key}" if has_feed_key else feed,
        members=sorted(members, key=lambda m: (m.dropped, not m.troops, m.place or len(members))),
        hexes=[
            HexAnswer(h.at, str(h), h.terrain, h.scenario, h.income, h.holder_id)
            for h in campaign.hexes.all()
        ],
        goal=campaign.goal,
        deadline=campaign.deadline,
        every=campaign.deadline_days,
        champions=leaders(placed, table) if campaign.is_finished else [],
        rounds=_rounds(campaign) if campaign.is_tournament else None,
    )


def fixture(row: Fixture) -> FixtureAnswer:
    return FixtureAnswer(
        id=row.pk,
        title=str(row),
        turn=row.turn,
        status=row.status,
        troops=[side.pk for side in row.sides],
        members=[member.pk for member in row.players],
        players=[member.name for member in row.players],
        at=row.hex.at if row.hex else None,
        scenario=row.scenario,
        tracker=row.battle_id,
        outcome=outcome(row) if row.status in ("reported", "confirmed") else None,
        page=row.get_absolute_url(),
        table=row.table,
        winner=_winner(row, row.winner) if row.status in ("reported", "confirmed") else None,
        to_confirm=awaits_confirmation(row, row.battle),
    )


def fixture_detail(row: Fixture) -> FixtureDetail:
    answer = FixtureDetail(
        **asdict(fixture(row)),
        version=None,
        result=None,
        purses={},
        confirmers=[],
        differences=[],
        sharers=row.sharers,
    )
    if proposal := proposal_for(row, row.battle if row.status == "playing" else None):
        winner = (proposal.result.winner or "") if proposal.result else row.winner
        answer.version, answer.result, answer.outcome = (
            proposal.version,
            proposal.result,
            outcome(row, winner),
        )
        answer.purses = (
            row.applied["purses"] if row.applied else purses(row, winner, row.campaign.rules)
        )
        answer.confirmers = [member.pk for member in confirmers(row, proposal.proposer)]
        answer.winner = _winner(row, winner)
        if row.status == "reported" and proposal.result:
            answer.differences = against_the_tracker(row, proposal.result)
    return answer


def entry(row: LedgerEntry) -> LedgerAnswer:
    amount = scrap(float(row.amount))
    return LedgerAnswer(
        row.member_id, row.member.name, row.turn, row.kind, amount, row.reason, row.created
    )


def happening(row: Happening) -> HappeningAnswer:
    facts = convert(row.facts, Facts)
    return HappeningAnswer(row.pk, row.turn, row.kind, row.text, row.fixture_id, row.created, facts)


def service(row: Service) -> ServiceAnswer:
    return ServiceAnswer(
        primate=row.primate,
        name=row.name,
        species=row.species,
        troop=row.enrollment_id,
        troop_name=row.enrollment.name,
        battle=row.fixture_id,
        title=str(row.fixture),
        turn=row.fixture.turn,
        injuries=row.injuries,
        died=row.died,
    )


def ledger_of(access: CampaignAccess) -> QuerySet[LedgerEntry]:
    """It tells of each change to a list, and so is as secret as they are."""
    rows = LedgerEntry.objects.filter(member__campaign=access.campaign).select_related("member")
    return rows if access.may_see_every_list else rows.filter(member=access.member)


def services_of(campaign: Campaign) -> QuerySet[Service]:
    related = ("enrollment", "fixture__first__member", "fixture__second__member")
    bulky = [f"enrollment__{field}" for field in Enrollment.BULKY]
    bulky += (f"fixture__{field}" for field in Fixture.BULKY)
    return Service.objects.filter(fixture__campaign=campaign).select_related(*related).defer(*bulky)


def _rounds(campaign: Campaign) -> Rounds:
    left, is_running = round(seconds_left(campaign), 1), bool(campaign.deadline)
    return Rounds(campaign.round_minutes, campaign.round_scenario, left, is_running)


def _winner(row: Fixture, side: str) -> str | None:
    return row.sides[side == "second"].member_id if side and row.sides else None


def _troop(row: Enrollment, rules: HouseRules, moves: int, battle: str | None) -> TroopAnswer:
    return TroopAnswer(
        id=row.pk,
        name=row.name,
        member=row.member_id,
        troop=row.troop_id,
        approved=row.is_approved or not rules.approval,
        at=row.hex.at if row.hex else None,
        moves_left=max(0, moves - row.moves_made),
        battle=battle,
        page=row.get_absolute_url(),
    )
