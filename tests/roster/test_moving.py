import json
import re

import pytest
from hypothesis import given
from msgspec.structs import replace

from roster.formats import FORMATS
from roster.rules.appraisal import appraise
from roster.rules.moving import moved, preview_move
from rulebooks import files as rulebook_files
from rulebooks.models import Version, rulebook
from rulebooks.starter import starter_id
from tests.cast import refusal
from tests.rulebooks.club import club_file, upload
from tests.troops import BOOK, build, file, files, gun, platoon, primate, squad

GONE = [
    ("species", "capuchin"),
    ("weapons", "grenade-launcher"),
    ("ammo", "hi-ex"),
    ("ammo", "inc"),
    ("armor", "helmet"),
    ("accessories", "bayonet"),
    ("talents", "discipline"),
    ("vehicles", "buggy"),
]
LEAN = rulebook_files.read(json.dumps(club_file(GONE)).encode())
REARMED = replace(
    LEAN,
    troop=replace(LEAN.troop, resale=0.25),
    species=LEAN.species | {"baboon": replace(BOOK.species["baboon"], weapon="smg")},
    vehicles=LEAN.vehicles | {"apc": replace(BOOK.vehicles["apc"], mounts=[])},
    weapons=LEAN.weapons | {"pistol": replace(BOOK.weapons["pistol"], standard="ap", cost=2)},
)


@pytest.fixture
def club(owner):
    return upload(owner, club_file()).json()["id"]


def test_a_move_is_shown_first_and_can_be_undone(owner):
    troop, lean = owner.troop(), upload(owner, club_file(GONE)).json()["id"]
    move = owner.get(f"troops/{troop['id']}/move/{lean}/").json()
    assert (move["before"]["cost"], move["before"]["legal"], move["after"]["legal"]) == (
        341.5,
        True,
        False,
    )
    tripled = "Armor Piercing: 5 → 6 scrap. AP load, tripled for the backpack: 15 → 18 scrap (×1)"
    assert {tripled, "Helmet, no longer paid for: 1 → 0 scrap (×1)"} <= set(move["repriced"])
    assert move["new_problems"] == ["Every primate needs a weapon."]
    assert "Capuchin (×5) becomes Macaque." in move["gone"]
    assert "High-Explosive (×1) gives way to the standard load." in move["gone"]
    assert len(move["gone"]) == 7
    assert owner.get(f"troops/{troop['id']}/").json() == troop

    after = owner.edit(troop, "set_rulebook", rulebook=lean)
    assert (after["rulebook"], after["cost"], after["budget"]) == (lean, move["after"]["cost"], 500)
    back = owner.edit(troop, "undo")
    assert (back["rulebook"], back["platoons"]) == (starter_id(), troop["platoons"])


@given(data=files)
def test_any_troop_can_move_and_keeps_every_primate(data):
    troop = build(data)
    after = moved(troop, BOOK, LEAN, "lean")
    assert [p.id for p in after.primates] == [p.id for p in troop.primates]
    assert appraise(after, LEAN).cost >= 0
    assert moved(troop, BOOK, BOOK, troop.rulebook) == troop


def test_a_battle_needs_one_version_and_offers_the_move(owner, club):
    troop = owner.edit(owner.troop(), "set_rulebook", rulebook=club)
    body = {"game": "monkeys", "troops": [troop["id"], owner.troop()["id"]]}
    response = owner.post("battles/", body)
    assert refusal(response) == (409, "rulebook-mismatch")
    offered = [
        (move["after"]["rulebook"], move["after"]["cost"]) for move in response.json()["moves"]
    ]
    assert offered == [(club, 344.5), (starter_id(), 341.5)]
    battle = owner.make("battles/", body | {"rulebook": club})
    assert (battle["rulebook"], [side["cost"] for side in battle["state"]["sides"]]) == (
        club,
        [344.5] * 2,
    )
    assert owner.get(f"troops/{body['troops'][1]}/").json()["cost"] == 341.5


def test_someone_who_joins_is_offered_the_move_too(owner, member, club):
    lobby = owner.battle(troops=["red-fangs"], rulebook=club)
    form = {"code": lobby["code"], "seat": "b", "troop": member.troop("canopy-guard")["id"]}
    assert "Move Canopy Guard for this battle" in member.browser.post("/join/", form).text
    assert member.browser.post("/join/", form | {"rulebook": club}).url == lobby["page"]


@pytest.mark.parametrize("extension", FORMATS)
def test_a_troop_on_its_own_rules_travels_once_its_rulebook_has(owner, club, extension):
    glowing = primate("bonobo", gun("assault-rifle", "glow", "glow"))
    troop = owner.troop(file(platoon(squad(glowing)), rulebook=club))
    content = owner.get(f"troops/{troop['id']}/export/{extension}").content
    assert upload(owner, content, "troops/import/").json()["cost"] == 33

    owner.user.troops.all().delete()
    Version.objects.filter(pk=club).delete()
    rulebook.cache_clear()
    response = upload(owner, content, "troops/import/")
    assert f"the rulebook “{club}”, which this site doesn't have" in response.json()["detail"]
    upload(owner, club_file())
    assert upload(owner, content, "troops/import/").json()["rulebook"] == club


def test_new_ammo_shows_in_the_armory_and_in_print(owner, club):
    troop = owner.troop(file(platoon(squad(primate("bonobo", gun("smg", "glow")))), rulebook=club))
    for page in (f"/armory/?rulebook={club}", f"{troop['page']}print/"):
        text = owner.browser.get(page).text
        assert [word for word in ("Glow", "Tracer", "Burning") if word not in text] == []


def test_two_versions_with_one_title_are_told_apart(owner):
    name = {"name": "The Thursday Night Club"}
    old, new = (upload(owner, club_file(gone) | name).json()["id"] for gone in ([], GONE))
    troop = owner.troop(file(rulebook=old))
    move = owner.get(f"troops/{troop['id']}/move/{new}/").json()
    assert move["before"]["name"] == f"The Thursday Night Club ({old[:6]})"
    page = owner.browser.get(f"{troop['page']}?open=rulebook&to={new}").text
    assert [f"({id[:6]})</th>" in page for id in (old, new)] == [True, True]


def test_a_move_says_why_a_price_changes_when_no_list_price_does():
    troop = build(file(platoon(squad(primate(count=2), primate("capuchin")))))
    assert preview_move(troop, BOOK, REARMED, "new").repriced == [
        "Assault Rifle, no longer included: 0 → 4 scrap (×2)",
        "Submachine Gun, given up: 0 → −0.75 scrap (×2)",
        "Capuchin, now Macaque: 11 → 9 scrap (×1)",
    ]


@given(data=files)
def test_a_moves_new_prices_add_up_to_its_difference(data):
    move = preview_move(build(data), BOOK, REARMED, "new")
    lines = re.findall(r"(\S+) → (\S+) scrap \(×(\d+)", " ".join(move.repriced).replace("−", "-"))
    told = sum((float(now) - float(was)) * int(count) for was, now, count in lines)
    assert told == pytest.approx(move.after.cost - move.before.cost)
