"""Arranging a campaign's battles, and starting one in the tracker."""

from contextlib import suppress
from typing import ClassVar

from battles import seats
from battles import writer as battle_writer
from battles.access import Invitation
from battles.monkeys.rules.setting_up import SetTable
from battles.monkeys.rules.state import SIDES, Scenario
from campaigns.models import Enrollment, Fixture, Hex
from campaigns.orders.base import BattleOrder, CampaignOrder, Desk, OrganizersOrder, locked
from campaigns.orders.marching import give_ground
from campaigns.records import injuries_of, tallies
from campaigns.rules.standings import paired
from core.errors import Forbidden, Refusal
from core.shapes import Reference, parse
from core.words import counted, listed


class Pair(CampaignOrder, tag="pair", kw_only=True):
    """An organizer pairs any two troops. In a league, a player can challenge with their own as
    `first`. No hex is at stake."""

    first: Reference
    second: Reference
    scenario: Scenario = "battle"

    def perform(self, desk: Desk) -> str:
        first, second = (
            desk.find_troop(self.first, "/first"),
            desk.find_troop(self.second, "/second"),
        )
        desk.require_voice(first.member)
        if desk.campaign.hexes.exists() and not desk.is_organizer:
            raise Forbidden("On a map, troops meet by moving. Only an organizer pairs them.")
        if first.member_id == second.member_id:
            raise Refusal("same-tribe", "A tribe doesn't fight itself.")
        desk.about = _pair(desk, first, second, self.scenario)
        return f"{first} of {first.member} is to fight {second} of {second.member}."


class PairAll(OrganizersOrder, tag="pair_all"):
    """Pairs by the standings each tribe that has no battle waiting, avoiding rematches, with its
    troop that has fought least."""

    scenario: Scenario = "battle"

    def perform(self, desk: Desk) -> str:
        fixtures = [fixture for fixture in desk.fixtures() if fixture.status != "cancelled"]
        busy = {
            m.pk for f in fixtures if f.status in Fixture.UNFINISHED and f.sides for m in f.players
        }
        fought = [side.pk for fixture in fixtures for side in fixture.sides]
        ready: dict[str, Enrollment] = {}
        for troop in sorted(
            desk.enrollments().filter(is_disbanded=False), key=lambda t: fought.count(t.pk)
        ):
            with suppress(Refusal):
                desk.require_fit(troop)
                ready.setdefault(troop.member_id, troop)
        table = tallies(desk.campaign)
        ranked = sorted((id for id in ready if id not in busy), key=lambda id: table[id].rank)
        met = {frozenset(member.pk for member in f.players) for f in fixtures if f.sides}
        pairs = [_pair(desk, ready[a], ready[b], self.scenario) for a, b in paired(ranked, met)]
        if not pairs:
            raise Refusal("no-one-to-pair", "There are no two tribes free to fight.")
        return f"{counted(len(pairs), 'pairing')}: {listed(map(str, pairs))}."


class StartBattle(BattleOrder, tag="start_battle"):
    """Opens it in the tracker, with each player in their seat and every injury counted."""

    map: bool = False

    def perform(self, desk: Desk) -> str:
        fixture = require_status(desk.find_fixture(self.battle), "offered")
        desk.require_voice(*fixture.players)
        rosters = [locked(side) for side in fixture.sides]
        require_approved(desk, fixture)
        setting = parse({"scenario": fixture.scenario, "map": self.map}, SetTable)
        injuries = {id: keys for side in fixture.sides for id, keys in injuries_of(side).items()}
        troops = [roster.troop for roster in rosters]
        battle = battle_writer.start_monkeys(desk.user, troops, setting, "link", injuries).battle
        for seat, member in zip(SIDES, fixture.players, strict=True):
            if member.user:
                seats.join(member.user, Invitation(battle), seat, member.name, None)
        battle_writer.mark_arranged(battle)
        fixture.battle, fixture.status = battle, "playing"
        fixture.save()
        return f"{fixture} has begun."


class FallBack(BattleOrder, tag="fall_back", kw_only=True):
    """`troop` declines a battle that was offered, and so gives up any hex at stake."""

    troop: Reference

    def perform(self, desk: Desk) -> str:
        fixture = require_status(desk.find_fixture(self.battle), "offered")
        troop = desk.find_troop(self.troop)
        desk.require_voice(troop.member)
        if troop not in fixture.sides:
            raise Refusal("not-in-battle", f"{troop} is not in that battle.")
        (other,) = (side for side in fixture.sides if side != troop)
        give_ground(fixture, troop)
        if fixture.hex_id:
            Hex.objects.filter(pk=fixture.hex_id).update(holder=other.member)
        Fixture.objects.filter(pk=fixture.pk).update(status="cancelled")
        return f"{troop} declines to fight {other}" + (
            f", which holds {fixture.hex}." if fixture.hex else "."
        )


class CallOff(BattleOrder, tag="call_off"):
    """It counts for nothing, and a troop that came to it falls back."""

    is_organizers: ClassVar[bool] = True

    def perform(self, desk: Desk) -> str:
        fixture = require_status(desk.find_fixture(self.battle), *Fixture.UNFINISHED)
        if fixture.first:
            give_ground(fixture, fixture.first)
        Fixture.objects.filter(pk=fixture.pk).update(status="cancelled")
        return f"{fixture} is called off."


_STATUSES = {
    "offered": "has not been fought",
    "playing": "is in the tracker",
    "reported": "has been reported",
    "confirmed": "is already confirmed",
    "cancelled": "was called off",
}


def require_status(fixture: Fixture, *allowed: str) -> Fixture:
    if fixture.status not in allowed:
        raise Refusal(f"battle-{fixture.status}", f"{fixture} {_STATUSES[fixture.status]}.")
    return fixture


def require_approved(desk: Desk, fixture: Fixture) -> None:
    waiting = Enrollment.objects.filter(pk__in=[s.pk for s in fixture.sides], is_approved=False)
    if desk.campaign.rules.approval and waiting:
        raise Refusal(
            "not-approved", f"An organizer has yet to approve {listed(map(str, waiting))}."
        )


def _pair(desk: Desk, first: Enrollment, second: Enrollment, scenario: Scenario) -> Fixture:
    desk.require_running()
    desk.require_fit(first)
    desk.require_fit(second)
    turn = desk.campaign.turn
    return desk.campaign.fixtures.create(turn=turn, first=first, second=second, scenario=scenario)
