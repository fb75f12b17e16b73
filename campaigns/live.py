"""A campaign's stream only says that it has changed. Each page then asks for its own screen."""

from collections.abc import Sequence
from datetime import datetime

from django.http import HttpResponse

from campaigns.access import CampaignAccess
from campaigns.models import Campaign
from campaigns.writer import TOPIC
from core.streams import PAGE_PING, Listener, event, stream_response


def seq_at(updated: datetime) -> int:
    return round(updated.timestamp() * 1_000_000)


def page_stream(access: CampaignAccess) -> HttpResponse:
    seq, user = seq_at(access.campaign.updated), access.member.user_id if access.member else None
    listener = Listener(TOPIC + access.campaign.pk, seq, user, "page", PAGE_PING)
    return stream_response(listener, event(seq, {"seq": seq}))


class CampaignFeed:
    def latest(self, topics: Sequence[str]) -> dict[str, int]:
        rows = Campaign.objects.filter(pk__in=[topic.removeprefix(TOPIC) for topic in topics])
        return {TOPIC + id: seq_at(updated) for id, updated in rows.values_list("pk", "updated")}

    def advance(self, topic: str, listeners: Sequence[Listener]) -> list[bytes | None]:
        """One who may no longer read it is told no more than that: their page then finds out."""
        if (seq := self.latest([topic]).get(topic)) is None:
            return [None] * len(listeners)
        chunks: list[bytes | None] = []
        for listener in listeners:
            chunks.append(event(seq, {"seq": seq}) if listener.seq != seq else b"")
            listener.seq = seq
        return chunks
