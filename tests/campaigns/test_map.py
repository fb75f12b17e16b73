import pytest

from tests.campaigns.club import Club, Player


def test_a_troop_moves_one_hex_a_turn_and_takes_it(club):
    ana = club.ana
    assert ana.refused("move_troop", troop=ana.guard, to=[0, 3]) == (409, "not-adjacent")
    ana.order("move_troop", troop=ana.guard, to=[0, 2])
    assert (ana.at(ana.guard), ana.holder("A3")) == ([0, 2], ana.id)
    assert ana.refused("move_troop", troop=ana.guard, to=[0, 3]) == (409, "no-moves")
    club.olga.order("next_turn")
    assert "takes A4" in ana.order("move_troop", troop=ana.guard, to=[0, 3])["done"]


def test_moving_follows_the_house_rules(db):
    ana = Club(moves=2, claims=False).start().ana
    for to in ([0, 2], [0, 3]):
        ana.order("move_troop", troop=ana.guard, to=to)
    assert (ana.at(ana.guard), ana.holder("A4")) == ([0, 3], None)


def test_paint_sets_terrain_scenario_and_income(club):
    ana, before = club.ana, club.ana.balance
    club.olga.order("paint", hexes=[[0, 2]], terrain="water")
    club.olga.order("paint", hexes=[[0, 0], [1, 0]], scenario="ambush", income=12)
    assert club.olga.refused("paint", hexes=[[0, 0]], terrain="water") == (409, "hex-occupied")
    assert ana.refused("move_troop", troop=ana.guard, to=[0, 2]) == (409, "impassable")
    club.olga.order("next_turn")
    assert ana.balance == before + 10 + 12 + 5
    assert club.track(club.meet())["state"]["scenario"] == "ambush"


def test_ending_a_turn_twice_pays_once(club):
    before = club.ana.balance
    club.olga.order("next_turn", turn=1)
    assert club.olga.refused("next_turn", turn=1) == (409, "stale")
    assert club.ana.balance == before + 20


@pytest.mark.parametrize(("winner", "stays"), [("first", "ana"), ("second", "bo"), (None, "bo")])
def test_the_winner_takes_the_hex_and_the_other_falls_back(club, winner, stays):
    battle = club.meet()
    club.ana.report(battle, winner)
    club.bo.order("confirm_result", battle=battle)
    on_it = [p for p in (club.ana, club.bo) if p.at(p.fangs) == [1, 0]]
    assert on_it == [getattr(club, stays)]
    assert club.olga.holder("B1") == on_it[0].id


def test_a_troop_is_in_one_unfinished_battle_at_a_time(club):
    ana, bo = club.ana, club.bo
    club.meet()
    assert bo.refused("move_troop", troop=bo.fangs, to=[2, 0]) == (409, "in-battle")
    assert ana.refused("move_troop", troop=ana.guard, to=[1, 0]) == (409, "hex-contested")
    assert club.olga.refused("pair", first=ana.guard, second=bo.fangs) == (409, "in-battle")
    assert club.olga.refused("next_turn") == (409, "confirm-needed")


def test_declining_a_battle_gives_up_the_hex(club):
    bo, battle = club.bo, club.meet()
    assert club.ana.refused("fall_back", battle=battle, troop=bo.fangs) == (403, "forbidden")
    assert bo.refused("fall_back", battle=battle, troop=bo.fangs) == (409, "confirm-needed")
    bo.order("fall_back", battle=battle, troop=bo.fangs, confirm=True)
    assert (bo.holder("B1"), bo.at(bo.fangs)) == (club.ana.id, [2, 0])


def test_shrinking_the_map_asks_first_and_keeps_the_paint(club):
    olga = club.olga
    olga.order("paint", hexes=[[0, 0], [1, 0], [0, 1]], terrain="grassland")
    olga.order("paint", hexes=[[1, 1]], terrain="ruins")
    assert olga.refused("set_map", width=2, height=2) == (409, "confirm-needed")
    hexes = olga.order("set_map", width=2, height=2, confirm=True)["hexes"]
    assert [hex["terrain"] for hex in hexes] == ["grassland"] * 3 + ["ruins"]
    assert olga.at(club.bo.guard) is None


def test_a_league_has_challenges_and_pairs_by_the_standings(league):
    ana, bo = league.ana, league.bo
    cy, di = (Player(name).join(league.olga).muster() for name in ("Cy", "Di"))
    for winner, loser in ((bo, ana), (di, cy)):
        winner.order("pair", first=winner.fangs, second=loser.fangs)
        winner.report(battle := winner.newest_battle())
        loser.order("confirm_result", battle=battle)
    league.olga.order("pair_all")
    offered = [battle["troops"] for battle in ana.listed("battles/?status=offered")]
    assert offered == [[ana.guard, cy.guard], [bo.guard, di.guard]]
    table = [(member["name"], member["points"]) for member in ana.campaign["members"]]
    assert table == [("Bo", 3), ("Di", 3), ("Ana", 0), ("Cy", 0), ("Olga", 0)]


def test_a_troop_enrolled_after_the_start_arrives_at_home_and_rests(club):
    ana = club.ana
    ana.order("disband", troop=ana.guard, confirm=True)
    ana.order("enroll", troop="canopy-guard")
    fresh = ana.standing["troops"][1]["id"]
    assert ana.refused("place_troop", troop=fresh, at=[2, 2]) == (409, "hex-occupied")
    ana.order("place_troop", troop=fresh, at=[0, 1])
    assert ana.refused("move_troop", troop=fresh, to=[0, 2]) == (409, "no-moves")


def test_a_troop_disbanded_before_the_start_keeps_no_hex(mustering):
    ana = mustering.ana
    ana.order("place_troop", troop=ana.guard, at=[2, 2])
    ana.order("disband", troop=ana.guard, confirm=True)
    assert ana.holder("C3") is None


def test_a_troop_with_no_one_in_it_neither_moves_nor_defends(club):
    ana, bo = club.ana, club.bo
    bo.tries_edit(bo.fangs, "remove", target=bo.roster(bo.fangs)["platoons"][0]["id"])
    assert bo.refused("move_troop", troop=bo.fangs, to=[2, 0]) == (409, "empty-troop")
    assert "takes B1" in ana.order("move_troop", troop=ana.fangs, to=[1, 0])["done"]
    assert (bo.at(bo.fangs), ana.listed("battles/")) == ([2, 0], [])


def test_calling_a_battle_off_asks_first_and_closes_its_tracker(club):
    tracker = club.track(battle := club.meet())
    assert club.olga.refused("call_off", battle=battle) == (409, "confirm-needed")
    club.olga.order("call_off", battle=battle, confirm=True)
    assert club.ana.at(club.ana.fangs) == [0, 0]
    assert club.ana.command(tracker, "start_turn", platoon="a1").json()["code"] == "sealed"


def test_a_reversal_leaves_a_troop_that_has_marched_on(club):
    ana = club.ana
    ana.report(battle := club.meet())
    club.bo.order("confirm_result", battle=battle)
    club.olga.order("next_turn")
    ana.order("move_troop", troop=ana.fangs, to=[1, 1])
    for order in ("reverse_result", "confirm_result"):
        club.olga.order(order, battle=battle)
    assert ana.at(ana.fangs) == [1, 1]
