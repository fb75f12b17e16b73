"""Arranging a campaign's battles, and starting one in the tracker."""

from collections import Counter
from typing import ClassVar

import msgspec

from accounts.quota import LEEWAY, require_room
from battles import seats
from battles import writer as battle_writer
from battles.access import Invitation
from battles.models import Battle
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.events.field import BattlefieldMade
from battles.monkeys.rules.opening import opening
from battles.monkeys.rules.setting_up import SetTable
from battles.monkeys.rules.state import SIDES, Scenario
from campaigns import rounds
from campaigns.models import Enrollment, Fixture
from campaigns.orders.base import (
    CAMPAIGN,
    BattleOrder,
    CampaignOrder,
    OrderContext,
    OrganizersOrder,
    require_approved,
    roster_of,
)
from campaigns.records import injuries_of, tallies
from campaigns.rules.battlefields import KINDS
from campaigns.rules.house import FEWEST_TROOPS
from campaigns.rules.names import named
from campaigns.rules.standings import paired
from campaigns.territory import battlefield_of, give_ground, hand_to
from core.errors import Forbidden, Refusal
from core.locks import Write, lock_unless_overtaken
from core.shapes import Reference, parse
from core.words import counted, listed
from roster.loading import unit_ids
from roster.rules.troop import Troop
from roster.saving import weight


class Pair(CampaignOrder, tag="pair", kw_only=True):
    """An organizer pairs any two troops. In a league, a player can challenge with their own as
    `first`. No hex is at stake."""

    first: Reference
    second: Reference
    scenario: Scenario = "battle"

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN

    def perform(self, context: OrderContext) -> str:
        first, second = (
            context.find_troop(self.first, "/first"),
            context.find_troop(self.second, "/second"),
        )
        context.require_voice(first.member)
        if context.campaign.hexes.exists() and not context.is_organizer:
            raise Forbidden("On a map, troops meet by moving. Only an organizer pairs them.")
        if first.member_id == second.member_id:
            raise Refusal("same-tribe", "A tribe doesn't fight itself.")
        if not context.is_organizer:
            require_approved(context, first)
        context.about = _pair(context, first, second, self.scenario)
        return f"{first.full_name} is to fight {second.full_name}."


class PairAll(OrganizersOrder, tag="pair_all"):
    """Pairs by the standings each tribe that has no battle waiting, avoiding rematches, with its
    troop that has fought least. In a tournament, it pairs those who have no game this round."""

    scenario: Scenario = "battle"

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        if campaign.is_tournament:
            context.require_running()
            return rounds.pair_the_rest(campaign, context.facts)
        battles = campaign.fixtures.exclude(status="cancelled").exclude(first=None)
        met, busy, fought = set[frozenset[str]](), set[str](), Counter[str]()
        sides = "first", "second", "first__member", "second__member"
        for status, first, second, *members in battles.values_list("status", *sides):
            met.add(frozenset(members))
            busy.update(members if status in Fixture.UNFINISHED else ())
            fought.update((first, second))
        ready: dict[str, Enrollment] = {}
        for troop in sorted(_fit_troops(context), key=lambda troop: fought[troop.pk]):
            ready.setdefault(troop.member_id, troop)
        table = tallies(campaign)
        ranked = sorted((id for id in ready if id not in busy), key=lambda id: table[id].rank)
        pairs = [
            Fixture(
                campaign=campaign,
                turn=campaign.turn,
                first=ready[a],
                second=ready[b],
                scenario=self.scenario,
            )
            for a, b in paired(ranked, met)
        ]
        if not pairs:
            raise Refusal("no-one-to-pair", "There are no two tribes free to fight.")
        context.require_running()
        Fixture.objects.bulk_create(pairs)
        context.facts.battles = [pair.pk for pair in pairs]
        context.facts.troops = [side.pk for pair in pairs for side in pair.sides]
        return f"{counted(len(pairs), 'pairing')}: {listed(map(str, pairs))}."


class StartBattle(BattleOrder, tag="start_battle"):
    """Closes both lists. With `tracker`, it opens there, with each player in their seat and every
    injury counted. With `map`, it is on the battlefield of the hex at stake, if there is one."""

    tracker: bool = True
    map: bool = False

    is_dear: ClassVar[bool] = True

    def plan(self, context: OrderContext) -> Write[str]:
        fixture = require_status(context.find_fixture(self.battle), "offered")
        context.require_voice(*fixture.players)
        if fixture.table and not self.tracker:
            raise Refusal("wrong-kind", "At a tournament's table, just play, and give the `score`.")
        troops, close_lists = plan_closing_lists(context, fixture)
        open_battle = self._plan_battle(context, fixture, troops) if self.tracker else lambda: None

        def write() -> str:
            close_lists()
            fixture.battle, fixture.status = open_battle(), "playing"
            fixture.save(update_fields=["battle", "status"])
            return f"{fixture} has begun."

        return write

    def _plan_battle(
        self, context: OrderContext, fixture: Fixture, troops: list[Troop]
    ) -> Write[Battle]:
        setting = parse({"scenario": fixture.scenario, "map": self.map}, SetTable)
        injuries = {id: keys for side in fixture.sides for id, keys in injuries_of(side).items()}
        campaign, sides = context.campaign, zip(troops, fixture.sides, strict=True)
        troops = [named(troop, side.kept_names, campaign.book) for troop, side in sides]
        deployed = opening(troops, setting, battle_writer.library_of(context.user), injuries)
        if self.map and (hex := fixture.hex):
            deployed.events.append(
                BattlefieldMade(KINDS[hex.terrain], battlefield_of(hex, campaign))
            )
        _, start = battle_writer.plan_start(context.user, MONKEYS, deployed, "link")

        def write() -> Battle:
            battle = start().battle
            for seat, member in zip(SIDES, fixture.players, strict=True):
                if member.user:
                    seats.join(member.user, Invitation(battle), seat, member.name, None)
            battle_writer.mark_arranged(battle)
            if fixture.is_on_one_device:
                _share_seats(context, fixture, battle, True)
            return battle

        return write


