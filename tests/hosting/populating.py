"""Fills a real site with values that are easy to copy wrongly, and prints two ways in to it."""

import json
from datetime import UTC, datetime
from decimal import Decimal

from django.conf import settings
from django.db.models import JSONField, Value

from campaigns.models import Fixture, LedgerEntry
from roster.models import Troop, UndoStep
from tests.campaigns.club import Club

MOMENT = datetime(2026, 2, 3, 4, 5, 6, 789012, UTC)


def populate():
    settings.ALLOWED_HOSTS.append("testserver")
    club = Club().start()
    ana, fixture = club.ana, club.meet()
    ana.play(club.track(fixture), "start_turn")
    ana.play(ana.mission(), "equip", hero="h1", name="Minigun")
    ana.edit(ana.troop(), "set_budget", budget=300)

    UndoStep.objects.create(troop=Troop.objects.first(), other_side=bytes(range(256)))
    Troop.objects.update(notes='"Ñ"\\\r\n\t🍌\u2028%s', updated=MOMENT)
    Troop.objects.filter(has_treasury=False).update(budget=0.1 + 0.2)
    LedgerEntry.objects.filter(pk=1).update(amount=Decimal("12345678901.2345"))
    Fixture.objects.update(applied=Value(None, JSONField()))
    Fixture.objects.get().team.add(ana.id)
    print(json.dumps({"token": ana.token, "session": ana.browser.session.session_key}))
