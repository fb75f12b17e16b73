"""Confirming a result so that it applies once, and reversing it."""

from collections.abc import Iterator
from typing import ClassVar

import msgspec
from django.db.models import Q
from msgspec import Struct
from msgspec.structs import replace

from battles import writer as battle_writer
from battles.models import Battle
from battles.monkeys.game import MONKEYS
from campaigns import ledger
from campaigns.models import Enrollment, Fixture, Hex, Layout, Member, Service
from campaigns.orders.base import CAMPAIGN, BattleOrder, OrderContext, roster_of
from campaigns.orders.fighting import require_status
from campaigns.proposals import confirmers, proposal_for
from campaigns.records import outcome, outcome_as_data, purses
from campaigns.rules.house import IMPASSABLE
from campaigns.rules.names import names_in, with_newcomers
from campaigns.rules.results import (
    Result,
    Taken,
    Toll,
    given_back,
    owed_for,
    paid,
)
from campaigns.territory import give_ground, hand_to
from core import bulk
from core.errors import Forbidden, Refusal
from core.locks import Write, lock_unless_overtaken, locked_if_writing
from core.shapes import Reference
from core.words import listed
from roster import writer as roster_writer
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook


class Applied(Struct):
    purses: dict[str, int]
    taken: list[Taken] = []
    holder: str | None = None
    fell_back: dict[str, int | None] = {}
    is_tracked: bool | None = None


class ConfirmResult(BattleOrder, tag="confirm_result"):
    """By the proposer's opponent or an organizer. With `version`, only if it is still that."""

    version: Reference | None = None

    is_dear: ClassVar[bool] = True

    def plan(self, context: OrderContext) -> Write[str]:
        fixture = require_status(context.find_fixture(self.battle), "playing", "reported")
        context.require_voice(*fixture.players)
        battle = _battle_of(fixture)
        if (proposal := proposal_for(fixture, battle)) is None:
            raise Refusal("no-result", "The battle has yet to end, or its wounded to roll.")
        if (
            not any(context.speaks_for(m.pk) for m in confirmers(fixture, proposal.proposer))
            and not context.is_organizer
        ):
            raise Forbidden("You proposed this result. Your opponent or an organizer confirms it.")
        if self.version not in (None, proposal.version):
            raise Refusal("stale", "The result has changed since you read it. Look it over again.")
        if result := proposal.result:
            fixture.result, fixture.winner = msgspec.to_builtins(result), result.winner or ""
        applied = Applied(purses(fixture, fixture.winner, context.campaign.rules))
        applied.is_tracked = fixture.status == "playing"
        costs = None if fixture.table else result
        take_tolls = _plan_tolls(fixture, costs, applied) if costs else lambda: None
        ground = MONKEYS.own(battle.read_state()).map if battle and fixture.hex else None

        def write() -> str:
            if battle:
                battle_writer.seal(lock_unless_overtaken(battle, "seq"), True)
            take_tolls()
            if ground:
                Layout.objects.update_or_create(hex=fixture.hex, defaults={"rows": ground.rows})
            for member in fixture.players:
                reason = f"{fixture}: {outcome(fixture)}"
                ledger.enter(member, applied.purses[member.pk], "purse", reason)
            fixture.reporter, fixture.applied = proposal.proposer, msgspec.to_builtins(applied)
            fixture.status = "confirmed"
            fixture.save(update_fields=["result", "winner", "reporter", "applied", "status"])
            dead = dict(
                fixture.services.filter(died=True).order_by("id").values_list("primate", "name")
            )
            context.facts.outcome = replace(
                outcome_as_data(fixture), purses=applied.purses, fallen=list(dead)
            )
            context.note_hex(fixture.hex)
            fallen = f" Fallen: {listed(dead.values())}." * bool(dead)
            return f"{fixture}: {outcome(fixture)}.{fallen}"

        return write


