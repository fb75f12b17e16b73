import pytest
from django.test import Client

from tests.cast import Person, refusal


def join(person, battle, seat, **fields):
    return person.post("battles/join/", {"code": battle["code"], "seat": seat, **fields})


@pytest.fixture
def battle(owner, member):
    lobby = owner.battle(troops=["red-fangs"])
    return join(member, lobby, "b", troop=member.troop("canopy-guard")["id"], name="Kim").json()


def test_a_battle_with_one_troop_waits_in_the_lobby(owner):
    lobby = owner.battle(troops=["red-fangs"])
    assert lobby["status"] == "lobby"
    assert refusal(owner.command(lobby, "start_turn")) == (409, "not-started")
    assert refusal(join(owner, lobby, "a", troop="red-fangs")) == (409, "side-has-troop")
    started = join(owner, lobby, "b", troop="red-fangs").json()
    assert (started["status"], [seat["yours"] for seat in started["seats"]]) == (
        "playing",
        [True] * 2,
    )


def test_joining_is_an_entry_that_names_the_seat(battle, member):
    entry = member.get(f"battles/{battle['id']}/log/").json()["results"][1]
    assert (battle["status"], battle["seq"], entry["seat"]) == ("playing", 1, "b")
    assert entry["text"][0] == "Kim takes Canopy Guard."
    assert [b["id"] for b in member.get("battles/").json()["results"]] == [battle["id"]]


def test_no_one_acts_or_undoes_for_a_side_that_another_has_taken(battle, owner, member):
    assert refusal(member.command(battle, "start_turn")) == (403, "forbidden")
    owner.play(battle, "start_turn")
    assert refusal(member.command(battle, "end_turn")) == (403, "forbidden")
    assert refusal(member.command(battle, "undo", seq=2)) == (403, "forbidden")
    assert refusal(member.command(battle, "undo")) == (409, "nothing-to-undo")
    assert refusal(owner.command(battle, "mark_empty", weapon="b1s1p1w1")) == (403, "forbidden")


def test_teammates_share_a_side_and_each_undoes_their_own(battle, member):
    mate = Person()
    assert refusal(join(mate, battle, "b")) == (409, "seat-taken")
    mate.make("battles/join/", {"code": battle["seats"][1]["code"]})
    member.play(battle, "mark_empty", weapon="b1s1p1w1")
    mate.play(battle, "mark_empty", weapon="b1s1p2w1")
    command = member.play(battle, "undo")["state"]["platoons"][1]["squads"][0]["primates"]
    assert [primate["weapons"][0]["empty"] for primate in command[:2]] == [False, True]


def test_a_hero_has_one_player_and_the_maker_plays_the_rest(owner, member, stranger):
    mission = owner.mission()
    spaced = mission | {"code": f" {mission['code'][:4]}-{mission['code'][4:]} ".lower()}
    assert join(member, spaced, "h2").status_code == 200
    assert refusal(join(stranger, mission, "h2")) == (409, "seat-taken")
    equips = [
        person.command(mission, "equip", hero=hero, name="Gun").status_code
        for person in (owner, member)
        for hero in ("h1", "h2")
    ]
    assert equips == [200, 403, 403, 200]


def test_a_stranger_finds_nothing_of_a_private_battle(battle, stranger):
    path = f"battles/{battle['id']}/"
    responses = [
        stranger.get(path),
        *(
            stranger.get(path + route)
            for route in ("log/", "stream/", "report/", "states/0/", "export/json")
        ),
        *(
            stranger.browser.get(battle["page"] + page)
            for page in ("updates/", "screen/", "report/", "replay/", "export/json")
        ),
        stranger.post(f"{path}measure/", {}),
        stranger.patch(path, visibility="public"),
        stranger.post(f"{path}preview/", {}),
        stranger.command(battle, "start_turn"),
        join(stranger, {"code": "WRONG"}, "a"),
        stranger.browser.get(battle["page"]),
        stranger.browser.get(f"{battle['page']}log/"),
        stranger.browser.post(f"{battle['page']}share/", {"visibility": "link"}),
        stranger.tap(battle["page"], {"type": "start_turn"}),
    ]
    assert {response.status_code for response in responses} == {404}
    assert refusal(Client().get(f"/api/v1/{path}")) == (401, "unauthenticated")


def test_a_shared_battle_can_be_watched_and_no_more(battle, owner, member, stranger):
    path = f"battles/{battle['id']}/"
    assert refusal(member.patch(path, visibility="link")) == (403, "forbidden")
    owner.patch(path, visibility="link")
    assert stranger.get(path).json()["code"] is None
    page = Client().get(f"{battle['page']}?invite=1")
    assert (page.status_code, battle["code"] in page.text) == (200, False)
    assert refusal(stranger.command(battle, "finish")) == (403, "forbidden")
    assert stranger.tap(battle["page"], {"type": "finish"}).status_code == 403


