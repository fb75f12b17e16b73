from urllib.parse import urlsplit

from django.test import Client
from django.utils import timezone

from accounts import limits
from accounts.models import Handover, User
from core.rates import Rate
from rulebooks.starter import starter_id


def link_from(person):
    return urlsplit(person.make("me/handover/")["link"]).path


def test_the_link_asks_first_and_then_works_once(owner):
    page, link, phone = owner.troop()["page"], link_from(owner), Client()
    assert (phone.get(link).status_code, phone.get(page).status_code) == (200, 404)
    phone.post(link)
    assert (phone.get(page).status_code, owner.browser.get(page).status_code) == (200, 200)
    assert Client().post(link).status_code == 404


def test_an_expired_or_replaced_link_does_nothing(owner):
    replaced, expired = link_from(owner), link_from(owner)
    assert Client().post(replaced).status_code == 404
    Handover.objects.update(expires=timezone.now())
    assert Client().post(expired).status_code == 404


def test_what_was_made_on_the_phone_is_kept(owner, member, stranger):
    lobby = stranger.battle()
    for person in (owner, member):
        person.troop()
        person.make(f"rulebooks/{starter_id()}/fork/")
        person.make("loadouts/", {"name": "Scout", "loadout": {}})
        person.make("cards/", {"name": f"Gun {person is owner}"})
        joined = person.make("battles/join/", {"code": lobby["code"], "seat": "b"})
        lobby["code"] = joined["seats"][1]["code"]
    mission = member.play(member.mission(), "equip", hero="h1", name="Gun")
    member.browser.post(link_from(owner))
    assert not User.objects.filter(pk=member.user.pk).exists()
    for person in (owner, member):
        found = {
            kind: person.get(f"{kind}/").json()["results"]
            for kind in ("troops", "battles", "loadouts", "rulebooks/drafts")
        }
        assert (len(found["troops"]), len(found["battles"]), len(found["rulebooks/drafts"])) == (
            2,
            2,
            2,
        )
        assert [loadout["name"] for loadout in found["loadouts"]] == ["Scout", "Scout 2"]
    assert len(owner.get("cards/").json()["results"]) == 2
    assert owner.play(mission, "undo")["state"]["heroes"][0]["weapons"] == []


def test_a_code_can_be_typed_any_old_way(owner):
    page, code, phone = owner.troop()["page"], owner.make("me/handover/")["code"], Client()
    wrong = phone.post("/carry/", {"code": code[:-1]})
    assert (wrong.status_code, f'value="{code[:-1]}"' in wrong.text) == (404, True)
    phone.post(phone.post("/carry/", {"code": f" {code.lower().replace(' ', '-')}"}).url)
    assert phone.get(page).status_code == 200


def test_guessing_at_codes_is_limited(owner, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "WRONG_CODES", Rate("wrong codes", most=2, minutes=15))
    tries = [Client().post("/carry/", {"code": "A"}), Client().get("/carry/A/")]
    tries.append(Client().get(link_from(owner)))
    assert [each.status_code for each in tries] == [404, 404, 429]


def test_a_recovery_code_lasts_until_it_is_replaced_or_its_guest_signs_up(owner):
    page, codes = owner.troop()["page"], [owner.make("me/recovery/")["code"] for _ in range(2)]
    assert Client().post("/carry/", {"code": codes[0]}).status_code == 404
    for phone in (Client(), Client()):
        phone.post(phone.post("/carry/", {"code": codes[1]}).url)
        assert phone.get(page).status_code == 200
    owner.make("sign-up/", {"username": "kim", "password": "a long banana"})
    assert Client().post("/carry/", {"code": codes[1]}).status_code == 404
