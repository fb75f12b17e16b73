"""The settings sheet has one Save, which gives an order for each thing that was changed."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from django.db import transaction
from django.db.models import Max

from accounts.models import User
from campaigns import writer
from campaigns.models import Campaign
from campaigns.orders.base import CampaignOrder
from campaigns.orders.marching import Extent, SetMap
from campaigns.orders.organizing import DescribeCampaign, SetHouseRules
from campaigns.rules.house import HouseRules
from core.shapes import Name, Notes, Shape, decode_json, parse


class Settings(Shape, kw_only=True, omit_defaults=False):
    name: Name
    notes: Notes = ""
    visibility: Literal["private", "public"]
    rules: HouseRules
    width: Extent
    height: Extent


def settings_of(campaign: Campaign) -> Settings:
    last = campaign.hexes.aggregate(x=Max("x", default=-1), y=Max("y", default=-1))
    return Settings(
        name=campaign.name,
        notes=campaign.notes,
        visibility="public" if campaign.is_public else "private",
        rules=campaign.rules,
        width=last["x"] + 1,
        height=last["y"] + 1,
    )


class SaveSettings(Settings, tag_field="type", tag="save_settings", kw_only=True):
    """`seen` is the settings that the sheet showed, as JSON. Others may have changed some since."""

    seen: str
    confirm: bool = False

    @transaction.atomic
    def perform(self, user: User, campaign_id: str) -> str:
        for order in self._orders(settings_of(writer.lock(campaign_id))):
            writer.perform(user, campaign_id, order)
        return "Saved."

    def _orders(self, now: Settings) -> Iterator[CampaignOrder]:
        versions = now, parse(decode_json(self.seen), Settings), self
        new: Settings = parse(_merged(*map(msgspec.to_builtins, versions)), Settings)
        yield DescribeCampaign(name=new.name, notes=new.notes, visibility=new.visibility)
        if new.rules != now.rules:
            yield SetHouseRules(rules=new.rules)
        if (new.width, new.height) != (now.width, now.height):
            yield SetMap(width=new.width, height=new.height, confirm=self.confirm)


def _merged(now: Any, seen: Any, typed: Any) -> Any:
    if isinstance(now, dict):
        return {key: _merged(now[key], seen[key], typed[key]) for key in now}
    return now if typed == seen else typed
