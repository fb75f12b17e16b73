"""The number of queries doesn't grow with a campaign, or within a batch with an account."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import quota
from tests.campaigns.club import Club, Player
from tests.cast import Person


@pytest.fixture(autouse=True)
def unmeasured(db, monkeypatch):
    monkeypatch.setattr(quota, "MEASURE_EVERY", 10**9)


def queries(job):
    with CaptureQueriesContext(connection) as captured:
        job()
    return len(captured)


@pytest.mark.parametrize("type", ["pair_all", "next_turn"])
def test_orders_for_everyone(type):
    small, big = (Club(map=(0, 0)) for _ in range(2))
    for number in range(4):
        Player(f"P{number}").join(big.olga).muster()
    first, second = (
        queries(lambda: club.olga.order(type))  # noqa: B023
        for club in (small.start(), big.start())
    )
    assert first == second


@pytest.mark.parametrize("route", ["me/export/", "me/delete/"])
def test_an_accounts_export_and_deletion(route):
    def with_things(count):
        person, other = Person(), Person()
        for _ in range(count):
            person.troop()
            person.mission()
            other.make("battles/join/", {"code": person.battle(keep=True)["code"], "seat": "b"})
        if "export" in route:
            return queries(lambda: person.get(route))
        return queries(lambda: person.make(route, {"confirm": True}))

    assert with_things(1) == with_things(5)


def test_a_dropped_organizer_has_no_say_and_no_keys():
    club = Club()
    club.olga.order("set_organizer", member=club.ana.id)
    club.olga.order("drop_out", member=club.ana.id, confirm=True)
    seen = club.ana.campaign
    assert (seen["invitation"], "key=" in seen["feed"]) == (None, False)
    assert club.ana.refused("correct", member=club.ana.id, amount=9, reason="Mine")[0] == 403
    club.olga.order("drop_out", confirm=True)
    club.olga.order("renew_links")
