from collections.abc import Iterable
from decimal import Decimal

from django.db.models import Sum

from campaigns.models import LedgerEntry, Member
from core.errors import Refusal
from core.words import number
from rulebooks.catalogue import scrap


def balance(member: Member) -> float:
    return scrap(float(member.ledger.aggregate(sum=Sum("amount"))["sum"] or 0))


def enter(member: Member, amount: float, kind: str, reason: str) -> None:
    enter_all(kind, [(member, amount, reason)])


def enter_all(kind: str, lines: Iterable[tuple[Member, float, str]]) -> None:
    LedgerEntry.objects.bulk_create(
        LedgerEntry(
            member=member,
            turn=member.campaign.turn,
            kind=kind,
            amount=Decimal(str(scrap(amount))),
            reason=reason,
        )
        for member, amount, reason in lines
        if amount
    )


def charge(member: Member, price: float, reason: str) -> None:
    """A price below zero is a refund. Two charges at once are made one after the other."""
    Member.objects.select_for_update(no_key=True).get(pk=member.pk)
    if price > 0 and price > (held := balance(member)):
        message = f"That costs {number(price)} scrap, and the treasury has {number(held)}."
        raise Refusal("treasury-short", message)
    enter(member, -price, "troop", reason)
