"""Who may read a campaign, and who may act in it."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from accounts.models import User
from campaigns.models import Campaign, Enrollment, Fixture, Member
from core.errors import Forbidden, NotFound
from core.shapes import unknown

SHELVES = ("mine", "public")


@dataclass
class CampaignAccess:
    """A campaign, and what one person may do in it."""

    campaign: Campaign
    member: Member | None

    @property
    def is_active(self) -> bool:
        return self.member is not None and not self.member.has_dropped

    @cached_property
    def is_organizer(self) -> bool:
        """One who has dropped out goes on organizing only if no one else can."""
        if self.member is None or not self.member.is_organizer:
            return False
        return self.is_active or not active_organizers(self.campaign).exists()

    def speaks_for(self, member_id: str) -> bool:
        return self.is_organizer or (self.is_active and self.is_(member_id))

    def is_(self, member_id: str | None) -> bool:
        return self.member is not None and self.member.pk == member_id

    def fixtures(self) -> QuerySet[Fixture]:
        return for_listing(self.campaign.fixtures.all())

    def enrollments(self) -> QuerySet[Enrollment]:
        return Enrollment.objects.filter(member__campaign=self.campaign).select_related(
            "member", "hex"
        )

    def fixture(self, id: str) -> Fixture:
        if found := self.fixtures().defer(None).filter(pk=id).first():
            return found
        raise NotFound("This campaign has no such battle.")

    def enrollment(self, id: str) -> Enrollment:
        if found := self.enrollments().filter(pk=id).first():
            return found
        raise NotFound("This campaign has no such troop.")

    @property
    def may_see_every_list(self) -> bool:
        """Until a tournament starts, no one can fit their list to a rival's."""
        is_secret = self.campaign.is_tournament and not self.campaign.turn
        return not is_secret or self.is_organizer

    def may_see_list(self, member_id: str) -> bool:
        return self.may_see_every_list or self.is_(member_id)


def for_listing(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    related = ("first__member", "second__member", "hex", "reporter", "battle")
    rows = fixtures.select_related(*related).prefetch_related("team")
    return rows.defer(*Fixture.BULKY, "battle__state_json")


def campaign_to_read(user: User | AnonymousUser, id: str) -> CampaignAccess:
    if campaign := Campaign.objects.filter(pk=id).first():
        member = campaign.members.filter(user=user.pk).first() if user.pk else None
        if member or campaign.is_public:
            return CampaignAccess(campaign, member)
    raise NotFound("There is no such campaign, or it is private.")


def campaign_to_act_in(user: User | AnonymousUser, id: str) -> CampaignAccess:
    access = campaign_to_read(user, id)
    if not (access.is_active or access.is_organizer):
        raise Forbidden("Only its players and organizers act in this campaign.")
    return access


def campaign_inviting(invitation: str) -> Campaign:
    if found := Campaign.objects.filter(invitation=invitation).first():
        return found
    raise NotFound("That invitation is not known here. Ask an organizer for a new link.")


def find_campaigns(user: User | None, shelf: str = "mine", words: str = "") -> QuerySet[Campaign]:
    if shelf not in SHELVES:
        raise unknown("shelf", shelf, SHELVES, "?shelf")
    found = Campaign.objects.filter(name__icontains=words.replace("\0", " ").strip())
    if shelf == "public":
        return found.filter(is_public=True)
    return found.filter(members__user=user) if user else found.none()


def active_organizers(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.filter(is_organizer=True, has_dropped=False)


def unfinished(enrollment: Enrollment) -> Fixture | None:
    own = Q(first=enrollment) | Q(second=enrollment)
    return Fixture.objects.filter(own, status__in=Fixture.UNFINISHED).defer("lists").first()
