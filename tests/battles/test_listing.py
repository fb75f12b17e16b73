"""The list of battles tells them apart, and each player keeps their own tidy."""

import html
import json
import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from accounts.merging import absorb
from battles import formats, writer
from battles.models import Battle
from tests.cast import Person, refusal
from tests.rulebooks.club import upload


def cards(person, page="/battles/"):
    found = re.findall("<article.*?</article>", person.browser.get(page).text, re.DOTALL)
    return [" ".join(html.unescape(strip_tags(card)).split()) for card in found]


def shelved(person, shelf="mine"):
    return [row["id"] for row in person.get(f"battles/?shelf={shelf}").json()["results"]]


@pytest.fixture
def battle(owner, member):
    lobby = owner.battle(troops=["red-fangs"], player="Ana")
    joining = {"code": lobby["code"], "seat": "b", "name": "Kim", "troop": "canopy-guard"}
    return member.make("battles/join/", joining)


@pytest.fixture
def route(battle):
    return f"battles/{battle['id']}/"


def test_each_player_sees_the_opponent_the_round_the_turn_and_the_winner(battle, owner, member):
    def seen():
        title = "Red Fangs vs Canopy Guard "
        return [cards(p)[0].removeprefix(title).removesuffix(" just now") for p in (owner, member)]

    assert seen() == ["Against Kim Your turn Setting up ·", "Against Ana Ana to play Setting up ·"]
    owner.play(battle, "start_turn")
    owner.play(battle, "end_turn")
    assert seen() == ["Against Kim Kim to play Round 1 ·", "Against Ana Your turn Round 1 ·"]
    member.play(battle, "concede", side="b")
    assert seen() == ["Against Kim You won", "Against Ana Ana won"]
    row = member.get("battles/").json()["results"][0]
    assert (row["winner"], row["up"]) == ("a", None)
    assert [(s["players"], s["yours"]) for s in row["seats"]] == [(["Ana"], False), (["Kim"], True)]
    member.play(battle, "undo")
    assert seen()[1] == "Against Ana Your turn Round 1 ·"
    owner.play(battle, "finish")
    assert seen() == ["Against Kim A draw", "Against Ana A draw"]


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        ({}, "You play both sides Red Fangs to play"),
        ({"troops": [], "lesson": True}, "Your turn Lesson"),
        ({"troops": ["red-fangs"]}, "Waiting for an opponent"),
        ({"computer": {"a": "veteran"}}, "Against the computer (veteran) The computer to play"),
        ({"computer": {"a": "veteran"}, "ready": False}, "Your turn"),
        ({"computer": {"a": "recruit", "b": "recruit"}}, "The computer plays itself"),
    ],
)
def test_each_way_to_play_is_named(owner, setup, said):
    owner.battle(**setup)
    assert said in cards(owner)[0]


def test_a_mission_names_its_team_and_how_it_ended(owner, member):
    mission = owner.mission("Scout", "Medic")
    member.make("battles/join/", {"code": mission["code"], "seat": "h2", "name": "Kim"})
    owner.play(mission, "start_clock")
    assert cards(owner) == ["Scout and Medic Project: ELITE, with Kim Round 1 · just now"]
    owner.play(mission, "finish", won=True)
    assert cards(member) == ["Scout and Medic Project: ELITE Mission won just now"]


@pytest.mark.parametrize("page", ["/", "/battles/", "/api/v1/battles/"])
def test_a_list_reads_no_state_and_a_longer_one_asks_no_more(battle, owner, page):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            assert owner.browser.get(page).status_code == 200
        return [query["sql"] for query in asked]

    queries()
    few = queries()
    owner.battle(player="Ana"), owner.mission()
    assert len(many := queries()) == len(few)
    assert [sql for sql in many if "state_json" in sql] == []


def test_the_maker_names_it_for_everyone_and_its_file_keeps_the_name(route, owner, member):
    assert refusal(member.patch(route, name="Mine", archived=True)) == (403, "forbidden")
    assert shelved(member, "archived") == []
    assert refusal(owner.patch(route, name="Two\nlines")) == (400, "malformed")
    named = owner.patch(route, name=" <b>Final</b> ").json()
    assert (named["name"], named["title"]) == ("<b>Final</b>", "Red Fangs vs Canopy Guard")
    owner.play(named, "start_turn")
    assert cards(member)[0].startswith("<b>Final</b> Red Fangs vs Canopy Guard")
    file = member.get(f"{route}export/json").content
    assert upload(importer := Person(), file, "battles/import/").json()["name"] == "<b>Final</b>"
    assert "You play both sides Red Fangs to play Round 1" in cards(importer)[0]
    owner.patch(route, name="")
    assert "name" not in owner.get(f"{route}export/json").json()


def test_a_campaigns_battle_can_be_archived_but_not_renamed(battle, route, owner):
    writer.mark_arranged(Battle.objects.get(pk=battle["id"]))
    assert refusal(owner.patch(route, name="Mine")) == (403, "forbidden")
    assert owner.patch(route, archived=True).json()["archived"]


@pytest.mark.parametrize("who", [0, 1], ids=["maker", "joiner"])
def test_archiving_changes_only_ones_own_list(battle, route, owner, member, who):
    one, other = (member, owner) if who else (owner, member)
    before = one.get(route).json()
    assert one.patch(route, archived=True).json() == before | {"archived": True}
    assert (shelved(one), shelved(one, "archived")) == ([], [battle["id"]])
    assert (shelved(other), other.get(route).json()["archived"]) == ([battle["id"]], False)
    assert ("Your games" in one.browser.get("/").text, cards(one)) == (False, [])
    assert len(cards(one, "/battles/archived/")) == 1
    one.patch(route, archived=False)
    assert (shelved(one), shelved(one, "archived")) == ([battle["id"]], [])


def test_an_archive_follows_a_guest_but_not_a_battle_that_passes_on(battle, route, owner, member):
    owner.patch(route, archived=True)
    absorb(owner.user, (account := Person()).user)
    assert shelved(account, "archived") == [battle["id"]]
    account.request("DELETE", route)
    assert shelved(member) == [battle["id"]]


def test_the_page_offers_to_undo_a_rename_and_an_archive(battle, owner):
    owner.patch(f"battles/{battle['id']}/", name="Old")
    for tap, fields in (({"type": "rename"}, {"name": ""}), ({"type": "archive"}, {"archived": 1})):
        page = owner.tap("/battles/", tap | {"battle": battle["id"]}, **fields).text
        undo = re.search('value="([^"]+)">Undo', page)[1]
        assert not "".join(cards(owner)).startswith("Old")
        owner.tap("/battles/", json.loads(html.unescape(undo)))
        assert cards(owner)[0].startswith("Old")


def test_migrating_fills_in_older_rows_and_passes_over_one_that_it_cannot_read(battle, owner):
    then, newer = cards(owner), owner.battle()
    Battle.objects.update(progress_json="")
    too_new = formats.state_format(Battle.objects.first().game) + 1
    Battle.objects.filter(pk=newer["id"]).update(state_json=json.dumps({"format": too_new}))
    call_command("migrate", verbosity=0)
    assert cards(owner) == ["Red Fangs vs Canopy Guard Monkeys With Guns Under way just now", *then]
