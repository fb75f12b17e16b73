"""Starting and ending turns and rounds, and the campaign itself."""

from datetime import datetime, timedelta
from typing import Annotated, ClassVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from django.db.models import Count, Q
from django.utils import timezone
from msgspec import Meta
from msgspec.structs import replace

from campaigns import rounds, turns
from campaigns.access import CampaignAccess
from campaigns.models import Campaign, Enrollment, Fixture, Member
from campaigns.orders.base import CAMPAIGN, CampaignOrder, OrderContext, OrganizersOrder
from campaigns.orders.members import drop_the_departed
from campaigns.proposals import against_the_tracker, proposal_for
from campaigns.records import outcome, tribes
from campaigns.rules.house import FEWEST_TROOPS
from campaigns.rules.results import SideName
from campaigns.rules.swiss import usual_rounds
from core.errors import Malformed, Refusal
from core.locks import Write, lock_unless_overtaken
from core.shapes import KEY_LENGTH, Reference
from core.words import counted, listed
from roster.loading import load_each

FURTHEST_DEADLINE = timedelta(days=366)


class NextTurn(OrganizersOrder, tag="next_turn"):
    """Starts the campaign, or pays income and starts its next turn. `turn` is the one to end.

    In a tournament it pairs the next round. Once the goal is reached, it ends either kind.
    """

    turn: int | None = None

    is_dear: ClassVar[bool] = True

    def plan(self, context: OrderContext) -> Write[str]:
        context.require_turn(self.turn)
        if context.campaign.is_tournament:
            return self._plan_round(context)
        return super().plan(context)

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        if not campaign.turn:
            self._require_tribes(campaign)
        elif battles := _unfinished(campaign):
            fate = "not count" if turns.is_last(campaign) else "carry over into the next turn"
            self.require_confirmation(f"{battles} would {fate}.")
        return turns.advance(campaign, context.facts)

    def question(self, access: CampaignAccess) -> str:
        campaign = access.campaign
        if campaign.is_tournament or not turns.is_last(campaign):
            return ""
        return f"This is the last turn. {FinishCampaign().question(access)}"

    def opposite(self, access: CampaignAccess) -> CampaignOrder:
        return TakeBackTurn(turn=access.campaign.turn)

    def _require_tribes(self, campaign: Campaign) -> None:
        troops = Count("enrollments", filter=Q(enrollments__is_disbanded=False))
        sizes = campaign.members.filter(has_dropped=False).annotate(troops=troops)
        short = [
            m.name for m in sizes if m.troops < FEWEST_TROOPS and (m.troops or not m.is_organizer)
        ]
        if short:
            warning = f"{listed(short)} can't move or fight without a tribe of two or more troops."
            self.require_confirmation(warning)

    def _plan_round(self, context: OrderContext) -> Write[str]:
        campaign = context.campaign
        players, proposed = list(rounds.entries(campaign)), self._proposed(campaign)
        last = campaign.goal.last_turn or max(usual_rounds(len(players)), campaign.turn + 1)
        drawn = None
        if not turns.is_last(campaign):
            if len(players) < 2:
                raise Refusal("no-one-to-pair", "A round needs two or more players.")
            if not campaign.turn and (faults := " ".join(_faults_of_lists(players))):
                self.require_confirmation(f"Lists are locked once it starts. {faults}")
            drawn = rounds.draw(campaign, players, last - campaign.turn - 1, proposed)

        def write() -> str:
            for fixture, winner in proposed:
                if fixture.battle:
                    lock_unless_overtaken(fixture.battle, "seq")
                rounds.record(fixture, winner, counts=True)
            news = turns.advance(campaign, context.facts)
            campaign.ending = msgspec.to_builtins(replace(campaign.goal, last_turn=last))
            return (
                f"{news} {rounds.seat(campaign, players, drawn, context.facts)}" if drawn else news
            )

        return write

    def _proposed(self, campaign: Campaign) -> list[tuple[Fixture, SideName | None]]:
        """The round's results that only one player has given. Every table must have one."""
        games = rounds.tables(campaign, campaign.turn).exclude(status="confirmed").defer(None)
        proposals = {game: proposal_for(game, game.battle) for game in games}
        if playing := [f"table {game.table}" for game in proposals if not proposals[game]]:
            raise Refusal("no-result", f"There is no result yet from {listed(playing)}.")
        results = {game: p.result for game, p in proposals.items() if p and p.result}
        if results:
            tables = listed(f"table {game.table}" for game in results)
            doubts = "".join(
                f" Table {game.table} is reported as {outcome(game)}. {difference}"
                for game, result in results.items()
                for difference in against_the_tracker(game, result)
            )
            self.require_confirmation(
                f"Only one player has given the result of {tables}.{doubts} Count it?"
            )
        return [(game, result.winner) for game, result in results.items()]


