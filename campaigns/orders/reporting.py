"""Proposing a result by hand, and taking the proposal back."""

from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta

from battles import writer as battle_writer
from battles.monkeys.rules.aftermath import DICE_EACH, injuries_for
from battles.monkeys.rules.state import Pile
from campaigns.access import CampaignAccess
from campaigns.models import Fixture
from campaigns.orders.base import CAMPAIGN, BattleOrder, CampaignOrder, OrderContext
from campaigns.orders.fighting import plan_closing_lists, require_status
from campaigns.orders.members import forfeit_battles
from campaigns.proposals import against_the_tracker
from campaigns.records import outcome, outcome_as_data
from campaigns.rules.results import SIDE_NAMES, Result, require_possible
from core.errors import Forbidden, Malformed, Refusal
from core.locks import Write
from core.shapes import Reference, clone
from core.words import counted
from rulebooks.catalogue import Rulebook

DIFFERENCES_TOLD = 4


class ReportResult(BattleOrder, tag="report_result", kw_only=True):
    """For a game played without the tracker. It replaces any report that is not yet confirmed.

    `roll` names the wounded whose injuries Bandolier is to roll, each with their pile.
    """

    result: Result
    roll: Annotated[dict[Reference, Pile], Meta(max_length=6000)] = {}

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN
    is_dear: ClassVar[bool] = True

    def plan(self, context: OrderContext) -> Write[str]:
        fixture = require_status(context.find_fixture(self.battle), *Fixture.UNFINISHED)
        context.require_voice(*fixture.players)
        if not fixture.sides:
            raise Refusal("not-in-battle", "A mission has no troops. Log it again instead.")
        troops, close_lists = plan_closing_lists(context, fixture)
        result = self._rolled(book := context.campaign.book)
        for side, troop in zip(SIDE_NAMES, troops, strict=True):
            require_possible(troop, getattr(result, side), book, f"/result/{side}")
        fixture.result, fixture.winner = msgspec.to_builtins(result), result.winner or ""
        fixture.status, fixture.reporter = "reported", context.member
        fixture.reports += 1
        news = f"{context.member} reports {fixture}: {outcome(fixture)}."
        news += f" Bandolier rolled for {len(self.roll)} wounded." * bool(self.roll)
        news += " It differs from the tracker." * bool(against_the_tracker(fixture, result))

        def write() -> str:
            close_lists()
            fixture.save(update_fields=["result", "winner", "status", "reporter", "reports"])
            context.facts.outcome = outcome_as_data(fixture)
            return news

        return write

    def question(self, access: CampaignAccess) -> str:
        fixture = access.fixture(self.battle)
        for side, troop in zip(SIDE_NAMES, fixture.fought, strict=False):
            require_possible(troop, getattr(self.result, side), access.campaign.book)
        found = against_the_tracker(fixture, self.result)
        more = counted(len(found) - DIFFERENCES_TOLD, "more difference")
        return " ".join(found[:DIFFERENCES_TOLD]) + f" And {more}." * (
            len(found) > DIFFERENCES_TOLD
        )

    def opposite(self, access: CampaignAccess) -> CampaignOrder:
        return WithdrawResult(battle=self.battle)

    def _rolled(self, book: Rulebook) -> Result:
        result = clone(self.result)
        losses = (*result.first.losses, *result.second.losses)
        wounded = {loss.unit: loss for loss in losses if not (loss.killed or loss.injuries)}
        for unit, pile in self.roll.items():
            if unit not in wounded:
                raise Malformed(
                    "/roll must name only the wounded who have no injury.", path="/roll"
                )
            dice = [battle_writer.roll_die() for _ in range(DICE_EACH[pile])]
            wounded[unit].injuries = injuries_for(pile, dice, book)
        return result


class LogMission(CampaignOrder, tag="log_mission", kw_only=True):
    """A Project: ELITE mission of these members. A teammate or an organizer confirms it."""

    team: Annotated[list[Reference], Meta(min_length=1, max_length=6)]
    won: bool = False

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN

    def perform(self, context: OrderContext) -> str:
        context.require_running()
        team = [context.find_member(id, f"/team/{index}") for index, id in enumerate(self.team)]
        context.require_voice(*team)
        context.about = fixture = context.campaign.fixtures.create(
            turn=context.campaign.turn,
            status="reported",
            reporter=context.member,
            winner="team" * self.won,
        )
        fixture.team.set(team)
        context.facts.outcome = outcome_as_data(fixture)
        return f"{context.member} reports an ELITE mission: {outcome(fixture)}."


class WithdrawResult(BattleOrder, tag="withdraw_result"):
    """By whoever reported it, or an organizer. The battle is as it was before, and a mission is
    called off. In a tournament, an organizer can also withdraw a result of this round that counts.
    """

    def perform(self, context: OrderContext) -> str:
        fixture = context.find_fixture(self.battle)
        is_this_round = fixture.table and fixture.turn == context.campaign.turn
        require_status(
            fixture, "reported", *["confirmed"] * bool(is_this_round and context.is_organizer)
        )
        if not (context.is_organizer or context.speaks_for(fixture.reporter_id or "")):
            raise Forbidden("Only whoever reported it, or an organizer, can withdraw it.")
        started = context.campaign.happenings.filter(fixture=fixture, kind="start_battle")
        if not fixture.sides:
            fixture.status = "cancelled"
        elif started.exists():
            fixture.status = "playing"
        else:
            fixture.status, fixture.lists = "offered", None
        fixture.result = fixture.applied = fixture.reporter = None
        fixture.winner = ""
        fixture.save()
        if fixture.battle:
            battle_writer.seal(fixture.battle, False)
        for member in fixture.players:
            if member.has_dropped:
                forfeit_battles(member)
        return f"{context.member} withdrew the result of {fixture}."
