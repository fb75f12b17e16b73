"""What one user may store, and getting room back."""

import json
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts import quota
from battles.models import Battle
from roster import models, writer
from tests.campaigns.club import Club
from tests.cast import refusal
from tests.rulebooks.club import club_file, upload
from tests.troops import file, platoon, primate, squad

WORDY = file(platoon(squad(primate(count=80, notes="n" * 5000))))
FULL = 413, "over-quota"


@pytest.fixture(autouse=True)
def small(settings, monkeypatch):
    settings.GUEST_QUOTA_MB, settings.QUOTA_MB = 1, 2
    monkeypatch.setattr(quota, "MEASURE_EVERY", 1000)


def used(person):
    return person.get("me/quota/").json()["used"]


def test_copies_stop_at_the_quota_and_deleting_or_signing_up_makes_room(owner):
    first, second = (f"troops/{owner.troop(WORDY)['id']}/" for _ in range(2))
    assert refusal(owner.post(f"{first}copy/")) == FULL
    assert owner.request("DELETE", second).status_code == 204
    assert refusal(owner.get(second)) == (404, "not-found")
    owner.make(f"{first}copy/")
    owner.make("sign-up/", {"username": "kim", "password": "a long banana"})
    owner.make(f"{first}copy/")
    assert 1.2e6 < used(owner) < 1.5e6


def test_a_troop_cannot_grow_past_it_but_can_still_shrink(owner, settings):
    troop = owner.troop(WORDY)
    edits, its = f"troops/{troop['id']}/edits/", troop["platoons"][0]["id"]
    settings.GUEST_QUOTA_MB = 0.4
    assert refusal(owner.post(edits, {"type": "copy", "target": its})) == FULL
    owner.make(edits, {"type": "remove", "target": its})


def test_rulebook_versions_battles_and_campaigns_count(owner, settings):
    sizes = [used(owner)]
    upload(owner, club_file())
    sizes.append(used(owner))
    battle = owner.battle()
    sizes.append(used(owner))
    owner.make("campaigns/", {"name": "Banana War"})
    assert sorted({*sizes, used(owner)}) == [*sizes, used(owner)]
    settings.GUEST_QUOTA_MB = used(owner) / 1e6
    assert refusal(upload(owner, club_file() | {"name": "Another"})) == FULL
    assert refusal(owner.post("battles/", {"game": "monkeys", "troops": ["red-fangs"]})) == FULL
    for _ in range(10):
        owner.play(battle, "set_actions", squad="a1s1", left=1)


def test_a_deleted_battle_goes_unless_another_has_a_seat_in_it(owner, member):
    alone, shared = owner.battle(), owner.battle(keep=True)
    member.make("battles/join/", {"code": shared["code"], "seat": "b"})
    for battle in (alone, shared):
        assert owner.browser.post(f"{battle['page']}delete/").status_code == 302
    assert (owner.get("battles/").json()["results"], used(owner)) == ([], 0)
    assert list(Battle.objects.values_list("pk", "owner")) == [(shared["id"], member.user.pk)]
    assert member.play(shared, "start_turn")["seq"] == 4
    assert json.loads(member.get(f"battles/{shared['id']}/export/json").content)["entries"][3]


def test_tidying_keeps_what_an_undo_or_a_record_needs(owner, monkeypatch):
    monkeypatch.setattr(writer, "UNDO_STEPS", 1)
    monkeypatch.setattr(writer, "TRIM_EVERY", 1)
    troop, club = owner.troop(), Club().start()
    forgotten, undoable = troop["platoons"][0]["squads"][1:3]
    for each in (forgotten, undoable):
        owner.edit(troop, "remove", target=each["id"])
    dead = club.ana.units(club.ana.fangs)["Cinder"]["id"]
    club.ana.report(battle := club.meet(), first={"losses": [{"unit": dead, "killed": True}]})
    club.bo.order("confirm_result", battle=battle)
    Session.objects.create(session_key="old", expire_date=timezone.now() - timedelta(1))
    call_command("tidy")
    kept = set(models.Primate.objects.filter(deleted=True).values_list("pk", flat=True))
    assert kept == {dead, *(primate["id"] for primate in undoable["primates"])}
    assert not models.Squad.objects.filter(pk=forgotten["id"]).exists()
    assert not Session.objects.filter(pk="old").exists()
    assert undoable in owner.edit(troop, "undo")["platoons"][0]["squads"]
