"""Moving on the map (T6, T7), and what positions do to an attack."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.engine import Remark
from battles.monkeys.rules.movement import strays
from battles.monkeys.rules.terrain import COVER, deployment_rows
from core.errors import Refusal
from tests.battles.table import Game, grenadier, rifles
from tests.cast import example
from tests.troops import gun, primate, squad

BATTLEFIELDS = ["jungle", "ruins", "plains"]
FACING = {"a1s1": (20, 40), "b1s1": (20, 20)}
LED = [primate("baboon", role="sergeant"), rifles(count=4)]


def covers(game, **fields):
    return [shot.cover_from for shot in game.plan(**fields).shots]


def five_platoons(key):
    troop = example(key)
    return troop | {"platoons": troop["platoons"] * 5}


@pytest.mark.parametrize("troop", [example, five_platoons])
def test_troops_line_up_in_their_zones_in_cohesion_and_a_square_each(troop):
    state = Game.on_map(troop("red-fangs"), troop("canopy-guard"), start=False).state
    assert (state.map.width, state.map.height) == (48, 72)
    assert len({unit.at for unit in state.units}) == len(state.units)
    assert all(u.at[1] in deployment_rows(state.map, state.side_of(u)) for u in state.units)
    assert [strays(state, each) for each in state.squads] == [[]] * len(state.squads)


def test_deploying_is_free_and_warns_outside_the_zone():
    game = Game.on_map(start=False)
    game.do("place", to=game.row("a1s1", 3, 60))
    assert "zone" not in game.told()
    game.do("place", to=game.row("a1s1", 3, 59))
    assert "Outside the deployment zone" in game.told()
    assert game["a1s1"].actions == []
    assert game.refused("place", to={"a1s1p1": [48, 0]}) == "malformed"
    assert game.refused("place", to={"a1s1p1": [1, 1], "b1s1p1": [2, 2]}) == "mixed-sides"


def test_a_move_past_its_speed_is_made_with_a_warning():
    game = Game.on_map(a1s1=(0, 60))
    game.do("move", squad="a1s1", to=game.row("a1s1", 12, 48))
    assert game.told().endswith("moves 18 squares.")
    game.do("move", squad="a1s1", to=game.row("a1s1", 12, 29))
    assert "Further than Speed allows: Baboon 1 (19 of 18)" in game.told()
    assert (game["a1s1p1"].at, len(game["a1s1"].actions)) == ((12, 29), 2)


def test_moves_in_a_row_share_an_action_until_someone_would_go_past_its_speed():
    game = Game.on_map(a1s1=(0, 60))
    for number, y in ((1, 50), (2, 50), (1, 42)):
        game.do("move", squad="a1s1", to={f"a1s1p{number}": [number, y]})
    assert len(game["a1s1"].actions) == 1
    assert "is now 18 squares from where its move began" in game.told()
    game.do("move", squad="a1s1", to={"a1s1p1": [1, 41]})
    assert len(game["a1s1"].actions) == 2


def test_a_squad_sent_toward_a_square_forms_up_there_in_cover():
    game = Game.on_map(LED, a1s1=(20, 60))
    game.paint("cover", range(22, 25), range(48, 53))
    game.do("move", squad="a1s1", toward=[21, 50])
    leader, *rest = game["a1s1"].primates
    assert (leader.at, len(game["a1s1"].actions)) == ((21, 50), 1)
    assert {game.state.map.at(primate.at) for primate in rest} == {COVER}
    assert game.refused("move", squad="a1s1", toward=[21, 50]) == "no-way"
    assert game.refused("move", squad="a1s1", toward=[48, 50]) == "malformed"
    assert game.refused("move", squad="a1s1", toward=[2, 2], to={"a1s1p1": [2, 2]}) == "malformed"


@pytest.mark.parametrize(("double", "row", "actions"), [(False, 42, 1), (True, 24, 2)])
def test_a_squad_stops_short_of_a_square_that_is_too_far(double, row, actions):
    game = Game.on_map(LED, a1s1=(20, 60))
    game.do("move", squad="a1s1", toward=[20, 13], double=double)
    assert (game["a1s1p1"].at[1], len(game["a1s1"].actions)) == (row, actions)
    assert "Further" not in game.told()


def test_a_double_move_needs_two_actions_and_is_held_to_twice_the_speed():
    game = Game.on_map(a1s1=(0, 60))
    game.do("move", squad="a1s1", to=game.row("a1s1", 0, 23), double=True)
    assert "Further than Speed allows: Baboon 1 (37 of 36)" in game.told()
    game.next_turn(2)
    game.do("move", squad="a1s1", toward=[0, 25])
    assert game.refused("move", squad="a1s1", toward=[0, 26], double=True) == "confirm-needed"


@given(
    st.integers(0, 47),
    st.integers(0, 71),
    st.booleans(),
    st.sampled_from(BATTLEFIELDS),
    st.sets(st.sampled_from(["a1s1p1", "a1s1p3", "a1s2p1", "a1s2p2", "a1s2p5", "a1s3p4"])),
)
def test_a_move_toward_any_square_breaks_no_rule(x, y, double, battlefield, pinned):
    game = Game.on_map(example("red-fangs"), example("canopy-guard"))
    game.do("scatter_terrain", battlefield=battlefield)
    game.mark("pinned", *sorted(pinned))
    for each in game["a1"].squads:
        with suppress(Refusal):
            record = game.do("move", squad=each.id, toward=[x, y], double=double)
            assert not [event for event in record.events if isinstance(event, Remark)]
    assert any(each.actions for each in game["a1"].squads)


@pytest.mark.parametrize(
    ("mover", "rough", "blocking"),
    [
        (squad(primate("baboon")), "13 squares", "13 squares"),
        (squad(primate("lemur")), "13 squares", "10 squares"),
        (squad(vehicles=[{"vehicle": "buggy"}]), "13 squares", "No way through"),
        (squad(vehicles=[{"vehicle": "apc"}]), "10 squares", "No way through"),
        (squad(vehicles=[{"vehicle": "helicopter-gunship"}]), "10 squares", "10 squares"),
    ],
    ids=["baboon", "arboreal", "buggy", "rugged", "flying"],
)
def test_rough_ground_and_climbing_cost_double_but_for_traits(mover, rough, blocking):
    for terrain, words in (("rough", rough), ("blocking", blocking)):
        game = Game.on_map([mover], a1s1=(5, 60))
        game.paint(terrain, range(48), [53, 54, 55])
        game.do("move", squad="a1s1", to=game.row("a1s1", 5, 50))
        assert words in game.told()


def test_cohesion_is_six_from_the_sergeant_or_two_from_a_mate_who_has_it():
    game = Game.on_map(LED)
    to = {f"a1s1p{n}": [x, 60] for n, x in enumerate([0, 6, 8, 11, 12], 1)}
    game.do("move", squad="a1s1", to=to)
    assert "Out of cohesion: Baboon 3 and Baboon 4." in game.told()


def test_an_xo_with_follow_me_holds_any_squad_of_its_platoon_together_while_standing():
    officer = squad(primate("baboon", role="xo", talents=["follow-me"]), kind="command")
    game = Game.on_map([squad(*LED), officer], a1s1=(0, 60), a1s2=(30, 60))
    game.do("place", to={"a1s1p2": [25, 60]})
    assert strays(game.state, game["a1s1"]) == []
    game.mark("wia", "a1s2p1")
    assert strays(game.state, game["a1s1"]) == [game["a1s1p2"]]


@pytest.mark.parametrize(
    ("at", "cover"),
    [([22, 20], "smoke"), ([22, 41], "smoke"), ([22, 30], "smoke"), ([30, 30], None)],
    ids=["into", "out-of", "across", "beside"],
)
def test_smoke_gives_cover_into_out_of_and_across_it(at, cover):
    game = Game.on_map(**FACING)
    game.do("add_cloud", platoon="a1", at=at)
    assert covers(game) == [cover] * 5


def test_cover_counts_from_any_shooter_in_the_group_that_the_shot_comes_from():
    game = Game.on_map([rifles("ap", count=1), rifles(count=2)], **FACING)
    game.do("place", to={"a1s1p3": [30, 36]})
    game.do("add_cloud", platoon="a1", at=[31, 37])
    assert covers(game) == [None, "smoke", "smoke"]


def test_a_vehicle_gets_no_cover_from_smoke():
    game = Game.on_map(blue=[squad(vehicles=[{"vehicle": "buggy"}])], **FACING)
    game.do("add_cloud", platoon="a1", at=[20, 20])
    assert covers(game, at="b1s1v1") == [None] * 5


@pytest.mark.parametrize(("y", "cover"), [(20, "terrain"), (30, "terrain"), (39, None), (19, None)])
def test_terrain_is_cover_under_the_target_or_on_the_line_but_not_next_to_the_shooter(y, cover):
    game = Game.on_map(**FACING)
    game.paint("cover", range(48), [y])
    assert covers(game) == [cover] * 5
    assert covers(game, no_cover=True) == [None] * 5


def test_a_weapon_out_of_range_adds_no_rate_of_fire_unless_overruled():
    game = Game.on_map([rifles(count=2), rifles(count=2, weapon="smg")], **FACING)
    assert [share.idle_for for share in game.plan().shares] == [None, None, "range", "range"]
    assert (len(game.plan().shots), len(game.plan(in_reach=True).shots)) == (2, 4)
    game.fire(in_reach=True)
    assert "Overruled by" in game.told()


def test_shots_go_only_to_those_in_sight_and_a_blind_shooter_holds_its_fire():
    game = Game.on_map([rifles("trc")], **FACING)
    game.do("place", to={"b1s1p1": [10, 20], "b1s1p2": [11, 20]})
    game.do("place", to={"a1s1p5": [40, 30]})
    game.paint("blocking", range(5, 16), [21])
    game.paint("blocking", [39], range(25, 35))
    assert [shot.target.id for shot in game.plan().shots] == ["b1s1p3", "b1s1p4", "b1s1p5"]
    game.fire(ammo=1)
    assert [(bool(p.tracers), p.weapons[0].empty) for p in game["a1s1"].primates] == [
        *[(True, True)] * 4,
        (False, False),
    ]


def test_blocking_terrain_forbids_a_shot_but_not_a_firing_arc_into_smoke():
    game = Game.on_map([squad(rifles()), squad(grenadier(None))], a1s2=(22, 41), **FACING)
    game.paint("blocking", range(48), [30])
    assert game.refused("attack", **game.aim("a1s2")) == "out-of-sight"
    game.do("add_cloud", platoon="a1", at=[22, 20])
    assert game.plan("a1s2").shots[0].cover_from == "smoke"
    assert game.refused("attack", **game.aim()) == "out-of-sight"
    game.fire(overrule=True)
    assert "Blocking terrain hides all" in game.told()


def test_a_blast_catches_everyone_within_its_area_of_any_squad():
    game = Game.on_map([squad(grenadier(None)), squad(rifles(count=2))], a1s2=(19, 22), **FACING)
    caught = [(shot.target.id, shot.from_blast) for shot in game.plan().shots]
    assert caught == [("b1s1p1", False)] + [
        (id, True) for id in ("a1s2p1", "a1s2p2", "b1s1p2", "b1s1p3")
    ]
    assert len(game.plan(blast=[]).shots) == 1


def test_smoke_is_laid_at_a_corner_and_warns_beyond_the_weapons_range():
    thrower = primate("baboon", gun("hand-grenade", "smoke-grenade"), count=2)
    game = Game.on_map([thrower], **FACING)
    game.do("smoke", weapon="a1s1p1w1", at=[20, 30])
    assert "beyond" not in game.told()
    game.do("smoke", weapon="a1s1p2w1", squads=["b1s1"])
    assert "beyond the range" in game.told()
    assert [cloud.at for cloud in game.state.smoke] == [(20, 30), (23, 21)]
    assert game.refused("add_cloud", platoon="a1", at=[49, 0]) == "malformed"


def test_scattered_terrain_is_the_same_for_both_sides_and_outside_their_zones():
    game = Game.on_map(start=False)
    game.do("scatter_terrain")
    rows = game.state.map.rows
    assert rows == [row[::-1] for row in reversed(rows)]
    assert (set("".join(rows[:12])), len(set("".join(rows))) > 1) == ({"."}, True)


def test_the_table_is_set_before_the_first_turn_and_the_map_is_needed_for_squares():
    game = Game()
    assert game.refused("set_table", map=True) == "already-started"
    assert game.refused("paint", terrain="cover", squares=[[0, 0]]) == "no-map"
    assert game.refused("move", squad="a1s1", to={"a1s1p1": [0, 0]}) == "no-map"