class ReverseResult(BattleOrder, tag="reverse_result"):
    """Gives back the dead, the spares and the hex, and takes back the scrap and the injuries.

    A troop that is no longer in the campaign gets nothing back."""

    is_organizers: ClassVar[bool] = True
    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN
    is_dear: ClassVar[bool] = True

    def plan(self, context: OrderContext) -> Write[str]:
        fixture = require_status(context.find_fixture(self.battle), "confirmed")
        later = context.fixtures().filter(created__gt=fixture.created).exclude(status="cancelled")
        if blocking := later.filter(
            Q(first__in=fixture.sides) | Q(second__in=fixture.sides)
        ).first():
            message = (
                f"A troop of it has a later battle, {blocking}. Reverse that and call it off first."
            )
            raise Refusal("later-battle", message)
        applied, reason = msgspec.convert(fixture.applied, Applied), f"Reversed: {fixture}"
        battle, sides = _battle_of(fixture), zip(fixture.sides, applied.taken, strict=True)
        returns = [_plan_giving_back(side, taken, reason) for side, taken in sides if side.troop_id]

        def write() -> str:
            if battle:
                battle_writer.seal(lock_unless_overtaken(battle, "seq"), False)
            for give_back in returns:
                give_back()
            for member in fixture.players:
                ledger.enter(member, -applied.purses[member.pk], "reversal", reason)
            fixture.services.all().delete()
            if fixture.hex:
                _give_hex_back(fixture, fixture.hex, applied)
            is_tracked = battle is not None and (applied.is_tracked or not fixture.reports)
            fixture.status, fixture.applied = "playing" if is_tracked else "reported", None
            fixture.save(update_fields=["hex", "status", "applied"])
            context.note_hex(fixture.hex)
            return f"{context.member} reversed the result of {fixture}."

        return write


def _battle_of(fixture: Fixture) -> Battle | None:
    return locked_if_writing(Battle.objects.filter(pk=fixture.battle_id)).first()


def _plan_tolls(fixture: Fixture, result: Result, applied: Applied) -> Write[None]:
    book, tolls = fixture.campaign.book, (result.first, result.second)
    reason = f"{fixture}, for spares whose weapon is gone"
    services, debts, losses = list[bulk.Row](), [], []
    for side, fought, toll in zip(fixture.sides, fixture.fought, tolls, strict=True):
        services += map(bulk.row_of, _services(fixture, side, fought, toll, book))
        side.call_names = msgspec.to_builtins(with_newcomers(side.kept_names, fought, book))
        taken = Taken()
        if side.troop_id:
            troop, taken = paid((roster := roster_of(side)).troop, toll, book)
            debts.append((side.member, -owed_for(roster.troop, taken, book), reason))
            losses.append(roster_writer.plan_overwrite(roster, troop))
        applied.taken.append(taken)

    def write() -> None:
        for take_losses in losses:
            take_losses()
        bulk.insert(Service, services)
        Enrollment.objects.bulk_update(fixture.sides, ["call_names"])
        ledger.enter_all("troop", debts)
        if hex := fixture.hex:
            winner, loser = fixture.players if result.winner == "first" else fixture.players[::-1]
            applied.holder, applied.fell_back = hex.holder_id, give_ground(hex, loser)
            if result.winner:
                hand_to(hex, winner)

    return write


def _services(
    fixture: Fixture, side: Enrollment, troop: Troop, toll: Toll, book: Rulebook
) -> Iterator[Service]:
    losses, names = (
        {loss.unit: loss for loss in toll.losses},
        names_in(troop, side.kept_names, book),
    )
    for squad in troop.squads:
        for primate in squad.primates:
            loss = losses.get(primate.id)
            yield Service(
                fixture=fixture,
                enrollment=side,
                primate=primate.id,
                name=primate.name or f"{names[primate.id]} of {squad.name}",
                species=primate.species,
                injuries=loss.injuries if loss else [],
                died=bool(loss and loss.is_fatal(book)),
            )


def _plan_giving_back(side: Enrollment, taken: Taken, reason: str) -> Write[None]:
    roster = roster_of(side)
    if not roster.troop.squads:
        if side.member.has_dropped:
            return lambda: None
        message = f"{side} needs a squad for its fallen to return to. Ask {side.member} to add one."
        raise Refusal("empty-troop", message)
    troop, owed = given_back(roster.troop, taken, roster.book)
    restore = roster_writer.plan_overwrite(roster, troop)
    returned = [p.id for *_, p in taken.primates] + [v.id for *_, v in taken.vehicles]

    def write() -> None:
        restore()
        Enrollment.objects.filter(pk=side.pk).update(roll=[*side.roll, *returned])
        ledger.enter(side.member, owed, "reversal", f"{reason}, for spares whose weapon is gone")

    return write


def _give_hex_back(fixture: Fixture, hex: Hex, applied: Applied) -> None:
    """Both sides return to it. If the map has moved on, they stay, and it is no longer at stake."""
    left_on = dict.fromkeys((side.pk for side in fixture.sides), hex.pk) | applied.fell_back
    now_on = dict(Enrollment.objects.filter(pk__in=left_on).values_list("pk", "hex"))
    has_moved_on = now_on != left_on or hex.troops.exclude(member__in=fixture.players).exists()
    if has_moved_on or hex.terrain == IMPASSABLE:
        fixture.hex = None
    else:
        holder = Member.objects.filter(pk=applied.holder or "", has_dropped=False).first()
        Hex.objects.filter(pk=hex.pk).update(holder=holder)
        Enrollment.objects.filter(pk__in=left_on).update(hex=hex)
