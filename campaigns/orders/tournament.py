"""What is done only in a tournament: entering players, seating them, the clock and the scores."""

from datetime import timedelta
from math import ceil
from typing import Annotated, ClassVar

from django.utils import timezone
from msgspec import Meta

from battles.monkeys.rules.state import Scenario
from campaigns import rounds
from campaigns.access import CampaignAccess
from campaigns.entries import MOST_MEMBERS, enter, require_room_for_member
from campaigns.models import Bye, Campaign, Enrollment, Fixture
from campaigns.orders.base import (
    TOURNAMENT,
    BattleOrder,
    CampaignOrder,
    OrderContext,
    OrganizersOrder,
)
from campaigns.orders.fighting import require_status
from campaigns.orders.members import require_free_name
from campaigns.orders.reporting import WithdrawResult
from campaigns.proposals import proposal_for
from campaigns.records import outcome, outcome_as_data
from campaigns.rules.results import SIDE_NAMES
from core.errors import Malformed, Refusal
from core.shapes import Name, Reference
from core.words import listed, minutes

Minutes = Annotated[int, Meta(ge=1, le=24 * 60)]


class TournamentOrder(OrganizersOrder):
    kinds: ClassVar[tuple[str, ...]] = TOURNAMENT


class Enter(TournamentOrder, tag="enter"):
    """Enters players who have no device, by their `names`. With none, the caller plays too."""

    names: Annotated[list[Name], Meta(max_length=MOST_MEMBERS)] = []

    def perform(self, context: OrderContext) -> str:
        campaign, names = context.campaign, [name.strip() for name in self.names]
        if not names:
            if context.member.enrollments.exists():
                raise Refusal("already-entered", "You are already entered.")
            enter(context.member)
            return f"{context.member} plays too."
        for name in names:
            require_room_for_member(campaign)
            require_free_name(campaign, name)
            enter(campaign.members.create(name=name, is_walk_in=True))
        return f"{context.member} entered {listed(names)}."


class SetRounds(TournamentOrder, tag="set_rounds"):
    """For those still to come. What is left out stays as it is."""

    minutes: Minutes | None = None
    scenario: Scenario | None = None

    is_news: ClassVar[bool] = False

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        campaign.round_minutes = self.minutes or campaign.round_minutes
        campaign.round_scenario = self.scenario or campaign.round_scenario
        return "Saved."


class SetClock(TournamentOrder, tag="set_clock"):
    """With `running` it starts or pauses the round's clock. `add` gives it so many more minutes."""

    running: bool | None = None
    add: Annotated[int, Meta(ge=-120, le=120)] = 0

    is_news: ClassVar[bool] = False

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        context.require_running()
        left = min(max(0, rounds.seconds_left(campaign) + 60 * self.add), 24 * 60 * 60)
        runs = bool(campaign.deadline) if self.running is None else self.running
        campaign.deadline = timezone.now() + timedelta(seconds=left) if runs else None
        campaign.clock_left = None if runs else ceil(left)
        return f"The clock {'is running' if runs else 'has stopped'}, with {minutes(left)} left."


class Swap(TournamentOrder, tag="swap", kw_only=True):
    """Two members change places in this round: at a table, with the bye, or with no game."""

    first: Reference
    second: Reference

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        context.require_running()
        one, other = self._entry(context, "first"), self._entry(context, "second")
        instead = {one: other, other: one}
        tables = rounds.tables(campaign, campaign.turn)
        games = [game for game in tables if set(game.sides) & set(instead)]
        byes = list(Bye.objects.filter(member__enrollments__in=instead, turn=campaign.turn))
        if one == other or not (games or len(byes) == 1):
            raise Refusal("same-place", "That would change nothing.")
        for game in games:
            game.first, game.second = (
                instead.get(s, s) for s in require_status(game, "offered").sides
            )
            game.sharers = []
        for bye in byes:
            bye.member = other.member if bye.member_id == one.member_id else one.member
        if repeats := " ".join(_repeats(campaign, games, byes)):
            self.require_confirmation(repeats)
        Fixture.objects.bulk_update(games, ["first", "second", "sharers"])
        Bye.objects.bulk_update(byes, ["member"])
        context.facts.battles = [game.pk for game in games]
        places = [f"Table {g.table}: {g}." for g in games] + [
            f"{b.member} has a bye." for b in byes
        ]
        return f"{one.member} and {other.member} change places. {' '.join(places)}"

    def opposite(self, access: CampaignAccess) -> CampaignOrder:
        return Swap(first=self.first, second=self.second, confirm=True)

    def _entry(self, context: OrderContext, field: str) -> Enrollment:
        member = context.find_member(getattr(self, field), f"/{field}")
        if found := rounds.entries(context.campaign).filter(member=member).first():
            return found
        raise Refusal("dropped-out", f"{member} is not playing.")


def _repeats(campaign: Campaign, games: list[Fixture], byes: list[Bye]) -> list[str]:
    earlier = campaign.fixtures.filter(turn__lt=campaign.turn).exclude(status="cancelled")
    rematches = (g for g in games if earlier.filter(first__in=g.sides, second__in=g.sides).exists())
    again = (b for b in byes if b.member.byes.filter(turn__lt=campaign.turn).exists())
    return [
        *(f"{listed(map(str, game.players))} have already met." for game in rematches),
        *(f"{bye.member} has already had a bye." for bye in again),
    ]


class Score(BattleOrder, tag="score"):
    """`winner` is a member, or null for a draw. It counts once both players have given the same, or
    an organizer has. An organizer can give another at any time."""

    winner: Reference | None = None

    kinds: ClassVar[tuple[str, ...]] = TOURNAMENT

    def perform(self, context: OrderContext) -> str:
        fixture = context.find_fixture(self.battle)
        context.require_voice(*fixture.players)
        require_status(fixture, *Fixture.UNFINISHED, *["confirmed"] * context.is_organizer)
        sides = {member.pk: side for member, side in zip(fixture.players, SIDE_NAMES, strict=True)}
        if self.winner and self.winner not in sides:
            raise Malformed(f"The winner must be one who plays in {fixture}.", path="/winner")
        winner, proposal = sides.get(self.winner or ""), proposal_for(fixture, fixture.battle)
        is_theirs = proposal is not None and proposal.proposer != context.member
        agrees = bool(
            is_theirs and proposal and proposal.result and proposal.result.winner == winner
        )
        fixture.reporter = context.member
        rounds.record(fixture, winner, counts=agrees or context.is_organizer)
        context.facts.outcome = outcome_as_data(fixture)
        if fixture.status == "confirmed":
            return f"{fixture}: {outcome(fixture)}."
        return f"{context.member} reports {fixture}: {outcome(fixture)}."

    def opposite(self, access: CampaignAccess) -> CampaignOrder | None:
        fixture = access.fixtures().filter(pk=self.battle).first()
        if fixture and fixture.status == "confirmed" and fixture.table:
            winner = fixture.players[fixture.winner == "second"].pk if fixture.winner else None
            return Score(battle=self.battle, winner=winner)
        is_first = fixture and fixture.status == "offered"
        return WithdrawResult(battle=self.battle) if is_first or access.is_organizer else None
