"""Enrolling troops, approving them and disbanding them."""

from collections.abc import Collection
from typing import ClassVar

from msgspec.structs import replace

from accounts.models import User
from campaigns import ledger
from campaigns.entries import enter, is_locked
from campaigns.models import Campaign, Enrollment, Member
from campaigns.orders.base import (
    CAMPAIGN,
    CampaignOrder,
    OrderContext,
    OrganizersOrder,
    TroopOrder,
    require_free,
    roster_of,
)
from campaigns.rules.house import FEWEST_TROOPS
from campaigns.rules.results import worth
from campaigns.territory import release
from core.errors import Forbidden, Refusal
from core.locks import Write
from core.shapes import Reference
from core.words import counted, number
from roster import models as roster_models
from roster import sources
from roster import writer as roster_writer
from roster.examples import ALL_EXAMPLES
from roster.rules.file import to_file
from roster.rules.moving import moved, preview_move
from roster.rules.troop import Troop
from roster.saving import erase
from rulebooks.models import rulebook

MAX_TROOPS = 20


class Enroll(CampaignOrder, tag="enroll", kw_only=True):
    """Buys a copy of `troop`, which is an id, `red-fangs` or `canopy-guard`, on the campaign's
    rulebook. One who joins late is also paid the income that every tribe has had.

    In a tournament it replaces any list before it, and an organizer can name the `member`.
    """

    troop: Reference
    member: Reference | None = None

    is_dear: ClassVar[bool] = True

    def plan(self, context: OrderContext) -> Write[str]:
        campaign, member = context.campaign, context.find_member(self.member)
        troop = self._copy(context.user, campaign)
        if member.has_dropped:
            raise Refusal(
                "dropped-out", f"{member} has dropped out, until an organizer brings them back."
            )
        if campaign.is_tournament:
            return _plan_list(context, member, troop)
        if member != context.member:
            raise Forbidden("In a campaign, each player enrolls their own troops.")
        size = member.enrollments.filter(is_disbanded=False).count()
        if size >= MAX_TROOPS:
            raise Refusal("too-many", f"A tribe has up to {MAX_TROOPS} troops.")
        limit = campaign.rules.recruits if campaign.turn and size >= FEWEST_TROOPS else None
        if limit is not None and len(troop.units) > limit:
            raise Refusal("no-recruits", f"A new troop has up to {counted(limit, 'recruit')}.")
        create = roster_writer.plan_create(context.user, troop, has_treasury=True)
        price, roll = worth(troop, (), campaign.book), [unit.id for unit in troop.units]

        def write() -> str:
            if not member.enrollments.exists():
                ledger.enter(member, campaign.rules.total, "grant", "A tribe's total")
                reason = "Income for the turns before joining"
                ledger.enter(member, campaign.back_pay, "income", reason)
            ledger.charge(member, price, f"Enrolled {troop.name}")
            row = member.enrollments.create(troop=create().row, name=troop.name, roll=roll)
            context.facts.troops, context.facts.amount = [row.pk], -price
            return f"{member} enrolled {troop.name}."

        return write

    def _copy(self, user: User, campaign: Campaign) -> Troop:
        source, version = sources.named(user, self.troop), campaign.rulebook_id
        books = rulebook(source.rulebook), campaign.book
        move = preview_move(source, *books, version)
        if move.gone or (move.repriced and self.troop not in ALL_EXAMPLES):
            price = f"On {move.after.name} it costs {number(move.after.cost)} scrap."
            self.require_confirmation(" ".join([price, *move.gone[:5]]))
        return sources.from_file(to_file(moved(source, *books, version), campaign.book))


def _plan_list(context: OrderContext, member: Member, troop: Troop) -> Write[str]:
    context.require_voice(member)
    campaign, entry = context.campaign, member.enrollments.first()
    if entry and entry.troop_id and is_locked(entry) and not context.is_organizer:
        raise Refusal("list-locked", "Lists are locked. Only an organizer can change one now.")
    price, total = worth(troop, (), campaign.book), campaign.rules.total
    if price > total:
        message = f"{troop.name} costs {number(price)} scrap, and a list here may cost {total}."
        raise Refusal("treasury-short", message)
    create = roster_writer.plan_create(member.user or context.user, troop, has_treasury=True)

    def write() -> str:
        own = entry or enter(member)
        _hand_back(own)
        ledger.enter(member, total - ledger.balance(member), "troop", "Took back a list")
        ledger.charge(member, price, "Handed in a list")
        own.troop, own.name, own.is_approved = create().row, troop.name, False
        own.save()
        context.facts.troops, context.facts.member = [own.pk], member.pk
        return f"{member} has a list."

    return write


def _hand_back(entry: Enrollment) -> None:
    """A replaced list is kept, unless it is a copy, never edited, of one that its owner has."""
    troops = roster_models.Troop.objects
    copy = troops.filter(pk=entry.troop_id or "", revision=1).first()
    if copy and troops.filter(owner=copy.owner_id, name=copy.name, has_treasury=False).exists():
        erase(troops.filter(pk=copy.pk))
    set_free(entry)


def set_free(troop: Enrollment) -> None:
    """Its list becomes an ordinary one."""
    roster_models.Troop.objects.filter(pk=troop.troop_id or "").update(
        has_treasury=False, budget=None
    )


class Approve(OrganizersOrder, tag="approve", kw_only=True):
    """With `revision`, it is refused if the list has changed since. A later change undoes it."""

    troop: Reference
    revision: int | None = None
    approved: bool = True

    def perform(self, context: OrderContext) -> str:
        troop = context.find_troop(self.troop)
        if self.revision not in (None, roster_of(troop).row.revision):
            raise Refusal("stale", f"{troop} has changed since you read it. Look it over again.")
        Enrollment.objects.filter(pk=troop.pk).update(is_approved=self.approved)
        context.facts.troops, context.facts.on = [troop.pk], self.approved
        return f"{context.member} {'approved' if self.approved else 'no longer approves'} {troop}."


class Disband(TroopOrder, tag="disband"):
    """Refunds it as if everyone in it were dismissed. Its list becomes an ordinary troop."""

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN
    is_dear: ClassVar[bool] = True

    def plan(self, context: OrderContext) -> Write[str]:
        troop = context.find_troop(self.troop)
        context.require_voice(troop.member)
        require_free(troop)
        roster = roster_of(troop)
        refund = worth(roster.troop, veterans(troop), roster.book)
        self.require_confirmation(
            f"{troop} leaves the campaign for good, for a refund of {number(refund)} scrap."
        )
        roster.row.has_treasury = False
        unenroll = roster_writer.plan_overwrite(roster, replace(roster.troop, budget=None))

        def write() -> str:
            release(troop)
            unenroll()
            ledger.enter(troop.member, refund, "troop", f"Disbanded {troop}")
            Enrollment.objects.filter(pk=troop.pk).update(is_disbanded=True, hex=None, troop=None)
            context.facts.troops, context.facts.amount = [troop.pk], refund
            return f"{troop.member} disbanded {troop}."

        return write


def veterans(troop: Enrollment) -> Collection[str]:
    return set(troop.services.values_list("primate", flat=True))
