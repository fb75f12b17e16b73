from fractions import Fraction as F
from itertools import product

import pytest
from django.http import QueryDict
from django.test import Client

from core.shapes import parse
from lab.address import from_query, to_query
from lab.rules.comparison import compare, injury_odds
from lab.rules.setup import Setup
from tests.battles.table import Game, rifles
from tests.cast import refusal
from tests.rulebooks.club import club_file, upload
from tests.troops import BOOK


def setup(weapon="assault-rifle", count=5, armor=(), targets=5, **more):
    shooters = [{"count": count, "species": "baboon", "weapon": weapon}]
    return {
        "shooters": shooters,
        "targets": [{"count": targets, "species": "baboon", "armor": [*armor]}],
        **more,
    }


def trials(**fields):
    return {trial.ammo: trial for trial in compare(parse(setup(**fields), Setup), BOOK).trials}


BODY_ARMOR = {"armor": ["body-armor"]}
LAUNCHER = {"weapon": "grenade-launcher", "count": 1, **BODY_ARMOR}


@pytest.mark.parametrize(
    ("ammo", "fields", "mean", "none"),
    [
        (None, {}, F(25, 9), F(1024, 59049)),
        (None, {"cover": True}, F(5, 3), F(32, 243)),
        (None, {"targets": 2}, F(10, 9), F(16, 81)),
        (None, {"weapon": "shotgun"}, F(25, 12), F(1331, 46656)),
        ("hi-ex", {}, F(25, 6), F(1, 7776)),
        ("ap", {"loaded": 1}, F(125, 36), F(161051, 60466176)),
        (None, BODY_ARMOR, 0, 1),
        ("ap", BODY_ARMOR, F(25, 18), F(371293, 1889568)),
        ("inc", BODY_ARMOR, F(25, 9), F(1024, 59049)),
        ("inc", BODY_ARMOR | {"loaded": 1}, F(5, 9), F(4, 9)),
        ("gas-grenade", LAUNCHER, F(25, 36), F(11, 36)),
        ("stun-grenade", LAUNCHER, 0, 1),
    ],
)
def test_the_worked_examples(ammo, fields, mean, none):
    attack = trials(**fields)[ammo].attack
    assert (attack.mean_casualties, attack.casualties[0]) == (float(mean), float(none))


def test_the_gain_is_over_the_standard_load_and_for_its_scrap():
    ap = trials(loaded=1)["ap"]
    assert (ap.cost, ap.gain, ap.gain_per_scrap) == (5, 25 / 36, pytest.approx(5 / 36))


def test_the_armor_curve_is_what_each_armor_would_give():
    curve = trials()["ap"]
    worn = trials(**BODY_ARMOR)["ap"], trials(cover=True, **BODY_ARMOR)["ap"]
    assert (curve.in_open[3], curve.in_cover[3]) == tuple(t.attack.mean_casualties for t in worn)
    assert curve.in_open[4:] == [0, 0, 0]
    assert len(set(trials()["inc"].in_open)) == 1
    assert trials(vehicle="apc", weapon="machinegun", count=1)["hi-ex"].in_open[5:] == [
        pytest.approx(1 - (1 - 5 / 18) ** 2),
        0,
    ]


def test_tracers_give_what_one_more_accuracy_would():
    found = trials()
    assert found["trc"].next_round == trials(accuracy=1)[None].attack.mean_casualties == 125 / 36
    assert found["ap"].next_round is None


def test_hollow_point_and_incendiary_worsen_injuries():
    odds = {pile: injury_odds(pile, BOOK) for pile in ("ordinary", "wounding", "burning")}
    assert odds == {
        "ordinary": (F(1, 6), F(1, 2)),
        "wounding": (F(11, 36), F(21, 36)),
        "burning": (F(11, 36), F(21, 36)),
    }
    lasting = trials()["hp"].lasting
    assert (lasting.killed, lasting.wounded) == pytest.approx((25 / 36, 75 / 36))
    assert lasting.die_of_wounds == pytest.approx(75 / 36 * 11 / 36)


def test_a_spares_worth_equals_playing_out_every_run_of_the_ammo_die():
    means = {"hi-ex": F(5, 6), "fmj": F(5, 9)}

    def three_rounds(*spares):
        total = 0
        for dice in product([1, 6], repeat=2):
            game, chance = Game([rifles("hi-ex", *spares, count=1)]), F(5 ** dice.count(6), 36)
            for die in (*dice, 6):
                weapon = game["a1s1p1w1"]
                if weapon.empty:
                    game.do("reload", weapon=weapon.id, spare=next(iter(weapon.spares), None))
                total += chance * means[game["a1s1p1w1"].ammo]
                game.fire(ammo=die)
                game.next_turn(2)
        return total

    spare = trials(count=1)["hi-ex"].spare
    assert (spare.cost, spare.gains[0]) == (8, 0)
    assert spare.gains[2] == float(three_rounds("hi-ex") - three_rounds())


def test_a_spare_for_a_one_shot_weapon_is_one_more_shot():
    missile = trials(weapon="missile-launcher", count=1)[None]
    assert missile.spare.gains == [0, *[missile.attack.mean_casualties] * 5]


def test_a_blast_adds_those_that_it_catches():
    assert trials(blast=2, **LAUNCHER)["gas-grenade"].attack.mean_casualties == 75 / 36


def test_the_address_holds_the_whole_set_up():
    fields = setup(armor=["body-armor", "helmet"], cover=True, loaded=2, accuracy=-1, blast=1)
    fields["shooters"].append({"weapon": "machinegun"})
    whole = parse(fields, Setup)
    assert from_query(QueryDict(to_query(whole)[1:])) == whole


def test_the_api_and_its_page_follow_a_custom_rulebook(owner):
    version = upload(owner, club_file()).json()["id"]
    answer = owner.make("lab/", setup(rulebook=version, **BODY_ARMOR))
    by_ammo = {trial["ammo"]: trial for trial in answer["trials"]}
    assert (by_ammo["ap"]["cost"], by_ammo["glow"]["next_round"] > by_ammo["glow"]["gain"] > 0) == (
        30,
        True,
    )
    assert {"Glow", "Armor Piercing", "Assault Rifle"} <= set(answer["house"])
    assert "5 loads for 30 scrap" in Client().get(answer["page"]).text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"weapon": "asault-rifle"}, "Did you mean “assault-rifle”?"),
        ({"weapon": "grenade-launcher"}, "makes an attack of its own"),
        ({"armor": ["vest"]}, "Unknown armor"),
        ({"count": 31}, "at most 30"),
        ({"vehicle": "tank"}, "Unknown vehicle"),
    ],
)
def test_a_set_up_that_cannot_be_fired_says_why(owner, fields, words):
    response = owner.post("lab/", setup(**fields))
    assert (refusal(response), words in response.json()["detail"]) == ((400, "malformed"), True)


@pytest.mark.parametrize(
    "query",
    [
        "weapon=smg",
        "count=x&weapon=smg",
        "count=1&weapon=rocket-tube&vehicle=apc",
        "count=2&weapon=smg&targets=1&target=%00",
        "pick=target",
        "count=1&weapon=nope&pick=shooters",
    ],
)
def test_an_odd_address_still_shows_the_form(db, query):
    assert 'id="set-up"' in Client().get(f"/lab/?{query}").text
