import re
from typing import Any

from django.db import migrations

PAID = re.compile(r"Income for turn (\d+)(?:, (\d+) of it from hexes)?")


def add_up_income(apps: Any, schema_editor: Any) -> None:
    """Every tribe had the same in each turn, but for what its hexes paid."""
    alias = schema_editor.connection.alias
    entries = apps.get_model("campaigns", "LedgerEntry").objects.using(alias).filter(kind="income")
    paid: dict[str, dict[str, int]] = {}
    for campaign, amount, reason in entries.values_list("member__campaign", "amount", "reason"):
        if match := PAID.fullmatch(reason):
            paid.setdefault(campaign, {})[match[1]] = int(amount) - int(match[2] or 0)
    campaigns = apps.get_model("campaigns", "Campaign").objects.using(alias)
    for campaign, by_turn in paid.items():
        campaigns.filter(pk=campaign).update(back_pay=sum(by_turn.values()))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_tournaments_and_turns")]

    operations = [migrations.RunPython(add_up_income, migrations.RunPython.noop)]
