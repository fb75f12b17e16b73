"""What waits for a player in their campaigns and tournaments."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from campaigns.access import for_listing
from campaigns.models import Enrollment, Fixture, Hex, Member
from campaigns.proposals import awaits_confirmation, confirmers, proposer_of
from campaigns.rules.house import FEWEST_TROOPS
from campaigns.turns import is_done, not_done
from core.prepared import prepared
from core.waiting import Waiting
from core.words import listed

MAX_CAMPAIGNS = 20


@prepared
def _any_membership(user_id: str) -> QuerySet[Member]:
    return Member.objects.filter(user=user_id, campaign__is_finished=False).only("pk")[:1]


def waiting_in_campaigns(user: User) -> Iterator[Waiting]:
    if _any_membership(user.pk):
        yield from waiting_for(Member.objects.filter(user=user))


def waiting_for(memberships: QuerySet[Member]) -> Iterator[Waiting]:
    """In the same few queries, for those campaigns of theirs that changed last."""
    active = memberships.filter(has_dropped=False, campaign__is_finished=False)
    rows = active.annotate(has_map=Exists(Hex.objects.filter(campaign=OuterRef("campaign"))))
    members = list(rows.select_related("campaign").order_by("-campaign__updated")[:MAX_CAMPAIGNS])
    if not (ids := [member.campaign_id for member in members]):
        return
    troops, fixtures = defaultdict(list), defaultdict(list)
    enrolled = Enrollment.objects.filter(member__campaign__in=ids, member__has_dropped=False)
    for troop in (
        enrolled.filter(is_disbanded=False).select_related("member").defer(*Enrollment.BULKY)
    ):
        troops[troop.member.campaign_id].append(troop)
    unfinished = Fixture.objects.filter(campaign__in=ids, status__in=Fixture.UNFINISHED)
    for fixture in for_listing(unfinished).order_by("created"):
        fixtures[fixture.campaign_id].append(fixture)
    for member in members:
        id = member.campaign_id
        yield from _Duties(member, member.has_map, troops[id], fixtures[id]).waiting()


@dataclass
class _Duties:
    """One campaign, as one member has to deal with it."""

    member: Member
    has_map: bool
    troops: Sequence[Enrollment]
    unfinished: Sequence[Fixture]

    def __post_init__(self) -> None:
        self.campaign, self.rules = self.member.campaign, self.member.campaign.rules
        self.own = [troop for troop in self.troops if troop.member_id == self.member.pk]

    def waiting(self) -> Iterator[Waiting]:
        for fixture in self.unfinished:
            yield from self._in_battle(fixture)
        yield from self._in_tournament() if self.campaign.is_tournament else self._in_turn()
        if self.member.is_organizer:
            yield from self._as_organizer()

    def _in_battle(self, fixture: Fixture) -> Iterator[Waiting]:
        me, page, battle = self.member, fixture.get_absolute_url(), fixture.battle
        plays = me in fixture.players
        if (plays or me.is_organizer) and awaits_confirmation(fixture, battle):
            able = [
                m
                for m in confirmers(fixture, proposer_of(fixture, battle))
                if m.user_id and not m.has_dropped
            ]
            if me in able or (me.is_organizer and not able):
                version = fixture.reports, battle and battle.seq
                yield self._item("confirm", f"Confirm the result of {fixture}", page, version)
        elif plays:
            rival = listed(member.name for member in fixture.players if member != me)
            if battle and battle.status == "finished":
                if duty := battle.progress.duties.get("ab"[fixture.players.index(me)]):
                    yield self._item(duty.kind, duty.title, battle.get_absolute_url())
            elif fixture.sharers and me.pk not in fixture.sharers and not fixture.is_on_one_device:
                yield self._item("one_device", f"{rival} asks to play on one device", page)
            elif fixture.table and not battle:
                yield self._item("table", f"Play {rival} at table {fixture.table}")
            elif fixture.status == "offered":
                place = f" for {fixture.hex}" * bool(fixture.hex)
                yield self._item("battle", f"Fight {rival}{place}", page)
            elif not battle:
                yield self._item("report", f"Report your battle with {rival}", page)

    def _in_tournament(self) -> Iterator[Waiting]:
        if not self.campaign.turn and any(entry.troop_id is None for entry in self.own):
            yield self._item("enroll", "Hand in your list", "?open=enroll")

    def _in_turn(self) -> Iterator[Waiting]:
        turn, fighting = self.campaign.turn, {s for each in self.unfinished for s in each.sides}
        if (self.member.is_organizer and not self.own) or is_done(self.member, turn):
            return
        if len(self.own) < FEWEST_TROOPS:
            title = "Enroll a second troop" if self.own else "Enroll your troops"
            yield self._item("enroll", title, "?open=enroll", len(self.own))
            return
        free = [t for t in self.own if t not in fighting] * self.has_map
        allowed = [t for t in free if t.is_approved or not self.rules.approval]
        if unplaced := [troop.name for troop in free if not troop.hex_id]:
            yield self._item("place", f"Set {listed(unplaced)} down on the map")
        elif turn and (mobile := [t.name for t in allowed if t.moves_made < self.rules.moves]):
            yield self._item("move", f"Move {listed(mobile)}", moment=turn)
        elif turn and not fighting & set(self.own):
            yield self._item("done", f"Say when you are done with turn {turn}", moment=turn)

    def _as_organizer(self) -> Iterator[Waiting]:
        campaign, players = self.campaign, {troop.member for troop in self.troops}
        for troop in self.troops if self.rules.approval else ():
            if troop.troop_id and not troop.is_approved:
                yield self._item("approve", f"Approve {troop.full_name}", troop.get_absolute_url())
        if len(players) < 2 or self.unfinished:
            return
        if campaign.is_tournament:
            if campaign.turn:
                is_last = campaign.goal.is_reached(campaign.turn, ())
                deed = "Name the champion" if is_last else f"Pair round {campaign.turn + 1}"
                yield self._item("next_turn", f"Every table has finished. {deed}")
        elif campaign.turn and not not_done(players, campaign.turn):
            title = f"Everyone is done. End turn {campaign.turn}"
            yield self._item("next_turn", title, moment=campaign.turn)
        elif not campaign.turn and self._are_mustered(players):
            yield self._item("next_turn", f"{len(players)} tribes are ready. Start turn 1")

    def _are_mustered(self, players: set[Member]) -> bool:
        ready = [troop.member for troop in self.troops if troop.hex_id or not self.has_map]
        return all(ready.count(member) >= FEWEST_TROOPS for member in players)

    def _item(self, kind: str, title: str, page: str = "", moment: object = "") -> Waiting:
        """A tournament under way is played in one room, where no one needs mail."""
        campaign = self.campaign
        page = page if page.startswith("/") else campaign.get_absolute_url() + page
        deadline = None if campaign.is_tournament else campaign.deadline
        is_mailed = not (campaign.is_tournament and campaign.turn)
        return Waiting(kind, title, page, campaign.name, moment, deadline, is_mailed)
