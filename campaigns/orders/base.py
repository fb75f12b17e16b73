from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from accounts.models import User
from campaigns.access import CampaignAccess, unfinished
from campaigns.models import Enrollment, Fixture, Hex, Member
from campaigns.rules.facts import Facts
from campaigns.rules.hexes import At, hex_name
from campaigns.rules.house import FEWEST_TROOPS
from core.errors import Forbidden, Malformed, Refusal
from core.locks import Write, locked_if_writing
from core.shapes import Reference, Shape
from core.words import listed
from roster import models as roster_models
from roster.loading import Roster, load


@dataclass
class OrderContext(CampaignAccess):
    """A campaign as one order of one of its members finds it."""

    member: Member
    user: User
    about: Fixture | None = None
    """The battle that the order turned out to be about, for the feed."""
    facts: Facts = field(default_factory=Facts)
    """What the order did, for the feed."""

    def find_member(self, id: str | None, path: str = "/member") -> Member:
        if found := self.campaign.members.filter(pk=id or self.member.pk).first():
            return found
        raise Malformed(f"{path} must be the id of one of this campaign's members.", path=path)

    def find_troop(self, id: str, path: str = "/troop") -> Enrollment:
        if found := self.enrollments().filter(pk=id, is_disbanded=False).first():
            return found
        raise Malformed(f"{path} must be the id of one of this campaign's troops.", path=path)

    def find_fixture(self, id: str) -> Fixture:
        self.about = self.fixtures().defer(None).filter(pk=id).first()
        if self.about is None:
            raise Malformed(
                "/battle must be the id of one of this campaign's battles.", path="/battle"
            )
        return self.about

    def find_hex(self, at: At, path: str) -> Hex:
        if found := self.campaign.hexes.filter(x=at[0], y=at[1]).first():
            return found
        raise Malformed(f"The map has no hex {hex_name(at)}.", path=path)

    def note_hex(self, hex: Hex | None) -> None:
        """Call it once the hex has changed hands, if it does."""
        if hex:
            self.facts.at, self.facts.holder = hex.at, Hex.objects.get(pk=hex.pk).holder_id

    def require_voice(self, *members: Member) -> None:
        if not any(self.speaks_for(member.pk) for member in members):
            raise Forbidden(
                f"That is for {listed((m.name for m in members), 'or')}, or an organizer."
            )

    def require_running(self) -> None:
        if not self.campaign.turn:
            message = f"The {self.campaign.kind} has not started. An organizer starts it."
            raise Refusal("not-started", message)

    def require_turn(self, turn: int | None) -> None:
        if turn not in (None, self.campaign.turn):
            raise Refusal("stale", f"It is now {self.campaign.turn_name}.")

    def require_fit(self, troop: Enrollment) -> None:
        """To move or to be paired. Being under strength is no bar."""
        member = troop.member
        if member.has_dropped or troop.troop_id is None:
            raise Refusal("dropped-out", f"{member.name} has dropped out.")
        if member.enrollments.filter(is_disbanded=False).count() < FEWEST_TROOPS:
            raise Refusal("tribe-too-small", f"{member.name} needs a tribe of two or more troops.")
        require_free(troop)
        if not roster_of(troop).troop.units:
            raise Refusal("empty-troop", f"{troop.full_name} has no one in it. Recruit first.")


def require_free(troop: Enrollment) -> None:
    if fixture := unfinished(troop):
        raise Refusal("in-battle", f"{troop.name} has a battle to finish first: {fixture}.")


def require_approved(context: OrderContext, *troops: Enrollment) -> None:
    waiting = context.enrollments().filter(pk__in=[troop.pk for troop in troops], is_approved=False)
    if context.campaign.rules.approval and waiting:
        names = listed(troop.full_name for troop in waiting)
        raise Refusal("not-approved", f"An organizer has yet to approve {names}.")


def roster_of(troop: Enrollment) -> Roster:
    """Its list. Within a transaction, no edit can change it until the order is done."""
    row = locked_if_writing(roster_models.Troop.objects.filter(pk=troop.troop_id)).first()
    if row is None and troop.member.campaign.is_tournament:
        raise Refusal("no-list", f"{troop.member} has no list in Bandolier.")
    if row is None:
        raise Refusal("dropped-out", f"{troop.name} went with its player's account.")
    return load(row)


class CampaignOrder(Shape, tag_field="type", kw_only=True):
    confirm: bool = False

    is_organizers: ClassVar[bool] = False
    is_news: ClassVar[bool] = True
    outlasts_the_end: ClassVar[bool] = False
    kinds: ClassVar[tuple[str, ...]] = ("campaign", "tournament")
    is_dear: ClassVar[bool] = False
    """Its work grows with a troop or a field, so it has its own `plan`, made with no lock."""

    def plan(self, context: OrderContext) -> Write[str]:
        return partial(self.perform, context)

    def perform(self, context: OrderContext) -> str:
        """Does it, and says what was done."""
        raise NotImplementedError

    def question(self, access: CampaignAccess) -> str:
        """What a page asks first. The API doesn't, since its clients don't slip."""
        return ""

    def opposite(self, access: CampaignAccess) -> "CampaignOrder | None":
        """The order that would take it back, for a page's Undo. It is asked for beforehand."""
        return None

    def require_confirmation(self, warning: str) -> None:
        if not self.confirm:
            raise Refusal("confirm-needed", warning)


CAMPAIGN, TOURNAMENT = ("campaign",), ("tournament",)


class OrganizersOrder(CampaignOrder):
    is_organizers: ClassVar[bool] = True


class TroopOrder(CampaignOrder, kw_only=True):
    troop: Reference


class BattleOrder(CampaignOrder, kw_only=True):
    battle: Reference