def _faults_of_lists(players: list[Enrollment]) -> list[str]:
    whose = {player.troop_id: player.member.name for player in players}
    on_paper = [player.member.name for player in players if not player.troop_id]
    rosters = load_each([player.troop for player in players if player.troop])
    illegal = [whose[roster.row.pk] for roster in rosters if not roster.appraisal.legal]
    faults = {"No list in Bandolier": on_paper, "Not legal": illegal}
    return [f"{fault}: {listed(names)}." for fault, names in faults.items() if names]


def _unfinished(campaign: Campaign) -> str:
    waiting = campaign.fixtures.filter(status__in=Fixture.UNFINISHED).count()
    return counted(waiting, "unfinished battle") if waiting else ""


class TakeBackTurn(OrganizersOrder, tag="take_back_turn"):
    """Undoes the last `next_turn`, or a deadline's, while nothing has happened since. `turn` is the
    one to return to."""

    turn: int | None = None

    outlasts_the_end: ClassVar[bool] = True

    def perform(self, context: OrderContext) -> str:
        way = context.campaign.way_back
        if way is None or self.turn not in (None, way["turn"]):
            raise Refusal("too-late", f"It is {context.campaign.turn_name}, and that stands.")
        news = turns.go_back(context.campaign)
        drop_the_departed(context.campaign)
        return news


class MarkDone(CampaignOrder, tag="done"):
    """The caller has nothing more to do in this `turn`. With `done` false, they have after all."""

    done: bool = True
    turn: int | None = None

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN
    is_news: ClassVar[bool] = False

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        context.require_turn(self.turn)
        context.require_running()
        done_with = campaign.turn if self.done else None
        Member.objects.filter(pk=context.member.pk).update(done_with=done_with)
        if not self.done:
            return "You are not done yet."
        others = turns.not_done(tribes(campaign), campaign.turn)
        return (
            f"You are done. Still to finish: {listed(map(str, others))}."
            if others
            else "Everyone is done."
        )


class SetDeadline(OrganizersOrder, tag="set_deadline"):
    """When this turn ends by itself. With `every`, each later one ends so many days after it.

    `at` is an ISO 8601 time, or null for none. `zone`, such as `Europe/Oslo`, is that of a time
    with no offset, and keeps the later ones at the same hour.
    """

    at: Reference | None = None
    zone: Annotated[str, Meta(max_length=KEY_LENGTH)] = "UTC"
    every: Annotated[int, Meta(ge=1, le=60)] | None = None

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        context.require_running()
        campaign.deadline, campaign.deadline_days = None, None
        if self.at is None:
            return f"Turn {campaign.turn} has no deadline."
        campaign.deadline = moment = self._moment(self.at)
        campaign.deadline_zone, campaign.deadline_days = self.zone, self.every
        later = f", and each later turn {counted(self.every, 'day')} on" if self.every else ""
        return (
            f"Turn {campaign.turn} ends on {moment:%a} {moment.day} {moment:%b at %H:%M %Z}{later}."
        )

    def _moment(self, typed: str) -> datetime:
        try:
            zone = ZoneInfo(self.zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise Malformed(
                "/zone must be a time zone, such as Europe/Oslo.", path="/zone"
            ) from None
        try:
            moment = datetime.fromisoformat(typed)
        except ValueError:
            raise Malformed("/at must be a time, such as 2030-01-31T19:00.", path="/at") from None
        moment = moment.replace(tzinfo=moment.tzinfo or zone)
        if not timedelta() < moment - timezone.now() <= FURTHEST_DEADLINE:
            raise Malformed("/at must be still to come, and within a year.", path="/at")
        return moment.astimezone(zone)


class FinishCampaign(OrganizersOrder, tag="finish"):
    """With `finished` false, it opens again."""

    finished: bool = True

    outlasts_the_end: ClassVar[bool] = True

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        if not self.finished:
            campaign.is_finished = context.facts.on = False
            drop_the_departed(campaign)
            return f"The {campaign.kind} is open again."
        if battles := _unfinished(campaign):
            self.require_confirmation(f"{battles} would not count.")
        return turns.finish(campaign, context.facts)

    def question(self, access: CampaignAccess) -> str:
        campaign, battles = access.campaign, _unfinished(access.campaign)
        question = f"End {campaign} for everyone, and name its champion?"
        return (question + f" {battles} would not count." * bool(battles)) * self.finished
