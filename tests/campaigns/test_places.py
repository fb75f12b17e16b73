import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.rules.battlefields import DENSITIES, first_layout
from campaigns.rules.hexes import neighbors, steps
from campaigns.rules.maps import is_joined, new_map, twin, unevenness
from tests.troops import BOOK


@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 2**32))
def test_a_maps_halves_are_alike_and_all_its_land_is_joined(width, height, seed):
    lands = new_map(width, height, random.Random(seed).random)
    assert len(lands) == width * height
    assert is_joined({at for at, land in lands.items() if land.terrain != "water"})
    for at, land in lands.items():
        other = twin(at, width, height)
        assert lands[other] == land
        assert {steps(at, near) for near in neighbors(at)} == {1}
        assert {twin(near, width, height) for near in neighbors(at)} == neighbors(other)


def test_the_usual_map_has_every_terrain_and_no_rich_corner():
    maps = [new_map(6, 6, random.Random(seed).random) for seed in range(20)]
    assert len({repr(lands) for lands in maps}) == 20
    assert all(len({land.terrain for land in lands.values()}) == 5 for lands in maps)
    assert max(map(unevenness, maps)) < 2
    assert not is_joined({(0, 0), (2, 0)})


def test_a_clients_map_varies_only_its_terrain_unless_it_asks(owner):
    plain, full = (owner.make("campaigns/", {"name": "A", "features": f}) for f in (False, True))
    assert {(h["income"], h["scenario"]) for h in plain["hexes"]} == {(5, "battle")}
    assert {h["terrain"] for h in plain["hexes"]} == set(DENSITIES)
    assert {h["terrain"] for h in full["hexes"]} == {*DENSITIES, "water"}


@pytest.mark.parametrize("terrain", DENSITIES)
def test_a_hexs_terrain_sets_how_dense_its_battlefield_is(terrain):
    for seed in range(3):
        squares = "".join(first_layout(terrain, seed, BOOK).rows)
        assert 0 <= 100 * (1 - squares.count(".") / len(squares)) - DENSITIES[terrain] < 1
    assert (DENSITIES["grassland"], DENSITIES["ruins"]) == (25, 50)


def test_a_hex_keeps_its_layout_until_it_is_repainted(club):
    def ground(battle):
        ana.order("start_battle", battle=battle, map=True)
        return ana.get(f"battles/{ana.read(f'battles/{battle}/')['tracker']}/").json()

    def again():
        olga.order("next_turn")
        return ground(club.meet())["state"]["map"]["rows"]

    ana, olga = club.ana, club.olga
    olga.order("paint", hexes=[[1, 0]], terrain="ruins")
    battle = club.meet()
    assert "50% or more" in ana.browser.get(f"{ana.page}battles/{battle}/").text
    tracker = ground(battle)
    painted = ana.play(tracker, "paint", terrain="rough", squares=[[0, 0], [1, 0]])
    ana.play(tracker, "concede", side="a")
    club.bo.order("confirm_result", battle=battle)
    olga.order("paint", hexes=[[1, 0]], terrain="ruins", income=9)
    assert again() == painted["state"]["map"]["rows"] != tracker["state"]["map"]["rows"]
    olga.order("call_off", battle=ana.newest_battle(), confirm=True)
    olga.order("paint", hexes=[[1, 0]], terrain="grassland")
    assert "".join(again()).count(".") > "".join(tracker["state"]["map"]["rows"]).count(".")
