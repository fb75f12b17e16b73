"""Reading a campaign, and what becomes of it as accounts come and go."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from defusedxml import ElementTree
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from tests.accounts.people import PASSWORD, signed_up
from tests.campaigns.club import Player
from tests.cast import refusal

ATOM = "{http://www.w3.org/2005/Atom}"


def test_a_name_is_enough_and_a_campaign_starts_private(owner, stranger):
    made = owner.make("campaigns/", {"name": "Banana War"})
    assert refusal(stranger.get(f"campaigns/{made['id']}/")) == (404, "not-found")
    owner.make(f"campaigns/{made['id']}/orders/", {"type": "describe", "visibility": "public"})
    seen = stranger.get(f"campaigns/{made['id']}/").json()
    assert (seen["name"], seen["invitation"], "key" in seen["feed"]) == ("Banana War", None, False)
    assert len(stranger.get("campaigns/?shelf=public&q=banana").json()["results"]) == 1


def test_lists_are_paged_and_filtered(club):
    for number in range(55):
        club.olga.order("correct", member=club.bo.id, amount=1, reason=f"Dues {number}")
    assert len(club.ana.read("ledger/?kind=correction")["results"]) == 50
    assert len(club.ana.listed("ledger/?kind=correction&turn=1")) == 55
    assert club.ana.listed(f"ledger/?kind=correction&member={club.ana.id}") == []
    assert club.ana.get(f"{club.ana.path}ledger/?knid=purse").json()["nearest"] == "kind"


def test_the_feed_is_atom_and_a_private_one_needs_its_key(club):
    club.olga.order("correct", member=club.ana.id, amount=1, reason="<b>Dues</b> & fees")
    address = club.ana.campaign["feed"]
    newest = ElementTree.fromstring(Client().get(address).content).find(f"{ATOM}entry/{ATOM}title")
    assert newest.text == "Olga corrected the treasury of Ana by +1: <b>Dues</b> & fees"
    assert Client().get(address.partition("?")[0]).status_code == 404


@pytest.mark.parametrize("page", ["", "battles/", "ledger/", "memorial/"])
def test_a_pages_queries_do_not_grow_with_the_campaign(league, page):
    def play_and_count():
        cy = Player("Cy").join(league.olga).muster()
        cy.order("pair", first=cy.fangs, second=league.bo.fangs)
        dead = {"losses": [{"unit": cy.units(cy.fangs)["Cinder"]["id"], "killed": True}]}
        cy.report(battle := cy.newest_battle(), first=dead)
        league.bo.order("confirm_result", battle=battle)
        browser = cy.browser
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(cy.page + page).status_code == 200
        return len(queries)

    assert play_and_count() == play_and_count() == play_and_count()


def test_a_deleted_account_leaves_the_others_history_whole(club):
    ana, bo, battle = club.ana, club.bo, club.meet()
    bo.report(
        battle, first={"losses": [{"unit": ana.units(ana.fangs)["Cinder"]["id"], "killed": True}]}
    )
    ana.order("confirm_result", battle=battle)
    before = ana.standing, ana.listed("service/"), ana.listed("battles/")
    for leaver in (bo, club.olga):
        assert leaver.post("me/delete/", {"confirm": True}).status_code == 204
    assert (
        ana.standing | {"organizer": False},
        ana.listed("service/"),
        ana.listed("battles/"),
    ) == before
    assert ana.standing["organizer"]
    for page in ("", f"battles/{battle}/", f"troops/{bo.fangs}/", "ledger/"):
        assert ana.browser.get(ana.page + page).status_code == 200
    assert ana.post("me/delete/", {"confirm": True}).status_code == 204
    assert not Campaign.objects.exists()


def test_a_guest_who_signs_in_keeps_their_tribe(club):
    account, before = signed_up("ana"), club.ana.standing
    account.make("campaigns/join/", {"invitation": club.olga.campaign["invitation"]})
    club.ana.make("sign-in/", {"username": "ana", "password": PASSWORD})
    assert account.get(club.ana.path).json()["you"] == club.ana.id
    assert club.ana.standing == before
    assert len(club.ana.campaign["members"]) == 3


def test_the_download_has_the_players_campaigns(club):
    archive = ZipFile(BytesIO(club.ana.get("me/export/").content))
    (name,) = (name for name in archive.namelist() if name.startswith("campaigns/"))
    ledger = json.loads(archive.read(name))["ledger"]
    assert sum(entry["amount"] for entry in ledger) == club.ana.balance


def test_the_host_can_delete_a_campaign_and_its_troops_stay(club, admin_client):
    roster, id = club.ana.roster(club.ana.fangs), club.ana.campaign["id"]
    assert b"Olga" in admin_client.get(f"/admin/campaigns/campaign/{id}/change/").content
    admin_client.post(f"/admin/campaigns/campaign/{id}/delete/", {"post": "yes"})
    assert refusal(club.ana.get(club.ana.path)) == (404, "not-found")
    assert club.ana.edit(roster, "add_platoon")["budget"] == 800
