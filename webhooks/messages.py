"""What is posted, in each style. In a chat, a player's name stays text and can ping no one."""

import html
import re
from collections.abc import Callable
from datetime import datetime
from typing import Literal

from msgspec import Struct

from campaigns.answers import CampaignSummary, HappeningAnswer
from core.words import shortened

Style = Literal["standard", "discord", "slack"]
STYLES: dict[str, str] = {"discord": "Discord", "slack": "Slack", "standard": "Standard Webhooks"}

DISCORD_LENGTH, SLACK_LENGTH = 2000, 3000
DISCORD_NO_EMBEDS = 4


class News(Struct):
    campaign: CampaignSummary
    activity: HappeningAnswer
    link: str

    @property
    def line(self) -> str:
        return f"{self.campaign.name}: {self.activity.text}"


class Event(Struct):
    type: str
    timestamp: datetime
    data: News


def standard(news: News) -> Event:
    return Event(f"campaign.{news.activity.kind}", news.activity.time, news)


def discord(news: News) -> object:
    plain, link = re.sub(r"([\\*_~`|<>\[\]#@-])", r"\\\1", news.line), f"\n<{news.link}>"
    return {
        "content": shortened(plain, DISCORD_LENGTH - len(link)) + link,
        "allowed_mentions": {"parse": []},
        "flags": DISCORD_NO_EMBEDS,
    }


def slack(news: News) -> object:
    plain = html.escape(shortened(news.line, SLACK_LENGTH), quote=False)
    return {
        "text": f"{plain}\n<{news.link}>",
        "mrkdwn": False,
        "link_names": False,
        "unfurl_links": False,
    }


WRITERS: dict[str, Callable[[News], object]] = {
    "standard": standard,
    "discord": discord,
    "slack": slack,
}
