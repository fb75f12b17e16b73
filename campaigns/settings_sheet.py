"""The settings sheet has one Save, which gives an order for each thing that was changed."""

from collections.abc import Iterator
from typing import Any, Literal, cast

import msgspec
from django.db import transaction
from msgspec import field

from accounts.models import User
from battles.monkeys.rules.state import Scenario
from campaigns import writer
from campaigns.models import Campaign
from campaigns.orders.base import CampaignOrder
from campaigns.orders.marching import Extent, SetMap
from campaigns.orders.organizing import DescribeCampaign, SetGoal, SetHouseRules
from campaigns.orders.tournament import Minutes, SetRounds
from campaigns.rules.goals import CampaignGoal
from campaigns.rules.house import HouseRules
from campaigns.territory import map_size
from core.shapes import Name, Notes, Shape, decode_json, parse


class Settings(Shape, kw_only=True, omit_defaults=False):
    name: Name
    notes: Notes = ""
    visibility: Literal["private", "public"]
    rules: HouseRules
    width: Extent = 0
    height: Extent = 0
    goal: CampaignGoal = field(default_factory=CampaignGoal)
    minutes: Minutes = 60
    scenario: Scenario = "battle"


def settings_of(campaign: Campaign) -> Settings:
    width, height = map_size(campaign)
    return Settings(
        name=campaign.name,
        notes=campaign.notes,
        visibility="public" if campaign.is_public else "private",
        rules=campaign.rules,
        width=width,
        height=height,
        goal=campaign.goal,
        minutes=campaign.round_minutes,
        scenario=cast(Scenario, campaign.round_scenario),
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
        if new.goal != now.goal:
            yield SetGoal(goal=new.goal)
        if (new.minutes, new.scenario) != (now.minutes, now.scenario):
            yield SetRounds(minutes=new.minutes, scenario=new.scenario)
        if (new.width, new.height) != (now.width, now.height):
            yield SetMap(width=new.width, height=new.height, confirm=self.confirm)


def _merged(now: Any, seen: Any, typed: Any) -> Any:
    if isinstance(now, dict):
        return {key: _merged(now[key], seen[key], typed[key]) for key in now}
    return now if typed == seen else typed
