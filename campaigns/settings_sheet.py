"""The settings sheet has one Save, which gives an order for each thing that was changed."""

from collections.abc import Iterator
from typing import Literal

from django.db import transaction
from django.db.models import Max

from accounts.models import User
from campaigns import writer
from campaigns.models import Campaign
from campaigns.orders.base import CampaignOrder
from campaigns.orders.marching import Extent, SetMap
from campaigns.orders.organizing import DescribeCampaign, SetHouseRules
from campaigns.rules.house import HouseRules
from core.shapes import Name, Notes, Shape


class SaveSettings(Shape, tag_field="type", tag="save_settings", kw_only=True):
    name: Name
    notes: Notes = ""
    visibility: Literal["private", "public"]
    rules: HouseRules
    width: Extent
    height: Extent
    confirm: bool = False

    @transaction.atomic
    def perform(self, user: User, campaign_id: str) -> str:
        for order in self._orders(writer.lock(campaign_id)):
            writer.perform(user, campaign_id, order)
        return "Saved."

    def _orders(self, campaign: Campaign) -> Iterator[CampaignOrder]:
        yield DescribeCampaign(name=self.name, notes=self.notes, visibility=self.visibility)
        if self.rules != campaign.rules:
            yield SetHouseRules(rules=self.rules)
        last = campaign.hexes.aggregate(x=Max("x", default=-1), y=Max("y", default=-1))
        if (self.width, self.height) != (last["x"] + 1, last["y"] + 1):
            yield SetMap(width=self.width, height=self.height, confirm=self.confirm)