class ShareDevice(BattleOrder, tag="share_device"):
    """Once both players have `agreed`, each can play both sides in the tracker, until either takes
    that back. An organizer who is not playing in it answers for both."""

    agreed: bool = True

    def perform(self, context: OrderContext) -> str:
        fixture = require_status(context.find_fixture(self.battle), "offered", "playing")
        context.require_voice(*fixture.players)
        if fixture.battle and fixture.battle.status == "finished":
            raise Refusal("battle-over", f"{fixture} is over.")
        ids, was_shared = [member.pk for member in fixture.players], fixture.is_on_one_device
        own = [context.member.pk] if context.member.pk in ids else ids
        fixture.sharers = [id for id in ids if self.agreed and id in (*fixture.sharers, *own)]
        fixture.save(update_fields=["sharers"])
        context.facts.on = is_shared = fixture.is_on_one_device
        if fixture.battle and is_shared != was_shared:
            _share_seats(context, fixture, fixture.battle, is_shared)
        if self.agreed and not is_shared:
            return f"{context.member} asks to play {fixture} on one device."
        return f"{fixture} is played on {'one device' if is_shared else 'a device each'}."


def _share_seats(context: OrderContext, fixture: Fixture, battle: Battle, is_shared: bool) -> None:
    for seat, member in zip(reversed(SIDES), fixture.players, strict=True):
        if member.user:
            seats.share(context.user, battle.pk, member.user, seat, member.name, is_shared)


class FallBack(BattleOrder, tag="fall_back", kw_only=True):
    """`troop` declines a battle that was offered, and so gives up any hex at stake."""

    troop: Reference

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN

    def perform(self, context: OrderContext) -> str:
        fixture = require_status(context.find_fixture(self.battle), "offered")
        troop = context.find_troop(self.troop)
        context.require_voice(troop.member)
        if troop not in fixture.sides:
            raise Refusal("not-in-battle", f"{troop} is not in that battle.")
        (other,) = (side for side in fixture.sides if side != troop)
        if fixture.hex:
            self.require_confirmation(f"That gives {fixture.hex} to {other.member}.")
        give_ground(fixture.hex, troop.member)
        hand_to(fixture.hex, other.member)
        cancel(fixture)
        context.facts.member = troop.member_id
        context.note_hex(fixture.hex)
        holding = f", which holds {fixture.hex}" if fixture.hex else ""
        return f"{troop.full_name} declines to fight {other.full_name}{holding}."


class CallOff(BattleOrder, tag="call_off"):
    """It counts for nothing, and a troop that came to it falls back."""

    is_organizers: ClassVar[bool] = True

    def perform(self, context: OrderContext) -> str:
        fixture = require_status(context.find_fixture(self.battle), *Fixture.UNFINISHED)
        self.require_confirmation(f"{fixture} would count for nothing, and that can't be undone.")
        if fixture.first:
            give_ground(fixture.hex, fixture.first.member)
        cancel(fixture)
        return f"{fixture} is called off."


_STATUSES = {
    "offered": "has not been fought",
    "playing": "is being fought",
    "reported": "has been reported",
    "confirmed": "is already confirmed",
    "cancelled": "was called off",
}


def require_status(fixture: Fixture, *allowed: str) -> Fixture:
    if fixture.status not in allowed:
        raise Refusal(f"battle-{fixture.status}", f"{fixture} {_STATUSES[fixture.status]}.")
    return fixture


def cancel(fixture: Fixture) -> None:
    Fixture.objects.filter(pk=fixture.pk).update(status="cancelled")
    if fixture.battle:
        battle_writer.seal(fixture.battle, True)


def plan_closing_lists(context: OrderContext, fixture: Fixture) -> tuple[list[Troop], Write[None]]:
    """Its result will be about these troops as they now stand, whatever becomes of them."""
    if fixture.lists is not None:
        return fixture.fought, lambda: None
    rosters = [roster_of(side) for side in fixture.sides]
    troops = [roster.troop for roster in rosters]
    require_room(context.user.pk, sum(map(weight, troops)), LEEWAY)
    require_approved(context, *fixture.sides)
    fixture.lists = msgspec.to_builtins(troops)

    def write() -> None:
        for roster in rosters:
            lock_unless_overtaken(roster.row, "revision")
        fixture.save(update_fields=["lists"])

    return troops, write


def _fit_troops(context: OrderContext) -> list[Enrollment]:
    """Those that `require_fit` would pass, or refuse only for a battle that they have to finish."""
    enrolled = context.enrollments().filter(is_disbanded=False, member__has_dropped=False)
    troops, units = list(enrolled.defer(*Enrollment.BULKY)), unit_ids(enrolled.values("troop"))
    sizes = Counter(troop.member_id for troop in troops)
    return [t for t in troops if units[t.troop_id] and sizes[t.member_id] >= FEWEST_TROOPS]


def _pair(
    context: OrderContext, first: Enrollment, second: Enrollment, scenario: Scenario
) -> Fixture:
    context.require_running()
    context.require_fit(first)
    context.require_fit(second)
    turn = context.campaign.turn
    return context.campaign.fixtures.create(
        turn=turn, first=first, second=second, scenario=scenario
    )
