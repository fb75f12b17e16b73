"""The pages that start a battle, and the names that its players go by."""

import pytest

from tests.cast import refusal

FORM = {
    "do": '{"game": "monkeys"}',
    "troops": ["red-fangs", "canopy-guard"],
    "computer.a": "",
    "computer.b": "recruit",
    "player": "Ana",
}


def set_up(person, **fields):
    return person.get(person.browser.post("/battles/new/", FORM | fields).url[1:]).json()


@pytest.mark.parametrize(
    ("fields", "title", "seats"),
    [
        ({"against": "computer"}, "Red Fangs vs Canopy Guard", [["Ana"], "recruit"]),
        ({"against": "computer", "second": 1}, "Canopy Guard vs Red Fangs", ["recruit", ["Ana"]]),
        ({"against": "friend", "second": 1}, "Red Fangs vs …", [["Ana"], []]),
        ({"against": "both", "player": ""}, "Red Fangs vs Canopy Guard", [[""], []]),
    ],
)
def test_no_joiner_can_take_the_side_of_a_pages_maker(owner, stranger, fields, title, seats):
    battle = set_up(owner, **fields)
    assert battle["title"] == title
    assert [seat["computer"] or seat["players"] for seat in battle["seats"]] == seats
    own = next(seat for seat in battle["seats"] if seat["players"])
    joining = {"code": battle["code"], "seat": own["id"]}
    assert refusal(stranger.post("battles/join/", joining)) == (409, "seat-taken")
    assert (
        own["id"] not in stranger.browser.get(f"/join/?code={battle['code']}").context["open_seats"]
    )


def test_the_maker_of_both_sides_plays_both_and_is_offered_no_second_seat(owner):
    battle = set_up(owner, against="both")
    assert [seat["yours"] for seat in battle["seats"]] == [True, True]
    assert ">Keep it<" not in owner.browser.get(f"{battle['page']}?invite=1").text


def test_the_api_seats_its_maker_only_when_asked(owner):
    def players(**setup):
        return [seat["players"] for seat in owner.make("battles/", setup)["seats"]]

    troops = ["red-fangs", "canopy-guard"]
    assert players(game="monkeys", troops=troops) == [[], []]
    assert players(game="monkeys", troops=troops, player="Ana") == [["Ana"], []]
    assert players(game="elite", heroes=["Scout", "Medic"], player="Ana") == [["Ana"], []]


def test_a_name_is_remembered_and_shown(owner, member):
    battle = set_up(owner, against="friend")
    assert 'name="player" value="Ana"' in owner.browser.get("/battles/new/").text
    theirs = member.battle(troops=["red-fangs"], player="Kim")
    joining = owner.browser.get(f"/join/?code={theirs['code']}").text
    assert ('name="name" value="Ana"' in joining, "Kim" in joining) == (True, True)
    for page in ("report/", "log/"):
        assert "Ana" in owner.browser.get(battle["page"] + page).text
    unasked = owner.browser.post("/battles/new/", {k: FORM[k] for k in ("do", "troops")})
    assert owner.get(unasked.url[1:]).json()["seats"][0]["players"] == ["Ana"]


def test_a_refused_form_comes_back_as_it_was_filled_in(owner):
    form = FORM | {"against": "both", "troops": ["the-swarm", "gone"], "scenario": "ambush"}
    page = owner.browser.post("/battles/new/", form)
    assert page.status_code == 404
    for kept in ('"both" checked', '"the-swarm" selected', '"ambush" checked', 'value="Ana"'):
        assert kept in page.text


@pytest.mark.parametrize(("page", "status"), [("new/?troop=", 200), ("?open=", 404)])
def test_an_address_with_an_id_that_cannot_be_still_gives_its_page(owner, page, status):
    assert owner.browser.get(f"/battles/{page}%00").status_code == status


def test_an_archived_troops_battle_button_still_brings_it(owner):
    troop = owner.troop()
    owner.patch(f"troops/{troop['id']}/", archived=True)
    page = owner.browser.get(f"/battles/new/?troop={troop['id']}").text
    assert f'"{troop["id"]}" selected' in page


def test_the_report_folds_ammo_that_was_never_fired_and_leaves_out_what_was_free(owner):
    battle = owner.play(owner.battle(), "start_turn")
    owner.play(battle, "attack", weapons=["a1s2p1w1"], target="b1s3")
    tallies = owner.get(f"battles/{battle['id']}/report/").json()["sides"][0]["ammo"]
    idle = [tally for tally in tallies if not tally["shots"]]
    assert {bool(tally["scrap"]) for tally in idle} == {True, False}
    page = owner.browser.get(f"{battle['page']}report/").text
    side = page.split("What its ammo did")[1].split("</details>")[0]
    used, folded = side.split("<details")
    assert used.count('class="ammo') == 1
    assert folded.count('class="ammo') == sum(bool(tally["scrap"]) for tally in idle)
    assert f"never fired: {sum(tally['scrap'] for tally in idle):g} scrap" in folded
