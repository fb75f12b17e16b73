import json

import pytest
from django.test import Client

from roster.models import Troop
from rulebooks.starter import starter_id
from tests.cast import Person, example, refusal
from tests.troops import file, gun, legal_platoon, platoon, primate, squad

FIRST = "/platoons/0/squads/0/primates/0"


def lone(entry):
    return file(platoon(squad(entry)))


def test_check_prices_a_file_and_stores_nothing(owner):
    answer = owner.post("troops/check/", example("red-fangs")).json()
    assert answer == {"cost": 341.5, "budget": 400, "legal": True, "problems": [], "advice": []}
    assert not Troop.objects.exists()


def test_an_illegal_troop_saves_and_its_paths_point_into_the_file_that_was_sent(owner):
    data = file(legal_platoon())
    data["platoons"][0]["squads"][1]["primates"] += [
        primate(),
        primate("baboon", gun("pistol"), gun("smg", "gas-grenade"), count=2),
    ]
    troop = owner.troop(data)
    assert troop["legal"] is False
    assert [(p["code"], p["path"]) for p in troop["problems"]] == [
        ("ammo-mismatch", "/platoons/0/squads/1/primates/3/weapons/1")
    ]
    assert troop["problems"] == owner.post("troops/check/", data).json()["problems"]
    stored = owner.get(f"troops/{troop['id']}/").json()["problems"][0]["path"]
    place = owner.get(f"troops/{troop['id']}/export/json").json()
    for step in stored.split("/")[1:]:
        place = place[int(step) if step.isdigit() else step]
    assert place["ammo"] == "gas-grenade"


def test_a_stored_troop_answers_as_it_did_and_its_export_names_the_rulebook(owner):
    troop = owner.troop("canopy-guard")
    assert owner.get(f"troops/{troop['id']}/").json() == troop
    assert "Canopy Guard" in owner.browser.get(troop["page"]).text
    assert owner.get(f"troops/{troop['id']}/export/json").json()["rulebook"] == starter_id()


@pytest.mark.parametrize(
    ("data", "path", "words"),
    [
        (lone(primate("babon")), f"{FIRST}/species", "Did you mean “baboon”?"),
        (lone(primate("baboon", gun("smg", "hiex"))), f"{FIRST}/weapons/0/ammo", "“hi-ex”?"),
        (lone(primate(armour=[])), f"{FIRST}/armour", "Did you mean “armor”?"),
        (lone(primate(role="sargent")), f"{FIRST}/role", "Did you mean “sergeant”?"),
        (lone(primate(count=0)), f"{FIRST}/count", "must be a whole number of at least 1."),
        (lone(primate(count="2")), f"{FIRST}/count", "must be a whole number, not text."),
        (lone(primate(name="a\0b")), f"{FIRST}/name", "no control characters"),
        (lone({}), f"{FIRST}/species", "is missing"),
        (file(name=" "), "/name", "not blank"),
        (file(name="a\n"), "/name", "one line"),
        (file(name="x" * 121), "/name", "at most 120 characters"),
        (file(budget=-1), "/budget", "a number of at least 0."),
        (file(format=2), "/format", "newer Bandolier"),
        (file(rulebook="abc"), "/rulebook", "which this site doesn't have"),
        ([], "", "must be an object, not a list"),
    ],
)
def test_a_malformed_file_names_the_place_and_the_cause(owner, data, path, words):
    response = owner.post("troops/", data)
    assert refusal(response) == (400, "malformed")
    assert response.json()["path"] == path
    assert words in response.json()["detail"]


@pytest.mark.parametrize(
    "body", [b"{", b"\xff\xfe", b"[" * 100_000, b'{"name": "\\ud800"}', b'{"budget": NaN}']
)
def test_broken_json_is_a_400(owner, body):
    assert refusal(owner.post("troops/", body)) == (400, "malformed")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (lone(primate(count=10**9)), "2,500 primates"),
        (file(*[platoon()] * 51), "50 platoons"),
        (lone(primate("baboon", gun("smg", None, *["ap"] * 50), count=2500)), "25,000 items"),
        (json.dumps(file(notes="x" * 2**21)).encode(), "2 MB"),
    ],
    ids=["primates", "platoons", "items", "bytes"],
)
def test_limits(owner, data, words):
    response = owner.post("troops/", data)
    assert refusal(response) == (413, "too-big")
    assert words in response.json()["detail"]


def test_a_repeated_key_answers_as_the_first_did_for_that_caller_and_route(owner, stranger):
    data = example("red-fangs")
    first = owner.post("troops/", data, key="k")
    owner.edit(first.json(), "describe_troop", name="Renamed")
    again = owner.post("troops/", data, key="k")
    assert (again.status_code, again.content) == (201, first.content)
    assert refusal(owner.post("troops/", file(), key="k")) == (409, "idempotency-key-reused")
    assert stranger.post("troops/", data, key="k").json()["id"] != first.json()["id"]
    assert owner.post("battles/", {"game": "elite", "heroes": ["A"]}, key="k").status_code == 201
    assert Troop.objects.count() == 2


def test_twin_requests_make_one_troop(at_once):
    owner = Person()
    ids = at_once(*[lambda: owner.post("troops/", example("red-fangs"), "k").json()["id"]] * 4)
    assert set(ids) == {Troop.objects.get().pk}


def test_the_list_is_paged(owner, stranger):
    ids = [owner.troop(file())["id"] for _ in range(51)]
    first = owner.get("troops/").json()
    second = owner.get(first["next"].partition("/api/v1/")[2]).json()
    assert [troop["id"] for troop in first["results"] + second["results"]] == ids[::-1]
    assert (second["next"], stranger.get("troops/").json()["results"]) == (None, [])


@pytest.mark.parametrize(
    ("visibility", "read", "change", "signed_out"),
    [("private", 404, 404, 401), ("link", 200, 403, 200), ("public", 200, 403, 200)],
)
def test_who_may_read_and_change_a_troop(owner, stranger, visibility, read, change, signed_out):
    troop = owner.troop()
    path, page, edit = f"troops/{troop['id']}/", troop["page"], {"type": "add_platoon"}
    assert owner.patch(path, visibility=visibility).json()["visibility"] == visibility
    reads = [stranger.get(path), stranger.get(f"{path}export/json"), Client().get(page)]
    changes = [
        stranger.patch(path, archived=True),
        stranger.post(f"{path}edits/", edit),
        stranger.tap(page, edit),
        Client().post(page, {"do": json.dumps(edit)}),
    ]
    assert {response.status_code for response in reads} == {read}
    assert {response.status_code for response in changes} == {change}
    assert stranger.post(f"{path}copy/").status_code == (201 if read == 200 else 404)
    assert Client().get(f"/api/v1/{path}").status_code == signed_out
    assert owner.get(path).json()["revision"] == troop["revision"]


@pytest.mark.parametrize("cursor", ["cD14", "!", "cD0A"])
def test_a_made_up_cursor_is_no_crash(owner, cursor):
    routes = ["troops/", "battles/", f"battles/{owner.mission()['id']}/log/"]
    assert {owner.get(f"{route}?cursor={cursor}").status_code for route in routes} <= {200, 400}
