import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError
from django.utils import timezone

from accounts.models import User
from battles import files as battle_files
from battles.models import Battle
from roster.models import Troop
from rulebooks import files as rulebook_files
from rulebooks.starter import starter_id
from tests.accounts.people import PASSWORD, run
from tests.cast import example


def furnish(person):
    person.troop(example("red-fangs") | {"name": "../Fangs"})
    person.battle()
    person.make(f"rulebooks/{starter_id()}/fork/")
    person.make("loadouts/", {"name": "Scout", "loadout": {}})
    person.make("cards/", {"name": "Gun"})


def away(days):
    User.objects.update(last_seen=timezone.localdate() - timedelta(days=days))


def test_the_download_holds_files_that_can_be_read_again(ana, stranger):
    furnish(ana)
    furnish(stranger)
    ana.user.shelvings.get_or_create(version_id=starter_id())
    archive = ZipFile(BytesIO(ana.get("me/export/").content))

    def only(start):
        (name,) = [name for name in archive.namelist() if name.startswith(start)]
        return archive.read(name)

    assert ana.make("troops/", only("troops/fangs-"))["name"] == "../Fangs"
    assert battle_files.read(only("battles/")).game.key == "monkeys"
    assert rulebook_files.read(only("drafts/")).ammo == rulebook_files.read(only("rulebooks/")).ammo
    assert [json.loads(only(name))[0]["name"] for name in ("loadouts", "cards")] == ["Scout", "Gun"]
    assert json.loads(only("account"))["email"] == "ana@example.org"
    assert ana.user.password.encode() not in only("account")


def test_deleting_an_account_leaves_nothing_of_its_own(ana):
    furnish(ana)
    assert ana.browser.post("/account/delete/", {"password": "wrong"}).status_code == 200
    ana.browser.post("/account/delete/", {"password": PASSWORD})
    assert [model.objects.count() for model in (User, Troop, Battle)] == [0, 0, 0]


def test_a_guest_must_confirm(owner):
    answers = [owner.post("me/delete/", body).status_code for body in ({}, {"confirm": True})]
    assert answers == [400, 204]


@pytest.mark.parametrize("maker_leaves", [True, False])
def test_a_shared_battle_goes_on_without_the_leaver(owner, member, maker_leaves):
    battle = owner.battle(troops=[owner.troop()["id"], "canopy-guard"])
    for person, seat in ((owner, "a"), (member, "b")):
        person.make("battles/join/", {"code": battle["code"], "seat": seat})
    owner.play(battle, "start_turn")
    leaver, stayer = (owner, member) if maker_leaves else (member, owner)
    assert leaver.post("me/delete/", {"confirm": True}).status_code == 204
    assert Battle.objects.get().owner == User.objects.get() == stayer.user
    stayer.play(battle, "end_turn")
    assert stayer.browser.get(f"/battles/{battle['id']}/log/").status_code == 200


def test_a_teammate_keeps_the_seat_that_they_shared_with_the_maker(owner, member):
    seated = owner.make("battles/join/", {"code": owner.battle()["code"], "seat": "a"})
    member.make("battles/join/", {"code": seated["seats"][0]["code"], "seat": "a"})
    owner.post("me/delete/", {"confirm": True})
    assert [player.user for player in Battle.objects.get().players.all()] == [member.user]


def test_only_idle_guests_are_cleared(ana, owner, member, stranger):
    furnish(stranger)
    away(31)
    owner.get("me/")
    member.browser.get("/")
    assert run("clear_guests", "--days=31") == "Deleted 0 guests."
    assert run("clear_guests", "--days=30", "--dry-run") == "Would delete 1 guest."
    assert run("clear_guests", "--days=30") == "Deleted 1 guest."
    assert set(User.objects.all()) == {ana.user, owner.user, member.user}
    with pytest.raises(CommandError, match="--days"):
        run("clear_guests", "--days=0")


def test_being_seen_costs_one_write_a_day(owner, django_assert_num_queries):
    away(1)
    for queries in (2, 1):
        with django_assert_num_queries(queries):
            owner.get("me/")


def test_a_big_account_goes_in_batches(owner, stranger, monkeypatch):
    pauses = []
    monkeypatch.setattr("roster.receivers.PRIMATES_AT_ONCE", 30)
    monkeypatch.setattr("time.sleep", lambda _: pauses.append(Troop.objects.count()))
    for person in (stranger, *[owner] * 5):
        person.troop(example("red-fangs"))
    owner.make("me/delete/", {"confirm": True})
    assert (pauses, Troop.objects.get().owner) == ([4, 2], stranger.user)
    assert not User.objects.filter(pk=owner.user.pk).exists()