def test_a_private_troop_cannot_be_fielded_by_another(owner, stranger):
    body = {"game": "monkeys", "troops": [owner.troop()["id"], "red-fangs"]}
    assert refusal(stranger.post("battles/", body)) == (404, "not-found")


def test_an_opponent_cannot_take_both_sides_and_the_maker_can_free_a_seat(battle, owner, member):
    leave = f"battles/{battle['id']}/leave/"
    assert refusal(join(member, battle, "a")) == (409, "seat-taken")
    assert refusal(member.post(leave, {"seat": "a"})) == (403, "forbidden")
    assert "Free the seat" in owner.browser.get(f"{battle['page']}?invite=1").text
    assert owner.post(leave, {"seat": "b"}).status_code == 204
    assert owner.command(battle, "mark_empty", weapon="b1s1p1w1").status_code == 200
    assert member.get(f"battles/{battle['id']}/").status_code == 404


def test_a_player_can_leave(battle, member):
    assert member.browser.post(f"{battle['page']}leave/", {"seat": "b"}).url == "/battles/"
    assert member.get("battles/").json()["results"] == []


def test_a_seat_code_gets_that_seat_back_and_no_other(battle, owner, member):
    code, other_device = battle["seats"][1]["code"], Person()
    assert [seat["code"] for seat in owner.get(f"battles/{battle['id']}/").json()["seats"]] == [
        None
    ] * 2
    assert code[:4] not in owner.browser.get(f"{battle['page']}?invite=1").text
    assert 'value="Kim"' in other_device.browser.get(f"/join/?code={code}").text
    back = other_device.make("battles/join/", {"code": code.lower(), "name": "Kim"})
    assert [seat["yours"] for seat in back["seats"]] == [False, True]
    assert refusal(join(other_device, battle, "a")) == (409, "seat-taken")
    owner.post(f"battles/{battle['id']}/leave/", {"seat": "b"})
    assert refusal(Person().post("battles/join/", {"code": code})) == (404, "not-found")


@pytest.mark.parametrize(
    "command",
    [
        {"type": "place", "to": {"b1s1p1": [1, 1]}},
        {"type": "move", "squad": "b1s1"},
        {"type": "embark", "vehicle": "b1s4v1", "primates": ["b1s4p1"]},
        {"type": "morale", "squad": "b1s2", "outcome": "routed"},
        {"type": "set_condition", "unit": "b1s1p1", "condition": "kia"},
        {"type": "set_weapon", "weapon": "b1s1p1w1", "empty": True},
        {"type": "set_tracer", "unit": "b1s1p1"},
        {"type": "set_actions", "squad": "b1s1", "left": 0},
        {"type": "escape", "squad": "b1s1"},
        {"type": "concede", "side": "b"},
        {"type": "roll_injuries", "side": "b", "pile": "ordinary"},
        {"type": "set_injuries", "unit": "b1s1p1"},
    ],
    ids=lambda command: command["type"],
)
def test_overruling_never_reaches_into_another_players_side(battle, owner, command):
    assert refusal(owner.command(battle, overrule=True, **command)) == (403, "forbidden")


def test_either_player_can_take_back_a_declared_result_and_the_log_says_who(battle, owner, member):
    ended = owner.play(battle, "finish", winner="a")
    assert member.play(battle, "undo", seq=ended["seq"])["status"] == "playing"
    last = member.get(f"battles/{battle['id']}/log/").json()["results"][-1]
    assert last["text"][0].startswith("Kim (Canopy Guard) undoes entry 2: Victory for Red Fangs")


def test_an_undo_that_anothers_entry_rests_on_says_whose_it_is(battle, owner, member):
    member.play(battle, "set_condition", unit="b1s1p1", condition="wia")
    owner.play(battle, "concede", side="a")
    member.play(battle, "roll_injuries", side="b", pile="ordinary")
    assert "Ask Canopy Guard to undo it first" in owner.command(battle, "undo").json()["detail"]


def test_whoever_holds_a_seat_undoes_its_commands(battle, owner, member, stranger):
    owner.play(battle, "start_turn")
    owner.play(battle, "end_turn", start_next=True)
    member.play(battle, "move", squad="b1s1")
    join(stranger, battle["seats"][1], "b")
    assert 'aria-label="Undo" disabled' not in stranger.browser.get(battle["page"]).text
    stranger.play(battle, "undo")
    assert owner.play(battle, "undo")["state"]["active"] == "a1"


def test_a_freed_player_is_told_so(battle, owner, member):
    owner.browser.post(f"{battle['page']}leave/", {"seat": "b"})
    answer = member.browser.get(f"{battle['page']}updates/?poll", headers={"HX-Request": "true"})
    assert answer.json()["detail"].startswith("You no longer have a seat")


def test_a_freed_player_cannot_come_back_by_the_old_code(battle, owner, member):
    owner.make(f"battles/{battle['id']}/leave/", {"seat": "b"})
    for old in (battle, battle["seats"][1]):
        assert refusal(join(member, old, "b")) == (404, "not-found")
    assert join(member, owner.get(f"battles/{battle['id']}/").json(), "b").status_code == 200
