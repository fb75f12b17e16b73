"""A campaign's activity as Atom. A feed reader has no session, so a private one's has a key."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.feedgenerator import Atom1Feed
from django.views.decorators.http import require_safe

from campaigns.access import campaign_to_read
from campaigns.models import Campaign

ENTRIES = 50


@require_safe
def activity(request: HttpRequest, id: str) -> HttpResponse:
    campaign = Campaign.objects.filter(pk=id).first()
    if campaign is None or not constant_time_compare(request.GET.get("key", ""), campaign.feed_key):
        campaign = campaign_to_read(request.user, id).campaign
    home = request.build_absolute_uri(campaign.get_absolute_url())
    feed = Atom1Feed(
        campaign.name, home, "", feed_url=request.build_absolute_uri(), author_name=campaign.name
    )
    for row in campaign.happenings.order_by("-id")[:ENTRIES]:
        page = reverse("fixture", args=[id, row.fixture_id]) if row.fixture_id else home
        feed.add_item(
            row.text,
            request.build_absolute_uri(page),
            None,  # type: ignore[arg-type]  # A summary would be read as HTML.
            unique_id=f"{home}#{row.pk}",
            updateddate=row.created,
        )
    return HttpResponse(feed.writeString("utf-8"), feed.content_type)
