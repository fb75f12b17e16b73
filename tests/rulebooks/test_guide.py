import re

import pytest
from msgspec.structs import replace

from battles.monkeys.rules.shot import Case, resolve
from rulebooks.guide import how_to_play
from rulebooks.starter import latest, starter, starters
from tests.rulebooks.club import CLUB


def told(book):
    points = (point for chapter in how_to_play(book).chapters for point in chapter.points)
    return {point.lead: point.passages[0] for point in points}


def test_it_has_the_rulebooks_own_figures_and_marks_a_changed_one():
    usual, own = told(starter())["Platoons."], told(CLUB)["Platoons."]
    assert ("5 to 10 primates" in usual.text, usual.house) == (True, [])
    assert ("3 to 12 primates" in own.text, own.house) == (
        True,
        ["scrap per platoon", "squad size"],
    )


def test_a_house_option_is_told_as_house_and_only_where_it_is_on():
    first, second = told(starter()), told(latest())
    added = second.keys() - first.keys()
    assert {"After round 6", "Roll off", "Cover"} <= added
    assert {second[lead].standing for lead in added} == {"house"}
    assert ("half" in first["Defense"].text, "half" in second["Defense"].text) == (False, True)


def test_it_leaves_out_an_effect_that_no_ammo_has():
    plain = replace(latest(), ammo={"fmj": latest().ammo["fmj"]})
    assert {"Tracer.", "More Damage."} <= told(latest()).keys() - told(plain).keys()


@pytest.mark.parametrize(("pin_from", "hit_from"), [(2, 4), (5, 3), (1, 7)])
def test_the_effect_dies_faces_are_what_the_engine_makes_of_them(pin_from, hit_from):
    book = replace(latest(), rolls=replace(latest().rolls, pin_from=pin_from, hit_from=hit_from))
    in_cover = Case(False, frozenset(), margin=0, can_be_pinned=True, is_vehicle=False)
    names = {"miss": "miss", "pinned": "pin", "kia": "hit"}
    rolled = [(face, names[resolve(in_cover, face, 6, book).result]) for face in range(1, 7)]
    assert how_to_play(book).faces == rolled


@pytest.mark.parametrize("version", starters())
def test_every_link_within_the_page_lands_on_something(owner, version):
    page = owner.browser.get(f"/rulebooks/{version}/").text
    linked, ids = set(re.findall(r'href="#([^"]+)"', page)), re.findall(r' id="([^"]+)"', page)
    assert len(linked) > 9
    assert linked <= set(ids)
    assert len(ids) == len(set(ids))
