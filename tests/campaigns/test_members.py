import re

import pytest
from django.test import Client

from accounts import handover
from tests.accounts.people import PASSWORD
from tests.campaigns.club import Player
from tests.campaigns.event import Event
from tests.cast import refusal

LOSS = "so Bo would drop out for good."
ANA = {"username": "ana", "password": PASSWORD}


@pytest.fixture
def twins(mustering):
    """Ana has an account, and the guest Bo turns out to be her."""
    mustering.ana.make("sign-up/", ANA)
    return mustering


def test_signing_in_asks_before_it_drops_a_guests_tribe(twins):
    browser = twins.bo.browser
    asked = browser.post("/account/sign-in/", ANA | {"next": twins.bo.page}).text
    assert (LOSS in asked, PASSWORD in asked, twins.bo.standing["dropped"]) == (True, False, False)
    form = dict(re.findall(r'name="(ticket|next)" value="([^"]*)"', asked))
    assert Client().post("/account/sign-in/", form).status_code == 403
    assert browser.post("/account/sign-in/", form).url == twins.bo.page
    assert [m["dropped"] for m in twins.ana.campaign["members"] if m["name"] == "Bo"] == [True]


def test_so_does_a_link_from_another_device_and_the_api_if_told_to(twins):
    assert LOSS in twins.bo.browser.get(f"/carry/{handover.offer(twins.ana.user)[0]}/").text
    assert refusal(twins.bo.post("sign-in/", ANA | {"ask": True})) == (409, "confirm-needed")
    assert twins.olga.post("sign-in/", ANA | {"ask": True}).status_code == 201


def test_a_member_is_renamed_by_themselves_or_an_organizer(mustering):
    ana, bo = mustering.ana, mustering.bo
    assert ana.order("rename_member", name="Anna")["done"] == "Ana is now called Anna."
    assert bo.refused("rename_member", name="anna") == (409, "name-taken")
    mustering.olga.order("rename_member", member=bo.id, name="Bob")
    assert bo.standing["name"] == "Bob"


def test_a_campaigns_copy_is_told_from_its_original(mustering):
    browser = mustering.ana.browser
    assert browser.get("/troops/").text.count("In Banana War") == 2
    assert "Red Fangs (in Banana War)" in browser.get("/battles/new/").text


def test_the_enroll_sheet_has_prices_and_an_organizer_is_not_asked_for_a_tribe(mustering):
    ana, olga = mustering.ana, mustering.olga
    sheet = ana.browser.get(f"{ana.page}?open=enroll").text
    cost = ana.roster(ana.fangs)["cost"]
    assert re.search(f"disabled><b[^>]*>Ana&#x27;s Red Fangs</b>.*Too dear.*>{cost}<", sheet)
    assert "Your tribe" in sheet
    assert "Your tribe" not in olga.browser.get(olga.page).text


def test_signing_in_keeps_the_place_in_a_tournament_that_has_a_list(db):
    ana, bo = (event := Event(walking_in=())).players
    ana.make("sign-up/", ANA)
    bo.order("enroll", troop="red-fangs")
    assert bo.post("sign-in/", ANA | {"ask": True}).status_code == 201
    assert (set(event.members()), ana.campaign["you"]) == ({"Olga", "Bo"}, bo.id)


def test_and_the_place_that_has_played_before_that(db):
    (bo,) = (event := Event(joining=["Bo"], walking_in=["Cy"]).next_round()).players
    ana = Player("Ana").join(event.olga)
    ana.make("sign-up/", ANA)
    ana.order("enroll", troop="red-fangs")
    assert "so Ana would drop out" in bo.post("sign-in/", ANA | {"ask": True}).json()["detail"]
    bo.make("sign-in/", ANA)
    assert (ana.campaign["you"], event.members()["Ana"]["dropped"]) == (bo.id, True)
